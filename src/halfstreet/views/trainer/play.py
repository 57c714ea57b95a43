"""Playing a game: the spot, and what each action was worth."""

from collections.abc import Sequence

from halfstreet.errors import listed
from halfstreet.games.cards.holdem.river import RiverDeal, category
from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.matrix import MatrixGame, own_side
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import Player
from halfstreet.trainer.play import Decide, GameSitting, Scored
from halfstreet.trainer.tables import Ending, Move
from halfstreet.views.figures import counted, decimal, frequency, number, numbers
from halfstreet.views.games import outline as any_game
from halfstreet.views.games import poker as betting_game
from halfstreet.views.media.blocks import Heading, Page, Table, Text
from halfstreet.views.trainer import grades

_MOST_IDLE = 3
_MOST_STRATEGIES = 16, 8  # the player's and the opponent's


def opening(sitting: GameSitting) -> Page:
    game, opponent = sitting.game, sitting.table.opponent
    locks = opponent.locks
    you, other = game.players[sitting.seat], game.players[1 - sitting.seat]
    style = "an equilibrium" if opponent.exact else "an approximate equilibrium"
    if sitting.table.balanced.game is not opponent.game:
        style += " of the game as it is felt, not of the money alone"
    if locks:
        style = f"{listed(f'{address} = {number(value)}' for address, value in locks.items())}, and otherwise {style}"
    if isinstance(game, BettingGame | UniformGame):
        heading, luck = betting_game.heading(game, game.tree), "the cards do"
    else:
        heading, luck = any_game.heading(game), "comes of it"
    paragraphs = [
        game.about,
        f"You are {you}. {other} plays {style}.",
        "" if opponent.exact else f"Its exploitability is {decimal(opponent.exploitability)} a hand.",
        *opponent.notes,
        f"Each decision is scored by the EV that it loses, whatever {luck}.",
    ]
    payoffs = _matrix(game, sitting.seat) if isinstance(game, MatrixGame) else []
    return [heading, *map(Text, filter(None, paragraphs)), *payoffs]


def _matrix(game: MatrixGame, seat: Player) -> Page:
    own, other = game.strategies[seat], game.strategies[1 - seat]
    yours, theirs = own_side(game.money, seat), own_side(game.money, 1 - seat)
    rows, columns = (range(min(len(names), most)) for names, most in zip((own, other), _MOST_STRATEGIES))
    cells = [[own[r], *(f"{number(yours[r][c])}, {number(theirs[c][r])}" for c in columns)] for r in rows]
    is_whole = (len(rows), len(columns)) == (len(own), len(other))
    cut = "" if is_whole else f" This is {len(rows)}×{len(columns)} of {len(own)}×{len(other)}."
    return [
        Table([f"you \\ {game.players[1 - seat]}", *(other[c] for c in columns)], cells),
        Text(f"In each cell your payoff comes first.{cut}", "faint"),
    ]


def prompt(decide: Decide) -> Page:
    sitting, spot = decide._sitting, decide._spot
    idle = list(enumerate(decide._idle, decide.round - len(decide._idle)))
    skipped = [Text(f"{unit_of(sitting).title()} {round}: {_ending(sitting, end)}", "faint") for round, end in idle]
    if len(idle) > _MOST_IDLE:
        won = sum(ending.won for _, ending in idle)
        skipped = [Text(f"{counted(len(idle), unit_of(sitting))} needed no decision. {_result(won)}", "faint")]
    title = f"{unit_of(sitting).title()} {decide.round}"
    if sitting.rounds:
        title += f" of {sitting.rounds}"
    if spot.node is None:
        return [*skipped, Heading(title, spot.holding), *([Text(_moves(sitting, spot.moves))] if spot.moves else [])]
    return [
        *skipped,
        Heading(title, _holding(sitting, spot.holding)),
        Text(f"{_moves(sitting, spot.moves) or 'You act first.'} {_prices(sitting, spot.node)}"),
    ]


def unit_of(sitting: GameSitting) -> str:
    return "hand" if sitting.table.opponent.pot_share else "round"


def _holding(sitting: GameSitting, name: str) -> str:
    game = sitting.game
    if not (isinstance(game, BettingGame) and isinstance(deal := game.deal, RiverDeal)):
        return f"you hold {name}"
    hand = deal.ranges[sitting.seat][deal.find(sitting.seat, name)]
    return f"you hold {name} on {' '.join(deal.board)} ({category(hand)})"


def _moves(sitting: GameSitting, moves: Sequence[Move]) -> str:
    def who(player: Player | None) -> str:
        return "Chance" if player is None else "You" if player == sitting.seat else sitting.game.players[player]

    return " ".join(f"{who(move.player)}: {move.action}." for move in moves)


def _prices(sitting: GameSitting, node: Node) -> str:
    assert isinstance(sitting.game, BettingGame | UniformGame)
    rules, seat = sitting.game.tree.rules, sitting.seat
    costs = [(action.label, action.put[seat] - node.put[seat]) for action in node.children]
    street = f"Street {node.street} of {rules.streets}. " if rules.streets > 1 else ""
    prices = listed(f"{label} costs {number(cost)}" for label, cost in costs if cost)
    pot = f"{street}The pot is {number(rules.pot + sum(node.put))}"
    return f"{pot}; {prices}." if prices else f"{pot}."


def feedback(scored: Scored) -> Page:
    sitting, spot = scored._sitting, scored._spot
    if not scored.ev_lost:
        words = f"{scored.given} loses no EV."
    else:
        words = f"{scored.given} loses {number(scored.ev_lost)} in EV against {scored.best}."
        if scored.grade == "right":
            words += " That is within the solver's own error."
    mix = sitting.mixing.mix(sitting.seat, sitting.mixing.decisions[spot.first])
    exact = sitting.table.balanced.exact
    rows = [
        [action, value, frequency(chance if exact else float(chance)), "← you" if action == scored.given else ""]
        for action, value, chance in zip(spot.actions, numbers(spot.values), mix)
    ]
    return [
        grades.verdict(scored, words),
        Table(["", "EV", "an equilibrium plays", ""], rows),
        *([Text(_ending(sitting, scored._ending))] if scored._ending else []),
    ]


def _ending(sitting: GameSitting, ending: Ending) -> str:
    names, seat = sitting.game.players, sitting.seat
    cards = ending.hands and f"You held {ending.hands[seat]}, {names[1 - seat]} held {ending.hands[1 - seat]}."
    result = _result(ending.won) if ending.hands else f"You get {number(ending.won)}."
    return " ".join(filter(None, (_moves(sitting, ending.moves), cards, result)))


def _result(won: Figure) -> str:
    return f"You {'win' if won > 0 else 'lose'} {number(max(won, -won))}." if won else "You break even."
