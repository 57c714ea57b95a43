"""A slow, obvious solver of betting games that shares no code with the product: every deal, every line.

A game here is a plain dict with the keys of a game file. `games()` draws small ones, and `load` hands one to the
product as TOML.
"""

import json
from collections import defaultdict
from fractions import Fraction
from itertools import chain, permutations, product

from hypothesis import strategies as st

from halfstreet.engines.exact.expansion import Expansion
from halfstreet.formats.games import loads

TINY = Fraction(1, 10**20)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(str(value) if isinstance(value, Fraction) else value)


def text(spec):
    return "\n".join(f"{key} = {toml(value)}" for key, value in spec.items())


def load(spec, **parameters):
    return loads(text(spec), "game.toml", parameters=parameters)


def deals(spec):
    """Each pair of hands with its probability and its showdown: 1, 0 or -1 for player 1."""
    cards = spec.get("deck") or spec["hands"]
    cards = [str(card) for card in range(1, cards + 1)] if isinstance(cards, int) else cards
    ranges = [spec.get(seat, {}).get("range", dict.fromkeys(cards, 1)) for seat in ("p1", "p2")]
    weights = defaultdict(Fraction)
    for one, two in permutations(cards, 2) if "deck" in spec else product(cards, cards):
        weights[one, two] += Fraction(ranges[0].get(one, 0)) * Fraction(ranges[1].get(two, 0))
    rank = cards.index
    return [
        ((one, two), weight / sum(weights.values()), (rank(one) > rank(two)) - (rank(one) < rank(two)))
        for (one, two), weight in weights.items()
        if weight
    ]


def streets(spec):
    return spec.get("street") or [{}] * spec.get("streets", 1)


def setting(spec, street, player, key, otherwise):
    table, seat = streets(spec)[street - 1], f"p{player + 1}"
    return next((at[key] for at in (table.get(seat, {}), table, spec.get(seat, {}), spec) if key in at), otherwise)


def tree(spec, player=None, street=1, put=(0, 0), before=0, bets=0, checked=None, led=None):
    """("turn", player, {label: tree}), ("fold", loser, stake) or ("show", None, stake).

    `checked` is who has checked on this street, and `led` who bet or raised last on the one before.
    """
    pot, stack, last = Fraction(spec["pot"]), spec.get("stack"), len(streets(spec))
    stack = None if stack is None else Fraction(stack)
    player = streets(spec)[street - 1].get("first", 1) - 1 if player is None else player
    owed = put[1 - player]
    fold = "fold", player, pot / 2 + put[player]

    def close():
        if street == last or owed == stack:
            return "show", None, pot / 2 + owed
        return tree(spec, None, street + 1, (owed, owed), owed, led=1 - player if bets else None)

    if bets:
        moves = {"fold": fold} if spec.get("fold", True) else {}
        moves["call"] = close()
        barred = bets > setting(spec, street, player, "max_raises", 1)
        barred |= checked == player and not spec.get("check_raise", True)
        verb, sizes = "raise", [] if barred else setting(spec, street, player, "raise", [])
    else:
        verb, sizes = "bet", setting(spec, street, player, "bet", [])
        if checked is None and led == 1 - player:
            sizes = setting(spec, street, player, "donk", sizes)
        if sizes and not spec.get(f"p{player + 1}", {}).get("check", True):
            moves = {"fold": fold}
        else:
            moves = {"check": tree(spec, 1 - player, street, put, before, 0, player) if checked is None else close()}
    seen = set()
    for size in map(str, sizes if owed != stack else []):
        if size == "allin" or (size == "geometric" and street == last):
            to = stack
        elif size == "geometric":
            growth = ((pot + 2 * stack) / (pot + 2 * owed)) ** (1 / (last - street + 1))
            to = owed + Fraction(round(5_000 * (growth - 1)), 10_000) * (pot + 2 * owed)
        elif size.endswith("%"):
            to = owed + Fraction(size[:-1]) / 100 * (pot + 2 * owed)
        elif size.endswith("x"):
            to = before + Fraction(size[:-1]) * (owed - before)
        else:
            to = owed + Fraction(size)
        if (to := to if stack is None else min(to, stack)) not in seen:
            seen.add(to)
            after = (to, owed) if player == 0 else (owed, to)
            moves[f"{verb} {size}" if len(sizes) > 1 else verb] = tree(
                spec, 1 - player, street, after, before, bets + 1, checked
            )
    return "turn", player, moves


def actions(node, line=()):
    """Every public action, as its player and its line."""
    kind, player, moves = node
    for label, child in moves.items() if kind == "turn" else ():
        yield player, ",".join((*line, label))
        yield from actions(child, (*line, label))


def bias(spec, player, actor, line, hands):
    return sum(
        Fraction(table["add"])
        for table in spec.get("bias", [])
        if table["player"] == player + 1
        and table["on"] in (line, f"{hands[actor]}:{line}")
        and table.get("against", hands[1 - actor]) == hands[1 - actor]
    )


