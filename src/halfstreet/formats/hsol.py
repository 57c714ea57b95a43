"""`.hsol` files: a game's own text and parameters, and its whole solution."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from halfstreet.errors import InputError
from halfstreet.formats import tensors
from halfstreet.games.game import Origin
from halfstreet.games.saved import Saved
from halfstreet.result import Json, plain

FORMAT = "halfstreet-hsol/1"


class Contents(NamedTuple):
    text: str
    suffix: str
    settings: Json
    saved: Saved


def write(path: Path, origin: Origin, saved: Saved) -> None:
    game = {"text": origin.text, "suffix": origin.suffix, "settings": plain(origin.settings)}
    document = json.dumps({"game": game, "solution": saved.facts}).encode()
    tensors.write(path, {"document": np.frombuffer(document, np.uint8), **saved.arrays}, FORMAT)


def read(path: Path) -> Contents:
    arrays = dict(tensors.read(path, FORMAT))
    try:
        document = json.loads(arrays.pop("document").tobytes())
        return Contents(**document["game"], saved=Saved(document["solution"], arrays))
    except (ValueError, LookupError, TypeError):
        raise InputError(f"is damaged: it holds no game. {tensors.AGAIN}") from None
