import pickle
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType

import numpy as np
import pytest

import halfstreet as hs
from halfstreet.errors import InputWarning, collected_warnings
from halfstreet.formats.games import catalog

AKQ = {"pot": 2, "deck": ("Q", "K", "A"), "stack": None, "parameters": {"B": 1}, "p1": MappingProxyType({"bet": "B"})}
BACKWARDS = AKQ | {"deck": ["A", "K", "Q"]}


def test_a_table_is_a_game_like_any_other(tmp_path):
    game = hs.load(AKQ, B=2)
    assert hs.solve(game).values[0] == 0
    assert hs.solve(game.with_parameters(B=1)).values[0] == Fraction(1, 18)
    assert pickle.loads(pickle.dumps(game.origin)).read().to_json() == game.to_json()
    assert [point.values[0] for point in hs.sweep(game, "B", 1, 2, steps=2, workers=2).points] == [Fraction(1, 18), 0]
    hs.export(game.with_parameters(B=1), tmp_path / "akq.efg")
    assert hs.solve(hs.load(tmp_path / "akq.efg")).values[0] == Fraction(1, 18)


def test_a_table_holds_python_s_numbers_exactly_and_any_text():
    title = 'a "b" \\ \x7f 王 🂡\n'
    game = hs.load({"title": title, "payoffs": [[0.1, Fraction(1, 3), Decimal("2.50")], np.array([1, 2, 7])]})
    assert [[cell[0] for cell in row] for row in game.to_json()["payoffs"]] == [["1/10", "1/3", "5/2"], ["1", "2", "7"]]
    assert game.title == title


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"deck": {"Q", "K"}}, "deck: .* cannot stand in a game"),
        ({"stak": 5}, 'Did you mean "stack"'),
        ({"pot": 10**5000}, "pot: .* digits"),
        ({"pot": float("nan")}, "pot: "),
    ],
)
def test_a_faulty_table_is_refused_by_its_key(keys, words):
    with pytest.raises(hs.InputError, match=f"^your game: .*{words}"):
        hs.load(AKQ | keys)


def test_only_the_first_reading_of_a_game_warns():
    with pytest.warns(InputWarning, match="weakest first") as caught:
        hs.formula(game := hs.load(BACKWARDS), "B")
        hs.sweep(game, "B", 1, 2)
    assert [warning.filename for warning in caught] == [__file__]


def test_the_catalog_brings_no_warning():
    with collected_warnings() as messages:
        assert all(map(hs.load, catalog()))
    assert messages == []


@pytest.mark.parametrize(("name", "words"), [("a.XLSX", "Excel workbook.* CSV"), ("a.gbt", r"Gambit.* \.efg")])
def test_another_program_s_file_is_named_with_the_way_to_convert_it(name, words, tmp_path):
    (tmp_path / name).write_bytes(b"PK\x03\x04\xff")
    with pytest.raises(hs.InputError, match=words):
        hs.load(tmp_path / name)


def test_full_width_addresses_serve_in_biases_and_strategy_files(tmp_path):
    def biased(on):
        return hs.solve(hs.load(AKQ | {"bias": [{"player": "２", "on": on, "add": "－１／４"}]})).strategy

    assert biased("K：bet，fold") == biased("K:bet,fold") != hs.solve(hs.load(AKQ)).strategy
    strategy = hs.solve(game := hs.load(AKQ)).strategy
    lines = (f'"{address.replace(":", "：").replace(",", "，")}" = "{chance}"' for address, chance in strategy.items())
    (tmp_path / "mine.toml").write_text("\n".join(lines), encoding="utf-8")
    assert hs.check(game, tmp_path / "mine.toml").gains == (0, 0)


def test_text_with_a_comma_is_no_cell_of_a_matrix():
    with pytest.raises(hs.InputError, match="one number or two"):
        hs.load({"payoffs": [["3,1", "0,0"]]})
