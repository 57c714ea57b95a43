from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest

import halfstreet as hs
from halfstreet.errors import InputError, LimitError
from tests import oracle, oracle_cards

TURN = {
    "board": "Ks 7s 2d 3c",
    "pot": 100,
    "stack": 100,
    "bet": ["allin"],
    "p1": {"range": {"AsQs": 1, "9s8s": 2, "7h7d": 1}},
    "p2": {"range": {"KdQd": 1, "As7c": 3, "9s8s": 1}},
}
FLOP = {"board": "Kd 8c 3s", "pot": 55, "stack": 975, "bet": ["33%", "75%"], "raise": "allin"}


def biased(random):
    spec = oracle_cards.game(random)
    addresses = list(hs.solve(oracle.load(spec)).strategy)
    on = [oracle_cards.starred(random, random.choice(addresses)) for _ in range(2)]
    on[1] = on[1].partition(":")[2]
    bias = [{"player": random.randint(1, 2), "on": each, "add": Fraction(random.randint(-4, 4), 4)} for each in on]
    return spec | {"bias": bias}


@pytest.mark.parametrize("seed", range(50))
def test_an_exact_answer_is_an_equilibrium_deal_by_deal(seed):
    spec = biased(Random(seed)) if seed % 2 else oracle_cards.game(Random(seed))
    solution = hs.solve(game := oracle.load(spec))
    assert solution.values == oracle_cards.values(spec, solution.strategy)
    assert oracle_cards.gains(spec, solution.strategy) == (0, 0)
    assert hs.check(game, solution.strategy).gains == (0, 0)
    lead = sum(chance * result for _, _, chance, result in oracle_cards.deals(spec))
    assert solution.equity[0] == (1 + lead) / 2


@pytest.mark.parametrize("seed", range(50, 80))
def test_cfr_states_true_gains_within_locks_on_any_card(seed):
    spec = biased(random := Random(seed)) if seed % 2 else oracle_cards.game(random := Random(seed))
    game = oracle.load(spec)
    choices = [a for a in hs.solve(game).strategy if len(game.locate(a).decision.actions) > 1]
    locks = {oracle_cards.starred(random, address): "1/3" for address in choices[-1:]}
    for method in "exact", "cfr":
        solution = hs.solve(game, locks=locks, method=method, accuracy="2%")
        assert solution.values == pytest.approx(oracle_cards.values(spec, solution.strategy), abs=1e-9)
        assert solution.gains == pytest.approx(oracle_cards.gains(spec, solution.strategy, locks), abs=1e-9)
        assert solution.at().pot_share[0] == pytest.approx(solution.values[0] + spec["pot"] / 2, abs=1e-9)


@pytest.mark.parametrize("seed", range(80, 100))
def test_check_the_tree_and_simulate_agree_with_the_oracle(seed, tmp_path):
    game = oracle.load(spec := oracle_cards.game(random := Random(seed)))
    solution, every = hs.solve(game), oracle.random_strategy(random, game)
    strategy = {address: every[address] for address in solution.strategy}
    assert hs.check(game, strategy).gains == oracle_cards.gains(spec, strategy)
    hs.export(game, tmp_path / "game.efg")
    assert hs.solve(hs.load(tmp_path / "game.efg")).values == solution.values
    played = hs.simulate(game, rounds=20_000, seed=seed)
    assert abs(played.mean - solution.values[0]) <= 4 * played.standard_error + 1e-9


@pytest.mark.parametrize("seed", range(20))
def test_nodes_and_sequences_are_numbered_depth_first_without_being_listed(seed):
    spec = oracle_cards.game(Random(seed))
    game, lazy = oracle.load(spec), oracle.load(spec).tree
    assert [node.index for node in game.tree.nodes] == list(range(lazy.size))
    assert [lazy.node(node.index).line for node in game.tree.nodes] == [node.line for node in game.tree.nodes]
    for own in game.decisions:
        sequences = [sequence for decision in own for sequence in decision.sequences]
        assert sequences == list(range(1, len(sequences) + 1))


@pytest.mark.parametrize("method", ["exact", "cfr"])
def test_a_turn_is_an_equilibrium_over_every_river(method):
    solution = hs.solve(oracle.load(TURN), method=method)
    assert solution.values == pytest.approx(oracle_cards.values(TURN, solution.strategy), abs=1e-4)
    assert solution.gains == pytest.approx(oracle_cards.gains(TURN, solution.strategy), abs=1e-4)
    assert solution.to_json()["streets_shown"] == 1
    assert {address.partition(":")[0] for address in solution.at("check,check,QS").strategy} == {"9s8s", "7h7d"}


@pytest.mark.parametrize("method", ["exact", "cfr"])
def test_where_a_card_comes_each_has_its_chance_and_equity(method):
    spec = TURN | {"bet": []}
    chances, leads = defaultdict(Fraction), defaultdict(Fraction)
    for _, (card,), chance, result in oracle_cards.deals(spec):
        chances[card] += chance
        leads[card] += chance * result
    cards = hs.solve(oracle.load(spec), method=method).at("check,check").cards
    assert {name: card.chance for name, card in cards.items()} == pytest.approx(chances)
    equities = {name: (1 + leads[name] / chance) / 2 for name, chance in chances.items()}
    assert {name: card.equity[0] for name, card in cards.items()} == pytest.approx(equities)


