"""A hold'em game's file apart from its board, so that the same spot can be read on another."""

from dataclasses import replace

from halfstreet.formats import documents
from halfstreet.formats.toml import writer
from halfstreet.games.game import Origin


def without(origin: Origin, *keys: str) -> documents.Document:
    return {key: value for key, value in documents.parse(origin.text).items() if key.lower() not in keys}


def on_board(origin: Origin, board: str) -> Origin:
    return replace(origin, text=writer.document({"board": board, **without(origin, "board")}))
