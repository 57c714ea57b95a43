"""The sequence form in which hands that nothing tells apart must play alike.

Each hand of a class meets the same weight of every opposing class, so against strategies that treat classes alike it
has the same best responses as its fellows. An equilibrium of the smaller form is therefore one of the whole game.
"""

from collections.abc import Sequence

from halfstreet.engines.exact.form import Behaviour, Constraints, Payoff, SequenceForm
from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import ZERO, Number, Row, Vector
from halfstreet.seats import Pair, Player, both


class Merger:
    """`classes` are by hand, and the decisions of `whole` go through all hands in turn."""

    def __init__(self, whole: SequenceForm, classes: Pair[Sequence[int]]) -> None:
        sides = both(lambda player: _merged(whole.decisions[player], classes[player]))
        self.numbers = both(lambda player: sides[player][1])  # by sequence of the whole form: the merged one
        money = both(lambda player: self._payoff(player, whole.money[player]))
        felt = both(lambda p: money[p] if whole.felt[p] is whole.money[p] else self._payoff(p, whole.felt[p]))
        locks = both(lambda player: self._constraints(player, whole.locks[player]))
        self.form = SequenceForm(both(lambda player: sides[player][0]), money, felt, whole.constant_sum, locks=locks)

    def summed(self, player: Player, amounts: Vector) -> list[Number]:
        found = [ZERO] * self.form.sizes[player]
        for number, amount in zip(self.numbers[player], amounts):
            found[number] += amount
        return found

    def spread(self, player: Player, behaviour: Behaviour) -> Behaviour:
        return [behaviour[number] for number in self.numbers[player]]

    def _payoff(self, player: Player, whole: Payoff) -> Payoff:
        """Running sums that have become equal are kept once."""
        numbers = list(self.numbers[1 - player])
        size, sums = max(numbers) + 1, dict[tuple[tuple[int, Number], ...], int]()
        for row in whole.sums:
            numbers.append(size + sums.setdefault(tuple(sorted(_renumbered([row], numbers).items())), len(sums)))
        members: list[list[Row]] = [[] for _ in range(max(self.numbers[player]) + 1)]
        for number, row in zip(self.numbers[player], whole.rows):
            members[number].append(row)
        return Payoff([_renumbered(rows, numbers) for rows in members], list(map(dict, sums)))

    def _constraints(self, player: Player, whole: Constraints) -> Constraints:
        numbers = self.numbers[player]
        fixed = {numbers[sequence]: chance for sequence, chance in whole.fixed.items()}
        return Constraints(fixed, [_renumbered([quota], numbers) for quota in whole.quotas])


def _merged(decisions: Sequence[Decision], classes: Sequence[int]) -> tuple[list[Decision], list[int]]:
    merged: dict[Pair[int], Decision] = {}
    numbers, size = [0], 1
    for place, decision in enumerate(decisions):
        turn, hand = divmod(place, len(classes))
        if (key := (turn, classes[hand])) not in merged:
            merged[key] = decision._replace(parent=numbers[decision.parent], first=size)
            size += len(decision.actions)
        numbers += merged[key].sequences
    return list(merged.values()), numbers


def _renumbered(rows: Sequence[Row], numbers: Sequence[int]) -> Row:
    """The sum of the rows."""
    found: Row = {}
    for row in rows:
        for index, weight in row.items():
            found[numbers[index]] = found.get(numbers[index], ZERO) + weight
    return {index: weight for index, weight in found.items() if weight}
