"""`solve` and `check` for [0,1] games."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from halfstreet.engines.exact.response import losses
from halfstreet.engines.interval.equilibrium import Equilibrium, equilibrium, judged
from halfstreet.engines.interval.model import Band, Continuum
from halfstreet.engines.interval.response import best_replies
from halfstreet.engines.interval.span_tables import SpanTable
from halfstreet.engines.interval.strategies import Regions, profile, table
from halfstreet.engines.interval.thresholds import Threshold, thresholds
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.strategies import StrategyFile
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.game import Game
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.rationals import ONE, Figure, Number, figure, total
from halfstreet.result import Json, plain
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy import frequencies
from halfstreet.strategy.ev import Convention, earnings
from halfstreet.strategy.locks import locked_form
from halfstreet.strategy.play import Play
from halfstreet.strategy.solution import Mistake, Solution
from halfstreet.strategy.tables import choices


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ContinuousSolution(Solution):
    """The hands of `_played` are the bands. Figures by hand are means over a span."""

    game: UniformGame
    _play: Play
    _found: Equilibrium

    @property
    def _regions(self) -> Regions:
        return self._found.regions

    @property
    def _bands(self) -> Sequence[Band]:
        return self._found.bands

    def _spans(self, player: Player) -> list[Span]:
        """The player's hands in `_played`."""
        return [band.span for band in self._bands if player in band.zone.holders]

    @cached_property
    def strategy(self) -> Mapping[str, Figure]:
        return {address: _shown(chance, self.exact) for address, chance in table(self._regions).items()}

    @cached_property
    def action_values(self) -> Mapping[str, Figure]:
        found = {}
        for node, row in self._regions.items():
            spans = self._spans(player := node.player or 0)
            columns = [earnings(self._play, node, action, player, self.ev) for action in node.children]
            if columns[0][0] is None:  # The opponent never leads there.
                continue
            lows = [span.low for span in spans]
            for region in row:
                hands = range(*(bisect_left(lows, end) for end in region.span))
                for action, column in zip(node.children, columns):
                    mean = total(column[hand] * spans[hand].width for hand in hands) / region.span.width
                    found[f"{region.span.name}:{action.line}"] = _shown(mean, self.exact)
        return found

    @cached_property
    def thresholds(self) -> Sequence[Threshold]:
        return thresholds(self._found.continuum, self._bands)

    def to_json(self) -> Json:
        return super().to_json() | {"thresholds": plain(self.thresholds)}


def solve_continuous(game: Game, locks: Mapping[str, Written], all: bool, ev: Convention) -> Solution:
    assert isinstance(game, UniformGame)
    if all:
        raise InputError(f"{game.name}: --all needs finitely many hands, so try the same game with hands = 20.")
    with at("lock"):
        stated = SpanTable(game, locks)
    continuum = locked(stated)
    with at(game.name):
        found = equilibrium(continuum)
    solution = described(found, ev, exact=not any(found.gains))
    return replace(solution, locks={address: figure(value) for address, value in stated.stated.items()})


def locked(stated: SpanTable) -> Continuum:
    """The game under a table of locks, once it is known that they can all be kept."""
    game, finite = stated.game, stated.finite
    if not stated.by_cell:
        return Continuum(game)
    with at("lock"):
        entries = frequencies.frequencies(finite, stated.by_cell)
    form = locked_form(finite, entries)
    quotas = both(
        lambda player: [
            frequencies.quota(game.one_hand, entry.target, entry.value, [ONE])
            for entry in entries
            if isinstance(entry.target, Node) and entry.player == player
        ]
    )
    return Continuum(game, stated.locks(both(lambda player: form.locks[player].fixed)), quotas)


def check_continuous(game: Game, file: StrategyFile, ev: Convention) -> Solution:
    assert isinstance(game, UniformGame)
    stated, continuum = SpanTable(game, file.table), Continuum(game)
    for address in stated.by_cell:
        if ":" not in address:
            example = f"{game.ranges[game.tree.find(address).actor].name}:{address}"
            raise InputError(f"{quote(address)} needs a span of hands, like {quote(example)}.")
    found = judged(continuum, stated.bands(continuum, choices(stated.finite, stated.by_cell, file.rounded)))
    mistakes = [mistake for player in PLAYERS for mistake in _mistakes(found, player)]
    return replace(described(found, ev, exact=True), mistakes=sorted(mistakes, key=lambda mistake: -mistake.cost))


def described(found: Equilibrium, ev: Convention, exact: bool) -> ContinuousSolution:
    game = found.continuum.game
    played = game.on_cells([band.span for band in found.bands])

    def shown(pair: Pair[Number]) -> Pair[Figure]:
        return both(lambda player: _shown(pair[player], exact))

    behaviours = profile(game, found.bands)
    return ContinuousSolution(
        game=game,
        exact=exact,
        values=shown(found.values),
        felt_values=shown(found.felt_values),
        gains=shown(found.gains),
        ev=ev,
        _played=played,
        _profile=behaviours,
        _play=Play(played, behaviours),
        _found=found,
    )


def _shown(value: Number, exact: bool) -> Figure:
    return figure(value) if exact else float(value)


def _mistakes(found: Equilibrium, player: Player) -> Iterator[Mistake]:
    """Each as wide as it can be."""
    continuum, game = found.continuum, found.continuum.game
    runs: dict[Pair[int], list[tuple[Span, Number]]] = defaultdict(list)
    for band, (span, _, payoffs) in best_replies(continuum, found.bands, player):
        for loss, played, best in losses(continuum.form, player, payoffs, band.behaviour(player)):
            run, cost = runs[played, best], loss * span.width / continuum.deals
            if run and run[-1][0].high == span.low:
                run[-1] = Span(run[-1][0].low, span.high), run[-1][1] + cost
            else:
                run.append((span, cost))
    lines = {game.sequence(action): action.line for action in game.tree.nodes[1:] if action.actor == player}
    for (played, best), run in runs.items():
        for span, cost in run:
            yield Mistake(player + 1, f"{span.name}:{lines[played]}", f"{span.name}:{lines[best]}", figure(cost))
