"""A game in TOML is a betting game or a matrix. Its keys tell which."""

from halfstreet.formats import documents
from halfstreet.formats.toml import poker
from halfstreet.games.game import Game, Origin

_MATRIX_KEYS = {"rows", "columns", "payoffs", "altruism"}


def read(origin: Origin) -> Game:
    document = documents.parse(origin.text)
    keys = {key.lower() for key in document}
    if keys & _MATRIX_KEYS and "pot" not in keys:
        from halfstreet.formats.toml import matrix

        return matrix.read(document, origin)
    return poker.read(document, origin)
