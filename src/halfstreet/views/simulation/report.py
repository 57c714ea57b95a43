"""A simulation: the mean beside its expectation, and for a wager how the bankrolls fared."""

from halfstreet.strategy.solution import Solution
from halfstreet.study.simulation.simulate import Simulation
from halfstreet.views.figures import counted, decimal, in_decimals, number, percent
from halfstreet.views.games import outline as any_game
from halfstreet.views.media.blocks import Cell, Heading, Page, Table, Text
from halfstreet.views.solutions.solution import locks
from halfstreet.views.wagers import between, hilo, kelly, stakes
from halfstreet.wagers.bankroll import Bankroll
from halfstreet.wagers.between import InBetween, InBetweenTable
from halfstreet.wagers.dealers import Dealer
from halfstreet.wagers.guesses import Rules
from halfstreet.wagers.hilo import HiLo
from halfstreet.wagers.kelly import Kelly

_DIGITS = 4


def page(simulation: Simulation) -> Page:
    subject, title = simulation._subject, heading(simulation)
    run = f"{counted(simulation.rounds, 'round')} · seed {simulation.seed}"
    expected = simulation.expected
    who = subject.game.players[0] if isinstance(subject, Solution) else "staking 1"
    legible = not isinstance(expected, float) and 1 < expected.denominator < 10**6 and abs(expected) < 10**6
    rows = [
        [
            "expected",
            decimal(expected, _DIGITS),
            f"= {expected}".replace("-", "−") if legible and not in_decimals() else "",
        ],
        ["simulated", decimal(simulation.mean, _DIGITS), f"± {decimal(simulation.standard_error, _DIGITS)}"],
    ]
    return [
        Heading(title.text, " · ".join(filter(None, [title.detail, run]))),
        Table([who, "a round", ""], rows),
        Text(_agreement(simulation)),
        *(_game_notes(simulation, subject) if isinstance(subject, Solution) else _bankrolls(simulation, subject)),
    ]


def heading(simulation: Simulation) -> Heading:
    match subject.of if isinstance(subject := simulation._subject, Dealer) else subject:
        case Solution() as solution:
            return any_game.heading(solution.game)
        case InBetweenTable() as table:
            return Heading("In-Between", " · ".join(between.details(table._rules)))
        case InBetween() as bet:
            return between.heading(bet)
        case HiLo() as guess:
            return hilo.heading(guess)
        case Kelly() as advice:
            return kelly.heading(advice)
        case rules:
            assert isinstance(rules, Rules)
            return Heading("Hi-Lo", " · ".join(hilo.details(rules)))


def plan_names(simulation: Simulation) -> dict[str, str]:
    flat = f"flat {stakes.share(simulation.flat or 0)}"
    return {"kelly": "full Kelly", "half_kelly": "half Kelly", "ev": "stake = EV", "flat": flat}


def _agreement(simulation: Simulation) -> str:
    if not simulation.standard_error:
        return "Every round paid the same."
    errors = abs(simulation.mean - float(simulation.expected)) / simulation.standard_error
    deviation = decimal(simulation.standard_deviation, 2)
    return f"They lie {errors:.1f} standard errors apart. One round has a standard deviation of {deviation}."


def _game_notes(simulation: Simulation, solution: Solution) -> Page:
    notes = locks(solution)
    edge = abs(float(simulation.expected))
    if 0 < edge < simulation.standard_deviation < edge * 10**6:
        rounds = int(float(f"{(2 * simulation.standard_deviation / edge) ** 2:.2g}"))
        notes.append(Text(f"It takes about {rounds:,} rounds for the edge to stand two standard errors from zero."))
    if not solution.exact:
        notes.append(
            Text(f"The strategies are approximate: their exploitability is {number(solution.exploitability)}.")
        )
    elif any(solution.gains):
        notes.append(Text("The strategies are no equilibrium."))
    return notes


def _bankrolls(simulation: Simulation, dealer: Dealer) -> Page:
    assert simulation.bankrolls and simulation.paths and simulation.session
    names = plan_names(simulation)
    notes = [
        "Each bankroll starts at 1; a flat stake is a share of that. Drawdown is the median deepest fall from a peak.",
        "Brackets hold 95% intervals, and ± a standard error. Growth is the expected change in the logarithm, a round.",
    ]
    if any(bet.wager.kelly != bet.wager.optimum for bet in dealer.bets):
        notes.append("Nobody borrows, so no stake is more than the bankroll.")
    bets = sum(bet.chance for bet in dealer.bets)
    rule = (
        f"Each round is dealt from a new shuffle. The {percent(bets)} that have an edge are bet, and the rest skipped."
    )
    return [
        *([Text(rule)] if isinstance(dealer.of, InBetweenTable | Rules) else []),
        Heading("Bankrolls", f"{counted(simulation.paths, 'path')} of {counted(simulation.session, 'round')}"),
        Table(
            ["stakes", "median", "drawdown", "halved", "ruined", "growth"],
            [[names[plan], *_fate(bankroll)] for plan, bankroll in simulation.bankrolls.items()],
        ),
        Text(" ".join(notes)),
    ]


def _within(figure: str, least: str, most: str) -> str:
    return figure if least == most else f"{figure} ({least}–{most})"


def _fate(bankroll: Bankroll) -> list[Cell]:
    least, median, most = map(stakes.multiple, bankroll._final)
    shallow, deep = (f"{100 * end:.0f}" for end in bankroll.drawdown_interval)
    shares = (bankroll.halved, bankroll.halved_error), (bankroll.ruin, bankroll.ruin_error)
    return [
        _within(median, least, most),
        _within(percent(bankroll.drawdown, 0), shallow, deep),
        *(f"{share:.1%} ±{100 * error:.1f}" if share else stakes.NOTHING for share, error in shares),
        "" if bankroll.growth is None else stakes.rate_cell(bankroll.growth),
    ]
