"""Names for the actions or strategies of a file that leaves some blank or uses one twice."""

from collections import Counter
from collections.abc import Iterable


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """The labels, each on one line, where an empty or repeated one gives way to its place: `#1`, `#2`, …"""
    names = [" ".join(label.split()) for label in labels]
    uses = Counter(names)
    places = [f"#{place}" for place in range(1, len(names) + 1)]
    found = [name if name and uses[name] == 1 else place for name, place in zip(names, places)]
    return tuple(found if len(set(found)) == len(found) else places)


def numbered(count: int) -> tuple[str, ...]:
    """The names of strategies that have none: `1`, `2`, …"""
    return tuple(map(str, range(1, count + 1)))
