"""A game that is given as its tree, as a Gambit file gives it."""

from dataclasses import dataclass
from functools import cached_property

from halfstreet.games.extensive import Tree
from halfstreet.games.game import Game
from halfstreet.numbers.expressions import check_denominators


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TreeGame(Game):
    tree: Tree
    rescaled: bool = False  # the file's chances were rounded, and have been scaled to add up to 1

    def __post_init__(self) -> None:
        check_denominators(number for ending in self.tree.endings() for number in (ending.chance, *ending.payoffs))

    @cached_property
    def extensive(self) -> Tree:
        return self.tree

    @property
    def remarks(self) -> list[str]:
        return ["The file's chances are rounded, and have been scaled to add up to 1."] * self.rescaled
