"""Try my strategy: the equilibrium with the user's changes, the best response to that, and what it costs."""

from fractions import Fraction
from typing import NamedTuple

from halfstreet.games.cards.interval import Span
from halfstreet.numbers.expressions import probability
from halfstreet.numbers.rationals import ONE, Number, fraction, total
from halfstreet.seats import Player
from halfstreet.strategy.solution import Solution
from halfstreet.study.solve import solve
from halfstreet.views.figures import is_short
from halfstreet.web.parts import bars, spots
from halfstreet.web.parts.spots import Row, Spot
from halfstreet.web.state import State
from halfstreet.web.templating import render

_GRAIN = 10**6  # An approximate frequency is rounded down to this, so that a decision's never add up to more than 1.


class Dial(NamedTuple):
    name: str
    label: str
    written: str
    value: Number


class Choice(NamedTuple):
    """A row with the dials that move it."""

    row: Row
    dials: list[Dial]
    moved: bool


def view(state: State) -> str:
    solution, me = state.solution, int(state.choice("me", ("1", "2"))) - 1
    mine = [(spot, _choices(state, spot)) for spot in spots.spots(solution, me)]
    answered = None
    if not state.errors:
        answered = solve(solution.game, locks=_locks(solution, me, mine))
    # Against an optimal strategy many responses are best, and the equilibrium's is the one to learn from.
    optimal = answered and (answered.values, answered.felt_values) == (solution.values, solution.felt_values)
    answered = solution if optimal and solution.exact and solution.game.kind.zero_sum else answered
    return render(
        "parts/trial",
        state=state,
        me=me,
        solution=solution,
        mine=mine,
        answered=answered,
        response=spots.spots(answered, 1 - me) if answered else [],
    )


def _choices(state: State, spot: Spot) -> list[Choice]:
    """Each action but the first has a dial, and the first takes what is left. A span also has one for its lower end."""
    found, high = [], spot.rows[0].span and spot.rows[0].span.high
    for place, row in enumerate(spot.rows, 1):
        key = f"#{place}:{spot.line}" if row.span else f"{row.name}:{spot.line}" if row.name else row.prefixes[0]
        dials = [
            _dial(state, f"my.{key}{share.action.label}", share.action.label, share.chance) for share in row.mix[1:]
        ]
        used = total(dial.value for dial in dials)
        chances = [dial.value / max(used, ONE) for dial in dials]
        row = row._replace(mix=bars.mix(spot.actions, [1 - total(chances), *chances]))
        if row.span and high is not None and (bottom := spot.rows[-1].span):
            low = bottom.low
            if place < len(spot.rows):
                dials.insert(0, _dial(state, f"my.{key}from", "from", row.span.low))
                low = min(high, max(low, dials[0].value))
            row, high = spots.of_span(Span(low, high), row.mix, spot.line), low
        found.append(Choice(row, dials, any(state.filled(dial.name) for dial in dials)))
    return found


def _dial(state: State, name: str, label: str, own: Number | float) -> Dial:
    value = _exactly(own)
    with state.field(name):
        value = probability(state.get(name, "").strip() or value)
    return Dial(name, label, str(own) if is_short(own) else f"{float(own):.3f}", value)


def _locks(solution: Solution, me: Player, mine: list[tuple[Spot, list[Choice]]]) -> dict[str, Fraction]:
    """The user's whole strategy: the rows that were moved, and elsewhere the equilibrium."""
    recut = {spot.line for spot, _ in mine if spot.rows[0].span}  # Their rows' spans replace the solution's own.
    locks = {
        address: _exactly(solution._profile[me][sequence])
        for decision in solution._played.decisions[me]
        if decision.prefix.partition(":")[2] not in recut
        for address, sequence in zip(decision.addresses[1:], decision.sequences[1:])
    }
    for row, _, moved in (choice for _, choices in mine for choice in choices):
        if row.span.width if row.span else moved:
            locks |= {prefix + share.action.label: share.chance for prefix in row.prefixes for share in row.mix[1:]}
    return {address: fraction(chance) for address, chance in locks.items()}


def _exactly(chance: Number | float) -> Number:
    return Number(int(chance * _GRAIN), _GRAIN) if isinstance(chance, float) else chance
