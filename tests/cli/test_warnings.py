import subprocess
import sys

import pytest

GAME = "pot = 2\ndeck = ['A', 'K', 'Q']\np1.bet = 'B'\nparameters.B = 1\n"
DECK = 'Warning: game.toml: deck: is read weakest first, so "Q" beats "K".'


@pytest.mark.parametrize(
    ("line", "starts"),
    [
        ("formula game.toml --in B", [DECK]),
        ("sweep game.toml --in B --from 1 --to 2 --workers 2 --lock K:bet,call=+10%", [DECK, "Warning: --lock K:bet"]),
        ("in-between 2 K --bankroll 1,500", ['Warning: bankroll: "1,500" is read as 1500.']),
    ],
)
def test_each_warning_is_one_plain_line_and_comes_once(line, starts, tmp_path):
    (tmp_path / "game.toml").write_text(GAME)
    command = [sys.executable, "-m", "halfstreet", *line.split(), "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    shown = sorted(done.stderr.splitlines())
    assert len(shown) == len(starts) and all(map(str.startswith, shown, sorted(starts)))


@pytest.mark.parametrize(
    ("wide", "plain"),
    [
        ("solve akq -p B＝１／２ --lock K：bet，call＝６０％", "solve akq -p B=1/2 --lock K:bet,call=60%"),
        ("solve von-neumann --lock ０．．１／１０：bet＝０", "solve von-neumann --lock 0..1/10:bet=0"),
        ("kelly 3/5：1，2/5：－1", "kelly 3/5:1 2/5:-1"),
        ("hi-lo --ranks 4 --suits 1 --tags A：2，2＝－1", "hi-lo --ranks 4 --suits 1 --tags A=2,2=-1"),
        ("sweep akq --in B --from １ --to ２ --steps ３", "sweep akq --in B --from 1 --to 2 --steps 3"),
        ("exploit akq --seen 'K：bet，call＝３ of ５'", "exploit akq --seen 'K:bet,call=3 of 5'"),
        ("hi-lo ７ --seen ２，３、K --decks ２ --bankroll ＄1，000", "hi-lo 7 --seen 2,3,K --decks 2 --bankroll 1000"),
    ],
)
def test_full_width_options_mean_the_same(wide, plain, halfstreet):
    assert halfstreet(f"{wide} --json").json == halfstreet(f"{plain} --json").json
