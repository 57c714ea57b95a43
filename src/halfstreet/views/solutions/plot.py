"""The picture of a solution: one bar for each decision, coloured by action."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from halfstreet.games.cards.interval import Interval
from halfstreet.games.game import Game
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.strategy.spot import Spot
from halfstreet.views.figures import counted, number
from halfstreet.views.solutions import grid
from halfstreet.views.solutions.interval import span_plays
from halfstreet.views.solutions.titles import title

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_BARS = 12
_LABEL_ROOM = 0.065  # of a bar's length
_MOST_KEYS = 8
_MOST_TICKS = 15


class Box(NamedTuple):
    """A part of a bar, whose length is 1. Actions share its height."""

    left: float
    right: float
    mix: Sequence[float]  # by action


class Bar(NamedTuple):
    title: str
    actions: Sequence[str]
    colours: Sequence[str]
    boxes: Sequence[Box]
    ticks: Sequence[tuple[float, str]]


def draw(game: Game, bars: Sequence[Bar], axis: str) -> "Figure":
    from halfstreet.views.media import plots

    shown, hidden = bars[:MOST_BARS], bars[MOST_BARS:]
    rest = f" · {counted(len(hidden), 'more decision')} not shown" if hidden else ""
    with plots.canvas(8, 0.8 + 0.95 * max(len(shown), 1)) as figure:
        figure.suptitle(_short(game.title or game.name, 60) + rest, x=0.02, ha="left", weight="bold")
        figure.supxlabel(axis if bars else "Nobody has a choice.", size=9)
        for place, bar in enumerate(shown, 1):
            _draw_bar(figure.add_subplot(len(shown), 1, place), bar)
    return figure


def of_spans(cards: Interval, spot: PokerSpot) -> Bar:
    row, actions = span_plays(cards, spot), spot.node.children
    boxes = [Box(float(low), float(high), [float(mix.get(a, 0)) for a in actions]) for (low, high), _, mix in row]
    ticks = {float(end): number(end) for part in row for end in part.span} | {0: "0", 1: "1"}
    return _poker_bar(spot, boxes, sorted(ticks.items()))


def of_hands(spot: PokerSpot) -> Bar:
    """Blank where no hand gets there. Each hand that either player may hold has a slot, so the bars line up."""
    ranges = spot.game.cards.ranges
    names = sorted({(hand.strength, hand.name) for hands in ranges for hand in hands})
    slots = {name: slot for slot, (_, name) in enumerate(names)}
    mixes: list[list[float]] = [[] for _ in names]
    for hand, reach, mix in zip(ranges[spot.seat], spot.reaches(), zip(*spot.mix)):
        mixes[slots[hand.name]] = list(map(float, mix)) if reach else []
    runs = ((mix, list(run)) for mix, run in groupby(range(len(names)), key=mixes.__getitem__) if mix)
    boxes = [Box(run[0] / len(names), (run[-1] + 1) / len(names), mix) for mix, run in runs]
    marked = range(0, len(names), ceil(len(names) / _MOST_TICKS))
    return _poker_bar(spot, boxes, [((slot + 0.5) / len(names), _short(names[slot][1], 12)) for slot in marked])


def of_mix(name: str, spot: Spot) -> Bar:
    """In a game without cards: the actions that are taken, side by side."""
    from halfstreet.views.media.plots import COLOURS

    taken = [(place, chance) for place, [chance] in enumerate(spot.mix) if chance]
    ends = pairwise(accumulate((float(chance) for _, chance in taken), initial=0.0))
    return Bar(
        name,
        [f"{_short(spot.actions[place], 20)} ({number(chance)})" for place, chance in taken],
        [COLOURS[place % len(COLOURS)] for place, _ in taken],
        [Box(left, right, [0] * before + [1]) for before, (left, right) in enumerate(ends)],
        [(0, "0"), (0.5, "1/2"), (1, "1")],
    )


def _poker_bar(spot: PokerSpot, boxes: Sequence[Box], ticks: Sequence[tuple[float, str]]) -> Bar:
    return Bar(title(spot.game, spot.node), spot.actions, grid.action_colours(spot.node.children), boxes, ticks)


def _draw_bar(axes: "Axes", bar: Bar) -> None:
    from matplotlib.patches import Patch

    for action, colour in enumerate(bar.colours):
        boxes = [box for box in bar.boxes if action < len(box.mix) and box.mix[action]]
        heights, bottoms = [box.mix[action] for box in boxes], [sum(box.mix[:action]) for box in boxes]
        lefts, widths = [box.left for box in boxes], [box.right - box.left for box in boxes]
        axes.bar(lefts, heights, widths, bottoms, align="edge", color=colour)
    axes.set(xlim=(0, 1), ylim=(0, 1), yticks=[], facecolor="#f4f4f4")
    axes.set_xticks([place for place, _ in bar.ticks], _spaced(bar.ticks), size=8)
    axes.set_title(_short(bar.title, 80), size=10)
    axes.spines["left"].set_visible(False)
    keys = [Patch(color=colour, label=_short(action, 32)) for action, colour in zip(bar.actions, bar.colours)]
    columns = 2 if len(keys) > 3 else 1
    axes.legend(handles=keys[:_MOST_KEYS], loc="center left", bbox_to_anchor=(1.01, 0.5), fontsize=8, ncols=columns)


def _spaced(ticks: Sequence[tuple[float, str]]) -> list[str]:
    """A tick too close to the last label, or to the end, goes without one."""
    labels, last = [], -1.0
    for place, label in ticks:
        fits = place == ticks[-1][0] or min(place - last, ticks[-1][0] - place) >= _LABEL_ROOM
        labels.append(label if fits else "")
        last = place if fits else last
    return labels


def _short(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"
