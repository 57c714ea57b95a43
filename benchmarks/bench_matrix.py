"""Every equilibrium of a random 10×10 game, beside Gambit's exact vertex enumeration."""

from collections.abc import Iterator
from fractions import Fraction
from io import StringIO
from random import Random

import pygambit

import halfstreet as hs
from benchmarks.timing import Comparison, seconds
from halfstreet.formats.games import loads

SIZE = 10


def comparisons() -> Iterator[Comparison]:
    random = Random(0)
    payoffs = " ".join(str(random.randrange(1000)) for _ in range(2 * SIZE**2))
    text = f'NFG 1 R "Random" {{ "Ann" "Bob" }} {{ {SIZE} {SIZE} }} {payoffs}\n'
    answers: dict[str, set[tuple[Fraction, ...]]] = {}

    def ours() -> None:
        found = hs.solve(loads(text, "random.nfg", ".nfg"), all=True).equilibria
        answers["ours"] = {tuple(equilibrium.strategy.values()) for equilibrium in found}

    def theirs() -> None:
        found = pygambit.nash.enummixed_solve(pygambit.read_nfg(StringIO(text)), rational=True).equilibria
        answers["theirs"] = {tuple(Fraction(chance) for mix in profile for _, chance in mix) for profile in found}

    times = seconds(ours), seconds(theirs, repeats=1, warm=False)
    assert answers["ours"] == answers["theirs"]
    yield Comparison(f"all equilibria, random {SIZE}×{SIZE}", "Gambit's enummixed, rational", *times, at_least=10)
