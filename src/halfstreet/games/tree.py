"""A game that is given as its tree, as a Gambit file gives it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from halfstreet.engines.exact.form import Payoff, SequenceForm
from halfstreet.games.extensive import InformationSet, Node, Tree
from halfstreet.games.game import FiniteGame, Kind
from halfstreet.numbers.expressions import check_denominators
from halfstreet.numbers.rationals import ONE, Number, Row, add
from halfstreet.result import Json, plain
from halfstreet.seats import PLAYERS, Player, both


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TreeGame(FiniteGame):
    tree: Tree
    rescaled: bool = False  # the file's chances were rounded, and have been scaled to add up to 1

    _view = "games.tree:page"

    def __post_init__(self) -> None:
        check_denominators(number for ending in self.tree.endings() for number in (ending.chance, *ending.payoffs))

    @cached_property
    def kind(self) -> Kind:
        return Kind(_is_dynamic(self.tree), _has_private_information(self.tree), self._constant_sum)

    @cached_property
    def form(self) -> SequenceForm:
        decisions = both(lambda player: list(self.tree.decisions[player].values()))
        money = both(lambda player: self._payoff(player, lambda ending: ending.payoffs[player]))
        endings = both(lambda player: self._payoff(player, lambda _: ONE))
        return SequenceForm(decisions, money, money, self._constant_sum, endings)

    @cached_property
    def _constant_sum(self) -> bool:
        first, *others = (ending.payoffs[0] + ending.payoffs[1] for ending in self.tree.endings())
        return all(other == first for other in others)

    def _payoff(self, player: Player, pays: Callable[[Node], Number]) -> Payoff:
        rows: list[Row] = [{} for _ in range(self.tree.sizes[player])]
        for ending in self.tree.endings():
            add(rows[ending.sequences[player]], {ending.sequences[1 - player]: pays(ending)}, ending.chance)
        return Payoff(rows)

    def to_json(self) -> Json:
        def entry(node: Node) -> Json:
            if (at := node.at) is None:
                return {"payoffs": node.payoffs}
            mover = {"chances": at.chances} if at.player is None else {"player": at.player + 1, "set": at.number}
            return {**mover, "actions": at.actions, "children": [child.index for child in node.children]}

        return {**super().to_json(), "nodes": plain(list(map(entry, self.tree.nodes)))}


def _is_dynamic(tree: Tree) -> bool:
    """Whether anybody chooses twice, or at a set that is likelier after one opposing action than after another."""
    rivals = both(lambda player: {s: d.sequences for d in tree.decisions[player].values() for s in d.sequences})
    reaches: dict[tuple[InformationSet, range], Row] = defaultdict(dict)
    for node in tree.nodes:
        if node.at and node.at.is_choice and (player := node.at.player) is not None:
            if node.sequences[player]:
                return True
            if opposing := node.sequences[1 - player]:
                add(reaches[node.at, rivals[1 - player][opposing]], {opposing: node.chance})
    return any(len({reach.get(s) for s in sequences}) > 1 for (_, sequences), reach in reaches.items())


def _has_private_information(tree: Tree) -> bool:
    """Whether one player learns something of a chance move that the other must act without knowing."""
    for node in tree.nodes:
        if node.at and node.at.player is None and len(node.children) > 1:
            branches = [{n.at for n in tree.below(child) if n.at and n.at.is_choice} for child in node.children]
            met = [[{at for at in branch if at.player == player} for branch in branches] for player in PLAYERS]
            told = [any(sets != own[0] for sets in own) for own in met]
            blind = [sum(map(len, own)) > len(set().union(*own)) for own in met]
            if any(told[player] and blind[1 - player] for player in PLAYERS):
                return True
    return False
