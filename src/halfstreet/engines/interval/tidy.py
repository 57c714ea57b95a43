"""From any equilibrium to one that a player would copy.

Most [0,1] games have infinitely many equilibria, since hands that beat the same opposing hands can swap actions. First
each player in turn takes the one that earns most against an opponent who trembles, which sorts such hands by strength.
Then mixed spans give way to pure ones wherever they can, and every span that is not needed is dropped.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

import numpy as np

from halfstreet.engines.interval.form import IntervalForm
from halfstreet.engines.interval.program import FreeSpan, Layout, open_spans
from halfstreet.engines.interval.pruning import Pruner
from halfstreet.engines.interval.sketch import TINY, Estimate, Flags, Floats, Sketch, SketchedSpan
from halfstreet.engines.interval.trembles import Trembler
from halfstreet.seats import Pair, Player, both

_SORTING_SPANS = 24  # on which hands are sorted
_MOST_CHOICES = 25_000  # spans × nodes, past which mixed spans stay mixed
_MIXED_PRICE = 3  # of a mixed span's width, where pure spans in order cost 0 and those out of order 1


def tidy(estimate: Estimate) -> Layout:
    interval = estimate.sketch.program.interval
    spans = _joined(_sorted(interval, _coarse(estimate)))
    return _fewest(interval, _purified(interval, spans))


def _coarse(estimate: Estimate) -> list[SketchedSpan]:
    """The same equilibrium with each run of spans as one, as long as all that it plays is best at both its ends."""
    sketch, runs = estimate.sketch, list[list[SketchedSpan]]()
    low, high = estimate.levels[sketch.regrets] > 0
    played = first = np.zeros(0, bool)
    for place, span in zip(np.flatnonzero(estimate.widths), estimate.spans()):
        here = sketch.places == place
        now = estimate.masses[here] > 0
        if runs and runs[-1][0].fixed == span.fixed and not ((played | now) & (first | high[here])).any():
            runs[-1].append(span)
            played = played | now
        else:
            runs.append([span])
            played, first = now, low[here]
    return list(map(_together, runs))


def _together(run: Sequence[SketchedSpan]) -> SketchedSpan:
    masses = both(lambda player: np.array(np.sum([span.masses[player] for span in run], axis=0)))
    return SketchedSpan(run[0].fixed, sum(span.width for span in run), masses)


def _joined(spans: Sequence[SketchedSpan]) -> list[SketchedSpan]:
    return [_together(list(run)) for _, run in groupby(spans, key=lambda span: span.free)]


def _sorted(interval: IntervalForm, coarse: Sequence[SketchedSpan]) -> list[SketchedSpan]:
    whole = sum(span.width for span in coarse)
    spans = [piece for span in coarse for piece in span.split(ceil(_SORTING_SPANS * span.width / whole))]
    sketch = Sketch(interval, open_spans(interval, (span.fixed for span in spans)))
    widths, masses = np.array([span.width for span in spans]), sketch.of([span.masses for span in spans])
    earned = sketch.of(Trembler(interval, spans).payoffs)
    sketch.bound(sketch.widths, widths, widths)
    sketch.allow(masses > 0)
    sketch.demand(masses > 0)
    estimate = sketch.minimize()
    for player in (1, 0, 1):
        if estimate is not None:
            estimate = _favourite(estimate, sketch.players == player, earned) or estimate
    return estimate.spans() if estimate else spans


def _favourite(estimate: Estimate, own: Flags, earned: Floats) -> Estimate | None:
    """One player's best choices against the trembler, of those that make an equilibrium with the other's."""
    sketch, masses = estimate.sketch, estimate.masses
    allowed = np.where(own, estimate.regrets == 0, masses > 0)
    sketch.allow(allowed)
    sketch.demand(allowed)
    return sketch.minimize(masses=-earned * np.where(own, 1, 1e-2))


def _purified(interval: IntervalForm, spans: Sequence[SketchedSpan]) -> list[SketchedSpan]:
    """Each mixed span is offered its pure plans in order of strength, and again in case they must go the other way."""
    offered, widths, mixed, prices = list[FreeSpan](), list[float](), list[int](), list[float]()
    for span, slopes in zip(spans, Trembler(interval, spans).slopes):
        if (count := len(pure := _pure_spans(interval, span, slopes))) > 1:
            mixed.append(len(offered) + count)
            offered += [*pure, span.free, *pure]
            widths += [0] * count + [span.width] + [0] * count
            prices += [0] * count + [_MIXED_PRICE] + [1] * count
        else:
            offered.append(span.free)
            widths.append(span.width)
            prices.append(0)
    if not mixed or len(offered) * len(interval.game.tree.nodes) > _MOST_CHOICES:
        return list(spans)
    pruner = Pruner(interval, offered, np.array(widths))
    pruner.keep(end for end in pruner.ends() if end not in mixed)
    pruner.cheapest(np.array(prices))
    for place in sorted(mixed, key=widths.__getitem__):
        pruner.drop(place)
    estimate = pruner.cheapest(np.array(prices))
    return _joined(estimate.spans()) if estimate else list(spans)


def _pure_spans(interval: IntervalForm, span: SketchedSpan, slopes: Pair[Floats]) -> list[FreeSpan]:
    """A mixed span as a row of pure ones, in which the plans that gain most from a strong hand come last."""
    chains = both(lambda player: list(_pure_plans(interval, span, player, slopes[player])))
    cuts = sorted({0.0, *(round(end, 7) for chain in chains for end, _ in chain)})

    def plan(player: Player, share: float) -> frozenset[int]:
        return next((support for end, support in chains[player] if share < end), frozenset())

    middles = [(low + high) / 2 for low, high in pairwise(cuts)]
    return [FreeSpan(span.fixed, (plan(0, middle), plan(1, middle))) for middle in middles]


def _pure_plans(
    interval: IntervalForm, span: SketchedSpan, player: Player, slopes: Floats
) -> Iterator[tuple[float, frozenset[int]]]:
    """Peel off the flattest plan that is left, again and again. Each comes with the share of the span up to its end."""
    form, left = interval.fixed_spans[span.fixed].form, span.masses[player] / span.width
    locked = form.locks[player].fixed
    while left[0] > 1e-6:
        slope, plan = slopes.copy(), np.ones(len(left))
        for decision in reversed(form.decisions[player]):
            free = [sequence for sequence in decision.sequences if sequence not in locked]
            plan[decision.sequences] = [float(locked.get(sequence, 0)) for sequence in decision.sequences]
            if free:
                best = min(free, key=lambda s: (left[s] <= TINY, slope[s]))
                plan[best] = 1 - plan[decision.sequences].sum()
            slope[decision.parent] += plan[decision.sequences] @ slope[decision.sequences]
        for decision in form.decisions[player]:
            plan[decision.sequences] *= plan[decision.parent]
        used = plan > TINY
        if (share := (left[used] / plan[used]).min()) <= TINY:
            return
        left = left - share * plan
        yield 1 - left[0], frozenset(np.flatnonzero(used).tolist())


def _fewest(interval: IntervalForm, spans: Sequence[SketchedSpan]) -> Layout:
    """The narrowest spans go first. Those at the ends stay, so that air never calls and the nuts never fold."""
    widths = np.array([span.width for span in spans])
    pruner = Pruner(interval, [span.free for span in spans], widths)
    ends = pruner.keep(pruner.ends())
    pruner.smooth()
    for place in widths.argsort(kind="stable"):
        if place not in ends:
            pruner.drop(place)
    kept = pruner.spans()
    return Layout(list(kept.values()), {list(kept).index(end): halvings for end, halvings in ends.items()})
