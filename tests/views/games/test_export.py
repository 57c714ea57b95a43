import json
from fractions import Fraction as F
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pygambit
import pyspiel
import pytest

import halfstreet as hs
from halfstreet.formats.games import loads
from halfstreet.views.games.export import export
from tests.random_games import random_tree, tree

SVG = "{http://www.w3.org/2000/svg}"
READERS = {"efg": pygambit.read_efg, "nfg": pygambit.read_nfg}
AWKWARD = ['say "hi"', "a\\", 'b\\"c', "<b>&", "é\x07\u2028♠", "x\\y"]


def gambit_value(path):
    game = READERS[path.suffix[1:]](str(path))
    return F(pygambit.nash.lp_solve(game, rational=True).equilibrium.payoffs[next(iter(game.players))])


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("name", ["akq", "kuhn", "clairvoyance", "nuts-or-air", "cops-and-robbers"])
def test_gambit_solves_an_export_to_the_same_value(name, kind, tmp_path):
    export(game := hs.load(name), path := tmp_path / f"game.{kind}")
    assert gambit_value(path) == hs.solve(game).values[0] == hs.solve(hs.load(path)).values[0]


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("seed", range(20))
def test_gambit_solves_an_exported_random_tree_to_the_same_value(seed, kind, tmp_path):
    # Gambit's LP may give a lone action the probability 0, so every move here is a choice.
    export(
        game := tree(random_tree(Random(seed), 3, zero_sum=True, widths=(2, 2, 3))), path := tmp_path / f"game.{kind}"
    )
    assert gambit_value(path) == hs.solve(game).values[0]


def test_openspiel_reads_an_exported_tree(tmp_path):
    export(hs.load("kuhn"), path := tmp_path / "kuhn.efg")
    assert len(pyspiel.load_efg_game(path.read_text()).new_initial_state().chance_outcomes()) == 6


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("name", ["maniac", "calling-station"])
def test_a_biased_game_is_written_with_felt_payoffs_and_says_so(name, kind, tmp_path):
    written = export(game := hs.load(name), path := tmp_path / f"game.{kind}")
    assert hs.solve(hs.load(path)).values == hs.solve(game).felt_values
    assert "feel" in str(written)
    assert "feel" in hs.load(path).about


@pytest.mark.parametrize("kind", READERS)
def test_awkward_labels_stay_labels(kind, tmp_path):
    labels = json.dumps(AWKWARD)
    game = loads(f"title = 'a\\'\nrows = {labels}\ncolumns = ['x']\npayoffs = {[[n] for n in range(6)]}", "game.toml")
    export(game, path := tmp_path / f"game.{kind}")
    assert gambit_value(path) == 5
    actions = next(iter(hs.load(path).decisions[0])).actions
    assert (actions[0], actions[3], actions[5]) == (AWKWARD[0], AWKWARD[3], AWKWARD[5])
    export(game, path := tmp_path / "game.svg")
    assert "<b>&" in [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


def test_names_that_gambit_refuses_to_see_twice_are_left_out(tmp_path):
    body = 'p "n" 1 1 "s" { "a" "b" } 0 t "n" 0 p "n" 1 2 "s" { "a" "a" } 0 t "n" 1 "o" { 1, -1 } t "n" 2 "o" { 2, -2 }'
    export(tree(body), path := tmp_path / "game.efg")
    assert gambit_value(path) == 2


def test_a_drawing_joins_the_nodes_of_each_information_set(tmp_path):
    export(hs.load("akq"), path := tmp_path / "akq.svg")
    lines = [line for line in ElementTree.parse(path).iter(f"{SVG}path") if line.get("class") == "information-set"]
    assert {"1.1 Q", "1.3 A", "2.5 K:bet"} <= {line[0].text for line in lines}
    assert len(lines) == 3 * sum(map(len, hs.load("akq").decisions))


def test_the_games_own_file_is_never_replaced(halfstreet):
    Path("mine.efg").write_text(text := hs.load("entry-deterrence").origin.text + "\n")
    assert "is the game itself" in halfstreet("export mine.efg ./mine.efg").refusal
    with pytest.raises(hs.InputError, match="is the game itself"):
        export(hs.load("mine.efg"), "mine.efg")
    assert Path("mine.efg").read_text() == text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("akq akq.txt", ".efg"),
        ("von-neumann game.efg", "hands = 20"),
        ("kuhn-n game.nfg", "as .efg"),
        ("kuhn-n -p n=1000 game.efg", "nodes in a game tree"),
        ("kuhn-n -p n=100 game.svg", "nodes in a drawing"),
    ],
)
def test_what_cannot_be_written_is_refused_and_leaves_no_file(halfstreet, arguments, cause):
    assert cause in halfstreet(f"export {arguments}").refusal
    assert not list(Path().iterdir())
