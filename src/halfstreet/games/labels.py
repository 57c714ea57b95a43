"""Names for the actions or strategies of a file that leaves some blank or uses one twice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from halfstreet.errors import InputError, quote


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """The labels, each on one line, where an empty or repeated one gives way to its place: `#1`, `#2`, …"""
    names = [" ".join(label.split()) for label in labels]
    uses = Counter(names)
    places = [f"#{place}" for place in range(1, len(names) + 1)]
    found = [name if name and uses[name] == 1 else place for name, place in zip(names, places)]
    return tuple(found if len(set(found)) == len(found) else places)


def chosen(labels: Sequence[str]) -> tuple[str, ...]:
    """Labels that a person typed, where a repeated one is a slip."""
    for name, uses in Counter(label.strip() for label in labels).items():
        if name and uses > 1:
            raise InputError(f"{quote(name)} names two strategies. Rename one.")
    return distinct(labels)


def numbered(count: int) -> tuple[str, ...]:
    """The names of strategies that have none: `1`, `2`, …"""
    return tuple(map(str, range(1, count + 1)))