@pytest.mark.parametrize("method", ["exact", "cfr"])
def test_a_lock_on_a_whole_range_holds_on_each_card_by_the_hands_that_it_leaves(method):
    solution = hs.solve(hs.load("leduc"), locks={"check,check,*,bet": "1/3"}, method=method)
    assert list(solution.locks) == ["check,check,*,bet"]
    for card in "JQK":
        held = {hand: (1 if hand == card else 2) * solution.strategy[f"{hand}:check"] for hand in "JQK"}
        betting = sum(weight * solution.strategy[f"{hand}:check,check,{card},bet"] for hand, weight in held.items())
        assert 3 * betting == pytest.approx(sum(held.values()), abs=1e-7)


def test_an_observation_on_any_card_holds_for_each():
    game = hs.load("leduc")
    found = hs.exploit(game, {"Q:bet,call,*,bet,fold": "1"})
    spots = found.maximal.spots
    assert [spots.strategy[f"Q:bet,call,{card},bet,fold"] for card in "JQK"] == [1, 1, 1]
    assert found.maximal.value > found.equilibrium.value


def test_leduc_is_an_equilibrium_of_openspiels_game():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python import policy
    from open_spiel.python.algorithms import expected_game_score, exploitability

    solution, theirs = hs.solve(hs.load("leduc")), pyspiel.load_game("leduc_poker")
    table = policy.TabularPolicy(theirs)
    for state in table.states:
        moves, line = state.full_history(), []

        def label(action, line=line):
            facing = bool(line) and line[-1] in ("bet", "raise")
            return ("fold", "call", "raise")[action] if facing else (None, "check", "bet")[action]

        for move in moves[2:]:
            line.append("JJQQKK"[move.action] if move.player < 0 else label(move.action))
        hand = "JJQQKK"[moves[state.current_player()].action]
        for action in state.legal_actions():
            chance = solution.strategy[f"{hand}:{','.join([*line, label(action)])}"]
            table.action_probability_array[table.state_index(state), action] = chance
    assert exploitability.nash_conv(theirs, table) == pytest.approx(0, abs=1e-12)
    value = expected_game_score.policy_value(theirs.new_initial_state(), [table] * 2)[0]
    assert value == pytest.approx(solution.values[0], abs=1e-12)


def test_a_flop_is_counted_and_walked_but_never_listed():
    game = hs.load(FLOP)
    assert game.tree.size > 1_000_000
    node = game.find("bet 33%,call,ah,check,check,10♠,bet 75%")
    assert (node.dealt, game.tree.node(node.index)) == (("Ah", "Ts"), node)
    assert game.tree.pattern("check,check,*,check,check,As,check").cards == ("*", "As")
    assert game.to_json()["tree"]["check,check,*"]["player"] == 1
    with pytest.raises(LimitError):
        game.tree.actions()


@pytest.mark.parametrize(
    ("game", "address", "words"),
    [
        (TURN, "check,check,Ks,bet", '"Ks" is none of those that are left'),
        (TURN, "AsQs:check,check,Qs,bet", "nobody holds AsQs"),
        (FLOP, "check,check,As,check,check,As,check", '"As" is none of those'),
        ("leduc", "bet,call,bet", "a card comes"),
        ("leduc", "K:bet,call,*", "names no action"),
        ("leduc", "*,bet", r'there is no "\*" at the start'),
    ],
)
def test_a_line_with_a_card_that_cannot_come_is_refused(game, address, words):
    with pytest.raises(InputError, match=words):
        hs.load(game).matching(address)


@pytest.mark.parametrize(
    ("street", "keys", "words"),
    [
        ({"cards": {"a": {"chance": 0.7}, "b": {"chance": 0.6}}}, {}, "street 2.cards: the chances add up to 13/10"),
        ({"cards": {"a": {"chance": 0.7}}}, {}, "Add a card for the rest"),
        ({"cards": {"a": {}, "b": {}}}, {}, "only one can take the rest"),
        ({"cards": {"a": {"chance": -1}, "b": {}}}, {}, "a: chance: -1 is negative"),
        ({"cards": {}}, {}, "names no card"),
        ({"cards": {"a": {"order": [1, 2]}}}, {}, 'order: leaves out "3"'),
        ({"cards": {"a": {"order": [1, [2, 1], 3]}}}, {}, 'has "1" twice'),
        ({"cards": {"a,b": {}}}, {}, "cannot be a step"),
        ({"deal": 2}, {}, "the deck has 1 left"),
        ({"deal": 13}, {"deck": 20}, "the limit is 12"),
        ({"deal": 1, "cards": {"a": {}}}, {}, "not both"),
        ({"deal": 1}, {"deck": None, "hands": 3}, "deals from a deck"),
        ({"deal": 1}, {"deck": None, "hands": "uniform"}, "no card can come"),
    ],
)
def test_bad_cards_are_refused_by_their_key(street, keys, words):
    with pytest.raises(InputError, match=words):
        hs.load({"pot": 2, "deck": 3, "street": [{}, street]} | keys)
