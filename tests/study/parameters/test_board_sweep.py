import csv
import json
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import pytest

import halfstreet as hs
from halfstreet import progress
from halfstreet.errors import collected_warnings
from halfstreet.games.cards.holdem.flops import every_flop
from halfstreet.study.parameters import boards as study
from halfstreet.study.parameters import points
from halfstreet.study.parameters.cluster import ClusterError
from halfstreet.study.parameters.report import BoardSample

SPOT = """
Board = "{}"
pot = 2.5
parameters.B = 1
p1 = {{ range = "AA, 65s", bet = "B" }}
p2.range = "KK"
"""
DRY, KING, STRAIGHT = BOARDS = "Qs 9d 2c 2d Jh", "Ks 9d 2c 3d Jh", "7s 8d 9c 2d 2h"
GAME = SPOT.format(DRY)


@pytest.fixture
def sweep(halfstreet):
    Path("spot.toml").write_text(GAME)
    return lambda boards, options="": halfstreet(f"sweep spot.toml --boards '{', '.join(boards)}' {options}")


@pytest.fixture
def solved():
    """The boards that this process solves."""
    with patch.object(study, "_sample", wraps=study._sample) as sample:
        yield lambda: [call.args[-1] for call in sample.call_args_list]


def saved(name="out.csv"):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


@pytest.mark.parametrize("options", ["", "--workers 2"])
def test_each_board_is_what_solving_it_alone_gives(sweep, halfstreet, options):
    settings = "-p B=2 --lock bet,call=1/4 --json"
    found = sweep(BOARDS, f"{settings} {options}").json["points"]
    assert [point["at"] for point in found] == list(BOARDS)
    for point in found:
        Path("one.toml").write_text(SPOT.format(point["at"]))
        alone = halfstreet(f"solve one.toml {settings}").json | halfstreet(f"look one.toml {settings}").json
        assert point == {"at": point["at"], "weight": "1"} | {key: alone[key] for key in list(point)[2:]}


def test_means_go_by_weight(sweep):
    found = hs.sweep(hs.load("spot.toml"), boards={DRY: 3, STRAIGHT: 1, KING: "4"})
    assert [point.equity[0] for point in found.points] == [Fraction(6, 10), 1, 0]
    assert found.mean.equity[0] == pytest.approx(2.8 / 8)
    paired = found.textures["pairing"]["paired"]
    assert (paired.share, paired.equity[0]) == pytest.approx((1 / 2, 2.8 / 4))
    assert "35.0%" in next(line for line in str(found).splitlines() if "weighted mean" in line)


def test_accuracy_reaches_each_board(halfstreet):
    [point] = halfstreet(f"sweep river --boards '{DRY}' --accuracy 0.001 --json").json["points"]
    assert not point["exact"] and point["exploitability"] <= 0.001


def test_a_board_that_empties_a_range_fails_alone(sweep):
    found = sweep([DRY, "Ks Kd Kh 2c 3c"], "-o out.csv --json").json
    assert (len(found["points"]), found["failed"][0]["at"]) == (1, "Ks Kd Kh 2c 3c")
    assert "p2.range: has no hand left" in saved()[1]["error"]
    assert "no board could be solved" in sweep(["Ks Kd Kh 2c 3c"], "-o none.csv").refusal
    assert not Path("none.csv").exists()


def test_a_second_sweep_solves_only_what_is_missing(sweep, solved):
    sweep([DRY], "-o out.csv")
    Path("spot.toml").write_text("# The same spot.\n" + SPOT.format(KING))
    resumed = sweep(["Jh Qs 9d 2c 2d:3", KING], "-o out.csv --json").json
    assert solved() == [DRY, KING]
    assert resumed == sweep(["Jh Qs 9d 2c 2d:3", KING], "--json").json


def test_approximate_boards_come_back_from_a_file_that_a_spreadsheet_saved(halfstreet, solved):
    command = f"sweep river --boards '{DRY}' -o out.csv --json"
    [first] = halfstreet(command).json["points"]
    Path("out.csv").write_text("\ufeff" + Path("out.csv").read_text().replace(",", ";").replace(".", ","))
    [again] = halfstreet(command).json["points"]
    assert (solved(), again["exact"]) == ([DRY], False)
    assert all(again[key] == pytest.approx(first[key]) for key in ("values", "equity", "frequencies", "exploitability"))


def test_boards_that_are_not_asked_for_stay_in_the_file(sweep):
    sweep([f"{DRY}:2.5", KING], "-o out.csv")
    before = saved()
    assert len(sweep([STRAIGHT], "-o out.csv --json").json["points"]) == 1
    assert saved()[1:] == [row | {"in last sweep": "no"} for row in before]


