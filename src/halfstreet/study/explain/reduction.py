"""What dominance leaves, as a matrix: its pure equilibria or its cycle, and the catalog game that it is."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

from halfstreet.engines.exact.dominance.trees import Course, Options, courses, options
from halfstreet.engines.exact.form import Payoff, values
from halfstreet.formats.games import catalog, load
from halfstreet.games.game import Game
from halfstreet.games.matrix import Cells, MatrixGame, own_side
from halfstreet.numbers.rationals import ONE, ZERO, Figure, Number, figure
from halfstreet.seats import PLAYERS, Pair, Player, both, seated
from halfstreet.study.explain.choices import Choices
from halfstreet.study.explain.steps import Likeness, Reduction

_MOST_STRATEGIES = 8  # of one player
_MOST_NAMED = 3  # choices in the name of a player's only strategy


def pure_strategies(choices: Choices, most_cells: int) -> Pair[list[Course]] | None:
    """Those that dominance leaves. None where they are too many."""
    pure = both(lambda player: courses(_left(choices, player), _MOST_STRATEGIES)[0])
    return pure if len(pure[0]) * len(pure[1]) <= most_cells and max(map(len, pure)) <= _MOST_STRATEGIES else None


def reduction(choices: Choices, pure: Pair[list[Course]], offset: Pair[Number]) -> Reduction:
    """`offset` is what the convention for money adds to each player's payoffs."""
    form = choices.form
    names = both(lambda player: [_name(choices, player, course) for course in pure[player]])
    plans = both(
        lambda p: [[ONE if s in course else ZERO for s in range(form.sizes[p])] for course in map(set, pure[p])]
    )

    def table(payoffs: Pair[Payoff]) -> Cells:
        cells = [[values(payoffs, (row, column)) for column in plans[1]] for row in plans[0]]
        return [[(one + offset[0], two + offset[1]) for one, two in line] for line in cells]

    money, felt = table(form.money), table(form.felt)
    replies = both(lambda player: _replies(felt, player))
    stable = [(r, c) for r, c in product(*map(range, map(len, pure))) if r in replies[0][c] and c in replies[1][r]]
    return Reduction(
        strategies=names,
        money=_shown(money),
        felt=_shown(felt),
        stable=[(names[0][row], names[1][column]) for row, column in stable],
        cycle=[] if stable else [names[player][strategy] for player, strategy in _cycle(replies)],
        decisive=all(len(best) == 1 for side in replies for best in side),
        likeness=next(_likenesses(choices.game, names, felt), None),
    )


def _left(choices: Choices, player: Player) -> Options:
    return options(choices.form.decisions[player], choices.removed[player])


def _name(choices: Choices, player: Player, course: Course) -> str:
    left = _left(choices, player)
    open_ = {s for decisions in left.values() for actions in decisions if len(actions) > 1 for s in actions}
    chosen = {s for decision in choices.form.decisions[player] if len(decision.actions) > 1 for s in decision.sequences}
    named = sorted(open_.intersection(course) or chosen.intersection(course))
    if not open_ and not 0 < len(named) <= _MOST_NAMED:
        return f"{player + 1}:forced"
    return " + ".join(choices.addresses[player][sequence] for sequence in named)


def _replies(cells: Cells, player: Player) -> list[list[int]]:
    """By the opponent's strategy: the player's best responses."""
    return [[own for own, won in enumerate(line) if won == max(line)] for line in zip(*own_side(cells, player))]


def _cycle(replies: Pair[list[list[int]]]) -> list[tuple[Player, int]]:
    walk = [(0, 0)]
    while walk[-1][0] or walk[-1] not in walk[:-1]:
        player, strategy = walk[-1]
        walk.append((1 - player, replies[1 - player][strategy][0]))
    return walk[walk.index(walk[-1]) :]


def _likenesses(game: Game, names: Pair[list[str]], cells: Cells) -> Iterator[Likeness]:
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
