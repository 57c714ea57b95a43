"""`explain`: the derivation of a game's solution, as steps of data. The words are in `views.explain`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from halfstreet import progress
from halfstreet.analysis.explain import deals, ranges, thresholds
from halfstreet.analysis.explain.choices import Choices
from halfstreet.analysis.explain.explanation import Explanation
from halfstreet.analysis.explain.family import Family
from halfstreet.analysis.explain.indifference import balance
from halfstreet.analysis.explain.prices import prices
from halfstreet.analysis.explain.reasons import dominance
from halfstreet.analysis.explain.reduction import reduction
from halfstreet.analysis.explain.steps import Balance, Boundary, Deviation, Price, Proof, Range, Setup, Step, Value
from halfstreet.analysis.solution import Solution
from halfstreet.analysis.solve import solve
from halfstreet.model.game import Game
from halfstreet.model.numbers import PLAYERS, Pair, Player, both, figure
from halfstreet.model.play import Play
from halfstreet.model.uniform import Span, UniformGame

_MOST_DEVIATIONS = 4
_MOST_BOUNDARIES = 12


def explain(game: Game, *, ev: str = "net") -> Explanation:
    """How the game is solved, step by step. `ev` says how the money of hands and actions is counted."""
    solution = solve(game, ev=ev)
    progress.report("Working out the steps")
    if isinstance(game, UniformGame) and solution._play:
        steps = _continuous(solution, game, solution._play)
    elif not solution.exact and solution._play:
        steps = _approximate(solution, solution._play)
    else:
        steps = _exact(solution)
    return Explanation(solution, list(steps))


def _exact(solution: Solution) -> Iterator[Step]:
    game, play, ev = solution._played, solution._play, solution.ev
    yield deals.setup(play.game, ev, continuous=False) if play else Setup()
    removed: Pair[set[int]] = (set(), set())
    if rounds := dominance(game, ev):
        gone = {address for each in rounds.rounds for address in each.removed}
        removed = both(lambda p: {s for s, address in enumerate(game.addresses[p]) if address in gone})
        yield rounds
    if matrix := reduction(game, removed, ev):
        yield matrix
    choices = Choices(solution, removed)
    family = Family(choices)
    equations = balance(choices, family.actions, ev)
    if equations and not equations.unknowns and (other := family.mixed):
        mixed = balance(Choices(other, removed), (set(), set()), ev)
        equations = mixed and replace(mixed, another=True)
    if play:
        at_length = equations and deals.has_few_hands(play.game)
        edges = () if at_length else ranges.boundaries(play, ev)
        yield replace(equations or Balance(), boundaries=edges, ranges=_ranges(play))
    else:
        yield equations or Balance(boundaries=list(_mixed_decisions(choices))[:_MOST_BOUNDARIES])
    yield Value(solution.values, _prices(play) if play else (), family.spans, family.others)
    yield _proof(solution, sorted(_deviations(choices), key=lambda deviation: deviation.cost)[:_MOST_DEVIATIONS])


def _approximate(solution: Solution, play: Play) -> Iterator[Step]:
    yield deals.setup(play.game, solution.ev, continuous=False)
    yield Balance(boundaries=ranges.boundaries(play, solution.ev), ranges=_ranges(play))
    yield Value(solution.values, _prices(play))
    yield _proof(solution)


def _continuous(solution: Solution, game: UniformGame, play: Play) -> Iterator[Step]:
    ends = both(lambda player: thresholds.bounds(game, play, player))

    def name(player: Player, run: Sequence[int]) -> str:
        return Span(ends[player][run[0]], ends[player][run[-1] + 1]).name

    def lenses(player: Player) -> list[tuple[Play, list[str]]]:
        names = list(map(str, ends[player]))
        return list(zip(thresholds.edges(play, player), (names[:-1], names[1:])))

    yield deals.setup(play.game, solution.ev, continuous=True)
    if solution.exact:
        found = thresholds.Thresholds(game, play, solution.ev).balance()
    else:
        found = Balance(boundaries=ranges.boundaries(play, solution.ev))
    yield replace(found, ranges=ranges.ranges(play, name, by_hand=False))
    yield Value(solution.values, list(prices(play, lenses)) if solution.exact else _prices(play))
    yield _proof(solution)


def _ranges(play: Play) -> list[Range]:
    return ranges.ranges(play, partial(deals.stretch, play.game), deals.has_few_hands(play.game))


def _prices(play: Play) -> list[Price]:
    return list(prices(play, lambda player: [(play, [hand.name for hand in play.game.deal.ranges[player]])]))


def _mixed_decisions(choices: Choices) -> Iterator[Boundary]:
    for player in PLAYERS:
        for decision, taken in choices.live(player):
            if len(taken) > 1:
                behaviour, chance = choices.profile[player], choices.chance(player, decision)
                one, two = sorted(sorted(taken, key=behaviour.__getitem__)[-2:])
                actions = decision.actions[one - decision.first], decision.actions[two - decision.first]
                earns = figure(choices.worths[player][one] / chance), figure(choices.worths[player][two] / chance)
                often = figure(behaviour[one]), figure(behaviour[two])
                yield Boundary(player + 1, decision.prefix, "", actions, often, earns)


def _deviations(choices: Choices) -> Iterator[Deviation]:
    for player in PLAYERS:
        for decision, taken in choices.live(player):
            for sequence, cost in choices.costs(player, decision).items():
                if sequence not in taken and sequence not in choices.removed[player]:
                    yield Deviation(choices.game.addresses[player][sequence], figure(cost))


def _proof(solution: Solution, deviations: Sequence[Deviation] = ()) -> Proof:
    earns = solution.felt_values
    return Proof(earns, both(lambda player: earns[player] + solution.gains[player]), deviations)
