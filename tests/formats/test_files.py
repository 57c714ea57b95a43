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
