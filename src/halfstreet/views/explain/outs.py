"""What the cards to come do: semi-bluffs, implied odds, and the cards that change who bets."""

from collections.abc import Iterator, Sequence

from halfstreet.errors import listed
from halfstreet.numbers.rationals import Figure
from halfstreet.study.explain.steps import Bluff, Call, Outs, SemiBluffs, Swing, Swings
from halfstreet.views.explain.voice import Voice
from halfstreet.views.explain.words import capital, earns, gerund, paragraph
from halfstreet.views.figures import counted, number, percent
from halfstreet.views.media.blocks import Heading, Page, Table, Text

_MOST_OUTS = 3  # that are named
_LEAST_SWING = 0.01


def heading(step: Outs) -> Heading:
    has_money = step.semi_bluffs or step.implied or step.reverse
    return Heading("The cards to come", "money counts from the decision on: giving up is 0" if has_money else "")


def blocks(voice: Voice, step: Outs) -> Page:
    return [
        *(_semi_bluffs(voice, step.semi_bluffs) if step.semi_bluffs else []),
        *(_call(voice, call) for call in (step.implied, step.reverse) if call),
        *(_swings(voice, step.swings) if step.swings else []),
    ]


def _semi_bluffs(voice: Voice, found: SemiBluffs) -> Page:
    names = [draw.hand for draw in found.draws]
    hands = listed(names) if len(names) == found.hands else f"{found.hands:,} hands such as {listed(names)}"
    is_behind, has = ("is", "has") if found.hands == 1 else ("are", "have")
    claim = paragraph(
        f"The semi-bluff. {voice.name(found.player)} plays “{found.line}” with {hands}, which {is_behind} behind now",
        f"but {has} outs: next cards that make a hand the favourite when it is called.",
        f"That is {percent(found.share)} of the range that plays it.",
    )
    bluffs = [*found.draws, *filter(None, [found.air])]
    verb = found.line.rpartition(",")[2].partition(" ")[0]
    rows = [
        [f"{verb}s", *(percent(each.frequency) for each in bluffs)],
        ["outs", *map(_outs, bluffs)],
        ["chance to get ahead", *(percent(each.chance) for each in bluffs)],
        ["equity when called", *(percent(each.equity) for each in bluffs)],
        [f"{voice.rival(found.player)} folds", *(percent(each.folds) for each in bluffs)],
        ["won from folds now", *(number(each.from_folds) for each in bluffs)],
        ["+ from calls and raises", *(number(each.when_met) for each in bluffs)],
        [f"= {gerund(verb)} earns", *(number(each.earns) for each in bluffs)],
    ]
    if found.instead:
        rows.append([f"{gerund(found.instead)} earns", *(number(each.instead or 0) for each in bluffs)])
    return [claim, Table(["", *(each.hand for each in bluffs)], rows), paragraph(_lessons(voice, found, verb))]


def _outs(bluff: Bluff) -> str:
    return counted(len(bluff.outs), "card") if len(bluff.outs) > _MOST_OUTS else " ".join(bluff.outs) or "none"


def _lessons(voice: Voice, found: SemiBluffs, verb: str) -> Iterator[str]:
    draw, air = found.draws[0], found.air
    if air:
        yield f"Each time that {voice.rival(found.player)} goes on, {draw.hand} {_when_met(draw)},"
        yield f"and {air.hand}, with no outs, {_when_met(air)}."
    else:
        yield f"Each time that {voice.rival(found.player)} goes on, {draw.hand} {_when_met(draw)}."
    if found.instead and draw.instead is not None:
        gain, other = draw.earns - draw.instead, gerund(found.instead)
        how = f"{_size(gain)} {'more' if gain > 0 else 'less'} than" if gain else "just as much as"
        within = ", up to the error of the solution" * (not voice.solution.exact)
        yield f"{capital(gerund(verb))} earns {draw.hand} {how} {other}{within}."


def _size(money: Figure) -> str:
    return number(max(money, -money))


def _when_met(bluff: Bluff) -> str:
    mean = bluff.when_met / (1 - bluff.folds)
    return f"{earns((mean, mean))} on average"


def _call(voice: Voice, call: Call) -> Text:
    subject, _, place = voice.chooser(call.player, f"{call.hand}:{call.line}")
    implied = call.later > 0
    often = percent(call.frequency)
    return paragraph(
        "Implied odds." if implied else "Reverse implied odds.",
        f"{capital(place)}, {subject} must pay {number(call.price)} to play for a pot of {number(call.pot)},",
        f"so it needs {percent(call.pot_odds)} equity, and it has {'only ' * implied}{percent(call.equity)}.",
        f"With no more betting a call would {'lose' if implied else 'win'} {_size(call.checked_down)}.",
        f"The later betting {'adds' if implied else 'costs'} {_size(call.later)},",
        f"so the call {earns((call.earns, call.earns))}.",
        {"0%": "It never calls.", "100%": "It always calls."}.get(often, f"It calls {often} of the time."),
    )


def _swings(voice: Voice, swings: Swings) -> Page:
    order = [player for player in (swings.first, 3 - swings.first) if swings.overall.bets[player - 1] is not None]
    titles = {p: f"{voice.name(p)} bets{' if checked to' * (p != order[0])}" for p in order}
    rows = [
        [row.name, percent(row.chance), percent(row.equity), *(_often(row.bets[player - 1]) for player in order)]
        for row in (*swings.cards, swings.overall)
    ]
    rows[-1][0] = "on average"
    where = f"“{swings.line}” is the likeliest line into a card with betting after it." if swings.line else ""
    some = sum(len(row.cards) for row in swings.cards) < len(swings.overall.cards)
    return [
        paragraph(
            "What the card changes.",
            where,
            _range(f"{voice.name(1)}'s equity", swings.cards, [row.equity for row in swings.cards]),
            *(_range(f"{voice.name(p)}'s betting", swings.cards, [r.bets[p - 1] for r in swings.cards]) for p in order),
            "Of all cards, these move them most." * some,
        ),
        Table(["Card", "chance", f"equity of {voice.name(1)}", *titles.values()], rows),
    ]


def _often(frequency: Figure | None) -> str:
    return "–" if frequency is None else percent(frequency)


def _range(what: str, rows: Sequence[Swing], column: Sequence[Figure | None]) -> str:
    known = sorted((figure, row.name) for figure, row in zip(column, rows) if figure is not None)
    if len(known) < 2 or known[-1][0] - known[0][0] < _LEAST_SWING:
        return ""
    (least, worst), (most, best) = known[0], known[-1]
    return f"{what} runs from {percent(least)} on {worst} to {percent(most)} on {best}."
