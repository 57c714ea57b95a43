"""Formulas of finite games: the ordinary exact solvers, run on functions."""

from collections.abc import Callable

from halfstreet.engines.exact.equilibrium import equilibrium
from halfstreet.engines.exact.form import Profile, earned
from halfstreet.engines.exact.response import best_values
from halfstreet.games.game import FiniteGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.algebraic import Point
from halfstreet.numbers.rationals import ZERO, Number
from halfstreet.seats import PLAYERS, both
from halfstreet.study.parameters.pieces import Answer, Method, Shape

# Sequences. The solver's path changes far more often than its answer, so following it is for small games.
_MOST_FOLLOWED = 44


class Finite(Method[Profile]):
    game: FiniteGame

    def __init__(self, game: FiniteGame, like_solve: bool) -> None:
        self.game, self.form = game, game.form
        amounts = [node.put for node in game.tree.nodes] if isinstance(game, BettingGame) else None
        self.shape = Shape((game.addresses, amounts))
        self.is_zero_sum = self.form.constant_sum and self.form.felt[0] is self.form.money[0]
        self.follows_solve = like_solve and not self.is_zero_sum and sum(self.form.sizes) <= _MOST_FOLLOWED

    def solve(self, low: Point, high: Point) -> Answer[Profile]:
        plans = self.form.plans(profile := equilibrium(self.game))
        return Answer(profile, earned(plans[0], self.form.money[0].against(plans[1])))

    def test(self, answer: Answer[Profile]) -> Callable[[], bool]:
        form, plans = self.form, self.form.plans(answer.strategy)
        payoffs = both(lambda player: form.felt[player].against(plans[1 - player]))
        made = both(lambda player: earned(plans[player], payoffs[player]))
        return lambda: (
            all(chance >= ZERO for behaviour in answer.strategy for chance in behaviour)
            and all(best_values(form, player, payoffs[player])[0] == made[player] for player in PLAYERS)
        )

    def table(self, strategy: Profile, name: str) -> dict[str, Number]:
        return {a: chance for p in PLAYERS for a, chance in zip(self.game.addresses[p][1:], strategy[p][1:])}
