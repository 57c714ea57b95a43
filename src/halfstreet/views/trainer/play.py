"""Playing a game: the spot, what each action was worth, and the report on a sitting."""

from collections.abc import Sequence

from halfstreet.errors import listed
from halfstreet.holdem.deal import RiverDeal, category
from halfstreet.model.betting import BettingGame
from halfstreet.model.lines import Node
from halfstreet.model.matrix import MatrixGame, own_side
from halfstreet.model.numbers import Figure, Player
from halfstreet.model.uniform import UniformGame
from halfstreet.trainer.mixing import ENOUGH, Counterplay, Habit
from halfstreet.trainer.play import Decide, GameReport, GameSitting, Scored
from halfstreet.trainer.tables import Ending, Move
from halfstreet.views import betting_game
from halfstreet.views import game as any_game
from halfstreet.views.blocks import Cell, Heading, Page, Table, Text
from halfstreet.views.figures import counted, decimal, frequency, number, numbers, percent
from halfstreet.views.stakes import signed
from halfstreet.views.trainer import grades

_MOST_IDLE = 3
_MOST_LEAKS = 5
_MOST_HABITS = 12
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
    poker = isinstance(game, BettingGame | UniformGame)
    return [
        betting_game.heading(game, game.tree)
        if isinstance(game, BettingGame | UniformGame)
        else any_game.heading(game),
        *[Text(game.about)] * bool(game.about),
        Text(f"You are {you}. {other} plays {style}."),
        *[Text(f"Its exploitability is {decimal(opponent.exploitability)} a hand.")] * (not opponent.exact),
        *map(Text, opponent.notes),
        Text(
            f"Each decision is scored by the EV that it loses, whatever {'the cards do' if poker else 'comes of it'}."
        ),
        *(_matrix(game, sitting.seat) if isinstance(game, MatrixGame) else []),
    ]


def _matrix(game: MatrixGame, seat: Player) -> Page:
    own, other = game.strategies[seat], game.strategies[1 - seat]
    yours, theirs = own_side(game.money, seat), own_side(game.money, 1 - seat)
    rows, columns = (range(min(len(names), most)) for names, most in zip((own, other), _MOST_STRATEGIES))
    cells = [[own[r], *(f"{number(yours[r][c])}, {number(theirs[c][r])}" for c in columns)] for r in rows]
    cut = f" This is {len(rows)}×{len(columns)} of {len(own)}×{len(other)}." * (
        own[len(rows) :] + other[len(columns) :] != ()
    )
    return [
        Table([f"you \\ {game.players[1 - seat]}", *(other[c] for c in columns)], cells),
        Text(f"In each cell your payoff comes first.{cut}", "faint"),
    ]


def prompt(decide: Decide) -> Page:
    sitting, spot = decide._sitting, decide._spot
    idle = list(enumerate(decide._idle, decide.round - len(decide._idle)))
    skipped = [Text(f"{_unit(sitting).title()} {round}: {_ending(sitting, end)}", "faint") for round, end in idle]
    if len(idle) > _MOST_IDLE:
        won = sum(ending.won for _, ending in idle)
        skipped = [Text(f"{counted(len(idle), _unit(sitting))} needed no decision. {_result(won)}", "faint")]
    title = f"{_unit(sitting).title()} {decide.round}" + f" of {sitting.rounds}" * bool(sitting.rounds)
    if spot.node is None:
        return [*skipped, Heading(title, spot.holding), *[Text(_moves(sitting, spot.moves))] * bool(spot.moves)]
    return [
        *skipped,
        Heading(title, _holding(sitting, spot.holding)),
        Text(f"{_moves(sitting, spot.moves) or 'You act first.'} {_prices(sitting, spot.node)}"),
    ]


def _unit(sitting: GameSitting) -> str:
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
    street = f"Street {node.street} of {rules.streets}. " * (rules.streets > 1)
    prices = listed(f"{label} costs {number(cost)}" for label, cost in costs if cost)
    return f"{street}The pot is {number(rules.pot + sum(node.put))}" + f"; {prices}" * bool(prices) + "."


