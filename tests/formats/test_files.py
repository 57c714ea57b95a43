import json
import os
from pathlib import Path

import pytest

from halfstreet.formats import files


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (path := tmp_path / "solution.json").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        files.write(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("solution.json", "old")]


def test_a_solution_never_replaces_its_own_game(halfstreet):
    Path("game.toml").write_text(text := "pot = 2\ndeck = 3\n")
    assert "is the game itself" in halfstreet("solve game.toml -o ./game.toml").refusal
    assert Path("game.toml").read_text() == text


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_permissions_from_the_first_byte(tmp_path, mode):
    def pieces():
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {mode}
        yield "new"

    (path := tmp_path / "solution.json").touch()
    path.chmod(mode)
    files.write(path, pieces())
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", mode)


def test_a_read_only_file_is_not_replaced(halfstreet, monkeypatch):
    Path("kept.json").write_text("old")
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # Root may write any file.
    assert "read-only" in halfstreet("solve akq -o kept.json").refusal
    assert Path("kept.json").read_text() == "old"


def test_a_link_to_itself_is_no_traceback(halfstreet):
    Path("loop.json").symlink_to("loop.json")
    assert halfstreet("solve akq -o loop.json --json").json == json.loads(Path("loop.json").read_text())
