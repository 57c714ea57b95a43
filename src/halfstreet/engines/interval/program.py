"""The linear program behind every step of the search.

Cut the hands into a row of cells, and let the unknowns be masses: the width of each cell's hands that play each
sequence. The cuts themselves are then sums of masses, and what a sequence earns at a cut is linear in the masses.
So is its regret, the amount by which it falls short of the best there. Payoffs are linear within a cell, so the
masses are an equilibrium as soon as no sequence has mass in a cell and regret at either of its ends.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from halfstreet.engines.interval.model import Band, Continuum, Zone
from halfstreet.games.cards.interval import Span
from halfstreet.numbers.linear.program import Program
from halfstreet.numbers.linear.simplex import Sign
from halfstreet.numbers.rationals import ONE, ZERO, Row, Vector, add
from halfstreet.seats import PLAYERS, Pair, Player, both


class Cell(NamedTuple):
    zone: int
    support: Pair[frozenset[int]]  # each player's sequences that may have mass


def open_cells(continuum: Continuum, zones: Iterable[int]) -> list[Cell]:
    """Cells in these zones, in which anything sensible may be played."""
    supports = [both(partial(_sensible, continuum, zone)) for zone in continuum.zones]
    return [Cell(zone, supports[zone]) for zone in zones]


def _sensible(continuum: Continuum, zone: Zone, player: Player) -> frozenset[int]:
    """Hands above the whole opposing range never fold, even off the path, unless a lock or a bias says so."""
    game, everything = continuum.game, frozenset(range(continuum.form.sizes[player]))
    is_bound = game.biases or zone.form.locks[player].fixed or continuum.quotas[player]
    if is_bound or zone.span.low < continuum.cards.held[1 - player].high:
        return everything
    choices = (node.children for node in game.tree.turns(player) if len(node.children) > 1)
    return everything - {action.sequence for actions in choices for action in actions if action.verb == "fold"}


class Layout(NamedTuple):
    """The order of an equilibrium's regions."""

    cells: Sequence[Cell]
    ends: Mapping[int, int]  # the cells that are to stay wide, each at least its zone halved so many times


class Choice(NamedTuple):
    """One sequence in one cell, with its variables."""

    cell: int
    player: Player
    sequence: int
    mass: int
    regrets: Pair[int]  # at the cell's ends


class CellProgram(Program):
    """Its points are the strategies on a row of cells, weakest first, with their regrets."""

    def __init__(self, continuum: Continuum, cells: Sequence[Cell]) -> None:
        super().__init__()
        self.continuum, self.cells = continuum, cells
        self.zones = [continuum.zones[cell.zone] for cell in cells]
        self.widths = self.variables(len(cells))
        self.masses = both(lambda player: [self._masses(player, index) for index in range(len(cells))])
        self.tolls = both(lambda player: self.variables(len(continuum.quotas[player]), Sign.FREE))
        for zone in continuum.zones:
            self.equal({width: ONE for width, here in zip(self.widths, self.zones) if here is zone}, zone.span.width)
        # Floating point's tolerances are absolute, so regrets are counted in starting pots.
        game = continuum.game
        self._scale = 1 / (game.tree.rules.pot or max(map(game.stake, game.tree.endings())) or ONE)
        for player in PLAYERS:
            for quota in continuum.quotas[player]:
                self.equal({v: c for masses in self.masses[player] for v, c in _over(quota, masses).items()})
        self.choices = [choice for player in PLAYERS for choice in self._choices(player)]

    def bands(self, point: Vector) -> list[Band]:
        """The strategies at a point. A decision that a hand never leads to has no probabilities yet."""
        bands: list[Band] = []
        for index, zone in enumerate(self.zones):
            if width := point[self.widths[index]]:
                low = bands[-1].span.high if bands and bands[-1].zone is zone else zone.span.low
                first, second = (self._behaviour(player, index, point) for player in PLAYERS)
                bands.append(Band(zone, Span(low, low + width), (first, second)))
        return bands

    def tolls_at(self, point: Vector) -> Pair[Vector]:
        return both(lambda player: [point[toll] for toll in self.tolls[player]])

    def _behaviour(self, player: Player, index: int, point: Vector) -> Row:
        form, masses = self.continuum.form, self.masses[player][index]
        return form.choices(player, [point[masses[s]] if s in masses else ZERO for s in range(form.sizes[player])])

    def _masses(self, player: Player, index: int) -> dict[int, int]:
        """By sequence, the variables of one cell. They make a plan, times the cell's width."""
        zone = self.zones[index]
        if player not in zone.holders:
            return {}
        sequences = sorted(self.cells[index].support[player] - {0})
        masses = {0: self.widths[index]} | dict(zip(sequences, self.variables(len(sequences))))
        for row in _rules(zone, player):
            if constraint := _over(row, masses):
                self.equal(constraint)
        return masses

    def _choices(self, player: Player) -> Iterator[Choice]:
        high = range(0)
        for index, zone in enumerate(self.zones):
            if player not in zone.holders:
                continue
            if not index or self.zones[index - 1] is not zone:
                high = self._regrets(player, zone, self._floor(player, zone))
            climbed = [_over(row, self.masses[1 - player][index]) for row in self.continuum.climb[player]]
            low, high = high, self._regrets(player, zone, climbed, high)
            for sequence, mass in self.masses[player][index].items():
                if sequence:
                    yield Choice(index, player, sequence, mass, (low[sequence - 1], high[sequence - 1]))

    def _floor(self, player: Player, zone: Zone) -> list[Row]:
        """What each sequence earns with a zone's weakest hand, less the tolls that enforce locks on whole ranges."""
        rows: list[Row] = [{} for _ in self.continuum.climb[player]]
        for opposing, masses in zip(self.zones, self.masses[1 - player]):
            for row, payoff in zip(rows, self.continuum.floor(player, zone, opposing)):
                row |= _over(payoff, masses)
        for toll, quota in zip(self.tolls[player], self.continuum.quotas[player]):
            for sequence, weight in quota.items():
                rows[sequence][toll] = -weight
        return rows

    def _regrets(self, player: Player, zone: Zone, earned: Sequence[Row], before: Sequence[int] = ()) -> range:
        """The regrets at one cut, from the first real sequence on. Each has `earned` more since the cut `before`."""
        rows = [{variable: self._scale * amount for variable, amount in row.items()} for row in earned]
        rules = _rules(zone, player)
        for worth, rule in zip(self.variables(len(rules), Sign.FREE), rules):
            for sequence, coefficient in rule.items():
                rows[sequence][worth] = -coefficient
        for row, regret in zip(rows[1:], before):
            add(row, {regret: -ONE})
        regrets = self.variables(len(rows) - 1)
        for row, regret in zip(rows[1:], regrets):
            self.equal(row | {regret: ONE})
        return regrets


class EquilibriumProgram(CellProgram):
    """Its points are the equilibria that have a layout."""

    def __init__(self, continuum: Continuum, layout: Layout) -> None:
        super().__init__(continuum, layout.cells)
        self.forbid(regret for choice in self.choices for regret in choice.regrets)
        self.margins = [
            self.at_most({self.widths[end]: -ONE}, -self.zones[end].span.width / 2**halvings)
            for end, halvings in layout.ends.items()
        ]


def _rules(zone: Zone, player: Player) -> list[Row]:
    return zone.form.flows(player) + zone.form.lock_rows(player)


def _over(row: Row, variables: dict[int, int]) -> Row:
    """A function of sequences as one of their variables."""
    return {variables[sequence]: weight for sequence, weight in row.items() if sequence in variables}
