"""Small turns and flops, and a slow, obvious way to score them: every card, and a matrix of all pairs of hands."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from phevaluator.evaluator import evaluate_cards

from halfstreet.engines.cfr.streets.spec import FREE, Node, Range, Spec
from halfstreet.games.cards.holdem.ranges import read_range

POT = 10.0
_CARDS = np.eye(52)


def card(text):
    return "23456789TJQKA".index(text[0]) * 4 + "cdhs".index(text[1])


def cards(text):
    return tuple(map(card, text.split()))


def spec_of(board, ranges, bets=((5,), (8, 20)), stack=20, rake=0.0, tie_bonus=0.0):
    """On each street its bets, in chips, and a raise all in. `bets` ends with the river's."""
    nodes, shown = [], cards(board)

    def add(player, make_children):
        index = len(nodes)
        nodes.append(None)
        nodes[index] = Node(player, tuple(make_children()))
        return index

    def end(rates):
        nodes.append(Node(rates=rates))
        return len(nodes) - 1

    def close(street, level):
        taken = rake * (POT + 2 * level) / 2
        if street == len(bets) - 1:
            return end(((-taken, POT / 2 + level - taken, tie_bonus),) * 2)
        return add(None, lambda: [close(street + 1, level) if level == stack else opening(street + 1, 0, level)])

    def opening(street, player, level):
        def actions():
            yield close(street, level) if player else opening(street, 1, level)
            for raised in sorted({min(level + bet, stack) for bet in bets[street]}):
                yield facing(street, 1 - player, level, raised)

        return add(player, actions)

    def facing(street, player, own, level):
        def actions():
            rates = (-POT / 2 - own, 0, 0), (POT / 2 + own - rake * (POT + 2 * own), 0, 0)
            yield end(rates[::-1] if player else rates)
            yield close(street, level)
            if level < stack:
                yield facing(street, 1 - player, level, stack)

        return add(player, actions)

    def range_of(text):
        weights = {tuple(map(card, combo)): float(weight) for combo, weight in read_range(text).items()}
        combos = [combo for combo in weights if not set(combo) & set(shown)]
        return Range(np.array(combos), np.array([weights[combo] for combo in combos]))

    opening(0, 0, 0)
    return Spec(nodes, shown, tuple(map(range_of, ranges)))


def node_at(spec, *actions):
    """A card counts as the action 0."""
    node = 0
    for action in actions:
        node = spec.nodes[node].children[action]
    return node


def holding(spec, player, *texts):
    """By hand: whether it has one of these cards."""
    return np.isin(spec.ranges[player].combos, [card(text) for text in texts]).any(axis=1)


def chances(spec, node, action, hands, chance):
    found = np.full((len(spec.nodes[node].children), len(hands)), FREE)
    found[action, hands] = chance
    return found


def _fit(pattern, runout):
    return len(pattern) == len(runout) and all(one is None or one == two for one, two in zip(pattern, runout))


@lru_cache(5000)
def _mixes(strategy, runout):
    """By node. All of a street are read together, since the board is ranked anew for the first."""
    nodes, street = strategy.layout.spec.nodes, list(strategy.layout.spec.entries[len(runout)])
    for node in street:
        street += nodes[node].children if nodes[node].player is not None else ()
    return {node: strategy.mix(node, runout) for node in street if nodes[node].player == strategy.player}


