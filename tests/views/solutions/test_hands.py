from pathlib import Path

import halfstreet as hs
from tests import oracle


def test_a_thousand_cards_show_as_runs():
    text = str(hs.solve(hs.load("kuhn-n", n=1000)))
    assert "1–110 · 1 bluff" in " ".join(text.split())
    assert len(text.splitlines()) < 35


def test_users_text_is_no_markup_in_any_medium(halfstreet):
    spec = {"title": "[red]<b>\x1b[2J", "pot": 2, "deck": ["<i>", "[/x]"], "p1": {"bet": 1, "name": "<script>"}}
    Path("game.toml").write_text(oracle.text(spec))
    for command in "solve game.toml --details", "show game.toml":
        printed = halfstreet(command).out
        assert "[red]<b>" in printed
        assert "[/x]" in printed
        assert "\x1b" not in printed
    for result in oracle.load(spec), hs.solve(oracle.load(spec)):
        assert not {"<b>", "<i>", "<script>"} & {f"<{tag.split('>')[0]}>" for tag in result._repr_html_().split("<")}


def test_a_tree_too_long_to_print_is_cut_at_a_depth(halfstreet):
    seat = {"bet": [1, 2, 3], "raise": [4, 5]}
    Path("game.toml").write_text(oracle.text({"pot": 2, "deck": 3, "streets": 2, "p1": seat, "p2": seat}))
    printed = halfstreet("show game.toml").out
    assert "Lines go on past" in printed
    assert f"{len(halfstreet('show game.toml --json').json['tree']):,} nodes" in printed
