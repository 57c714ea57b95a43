import json

import pytest

from halfstreet.web.answers import answer

BACKWARDS = {"text": "pot = 2\ndeck = ['A', 'K', 'Q']\np1.bet = 'B'\nparameters.B = 1", "format": "toml"}


@pytest.mark.parametrize(("part", "view"), [("game", "strategy"), ("answer", "strategy"), ("answer", "formula")])
def test_every_reply_about_a_game_carries_its_warnings_once(part, view, capsys, recwarn):
    for _ in range(2):
        reply = json.loads(answer(part, BACKWARDS | {"view": view}))
        assert reply["html"] and ["weakest first" in warning for warning in reply["warnings"]] == [True]
    assert not capsys.readouterr().err and not recwarn


def test_a_clean_game_after_a_doubtful_one_has_none():
    answer("answer", BACKWARDS)
    assert "warnings" not in json.loads(answer("answer", {"game": "akq"}))


def test_a_workbook_is_known_by_its_name():
    assert "as CSV" in json.loads(answer("file", {"file": "game.xlsx", "text": ""}))["error"]
