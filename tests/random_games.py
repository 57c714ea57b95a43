"""Matrices and trees as text, for tests: written out, or drawn at random."""

from fractions import Fraction
from io import StringIO
from itertools import count

import pygambit

from halfstreet.formats.games import loads

HEADER = 'EFG 2 R "" { "Ann" "Bob" }\n'


def nfg_text(cells):
    payoffs = " ".join(f"{one} {two}" for column in zip(*cells) for one, two in column)
    return f'NFG 1 R "" {{ "Ann" "Bob" }} {{ {len(cells)} {len(cells[0])} }} {payoffs}'


def matrix(cells):
    return loads(nfg_text(cells), "game.nfg", ".nfg")


def tree(body):
    return loads(HEADER + body, "game.efg", ".efg")


def random_cells(random, rows, columns, top=2):
    return [[(random.randint(0, top), random.randint(0, top)) for _ in range(columns)] for _ in range(rows)]


def random_tree(random, depth, zero_sum=False, widths=(1, 2, 2, 3)):
    """The body of an .efg file. Each player recalls all that they did and saw, and sees about half of the rest."""
    sets, numbers, lines = {}, count(1), []

    def grow(seen, left):
        if not left or (left < depth and random.random() < 0.15):
            one, two = random.randint(-2, 2), random.randint(-2, 2)
            lines.append(f't "" {next(numbers)} "" {{ {one}, {-one if zero_sum else two} }}')
            return
        mover, shown = random.choice([0, 0, 1, 1, None]), [random.random() < 0.5 for _ in seen]
        if mover is None:
            number, width = next(numbers), 2
            lines.append(f'c "" {number} "" {{ "h" 1/3 "t" 2/3 }} 0')
        else:
            number, width = sets.setdefault((mover, seen[mover]), (next(numbers), random.choice(widths)))
            actions = " ".join(f'"a{action}"' for action in range(width))
            lines.append(f'p "" {mover + 1} {number} "" {{ {actions} }} 0')
        for action in range(width):
            grow([(*seen[p], number, action) if p == mover or shown[p] else seen[p] for p in (0, 1)], left - 1)

    grow([(), ()], depth)
    return "\n".join(lines)


def gambit_equilibria(text):
    """Gambit's extreme equilibria of an .nfg text, each as all its probabilities. It lists some twice."""
    game = pygambit.read_nfg(StringIO(text))
    found = pygambit.nash.enummixed_solve(game, rational=True).equilibria
    return {tuple(Fraction(chance) for mix in profile for _, chance in mix) for profile in found}