class Oracle:
    def __init__(self, spec, strategies):
        self.spec = spec
        self.strategies = strategies
        self.pairs, self.signs = cache(self._pairs), cache(self._signs)
        self.stacks, self.as_played = cache(self._stacks), cache(lambda player: self._value(player, False, ()))

    def mix(self, node, runout):
        return _mixes(self.strategies[self.spec.nodes[node].player], runout)[node]

    def _pairs(self, runout):
        one, two = (_CARDS[hands.combos].sum(axis=1) for hands in self.spec.ranges)
        shown = list(runout)
        return (one @ two.T + one[:, shown].sum(axis=1)[:, None] + two[:, shown].sum(axis=1) == 0).astype(float)

    def _signs(self, runout):
        board = self.spec.board + runout
        one, two = (
            np.array([0 if set(hand) & set(board) else evaluate_cards(*board, *hand) for hand in hands.combos.tolist()])
            for hands in self.spec.ranges
        )
        return np.sign(two - one[:, None])

    def meets(self, player, runout):
        return self.pairs(runout).T if player else self.pairs(runout)

    def leads(self, player, runout):
        return -self.signs(tuple(sorted(runout))).T if player else self.signs(tuple(sorted(runout)))

    def left(self, runout):
        return [card for card in range(52) if card not in self.spec.board + runout]

    def reach(self, player, actions, runout):
        reach, node, dealt = self.spec.ranges[player].weights, 0, 0
        for action in actions:
            actor, children, _ = self.spec.nodes[node]
            dealt += actor is None
            if actor == player:
                reach = reach * self.mix(node, runout[:dealt])[action]
            node = children[action]
        return reach

    def _stacks(self, player, runouts):
        """By runout and both hands: whether they meet; and on the river, who leads and whether they tie."""
        meets = np.array([self.meets(player, runout) for runout in runouts])
        if len(runouts[0]) < self.spec.streets - 1:
            return [meets]
        signs = np.array([self.leads(player, runout) for runout in runouts])
        return [meets, meets * signs, meets * (signs == 0)]

    def worth(self, player, node, runout, reach, best=False, locks=()):
        return self._worths(player, node, (runout,), reach[None], best, locks)[0]

    def _worths(self, player, node, runouts, reach, best, locks):
        """By runout and hand, as is `reach`."""
        actor, children, rates = self.spec.nodes[node]
        if not children:
            terms = zip(rates[player], self.stacks(player, runouts))
            worth = sum(rate * np.einsum("rhk,rk->rh", pairs, reach) for rate, pairs in terms)
        elif actor is None:
            onward = tuple((*runout, card) for runout in runouts for card in self.left(runout))
            left = len(onward) // len(runouts)
            worths = self._worths(player, children[0], onward, reach.repeat(left, axis=0), best, locks)
            worth = worths.reshape(len(runouts), left, -1).sum(axis=1) / (left - 4)
        elif actor != player:
            worth = sum(
                self._worths(player, child, runouts, reach * row, best, locks)
                for child, row in zip(children, self._rows(node, runouts))
            )
        else:
            worths = np.array([self._worths(player, child, runouts, reach, best, locks) for child in children])
            if best:
                worth = np.array([self._best(worths[:, at], node, cards, locks) for at, cards in enumerate(runouts)])
            else:
                worth = (worths * self._rows(node, runouts)).sum(axis=0)
        for bias in self.spec.biases:
            if bias.node == node and bias.player == player:
                met = np.einsum("rhk,rk->rh", self.stacks(player, runouts)[0], reach * bias.hands[1 - player])
                felt = np.outer([_fit(bias.cards, runout) for runout in runouts], bias.hands[player])
                worth = worth + bias.amount * felt * met
        return worth

    def _rows(self, node, runouts):
        """By action, runout and hand."""
        return np.array([self.mix(node, runout) for runout in runouts]).swapaxes(0, 1)

    def _best(self, worths, node, runout, locks):
        for lock in locks:
            if lock.node == node and _fit(lock.cards, runout):
                fixed = lock.chances.clip(0)
                return (fixed * worths).sum(axis=0) + (1 - fixed.sum(axis=0)) * np.where(
                    lock.chances < 0, worths, -1e9
                ).max(axis=0)
        return worths.max(axis=0)

    def value(self, player, best=False, locks=()):
        return self._value(player, best, locks) if best else self.as_played(player)

    def _value(self, player, best, locks):
        own, other = (self.spec.ranges[side].weights for side in (player, 1 - player))
        return own @ self.worth(player, 0, (), other, best, locks) / (own @ self.meets(player, ()) @ other)

    def gain(self, player, locks=()):
        return self.value(player, True, locks) - self.value(player)

    def equity(self, player, runout, reach):
        ends = [runout + more for more in combinations(self.left(runout), 5 - len(self.spec.board + runout))]
        won = sum((self.meets(player, end) * (self.leads(player, end) + 1) / 2) @ reach for end in ends)
        mass = sum(self.meets(player, end) @ reach for end in ends)
        return won / np.where(mass, mass, 1)