def test_python_saves_the_same_file_and_it_lists_boards(sweep):
    sweep([f"{DRY}:2", KING], "-o out.csv")
    hs.sweep(hs.load("spot.toml"), boards=Path("out.csv")).save("again.csv")
    assert saved("again.csv") == saved()


@pytest.mark.parametrize(
    ("options", "change", "words"),
    [
        ("-p B=2", ("", ""), "other parameters"),
        ("", ("KK", "QQ"), "another game"),
        ("--lock bet=1", ("", ""), "other locks"),
        ("--accuracy 1%", ("", ""), "another accuracy"),
    ],
)
def test_a_file_of_another_spot_is_refused_and_kept(sweep, options, change, words):
    sweep([DRY], "-o out.csv")
    before = saved()
    Path("spot.toml").write_text(GAME.replace(*change))
    assert words in sweep([KING], f"-o out.csv {options}").refusal
    assert saved() == before


def test_the_same_setting_in_other_words_is_no_other_spot(sweep, solved):
    sweep([DRY], "-o out.csv --lock bet=50%")
    assert sweep([DRY], "-o out.csv --lock bet=1/2 -p B=1.0 --accuracy 0.1%").code == 0
    assert solved() == [DRY]


@pytest.mark.parametrize(
    ("change", "words"),
    [(("board,", "notes,board,"), "columns"), (("3/5", "3-May"), "line 2"), ((",yes", ""), "line 2")],
)
def test_a_file_that_was_changed_is_refused_and_kept(sweep, change, words):
    sweep([DRY], "-o out.csv")
    Path("out.csv").write_text(text := Path("out.csv").read_text().replace(*change))
    assert words in sweep([KING], "-o out.csv").refusal
    assert Path("out.csv").read_text() == text


def test_a_board_is_on_disk_when_it_is_done_and_ctrl_c_keeps_it(sweep):
    def interrupt(stage, done):
        if done:
            assert [row["board"] for row in saved()] == [DRY]
            raise KeyboardInterrupt

    with progress.listening(interrupt):
        run = sweep(BOARDS, "-o out.csv --json")
    assert (run.code, json.loads(run.out)["skipped"]) == (130, [KING, STRAIGHT])


def test_a_cluster_that_fails_leaves_the_finished_boards(sweep, monkeypatch):
    def failing(job, boards, *_):
        yield from ((board, job(board)) for board in boards[:2])
        raise ClusterError("lost")

    monkeypatch.setattr(points, "outcomes", failing)
    run = sweep(BOARDS, "-o out.csv --json")
    assert (run.code, json.loads(run.out)["error"], len(saved())) == (2, "lost", 2)


@pytest.fixture
def unsolved(monkeypatch):
    """For the choice of flops and its report, which need no solve."""

    def sample(origin, solver, weights, board):
        value = float("AKQJT98765432".index(board[0]))
        return BoardSample(board, weights[board], (value, -value), (0.5, 0.5), {"check": 1.0}, False, 0.1)

    monkeypatch.setattr(study, "_sample", sample)


def test_all_flops_are_saved_and_shown_cut_short(sweep, unsolved):
    run = sweep(["ALL"], "-o out.csv --plot all.svg")
    assert {tuple(row["board"].split()): int(row["weight"]) for row in saved()} == every_flop()
    assert "1,755 boards" in run.out and "monotone" in run.out and run.out.count("\n") < 50
    assert "starts on another street" in run.err and "inexact" not in run.err
    assert "monotone" in Path("all.svg").read_text()


@pytest.mark.parametrize(
    ("change", "locks", "cause"), [(("KK", "KsKh"), {}, "p2.range"), (("", ""), {"AsAh:bet": 1}, "a lock")]
)
def test_named_suits_make_representative_flops_inexact(sweep, unsolved, change, locks, cause):
    Path("spot.toml").write_text(GAME.replace(*change))
    with collected_warnings() as warnings:
        assert len(hs.sweep(hs.load("spot.toml"), boards=7, locks=locks).points) == 7
    assert f"suits are named in {cause}," in warnings[0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("river", "needs something to vary"),
        ("river --in S --boards 3", "Keep one"),
        ("river --boards 3 --steps 4", "go with --in"),
        ("river --in S --from 1", "needs both ends"),
        ("kuhn --boards 3", "kuhn: has no board"),
        ("prisoners-dilemma --boards all", "has no board"),
        ("river --boards 0", "1 to 1,755"),
        ("river --boards 22100", "1 to 1,755"),
        ("river --boards flops.txt", "flops.txt: cannot be read"),
        ("river --boards flops.xlsx", "Excel"),
    ],
)
def test_what_cannot_be_swept_gets_one_message(halfstreet, arguments, words):
    [line] = halfstreet(f"sweep {arguments}").refusal.splitlines()
    assert words in line
