"""Best responses over the continuum, in any ordered field.

Within a band every plan's payoff is a straight line in the hand. So a plan that is best at both ends is best
throughout, and otherwise the best plan changes only where two lines cross.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from halfstreet.engines.exact.form import Behaviour, earned
from halfstreet.engines.exact.response import best_values, complete, played_values
from halfstreet.engines.interval.model import Band, Continuum
from halfstreet.engines.interval.strategies import joined
from halfstreet.games.cards.interval import Span
from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, Vector, total
from halfstreet.seats import PLAYERS, Pair, Player, both, seated

Aim: TypeAlias = Pair[Vector]  # what each sequence earns with a band's weakest hand and with its strongest

_TREMBLES = {"fold": 1, "check": 11, "call": 11, "bet": 1, "raise": 1}  # the odds of each action


class Reply(NamedTuple):
    """Hands that share a best response."""

    span: Span
    behaviour: Behaviour
    payoffs: Vector  # of the hand in the middle, and so the mean over the span


def replies(band: Band, player: Player, given: Row, aims: Sequence[Aim]) -> Iterator[Reply]:
    """The best play of a band's hands where nothing is `given`, weakest first. Later aims break ties."""
    form, span = band.zone.form, band.span
    while True:
        behaviour = complete(form, player, given, [end for aim in aims for end in aim])
        share = min(_crossings(band, player, given, behaviour, aims), default=ONE)
        cut = span.low + share * span.width
        yield Reply(Span(span.low, cut), behaviour, _between(aims[0], share / 2))
        if share == ONE:
            return
        span, aims = Span(cut, span.high), [(_between(aim, share), aim[1]) for aim in aims]


def best_replies(continuum: Continuum, bands: Sequence[Band], player: Player) -> Iterator[tuple[Band, Reply]]:
    """The player's best response to the other's strategy, weakest first, each part with the band that it lies in."""
    for band, ends in zip(bands, continuum.payoffs(bands, player)):
        if player in band.zone.holders:
            yield from ((band, reply) for reply in replies(band, player, {}, [ends]))


def _crossings(band: Band, player: Player, given: Row, behaviour: Behaviour, aims: Sequence[Aim]) -> Iterator[Number]:
    """How far along the band each action that is not taken would overtake the one that is."""
    form = band.zone.form
    settled = given.keys() | form.locks[player].fixed
    worths = [[played_values(form, player, end, behaviour) for end in aim] for aim in aims]
    for decision in form.decisions[player]:
        free = [sequence for sequence in decision.sequences if sequence not in settled]
        for taken, other in ((taken, other) for taken in free if behaviour[taken] for other in free):
            leads = ((low[taken] - low[other], high[taken] - high[other]) for low, high in worths)
            first, last = next((lead for lead in leads if any(lead)), (ZERO, ZERO))
            if last < ZERO:
                yield first / (first - last)


def _between(aim: Aim, share: Number) -> Vector:
    return [low if low == high else low + share * (high - low) for low, high in zip(*aim)]


def values(continuum: Continuum, bands: Sequence[Band], felt: bool) -> Pair[Number]:
    def of(player: Player) -> Number:
        ends = zip(bands, continuum.payoffs(bands, player, felt))
        return total(earned(continuum.mass(band, player), end) for band, aim in ends for end in aim) / 2

    return both(lambda player: of(player) / continuum.deals)


def gains(continuum: Continuum, bands: Sequence[Band], tolls: Pair[Vector] = ((), ())) -> Pair[Number]:
    """What each player would add by a best response.

    Under locks on whole ranges it is an upper bound, whatever the `tolls`: a response may break those locks, but pays.
    """

    def gain(band: Band, player: Player, aim: Aim) -> Number:
        form, plan = band.zone.form, band.zone.form.plan(player, band.behaviour(player))
        if all(best_values(form, player, end)[0] == earned(plan, end) for end in aim):
            return ZERO
        return total(
            reply.span.width * (best_values(form, player, reply.payoffs)[0] - earned(plan, reply.payoffs))
            for reply in replies(band, player, {}, [aim])
        )

    def of(player: Player) -> Number:
        ends = zip(bands, _tolled(continuum, bands, player, tolls[player]))
        return total(gain(band, player, aim) for band, aim in ends if player in band.zone.holders)

    return both(lambda player: of(player) / continuum.deals)


def _tolled(continuum: Continuum, bands: Sequence[Band], player: Player, tolls: Vector) -> Iterator[Aim]:
    sequences = range(continuum.form.sizes[player])
    fees = [total(toll * quota.get(s, ZERO) for toll, quota in zip(tolls, continuum.quotas[player])) for s in sequences]
    for low, high in continuum.payoffs(bands, player):
        yield [payoff - fee for payoff, fee in zip(low, fees)], [payoff - fee for payoff, fee in zip(high, fees)]


def completed(continuum: Continuum, bands: Sequence[Band]) -> list[Band]:
    """The strategies with best play at the decisions left open, to which a hand's own choices never lead.

    Of equal actions, a hand takes one in keeping with the hands around it, and then the best against a trembler.
    """
    for player in PLAYERS:
        bands = completed_for(continuum, bands, player)
    return joined(bands)


def completed_for(continuum: Continuum, bands: Sequence[Band], player: Player) -> list[Band]:
    """The same for one player. Each band is cut where their best play changes, and none is joined."""
    aims = zip(
        continuum.payoffs(bands, player),
        _out_of_keeping(continuum, bands, player),
        continuum.payoffs(_trembling(continuum, bands), player),
    )
    return [part for band, aim in zip(bands, aims) for part in _filled(band, player, aim)]


def _filled(band: Band, player: Player, aims: Sequence[Aim]) -> list[Band]:
    given, other = band.choices[player], band.choices[1 - player]
    if player not in band.zone.holders or len(given) == band.zone.form.sizes[player] - 1:
        return [band]
    return [
        Band(band.zone, reply.span, seated(player, dict(enumerate(reply.behaviour[1:], 1)), other))
        for reply in replies(band, player, given, aims)
    ]


def _trembling(continuum: Continuum, bands: Sequence[Band]) -> list[Band]:
    def choices(player: Player) -> Row:
        game, found = continuum.game, Row()
        for node in game.tree.turns(player):
            odds = {action.sequence: _TREMBLES[str(action.verb)] for action in node.children}
            found |= {sequence: ONE * part / sum(odds.values()) for sequence, part in odds.items()}
        return found

    trembles = both(choices)
    return [band._replace(choices=trembles) for band in bands]


def _out_of_keeping(continuum: Continuum, bands: Sequence[Band], player: Player) -> list[Aim]:
    """By band, a fine on each action that is not between those of the nearest hands that face the choice."""
    fines = [[ZERO] * continuum.form.sizes[player] for _ in bands]
    for decision in continuum.form.decisions[player]:
        below = _nearest(bands, player, decision, decision.sequences[0])
        above = _nearest(bands[::-1], player, decision, decision.sequences[-1])[::-1]
        for fine, weaker, stronger in zip(fines, below, above):
            for sequence in decision.sequences:
                if not min(weaker + stronger) <= sequence <= max(weaker + stronger):
                    fine[sequence] = -ONE
    return [(fine, fine) for fine in fines]


def _nearest(bands: Sequence[Band], player: Player, decision: Decision, default: int) -> list[list[int]]:
    """By band, the actions of the latest band so far that takes any."""
    found = [[default]]
    for band in bands:
        found.append([sequence for sequence in decision.sequences if band.choices[player].get(sequence)] or found[-1])
    return found[1:]