def value(spec, strategy, player, felt=True, best=False, locked=()):
    """What `player` makes by `strategy`, or by a best response that keeps to it at the `locked` addresses."""

    def walk(node, line, held):
        kind, who, rest = node
        if kind != "turn":
            sides = ((-1 if who == player else 1) if kind == "fold" else (1 - 2 * player) * s for _, _, s in held)
            return sum(chance * side * rest for (_, chance, _), side in zip(held, sides))
        worth, chances = {}, {}
        for label, child in rest.items():
            path = ",".join((*line, label))
            onward = held
            if who != player:
                onward = [(hands, c * Fraction(strategy[f"{hands[who]}:{path}"]), s) for hands, c, s in held]
            else:
                address = f"{held[0][0][player]}:{path}"
                chances[label] = Fraction(strategy[address]) if address in locked or not best else None
            feeling = sum(chance * bias(spec, player, who, path, hands) for hands, chance, _ in onward)
            worth[label] = walk(child, (*line, label), onward) + feeling * felt
        if who != player:
            return sum(worth.values())
        kept = {label: chance for label, chance in chances.items() if chance is not None}
        free = max((worth[label] for label in worth if label not in kept), default=0)
        return sum(chance * worth[label] for label, chance in kept.items()) + (1 - sum(kept.values())) * free

    by_hand, root = defaultdict(list), tree(spec)
    for deal in deals(spec):
        by_hand[deal[0][player]].append(deal)
    return sum(walk(root, (), held) for held in by_hand.values())


def values(spec, strategy, felt=False):
    return tuple(value(spec, strategy, player, felt) for player in (0, 1))


def gains(spec, strategy, locked=()):
    return tuple(value(spec, strategy, p, best=True, locked=locked) - value(spec, strategy, p) for p in (0, 1))


def hands(spec, player):
    return list(dict.fromkeys(deal[player] for deal, _, _ in deals(spec)))


@st.composite
def games(draw, biased=False, tiny=False, most_actions=60):
    """Ties, weights, short stacks, raises and two streets. With `tiny`, numbers that floats cannot tell apart."""
    random = draw(st.randoms(use_true_random=True))
    while not deals(spec := _game(random, tiny)) or len(list(actions(tree(spec)))) > most_actions:
        pass
    if biased:
        spec["bias"] = [_bias(random, spec) for _ in range(random.randint(1, 3))]
    return spec


def _game(random, tiny):
    def near(number):
        return number + random.randint(0, 2) * TINY if tiny else number

    names = "JQKA"[: random.randint(2, 4)]
    spec = {
        "pot": near(Fraction(random.randint(1, 4))),
        random.choice(["deck", "deck", "hands"]): [name for name in names for _ in range(random.choice([1, 1, 2]))],
        "streets": random.choice([1, 1, 2]),
        "max_raises": random.choice([0, 1, 1, 2]),
        "check_raise": random.random() < 0.8,
        "fold": random.random() < 0.9,
    }
    if random.random() < 0.4:
        spec["stack"] = near(Fraction(random.randint(1, 6)))
    for seat in "p1", "p2":
        sizes = [near(Fraction(1)), Fraction(1), Fraction(1, 2), 2, "50%", "100%"] + ["allin"] * ("stack" in spec)
        spec[seat] = {
            "bet": random.sample(sizes, random.choice([1, 1, 2] if seat == "p1" else [0, 1, 1, 2])),
            "raise": random.sample([*sizes, "2.5x"], random.choice([0, 0, 1, 2])),
        }
        if random.random() < 0.5:
            spec[seat]["range"] = {
                name: near(Fraction(random.randint(1, 3))) for name in names if random.random() < 0.8
            }
    spec["p1"]["check"] = random.random() < 0.9
    return spec


def with_streets(random, spec):
    """The same cards, with sizes set at all four levels, donks, geometric sizes, and either seat first."""
    sizes = [1, 2, "50%"] + ["allin", "geometric"] * ("stack" in spec)

    def sizing():
        keys = (key for key in ("bet", "raise", "donk") if random.random() < 0.3)
        return {key: random.sample(sizes, random.choice([0, 1, 1, 1, 2])) for key in keys}

    def street():
        extras = {"first": random.randint(1, 2), "max_raises": random.randint(0, 1), "p1": sizing(), "p2": sizing()}
        return sizing() | {key: value for key, value in extras.items() if random.random() < 0.4}

    kept = {key: value for key, value in spec.items() if key != "streets"}
    for seat in "p1", "p2":
        kept[seat] = {key: value for key, value in spec[seat].items() if key in ("range", "check")} | sizing()
    tables = [street() for _ in range(random.choice([1, 2, 2, 2, 3]))]
    if not kept["p1"].get("check", True):
        tables[0]["p1"] = {"bet": [1]}
    return kept | {"bet": [1]} | sizing() | {"street": tables}


def street_game(random, most_actions=80):
    while True:
        spec = with_streets(random, _game(random, tiny=False) | {"max_raises": random.randint(0, 1)})
        if deals(spec) and len(list(actions(tree(spec)))) <= most_actions:
            return spec


def _bias(random, spec):
    actor, line = random.choice(list(actions(tree(spec))))
    table = {"player": random.randint(1, 2), "on": line, "add": Fraction(random.randint(-6, 6), 4)}
    if random.random() < 0.7:
        table["on"] = f"{random.choice(hands(spec, actor))}:{line}"
    if random.random() < 0.3:
        table["against"] = random.choice(hands(spec, 1 - actor))
    return table


def random_strategy(random, game):
    """A probability for every address of a loaded game."""
    strategy = {}
    for decision in chain(*Expansion(game).decisions):
        odds = [random.randint(0, 3) for _ in decision.actions]
        odds[random.randrange(len(odds))] += 1
        strategy |= {address: Fraction(part, sum(odds)) for address, part in zip(decision.addresses, odds)}
    return strategy
