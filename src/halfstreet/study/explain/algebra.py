"""Equations as a teacher writes them, term by term, and what follows from them.

A payoff is linear in the products of frequencies along the opponent's lines, so the equations are solved by Gaussian
elimination with those products as the unknowns.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeAlias

Part: TypeAlias = tuple[Fraction, str]  # a number, times the unknown of this name if there is one
Factor: TypeAlias = tuple[Part, ...]  # a sum
Term: TypeAlias = tuple[Factor, ...]  # a product
Monomial: TypeAlias = tuple[str, ...]
Polynomial: TypeAlias = dict[Monomial, Fraction]


def constant(*numbers: Fraction) -> Factor:
    """A sum of numbers that stays written out."""
    return tuple((number, "") for number in numbers)


def unknown(name: str) -> Factor:
    return ((Fraction(1), name),)


def difference(whole: Factor, *parts: Factor) -> Factor:
    return tuple(part for part in (*whole, *((-n, name) for factor in parts for n, name in factor)) if part[0])


def summed(factors: Iterable[Factor]) -> Factor:
    """Their sum with like parts collected, and what is added before what is taken away."""
    parts = _collected(((name,), number) for factor in factors for number, name in factor)
    return tuple(sorted(((number, name) for (name,), number in parts.items()), key=lambda part: part[0] < 0))


class Expression:
    """A sum of products. `str` gives it in Python's notation."""

    def __init__(self, terms: Iterable[Term]) -> None:
        one = constant(Fraction(1))
        self.terms = tuple(
            tuple(factor for factor in term if factor != one) or (one,)
            for term in terms
            if all(any(number for number, _ in factor) for factor in term)
        )

    @property
    def numbers(self) -> list[Fraction]:
        return [number for term in self.terms for factor in term for number, _ in factor]

    def value(self, unknowns: Mapping[str, Fraction]) -> Fraction:
        terms = self.expanded().items()
        return sum((number * prod(unknowns[name] for name in monomial) for monomial, number in terms), Fraction(0))

    def expanded(self) -> Polynomial:
        return _collected(
            (tuple(sorted(name for _, name in parts if name)), prod((n for n, _ in parts), start=Fraction(1)))
            for term in self.terms
            for parts in product(*term)
        )

    def written(self, number: Callable[[Fraction], str] = str, times: str = "*") -> str:
        """The text, with each number, never a negative one, as `number` writes it."""

        def part(size: Fraction, name: str) -> str:
            sign, digits = "-" if size < 0 else "", number(abs(size))
            if not name:
                return sign + digits
            return sign + (name if abs(size) == 1 else f"{digits}{times}{name}")

        def factor(parts: Factor, leads: bool) -> str:
            text = _joined(part(*each) for each in parts)
            return f"({text})" if len(parts) > 1 or (parts[0][0] < 0 and not leads) else text

        def term(factors: Term) -> str:
            if len(factors) == len(self.terms) == 1:
                return _joined(part(*each) for each in factors[0])
            return times.join(factor(each, not index) for index, each in enumerate(factors))

        return _joined(map(term, self.terms)) or "0"

    def __str__(self) -> str:
        return self.written()

    __repr__ = __str__


class Equation:
    def __init__(self, left: Expression, right: Expression) -> None:
        self.left, self.right = left, right

    def holds(self, unknowns: Mapping[str, Fraction]) -> bool:
        return self.left.value(unknowns) == self.right.value(unknowns)

    def balance(self) -> Polynomial:
        """Left less right."""
        return _less(self.left.expanded(), self.right.expanded(), Fraction(1))

    def __str__(self) -> str:
        return f"{self.left} = {self.right}"

    __repr__ = __str__


class System:
    """Equations so far. Where they leave unknowns open, those early in `values` stay free and the rest follow."""

    def __init__(self, values: Mapping[str, Fraction]) -> None:
        self.values = values
        self.rank = {name: index for index, name in enumerate(values)}
        self.rows: dict[Monomial, Polynomial] = {}  # each is zero, and holds its own monomial once and no other's

    @property
    def known(self) -> dict[str, Fraction]:
        return {m[0]: -row.get((), Fraction(0)) for m, row in self.rows.items() if len(m) == 1 and _is_settled(m, row)}

    @property
    def relations(self) -> list[Equation]:
        """What is known of the unknowns that have no value yet."""
        return [self._solved(m) for m in sorted(self.rows, key=self._order) if not _is_settled(m, self.rows[m])]

    def involved(self, equation: Equation) -> list[str]:
        """The unknowns on which the equation bears."""
        names = {name for monomial in self._cancelled(equation.balance()) for name in monomial}
        return sorted(names, key=self.rank.__getitem__)

    def add(self, equation: Equation) -> list[Equation]:
        """Take in an equation, and return what is new: the values that it settles, or else a relation."""
        before, known = dict(self.rows), self.known
        self._insert(self._cancelled(_substituted(equation.balance(), known)))
        while known != (known := self.known):
            rows, self.rows = self.rows, {}
            for monomial, row in rows.items():
                self._insert(row if len(monomial) == 1 and monomial[0] in known else _substituted(row, known))
        changed = [monomial for monomial, row in self.rows.items() if before.get(monomial) != row]
        settled = [monomial for monomial in changed if _is_settled(monomial, self.rows[monomial])]
        return [self._solved(m) for m in sorted(settled or [m for m in changed if m not in before], key=self._order)]

    def _cancelled(self, row: Polynomial) -> Polynomial:
        """Without the factors that every term shares and that are not zero."""
        shared = {name for name in self.values if self.values[name] and all(name in monomial for monomial in row)}
        return {tuple(name for name in monomial if name not in shared): number for monomial, number in row.items()}

    def _insert(self, row: Polynomial) -> None:
        for monomial, other in self.rows.items():
            row = _less(row, other, row.get(monomial, Fraction(0)))
        if row:
            lead = max(row, key=self._order)
            row = {monomial: number / row[lead] for monomial, number in row.items()}
            self.rows = {m: _less(other, row, other.get(lead, Fraction(0))) for m, other in self.rows.items()}
            self.rows[lead] = row

    def _order(self, monomial: Monomial) -> tuple[int, Sequence[int]]:
        return len(monomial), sorted(map(self.rank.__getitem__, monomial))

    def _solved(self, lead: Monomial) -> Equation:
        rest = {monomial: -number for monomial, number in self.rows[lead].items() if monomial != lead}
        ordered = sorted(rest, key=lambda monomial: (rest[monomial] < 0, not monomial, self._order(monomial)))
        return Equation(Expression([_term(lead, Fraction(1))]), Expression(_term(m, rest[m]) for m in ordered))


def _term(monomial: Monomial, number: Fraction) -> Term:
    first, *others = monomial or ("",)
    return (((number, first),), *map(unknown, others))


def _is_settled(lead: Monomial, row: Polynomial) -> bool:
    return row.keys() <= {lead, ()}


def _collected(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    sums: Polynomial = defaultdict(Fraction)
    for monomial, number in terms:
        sums[monomial] += number
    return {monomial: number for monomial, number in sums.items() if number}


def _less(row: Polynomial, other: Polynomial, times: Fraction) -> Polynomial:
    return _collected([*row.items(), *((monomial, -times * number) for monomial, number in other.items())])


def _substituted(row: Polynomial, values: Mapping[str, Fraction]) -> Polynomial:
    return _collected(
        (tuple(name for name in monomial if name not in values), number * prod(values.get(n, 1) for n in monomial))
        for monomial, number in row.items()
    )


def _joined(parts: Iterable[str]) -> str:
    return " + ".join(parts).replace("+ -", "- ")