def feedback(scored: Scored) -> Page:
    sitting, spot = scored._sitting, scored._spot
    if not scored.ev_lost:
        words = f"{scored.given} loses no EV."
    else:
        words = f"{scored.given} loses {number(scored.ev_lost)} in EV against {scored.best}."
        words += " That is within the solver's own error." * (scored.grade == "right")
    mix = sitting.mixing.mix(sitting.seat, sitting.mixing.decisions[spot.first])
    exact = sitting.table.balanced.exact
    rows = [
        [action, value, frequency(chance if exact else float(chance)), "← you" * (action == scored.given)]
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


def report(done: GameReport) -> Page:
    sitting, unit = done._sitting, _unit(done._sitting)
    heading = Heading("Report", f"{done.game} as {sitting.game.players[sitting.seat]} · {counted(done.hands, unit)}")
    if not done.decisions:
        return [heading, Text("You made no decision.")]
    lost = f"EV lost: {decimal(done.ev_lost)}, or {decimal(done.ev_lost / done.hands)} a {unit}."
    leaks = [[leak.spot + leak.action, str(leak.times), decimal(leak.ev_lost)] for leak in done.leaks[:_MOST_LEAKS]]
    return [
        heading,
        Text(
            f"{grades.score(done.right, done.decisions, 'decision')}. {lost if done.ev_lost else 'No EV lost.'}",
            "strong",
        ),
        Text(f"Your result, luck included: {signed(done.won)}."),
        *[Table(["Cost you most", "times", "EV lost"], leaks)] * bool(leaks),
        *_mixing(done),
        *(_counterplay(sitting, done.counterplay) if done.counterplay else []),
        grades.again(done.seed, "deals the same cards" if unit == "hand" else "brings the same luck"),
    ]


def _mixing(done: GameReport) -> Page:
    judged = [habit for habit in done.mixing if habit.verdict != "too few"]
    if not judged:
        most = max(habit.of for habit in done.mixing)
        return [Text(f"Too early to judge your mixing: a spot must come up {ENOUGH} times, and the most is {most}.")]
    shown = set(sorted(judged, key=lambda habit: (habit.verdict == "fits", -habit.of))[:_MOST_HABITS])
    notes = ["“Fits” means that chance could explain the difference, not that there is none."]
    notes *= any(habit.verdict == "fits" for habit in shown)
    if waiting := len({habit.spot for habit in done.mixing if habit.verdict == "too few"}):
        notes.append(f"{counted(waiting, 'other spot')} came up fewer than {ENOUGH} times.")
    if done._sitting.table.opponent is not done._sitting.table.balanced:
        notes.append("Against this opponent, leaving the equilibrium may pay, until they adapt.")
    if not done._sitting.mixing.knows_every_equilibrium:
        notes.append("You are compared with the solver's equilibrium; another may mix differently.")
    return [
        Table(["Your mixing", "you", "", "equilibrium", ""], [_habit(habit) for habit in judged if habit in shown]),
        *[Text(" ".join(notes), "faint")] * bool(notes),
    ]


def _habit(habit: Habit) -> list[Cell]:
    return [
        habit.spot + habit.action,
        f"{habit.times} of {habit.of}",
        percent(habit.times / habit.of, 0),
        " to ".join(dict.fromkeys(percent(end, 0) for end in habit.equilibrium)),
        Text(habit.verdict, "plain" if habit.verdict == "fits" else "bad"),
    ]


def _counterplay(sitting: GameSitting, counter: Counterplay) -> Page:
    other, unit = sitting.game.players[1 - sitting.seat], _unit(sitting)
    if counter.gain:
        words = f"If you keep to these frequencies, {other} gains {decimal(counter.gain)} a {unit} by adapting."
    else:
        words = f"{other} cannot gain by adapting: their equilibrium already answers these frequencies best."
    if counter.worst_case is not None:
        words += (
            f" You would make {decimal(counter.worst_case)}; an equilibrium makes {decimal(counter.equilibrium_value)}."
        )
    kind = "spans" if isinstance(sitting.game, UniformGame) else "hands"
    rows = [
        [change.address + f" with {change.hands:,} {kind}" * (change.hands > 1), change.better, decimal(change.gain)]
        for change in counter.changes[:_MOST_LEAKS]
    ]
    doubt = Text("No frequency is clearly off, so that may be chance alone.", "faint")
    return [
        Heading("How you would be exploited"),
        Text(words),
        *[doubt] * bool(counter.gain and not counter.proven),
        *[Table([f"{other} drops", "for", f"gain a {unit}"], rows, labels=2)] * bool(rows),
    ]
