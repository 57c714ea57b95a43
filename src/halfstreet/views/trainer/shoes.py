"""Playing In-Between and Hi-Lo: the cards, the grade of a guess or stake, and the report on a sitting."""

import math

from halfstreet.errors import listed
from halfstreet.numbers.rationals import fraction
from halfstreet.trainer.bets import Guess, Guessed, Stake, Staked, Turn
from halfstreet.trainer.shoes import HiLoSitting, InBetweenSitting, ShoeReport
from halfstreet.views.figures import amount, counted, decimal, percent
from halfstreet.views.media.blocks import Cell, Heading, Page, Table, Text
from halfstreet.views.trainer import grades
from halfstreet.views.wagers import between, hilo, stakes
from halfstreet.wagers.cards import ACE, USUAL_RANKS

_STAKES = "Stake a share of your bankroll. It is graded by how much of Kelly's growth it keeps, whatever card comes."


def in_between(sitting: InBetweenSitting) -> Page:
    return [
        Heading("In-Between", " · ".join(between.details(sitting.rules))),
        Text("A third card strictly between the two wins your stake, and one outside loses it. A pair is skipped."),
        Text(_STAKES),
    ]


def hi_lo(sitting: HiLoSitting) -> Page:
    return [
        Heading("Hi-Lo", " · ".join(hilo.details(sitting.rules))),
        Text("Guess whether the next card is higher or lower, or skip. A right guess wins your stake."),
        Text(_STAKES),
    ]


def dealt(prompt: Guess | Stake) -> Page:
    turn, name = prompt._turn, prompt._turn.shoe.name
    if isinstance(prompt, Stake) and prompt.guess:
        return [Text(f"How much of your bankroll on {prompt.guess} than {name(turn.up[0])}?")]
    ace = f", ace {'low' if turn.up[0] == ACE else 'high'}" if len(turn.up) == 2 and ACE in turn.up else ""
    cards = f"{listed(map(name, turn.up))} face up{ace} · {counted(turn.rest.size, 'card')} left"
    return [*_news(turn), Heading(f"Round {turn.round}", cards), *([] if prompt._blind else _left(turn))]


def _news(turn: Turn) -> Page:
    news = []
    if turn.pairs:
        news.append(f"Skipped: {listed(f'a pair of {turn.shoe.name(rank)}s' for rank in turn.pairs)}.")
    if turn.shuffled:
        news.append("The shoe was shuffled.")
    return [Text(" ".join(news), "faint")] if news else []


def _left(turn: Turn) -> Page:
    shoe = turn.rest
    cells: list[Cell] = [str(left) if left else stakes.NOTHING for left in shoe.left]
    stretches = [range(shoe.ranks)[start : start + USUAL_RANKS] for start in range(0, shoe.ranks, USUAL_RANKS)]
    return [Table(["", *map(shoe.name, ranks)], [["left", *(cells[rank] for rank in ranks)]]) for ranks in stretches]


def guessed(guess: Guessed) -> Page:
    shoe, [up] = guess._turn.rest, guess._turn.up
    lost = f"That loses {amount(guess.ev_lost)} in EV against {guess.best}. " if guess.ev_lost else ""
    odds = f"{shoe.between(up, shoe.ranks)} higher, {shoe.between(-1, up)} lower and {shoe.left[up]} to tie"
    page: Page = [grades.verdict(guess, f"{lost}The shoe holds {odds}.")]
    if guess.given == "skip":
        page.append(Text(f"The card is {shoe.name(guess._turn.hidden)}."))
    return page


def staked(stake: Staked) -> Page:
    wager, turn = stake._offer.wager, stake._turn
    outcomes = listed(f"{stakes.signed(pays)} on {chance * turn.rest.size}" for chance, pays in wager.outcomes)
    return [
        grades.verdict(stake, _judgement(stake)),
        Text(f"Of {counted(turn.rest.size, 'card')}, a chip pays {outcomes}: an EV of {amount(wager.ev)}."),
        Text(f"The card is {turn.shoe.name(turn.hidden)}. {_fortune(stake)}"),
    ]


def _judgement(stake: Staked) -> str:
    wager = stake._offer.wager
    kelly = (
        f"Kelly is {stakes.kelly_share(wager.kelly.figure)}." if wager.ev > 0 else "There is no edge, so Kelly is 0."
    )
    if stake._growth == -math.inf:
        return f"{kelly} One card could take your whole bankroll."
    if stake._growth < 0:
        return f"{kelly} Staking {stakes.share(stake.stake)} shrinks a bankroll in the long run."
    if not stake._best_growth:
        return kelly
    kept = percent(stake._growth / stake._best_growth, 0)
    return f"{kelly} Staking {stakes.share(stake.stake)} keeps {kept} of its growth."


def _fortune(stake: Staked) -> str:
    if stake._bankroll == -math.inf:
        return "You are ruined, and start again with a new bankroll."
    change = stake.stake * fraction(stake._offer.pays)
    result = f"You {'win' if change > 0 else 'lose'} {stakes.share(abs(change))}. " if change else ""
    return f"{result}Your bankroll stands at ×{stakes.multiple(stake._bankroll)}."


def report(done: ShoeReport) -> Page:
    page: Page = [Heading("Report", f"{done.game} · {counted(done.rounds, 'round')}")]
    if not (done.guesses or done.stakes):
        return [*page, Text("You made no decision.")]
    if done.guesses:
        lost = f"EV lost, at a stake of 1: {decimal(done.ev_lost)}." if done.ev_lost else "No EV lost."
        page.append(
            Text(f"{grades.score(done.right_guesses or 0, done.guesses, 'guess', 'guesses')}. {lost}", "strong")
        )
    if done.stakes:
        page.append(Text(f"{grades.score(done.right_stakes, done.stakes, 'stake')}. {_growth(done)}", "strong"))
    ruins = f", after starting again {counted(done.ruins, 'time')}" if done.ruins else ""
    yours, kelly = map(stakes.multiple, (done.log_bankroll, done.kelly_log_bankroll))
    return [
        *page,
        Text(f"Luck included, your bankroll stands at ×{yours}{ruins}. The best play on these cards makes ×{kelly}."),
        grades.again(done.seed, "deals the same cards"),
    ]


def _growth(done: ShoeReport) -> str:
    if done.ruinous_stakes:
        return f"{counted(done.ruinous_stakes, 'stake')} risked ruin, which no growth makes up for."
    if done.growth < 0:
        return "Together they shrink a bankroll in the long run."
    return f"They keep {percent(done.growth / done.best_growth, 0)} of Kelly's growth." if done.best_growth else ""
