"""The oracle for games with public cards: every ordered deal of the hands and the whole board, and every line.

It shares the betting rules of `oracle`, and no code with the product.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations, product

from phevaluator.evaluator import evaluate_cards

from tests import oracle

HOLDEM = [rank + suit for rank in "AKQJT98765432" for suit in "shdc"]


def due(spec, street):
    """How many public cards are out on a street."""
    if "board" in spec:
        return street - 1
    return sum(table.get("deal", "cards" in table) for table in oracle.streets(spec)[:street])


def deals(spec):
    """Each pair of hands and row of public cards, with its probability and its showdown for player 1."""
    found = defaultdict(Fraction)
    source = _holdem if "board" in spec else _from_deck if any("deal" in t for t in spec["street"]) else _named
    for hands, cards, weight, (one, two) in source(spec):
        found[hands, cards, (one > two) - (one < two)] += weight
    whole = sum(found.values())
    return [(hands, cards, weight / whole, result) for (hands, cards, result), weight in found.items() if weight]


def _weight(spec, hands):
    ranges = [spec.get(seat, {}).get("range") for seat in ("p1", "p2")]
    one, two = (1 if held is None else held.get(hand, 0) for held, hand in zip(ranges, hands))
    return Fraction(one) * Fraction(two)


def _from_deck(spec):
    for one, two, *cards in permutations(deck := spec["deck"], 2 + due(spec, 99)):
        strengths = [(cards.count(hand), deck.index(hand)) for hand in (one, two)]
        yield (one, two), tuple(cards), _weight(spec, (one, two)), strengths


def _named(spec):
    tables = [table["cards"] for table in spec["street"] if "cards" in table]
    for (hands, weight, _), cards in product(oracle.deals(spec), product(*tables)):
        order = spec.get("deck") or spec["hands"]
        for table, card in zip(tables, cards):
            weight *= table[card].get("chance", 1 - sum(other.get("chance", 0) for other in table.values()))
            order = table[card].get("order", order)
        yield hands, cards, weight, [next(n for n, tied in enumerate(order) if hand in tied) for hand in hands]


def _holdem(spec):
    board = spec["board"].split()
    for hands in product(spec["p1"]["range"], spec["p2"]["range"]):
        held = [[hand[:2], hand[2:]] for hand in hands]
        if len(gone := {*board, *held[0], *held[1]}) == len(board) + 4:
            for cards in permutations([card for card in HOLDEM if card not in gone], 5 - len(board)):
                yield hands, cards, _weight(spec, hands), [-evaluate_cards(*board, *cards, *own) for own in held]


def fits(address, hand, line):
    name, _, steps = address.rpartition(":")
    steps = steps.split(",")
    return name in ("", hand) and len(steps) == len(line) and all(step in ("*", own) for step, own in zip(steps, line))


def value(spec, strategy, player, felt=True, best=False, locks=()):
    """What `player` makes by `strategy`, or by a best response that keeps to it wherever one of the `locks` fits."""

    def feeling(actor, line, hands):
        tables = (table for table in spec.get("bias", []) if felt and table["player"] == player + 1)
        held = (table for table in tables if table.get("against", hands[1 - actor]) == hands[1 - actor])
        return sum(table["add"] for table in held if fits(table["on"], hands[actor], line))

    def walk(node, line, out, held):
        kind, who, rest = node
        if not held:
            return 0
        if kind != "turn":
            sides = ((-1 if who == player else 1) if kind == "fold" else (1 - 2 * player) * deal[3] for deal in held)
            return sum(deal[2] * side * rest for deal, side in zip(held, sides))
        if out < due(spec, street(line)):
            by_card = defaultdict(list)
            for deal in held:
                by_card[deal[1][out]].append(deal)
            return sum(walk(node, (*line, card), out + 1, own) for card, own in by_card.items())
        worth, kept = {}, {}
        for label, child in rest.items():
            path, onward = (*line, label), held
            if who != player:
                onward = [
                    (h, cards, c * Fraction(strategy[f"{h[who]}:{','.join(path)}"]), s) for h, cards, c, s in held
                ]
            elif not best or any(fits(lock, held[0][0][player], path) for lock in locks):
                kept[label] = Fraction(strategy[f"{held[0][0][player]}:{','.join(path)}"])
            worth[label] = walk(child, path, out, onward) + sum(c * feeling(who, path, h) for h, _, c, _ in onward)
        if who != player:
            return sum(worth.values())
        free = max((worth[label] for label in worth if label not in kept), default=0)
        return sum(chance * worth[label] for label, chance in kept.items()) + (1 - sum(kept.values())) * free

    by_hand, root = defaultdict(list), oracle.tree(betting(spec))
    for deal in deals(spec):
        by_hand[deal[0][player]].append(deal)
    return sum(walk(root, (), 0, held) for held in by_hand.values())


def betting(spec):
    return spec | {"streets": 6 - len(spec["board"].split()), "max_raises": 99} if "board" in spec else spec


def street(line):
    """Each call ends one, and so do two checks."""
    return 1 + line.count("call") + ",".join(line).count("check,check")


class ThroughSpots(dict):
    """A strategy that asks `Solution.at` for each line. Floats are rounded, since long fractions are slow."""

    def __init__(self, solution):
        self.solution = solution

    def __missing__(self, address):
        spot = self.solution.at(address.partition(":")[2].rpartition(",")[0])
        for action, chance in spot.strategy.items():
            self[action] = chance if self.solution.exact else Fraction(round(chance * 2**30), 2**30)
        return self.get(address)


def values(spec, strategy):
    return tuple(value(spec, strategy, player, felt=False) for player in (0, 1))


def gains(spec, strategy, locks=()):
    return tuple(value(spec, strategy, p, best=True, locks=locks) - value(spec, strategy, p) for p in (0, 1))


def game(random):
    """Cards from the deck or named ones, before any street, with short stacks and boards that rule out a range."""
    while True:
        spec = oracle.street_game(random, most_actions=30)
        cards = spec.get("deck") or spec["hands"]
        from_deck = "deck" in spec and random.random() < 0.7
        for table in spec["street"]:
            if random.random() < 0.6:
                table |= {"deal": random.choice([1, 1, 2])} if from_deck else {"cards": _cards(random, cards)}
        if 0 < due(spec, 99) <= (min(len(cards) - 2, 2) if from_deck else 2):
            return spec


def _cards(random, hands):
    def card():
        names = random.sample(sorted(set(hands)), len(set(hands)))
        return random.choice([{}, {"order": names}, {"order": [names[:2], *names[2:]]}])

    named = {name: card() | {"chance": Fraction(random.randint(1, 3), 7)} for name in "xy"[: random.randint(1, 2)]}
    return named | {"z": card()}


def starred(random, address):
    """The same address, with a star for some of its cards."""
    hand, _, line = address.rpartition(":")
    steps = ["*" if len(step) == 1 and random.random() < 0.6 else step for step in line.split(",")]
    return f"{hand}:{','.join(steps)}"
