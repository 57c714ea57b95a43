"""Finding a game, in the catalog or on disk, and handing it to the reader of its format."""

from os import PathLike, fspath
from os.path import lexists
from pathlib import Path, PurePath
from pkgutil import resolve_name

from halfstreet import limits
from halfstreet.errors import InputError, at, unknown
from halfstreet.formats import files
from halfstreet.games.game import Game, Origin

CATALOG = Path(__file__).parent.with_name("catalog")

# By suffix: the reader, loaded on first use, and the largest file that it takes.
_FORMATS = {
    ".toml": ("toml.reader:read", limits.GAME_BYTES),
    ".csv": ("sheets.spreadsheet:read", limits.GAME_BYTES),
    ".tsv": ("sheets.spreadsheet:read", limits.GAME_BYTES),
    ".efg": ("gambit.efg:read", limits.GAMBIT_BYTES),
    ".nfg": ("gambit.nfg:read", limits.GAMBIT_BYTES),
}


def catalog() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CATALOG.iterdir(), key=lambda path: path.stem)}


def load(game: str | PathLike[str], /, **parameters: object) -> Game:
    """A game by its catalog name or its path, with any of its parameters set."""
    name, known = fspath(game), catalog()
    if name.lower() in known and isinstance(game, str):
        name, path = name.lower(), known[name.lower()]
    elif lexists(name):
        path = Path(name)
    elif PurePath(name).suffix and PurePath(name).stem.lower() not in known:
        raise InputError(f"{name}: there is no such file.")
    else:
        raise unknown("game", name, known)
    suffix = path.suffix.lower() if path.suffix.lower() in _FORMATS else ".toml"
    with at(name):
        text = files.read(path, _FORMATS[suffix][1])
    return loads(text, PurePath(name).name, suffix, parameters)


def loads(text: str, name: str, suffix: str = ".toml", parameters: dict[str, object] | None = None) -> Game:
    """A game from the text of a file of that `suffix`."""
    return Origin(name, text, suffix, _parse, parameters or {}).read()


def _parse(origin: Origin) -> Game:
    reader, limit = _FORMATS[origin.suffix]
    with at(origin.name):
        limit.check(len(origin.text))
        game: Game = resolve_name(f"halfstreet.formats.{reader}")(origin)
        for name in origin.settings:
            if name not in game.arguments:
                raise unknown("parameter", name, game.arguments)
    return game
