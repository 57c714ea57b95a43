"""The indifferences, from the last decision backwards, and the range that each line stands for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from halfstreet.errors import listed
from halfstreet.numbers.rationals import Figure
from halfstreet.study.explain import algebra
from halfstreet.study.explain.steps import Balance, Boundary, Indifference, Range, RangeLock, Shape, Unknown
from halfstreet.views.equations import equation, indexed
from halfstreet.views.explain.voice import Voice
from halfstreet.views.explain.words import capital, paragraph
from halfstreet.views.figures import in_decimals, is_short, named, number
from halfstreet.views.media.blocks import Equation, Heading, Page, Table, Text

_LONGEST_LINE = 75
_LONGEST_NAME = 18  # of a line, in a table that also names its player
_LARGEST = 10**12  # numerator times denominator, of a number that is written exactly
_MOST_IN_A_SENTENCE = 3
_MOST_ONE_BY_ONE = 6  # unknowns; more are solved for at the end
_BETWEEN_TERMS = re.compile(r" (?=[+−] (?![^()]*\)))")


def heading(voice: Voice, step: Balance) -> Heading:
    if step.indifferences and not step.shapes:
        who = "a player who is free to choose" if voice.solution.locks else "a player"
        return Heading("Indifference", f"{who} mixes only between actions that earn the same")
    return Heading("Indifference" if step.indifferences or step.locks or step.boundaries else "Ranges")


def blocks(voice: Voice, step: Balance) -> Page:
    page: Page = []
    if step.indifferences or step.locks:
        page += _thresholds(voice, step.shapes) if step.shapes else _unknowns(voice, step)
        known: dict[str, Unknown] = {each.name: each for each in step.unknowns}
        one_by_one = len(step.unknowns) <= _MOST_ONE_BY_ONE
        for lock in step.locks or ():
            page += [_lock(voice, lock), *_stated(lock.equation)]
            if one_by_one:
                page.append(Text(f"So {_results(lock.follows)}.", "strong"))
        for entry in step.indifferences:
            page += [_claim(voice, entry, known), *_stated(entry.equation)]
            if one_by_one:
                page += _follows(entry, known)
        if not one_by_one and (settled := [each for each in step.unknowns if each.name not in step.open]):
            page.append(Text(f"Solved together, they give {_values(settled)}.", "strong"))
        page += _open(voice, step, known)
    return page + _boundaries(voice, step.boundaries) + _ranges(voice, step.ranges)


def _unknowns(voice: Voice, step: Balance) -> Page:
    opening = "There is a mixed equilibrium too." if step.another else ""
    if len(step.unknowns) <= _MOST_IN_A_SENTENCE:
        first, *others = step.unknowns
        meanings = [f"{indexed(first.name)} be the frequency of {first.address}"]
        meanings += [f"{indexed(each.name)} that of {each.address}" for each in others]
    else:
        meanings = [f"{indexed(each.name)} = {each.address}" for each in step.unknowns]
        return [paragraph(opening, f"Name the frequencies: {', '.join(meanings)}.", voice.sides)]
    return [paragraph(opening, f"Let {listed(meanings)}.", voice.sides)]


def _thresholds(voice: Voice, shapes: Sequence[Shape]) -> Page:
    rows = [
        [
            voice.title(shape.player, shape.line),
            ", ".join(
                f"{listed(mix, 'or')} from {indexed(low)} to {indexed(high)}" for low, high, mix in shape.regions
            ),
        ]
        for shape in shapes
    ]
    rule = "a hand right on a threshold must be indifferent, or its neighbours on one side would switch."
    if voice.solution.locks:
        rule = f"Where no lock interferes, {rule}"
    else:
        rule = f"{capital(rule)} That gives one equation for each."
    return [
        Text("Each player cuts the hands at thresholds, in this order:"),
        Table(["", ""], rows, labels=2),
        paragraph(rule, "Each side sums width times payoff over the spans of the opponent's range."),
    ]


def _lock(voice: Voice, lock: RangeLock) -> Text:
    who, share = voice.name(lock.player), number(lock.share)
    return Text(
        f"The lock makes {who} play “{lock.line}” with {share} of the range that gets there, whatever it earns:"
    )


def _claim(voice: Voice, entry: Indifference, known: dict[str, Unknown]) -> Text:
    rival, (subject, hand, place) = voice.rival(entry.player), voice.chooser(entry.player, entry.addresses[0])
    actions = " and ".join(map(voice.action, entry.addresses))
    levers = [indexed(each) for each in entry.by if known[each].player != entry.player]
    opening = ""
    if entry.odds:
        odds = " : ".join(indexed(_written(weight)) for weight in entry.odds.values())
        opening, subject = f"{capital(place)}, {subject} meets {listed(entry.odds)} in the ratio {odds}. ", hand
    elif place:
        subject += f", {place},"
    if not entry.mixes:
        claim = f"{subject} does not mix, but is on the edge, indifferent between {actions}"
    elif len(levers) > _MOST_IN_A_SENTENCE:
        claim = f"{rival} makes {subject} indifferent between {actions}"
    elif levers:
        claim = f"{rival} sets {listed(levers)} to make {subject} indifferent between {actions}"
    else:
        claim = f"{subject} is indifferent between {actions}"
    if entry.biased:
        claim += ", the bias counting beside the money"
    return Text(f"{opening}{claim}:")


def _stated(stated: algebra.Equation) -> Iterator[Equation]:
    """On one line if it fits, and otherwise each side on lines of its own."""
    left, right = _written(stated.left), f"{_equals(stated)} {_written(stated.right)}"
    for side in [f"{left} {right}"] if len(left + right) < _LONGEST_LINE else [left, right]:
        line, *terms = _BETWEEN_TERMS.split(side)
        for term in terms:
            if len(line + term) >= _LONGEST_LINE:
                yield equation(line)
                line = ""
            line = f"{line} {term}".lstrip()
        yield equation(line)


def _follows(entry: Indifference, known: Mapping[str, Unknown]) -> Page:
    if entry.follows:
        return [Text(f"So {_results(entry.follows)}.", "strong")]
    if entry.by:
        return [Text("That follows from the equations above.")]
    left, right = entry.equation.left, entry.equation.right
    level = left.value({name: each.value for name, each in known.items()})
    return [] if str(left) == str(right) else [Text(f"Both sides come to {number(level)}.")]


def _results(equations: Sequence[algebra.Equation]) -> str:
    return listed((indexed(f"{_written(e.left)} {_equals(e)} {_written(e.right)}") for e in equations), most=30)


def _open(voice: Voice, step: Balance, known: dict[str, Unknown]) -> Page:
    if not step.open:
        return []
    tied = f", with {_results(step.relations)}" if step.relations else ""
    choice = "Any choice will do that tempts nobody to an action they do not take."
    if voice.solution.locks:
        choice = "Any choice will do that keeps the locks and leaves nobody a better play within them."
    return [
        paragraph(
            f"The equations leave {listed(map(indexed, step.open), most=len(step.open))} open{tied}.",
            choice,
            f"This solution has {_values([known[name] for name in step.open])}.",
        )
    ]


def _values(unknowns: Sequence[Unknown]) -> str:
    values = (f"{indexed(u.name)} {'=' if _is_legible(u.value) else '≈'} {_digits(u.value)}" for u in unknowns)
    return listed(values, most=len(unknowns))


def _written(expression: algebra.Expression) -> str:
    return expression.written(_digits, "·").replace("-", "−")


def _digits(value: Fraction) -> str:
    if _is_legible(value):
        return number(value) if in_decimals() else str(value)
    return f"{Decimal(value.numerator) / value.denominator:.6g}"


def _is_legible(value: Fraction) -> bool:
    return is_short(value) if in_decimals() else abs(value.numerator) * value.denominator < _LARGEST


def _equals(stated: algebra.Equation) -> str:
    return "=" if all(map(_is_legible, stated.left.numbers + stated.right.numbers)) else "≈"


def _boundaries(voice: Voice, boundaries: Sequence[Boundary]) -> Page:
    if not boundaries:
        return []
    rows = [
        [voice.title(each.player, each.line), each.hand, _plays(each), listed(map(number, each.earns))]
        for each in boundaries
    ]
    freely = " freely" * bool(voice.solution.locks)
    if not voice.game.has_cards:
        table = Table(["Decision", "plays", "which earn"], [[spot, *rest] for spot, _, *rest in rows], labels=2)
        return [Text(f"Whoever mixes{freely} is indifferent: the actions earn the same."), table]
    table = Table(["Decision", "hand", "plays", "which earn"], rows, labels=3)
    if boundaries[0].frequencies is None:
        return [Text("The thresholds are too many to derive here. These come up most; each is indifferent."), table]
    how_far = "; any other is the nearest to it" if voice.solution.exact else ", up to the error of the solution"
    claim = f"These are the boundary hands, where the play changes. One that mixes{freely} is indifferent{how_far}."
    return [paragraph(claim, "The figures are money, so a bias shows as a gap." if voice.game.biases else ""), table]


def _plays(boundary: Boundary) -> str:
    if boundary.frequencies is None:
        return "{} below, {} above".format(*boundary.actions)
    return ", ".join(f"{action} ({number(chance)})" for action, chance in zip(boundary.actions, boundary.frequencies))


def _ranges(voice: Voice, ranges: Sequence[Range]) -> Page:
    def held(shares: Mapping[str, Figure]) -> str:
        return listed(f"{named(hands)} ({number(share)})" for hands, share in shares.items())

    if len(ranges) == 1:
        [r] = ranges
        if r.reach == 1:
            return [Text(f"Every hand takes “{r.line}”, so that line tells nothing.")]
        parts = (
            f"{named(hands)} ({number(chance)} out of {number(r.reach)}, or {number(r.given[hands])})"
            if chance != r.reach
            else named(hands)
            for hands, chance in r.joint.items()
        )
        return [Text(f"By Bayes' rule, “{r.line}” stands for {listed(parts)}.")]
    rows = [[r.line, voice.name(r.player), held(r.joint), number(r.reach), held(r.given)] for r in ranges]
    header = ["Line", "by", "comes up with", "in all", "so it stands for"]
    if any(len(r.line) > _LONGEST_NAME for r in ranges):  # Room for the line matters more, and it tells who acts.
        header, *rows = ([line, *rest] for line, _, *rest in (header, *rows))
    rule = Text("By Bayes' rule, a line's range is the chance of each hand taking it, over the chance of the line.")
    return [rule, Table(header, rows, labels=len(header))] if rows else []
