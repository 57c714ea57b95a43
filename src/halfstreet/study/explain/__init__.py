"""`explain`: the derivation of a game's solution, as steps of data. The words are in `views.explain`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from halfstreet import progress
from halfstreet.engines.exact.dominance.poker import dominated
from halfstreet.engines.exact.dominance.trees import MOST_SEQUENCES
from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.poker.game import BettingGame
from halfstreet.seats import Player, both
from halfstreet.strategy.ev import Convention
from halfstreet.strategy.play import Play
from halfstreet.strategy.solution import Solution
from halfstreet.study.explain import deals, ranges, span_reasons, thresholds, tree_reasons
from halfstreet.study.explain.boundaries import boundaries, mixed_decisions
from halfstreet.study.explain.choices import Choices
from halfstreet.study.explain.explanation import Explanation
from halfstreet.study.explain.family import Family
from halfstreet.study.explain.indifference import balance
from halfstreet.study.explain.prices import Lenses, prices
from halfstreet.study.explain.proof import proof
from halfstreet.study.explain.reasons import Reasons
from halfstreet.study.explain.reduction import reduction
from halfstreet.study.explain.steps import Balance, Dominance, Range, Setup, Step, Value
from halfstreet.study.solve import solve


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
    rounds = _dominance(game, ev)
    gone = {address for each in rounds.rounds for address in each.removed} if rounds else set()
    removed = both(lambda player: {s for s, address in enumerate(game.addresses[player]) if address in gone})
    yield from filter(None, (rounds, reduction(game, removed, ev)))
    choices = Choices(solution, removed)
    family = Family(choices)
    equations = _equations(choices, family)
    if play:
        edges = () if equations and deals.has_few_hands(play.game) else boundaries(play, ev)
        yield replace(equations or Balance(), boundaries=edges, ranges=_ranges(play))
    else:
        yield equations or Balance(boundaries=mixed_decisions(choices))
    yield replace(_value(solution, play) if play else Value(solution.values), family=family.spans, others=family.others)
    yield proof(solution, choices)


def _dominance(game: FiniteGame, ev: Convention) -> Dominance | None:
    """None for a matrix or a tree that is too large to search."""
    if isinstance(game, BettingGame):
        return Dominance(list(Reasons(game, ev).rounds(dominated(game))))
    return Dominance(list(tree_reasons.rounds(game))) if sum(game.form.sizes) <= MOST_SEQUENCES else None


def _equations(choices: Choices, family: Family) -> Balance | None:
    """Those of the solution or, if nobody mixes in it, of an equilibrium in which somebody does."""
    ev = choices.solution.ev
    found = balance(choices, family.actions, ev)
    if found and not found.unknowns and (other := family.mixed):
        mixed = balance(Choices(other, choices.removed), (set(), set()), ev)
        return replace(mixed, another=True) if mixed else found
    return found


def _approximate(solution: Solution, play: Play) -> Iterator[Step]:
    yield deals.setup(play.game, solution.ev, continuous=False)
    yield Balance(boundaries=boundaries(play, solution.ev), ranges=_ranges(play))
    yield _value(solution, play)
    yield proof(solution)


def _continuous(solution: Solution, game: UniformGame, play: Play) -> Iterator[Step]:
    ends, ev = both(lambda player: thresholds.bounds(game, play, player)), solution.ev

    def name(player: Player, run: Sequence[int]) -> str:
        return f"{thresholds.short(ends[player][run[0]])}..{thresholds.short(ends[player][run[-1] + 1])}"

    def lenses(player: Player) -> list[tuple[Play, list[str]]]:
        names = [f"the hand {thresholds.short(end)}" for end in ends[player]]
        return list(zip(thresholds.edges(play, player), (names[:-1], names[1:])))

    yield deals.setup(play.game, ev, continuous=True)
    if solution.exact:
        if dominance := span_reasons.dominance(game, play, ev):
            yield dominance
        found = thresholds.Thresholds(game, play, ev).balance()
    else:
        found = Balance(boundaries=boundaries(play, ev))
    yield replace(found, ranges=ranges.ranges(play, name, by_hand=False))
    yield _value(solution, play, name, lenses if solution.exact else None)
    yield proof(solution)


def _ranges(play: Play) -> list[Range]:
    return ranges.ranges(play, partial(deals.stretch, play.game), deals.has_few_hands(play.game))


def _value(solution: Solution, play: Play, name: ranges.Namer | None = None, lenses: Lenses | None = None) -> Value:
    def as_dealt(player: Player) -> list[tuple[Play, list[str]]]:
        return [(play, [hand.name for hand in play.game.deal.ranges[player]])]

    held = both(lambda player: ranges.holdings(play, player, name or partial(deals.stretch, play.game), solution.ev))
    return Value(solution.values, held, list(prices(play, lenses or as_dealt)))
