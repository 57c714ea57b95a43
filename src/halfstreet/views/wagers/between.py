"""In-Between: two cards, or the table by gap."""

from halfstreet.errors import listed
from halfstreet.numbers.rationals import ONE
from halfstreet.views.figures import amount, counted, percent, typed
from halfstreet.views.media.blocks import Cell, Heading, Page, Table, Text
from halfstreet.views.wagers import stakes
from halfstreet.wagers.between import InBetween, InBetweenTable, Rules
from halfstreet.wagers.cards import ACE

_ACES = {"best": "ace high or low", "low": "ace low", "high": "ace high"}


def details(rules: Rules) -> list[str]:
    post = f"a post loses {typed(rules.post)}" if rules.post else "a post pushes"
    return [*stakes.shoe_details(rules.shoe), _ACES[rules.ace], post]


def heading(bet: InBetween) -> Heading:
    spot = " and ".join(bet.cards) if bet.cards else f"gap {bet.gap}"
    return Heading("In-Between", " · ".join([spot, *details(bet._rules)]))


def page(bet: InBetween) -> Page:
    if bet.skipped:
        return [heading(bet), Text("A pair is skipped: there is no bet.", "strong")]
    verdict = f"Bet {stakes.stake_words(bet)}." if bet.ev > 0 else "Do not bet: there is no edge."
    outcomes = [("between", bet.win, ONE), ("post", bet.post, -bet._rules.post), ("outside", bet.lose, -ONE)]
    cards = bet._rules.shoe.size - 2
    rows = [[where, stakes.out_of(odds, cards), percent(odds), stakes.signed(pays)] for where, odds, pays in outcomes]
    return [
        heading(bet),
        Text(verdict, "strong"),
        Table(["third card", "chance", "", "pays"], rows),
        Text(f"The gap is {bet.gap}{_ace(bet)}. The EV is {amount(bet.ev)} for each chip staked."),
        *(stakes.stake_notes(bet) if bet.ev > 0 else []),
    ]


def _ace(bet: InBetween) -> str:
    low, high = bet._posts or (None, None)
    return ", with the ace low" if low == ACE else ", with the ace high" if high == bet._rules.shoe.ranks else ""


def table_page(table: InBetweenTable) -> Page:
    heading = Heading("In-Between", " · ".join(details(table._rules)))
    if not table.gaps:
        return [heading, Text("Only pairs are left, and a pair is skipped.", "strong")]
    first = next(iter(table.gaps.values()))
    header = ["gap", "dealt", "win", "post", "lose", *stakes.stake_header(first), "at stake = EV"]
    notes = [
        "The gap is the number of ranks strictly between the two cards.",
        f"A pair ({percent(table.pair)} of deals) is skipped.",
        "Kelly is a share of the bankroll, and growth is that of its logarithm, a round.",
    ]
    if table._rules.shoe.seen:
        notes.append("Each row is the average of the deals with that gap; name the two cards for their own odds.")
    return [
        heading,
        Text(_verdict(table), "strong"),
        Table(header, [_row(table, bet) for bet in table.gaps.values()], labels=0),
        Text(" ".join(notes)),
    ]


def _verdict(table: InBetweenTable) -> str:
    good = [gap for gap, bet in table.gaps.items() if bet.ev > 0]
    if not good:
        return "No gap has an edge."
    rising = good == [gap for gap in table.gaps if gap >= good[0]]
    gaps = f"from gap {good[0]} on" if rising else f"on {counted(len(good), 'gap')}, {listed(map(str, good))}"
    return f"Bet {gaps}: {percent(sum(table.dealt[gap] for gap in good))} of deals."


def _row(table: InBetweenTable, bet: InBetween) -> list[Cell]:
    cards = bet._rules.shoe.size - 2
    odds = stakes.odds_cells((bet.win, bet.post, bet.lose), cards)
    at_ev = stakes.rate_cell(bet._wager.growth(bet._wager.ev)) if bet.ev > 0 else stakes.NOTHING
    return [str(bet.gap), percent(table.dealt[bet.gap]), *odds, *stakes.stake_cells(bet, cards), at_ev]
