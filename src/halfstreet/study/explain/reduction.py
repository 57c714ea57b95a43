"""What dominance leaves, as a matrix: its pure equilibria or its cycle, and the catalog game that it is."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

from halfstreet.engines.exact.dominance.trees import Course, Options, courses, options
from halfstreet.engines.exact.form import Payoff, values
from halfstreet.formats.games import catalog, load
from halfstreet.games.game import FiniteGame
from halfstreet.games.matrix import Cells, MatrixGame, own_side
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.rationals import ONE, ZERO, Figure, Number, figure, total
from halfstreet.seats import PLAYERS, Pair, Player, both, seated
from halfstreet.strategy.ev import Convention
from halfstreet.study.explain import deals
from halfstreet.study.explain.steps import Likeness, Reduction

_MOST_STRATEGIES = 8  # of one player
_MOST_CELLS = 16  # outside matrix games, where a strategy's name is a list of choices
_MOST_NAMED = 3  # choices in the name of a player's only strategy


def reduction(game: FiniteGame, removed: Pair[set[int]], ev: Convention) -> Reduction | None:
    """None where too much is left."""
    left = both(lambda player: options(game.decisions[player], removed[player]))
    pure = both(lambda player: courses(left[player], _MOST_STRATEGIES)[0])
    crowded = len(pure[0]) * len(pure[1]) > _MOST_CELLS and not isinstance(game, MatrixGame)
    if crowded or max(map(len, pure)) > _MOST_STRATEGIES:
        return None
    if isinstance(game, BettingGame):
        pure = both(lambda player: pure[player][::-1])
    names = both(lambda player: [_name(game, player, course, left[player]) for course in pure[player]])
    plans = both(
        lambda p: [[ONE if s in course else ZERO for s in range(game.form.sizes[p])] for course in map(set, pure[p])]
    )
    offset = both(lambda player: _allowance(game, player, ev))

    def table(payoffs: Pair[Payoff]) -> Cells:
        cells = [[values(payoffs, (row, column)) for column in plans[1]] for row in plans[0]]
        return [[(one + offset[0], two + offset[1]) for one, two in line] for line in cells]

    money, felt = table(game.form.money), table(game.form.felt)
    replies = both(lambda player: _replies(felt, player))
    stable = [(r, c) for r, c in product(*map(range, map(len, pure))) if r in replies[0][c] and c in replies[1][r]]
    return Reduction(
        strategies=names,
        money=_shown(money),
        felt=_shown(felt),
        stable=[(names[0][row], names[1][column]) for row, column in stable],
        cycle=[] if stable else [names[player][strategy] for player, strategy in _cycle(replies)],
        decisive=all(len(best) == 1 for side in replies for best in side),
        likeness=next(_likenesses(game, names, felt), None),
    )


def _name(game: FiniteGame, player: Player, course: Course, left: Options) -> str:
    open_ = {s for decisions in left.values() for actions in decisions if len(actions) > 1 for s in actions}
    choices = {s for decision in game.decisions[player] if len(decision.actions) > 1 for s in decision.sequences}
    named = sorted(open_.intersection(course) or choices.intersection(course))
    if not open_ and not 0 < len(named) <= _MOST_NAMED:
        return f"{player + 1}:forced"
    return " + ".join(game.addresses[player][sequence] for sequence in named)


def _allowance(game: FiniteGame, player: Player, ev: Convention) -> Number:
    if not isinstance(game, BettingGame):
        return ZERO
    hands, root = game.deal.ranges[player], game.tree.root
    chances = (total(h.weight * m for h, m in zip(hands, met)) / game.deal.mass for met in game.deal.opposition[player])
    return total(
        chance * deals.allowance(game, root, player, result, ev) for result, chance in zip((1, 0, -1), chances)
    )


def _replies(cells: Cells, player: Player) -> list[list[int]]:
    """By the opponent's strategy: the player's best responses."""
    return [[own for own, won in enumerate(line) if won == max(line)] for line in zip(*own_side(cells, player))]


def _cycle(replies: Pair[list[list[int]]]) -> list[tuple[Player, int]]:
    walk = [(0, 0)]
    while walk[-1][0] or walk[-1] not in walk[:-1]:
        player, strategy = walk[-1]
        walk.append((1 - player, replies[1 - player][strategy][0]))
    return walk[walk.index(walk[-1]) :]


def _likenesses(game: FiniteGame, names: Pair[list[str]], cells: Cells) -> Iterator[Likeness]:
    sizes = both(lambda player: len(names[player]))
    for model, swapped in product(_classics() if min(sizes) > 1 else (), (False, True)):
        seats = both(lambda player: player ^ swapped)  # noqa: B023
        labels = [model.strategies[seat] for seat in seats]
        if model.origin.text == game.origin.text or tuple(map(len, labels)) != sizes:
            continue
        for orders in product(*(permutations(range(size)) for size in sizes)):
            theirs = [model.felt[r][c] for one, two in product(*orders) for r, c in [seated(seats[0], one, two)]]
            ours = [cell for line in cells for cell in line]
            one, two = (_affine([c[p] for c in ours], [c[seats[p]] for c in theirs]) for p in PLAYERS)
            if one and two:
                first, second = (dict(zip(names[p], (labels[p][index] for index in orders[p]))) for p in PLAYERS)
                yield Likeness(model.name, model.title, (one[0], two[0]), (one[1], two[1]), swapped, (first, second))


def _affine(ours: Sequence[Number], theirs: Sequence[Number]) -> Pair[Figure] | None:
    """The positive scale and the shift that turn one list into the other, if there are any."""
    if max(ours) == min(ours):
        return None
    scale = (max(theirs) - min(theirs)) / (max(ours) - min(ours))
    shift = theirs[0] - scale * ours[0]
    return (figure(scale), figure(shift)) if all(scale * x + shift == y for x, y in zip(ours, theirs)) else None


@cache
def _classics() -> list[MatrixGame]:
    """The catalog's matrices. Only files that hold `payoffs` are read, since a river is slow to load."""
    games = (load(name) for name, path in catalog().items() if "payoffs" in path.read_text("utf-8"))
    return [game for game in games if isinstance(game, MatrixGame)]


def _shown(cells: Cells) -> list[list[Pair[Figure]]]:
    return [[(figure(one), figure(two)) for one, two in line] for line in cells]
