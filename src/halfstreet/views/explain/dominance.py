"""Each dominated action with its reason, and the table that each round leaves."""

from collections.abc import Sequence

from halfstreet.errors import listed
from halfstreet.study.explain.deals import has_few_hands
from halfstreet.study.explain.steps import Case, Dominance, Left, Reason
from halfstreet.views.explain.words import Voice, capital, earns, paragraph
from halfstreet.views.figures import counted, number
from halfstreet.views.media.blocks import Cell, Page, Table, Text

_MOST_ROUNDS = 5
_MOST_RUNS = 6
_MOST_LIKEWISE = 3
_MOST_CASES = 4


def blocks(voice: Voice, step: Dominance) -> Page:
    page: Page = []
    if voice.is_continuous:
        found = "" if step.rounds else " None has an action that is plainly worse than another."
        page.append(Text(f"Hands are tried a stretch at a time, between the thresholds found below.{found}"))
    elif not step.rounds:
        page.append(Text("No action is plainly worse than another whatever the opponent does, so all of them stay."))
    if step.rounds and voice.is_biased:
        page.append(Text("Payoffs here are as each player feels them."))
    earlier: Sequence[Left] = ()
    for count, each in enumerate(step.rounds[:_MOST_ROUNDS], 1):
        page += [_reason(voice, reason) for reason in each.reasons]
        if each.unexplained:
            page.append(Text(f"The round takes out {counted(each.unexplained, 'more action')} in the same way."))
        changed = [row for row in each.left if row not in earlier]
        page.append(_table(voice, f"After round {count}", changed or each.left))
        earlier = each.left
    if later := step.rounds[_MOST_ROUNDS:]:
        removed = counted(sum(len(each.removed) for each in later), "action")
        page.append(Text(f"{capital(counted(len(later), 'more round'))} of the same kind take out {removed}."))
    if step.weakest_first:
        page.append(_weakest_first(step.weakest_first))
    return page


def _weakest_first(folds: Sequence[str]) -> Text:
    where = listed((f"“{line}”" for line in folds), most=_MOST_LIKEWISE)
    return Text(
        "To fold a hand while a weaker one plays on is dominated: let the two swap, and the opponent sees the same "
        f"actions but meets a better hand. So {where} {'is' if len(folds) == 1 else 'are'} for the weakest hands "
        "that get there, up to one threshold."
    )


def _reason(voice: Voice, reason: Reason) -> Text:
    claim = f"{reason.address} is {'strictly' if reason.strict else 'weakly'} dominated"
    better = next(iter(reason.better))
    action, better = (voice.action(reason.address), voice.action(better)) if voice.is_betting else ("it", better)
    if len(reason.better) > 1:
        mixture = listed(f"{address} ({number(chance)})" for address, chance in reason.better.items())
        claim, better = f"{claim} by a mix of {mixture}", "the mix"
    if reason.plan == "call down":
        better += " down" if better == "calling" else " (then calling down)"
    elif reason.plan:
        better += " (then giving up)"
    figures = _comparison(action, better, reason.cases) or _margin(voice, better, reason)
    words = _poker_words(voice, reason) if voice.is_betting else ""
    outweighs = any(case.instead[0] < case.earns[1] for case in reason.cases)
    verdict = "better" if reason.strict else "no worse"
    return paragraph(
        f"{claim}.",
        f"{words}: {figures}." if words else f"{capital(figures)}.",
        f"Weighed by the chance of each hand, {better} is still {verdict}." if outweighs else "",
        f"Likewise {_some(reason.likewise)}." if reason.likewise else "",
    )


def _some(addresses: Sequence[str]) -> str:
    rest = len(addresses) - _MOST_LIKEWISE
    return listed([*addresses[:_MOST_LIKEWISE], f"{rest} more"] if rest > 1 else addresses)


def _poker_words(voice: Voice, reason: Reason) -> str:
    hand, action = voice.locate(reason.address)
    results = {case.showdown for case in reason.cases}
    replies = {(case.showdown, case.reply == "fold") for case in reason.cases}
    if action.is_wager and all(case.reply for case in reason.cases) and replies == {(1, True), (-1, False)}:
        return "Only worse hands fold, and only better ones go on"
    if len(results) == 1 and 0 in results:
        return f"{hand} can only split the pot here"
    here = " here" if action.parent and action.parent.line else ""
    if 1 not in results:
        return f"{hand} never wins a showdown{here}"
    return f"{hand} never loses a showdown{here}" if -1 not in results else ""


def _comparison(action: str, better: str, cases: Sequence[Case]) -> str:
    def of(case: Case) -> str:
        if case.earns == case.instead and case.earns[0] == case.earns[1]:
            return f"either {earns(case.earns)}"
        return f"{action} {earns(case.earns)}, {better} {earns(case.instead)}"

    alike: dict[str, list[str]] = {}
    for case in cases:
        alike.setdefault(of(case), []).append(case.against)
    if len(alike) == 1:
        return next(iter(alike))
    clauses = [f"against {listed(hands, 'or')} {figures}" for figures, hands in alike.items()]
    return _cut_short(clauses, _MOST_CASES, "and so on")


def _margin(voice: Voice, better: str, reason: Reason) -> str:
    least, most = reason.margin or (0, 0)
    gain = number(most) if least == most else f"between {number(least)} and {number(most)}"
    return f"whatever {voice.rival(reason.player)} does, {better} in its place adds {gain} to the whole game's payoff"


def _table(voice: Voice, title: str, left: Sequence[Left]) -> Table:
    """A column for each hand where they are few, and otherwise one for them all."""
    play, spots = voice.solution._play, [voice.spot(row.player, row.decision) for row in left]
    if play and (voice.is_continuous or not has_few_hands(play.game)):
        return Table([title, ""], [[spot, _runs(row)] for spot, row in zip(spots, left)], labels=2)
    strengths = {hand.name: hand.strength for held in play.game.deal.ranges for hand in held} if play else {"": 0}
    hands = sorted({name for row in left for name in row.actions}, key=lambda name: (-strengths[name], name))
    rows = [[spot, *(_options(row.actions.get(name)) for name in hands)] for spot, row in zip(spots, left)]
    return Table([title, *hands], rows, labels=1 + len(hands))


def _options(actions: Sequence[str] | None) -> Cell:
    return listed(actions, "or") if actions else Text("·", "faint")


def _runs(row: Left) -> str:
    runs = [f"{hands}: {listed(actions, 'or')}" for hands, actions in row.actions.items() if actions]
    return _cut_short(runs, _MOST_RUNS, "…")


def _cut_short(clauses: Sequence[str], most: int, rest: str) -> str:
    return "; ".join(clauses if len(clauses) <= most else [*clauses[:most], rest])
