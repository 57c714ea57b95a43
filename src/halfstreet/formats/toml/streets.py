"""A poker file's streets: counted, listed, or named as in hold'em."""

from collections.abc import Mapping
from typing import TypeAlias

from halfstreet import limits
from halfstreet.errors import InputError, at
from halfstreet.formats.toml.schema import PokerFile, StreetTable
from halfstreet.games.cards.holdem.deck import read_board
from halfstreet.numbers.expressions import Parameters, count

Tables: TypeAlias = Mapping[str, StreetTable]  # in the order of play, each under the name that errors give it

_HOLDEM = "flop", "turn", "river"


def street_tables(file: PokerFile, values: Parameters) -> Tables:
    named = {name: table for name in _HOLDEM if (table := getattr(file, name)) is not None}
    if file.streets is not None and (named or file.street is not None):
        tables = f"[{next(iter(named))}]" if named else "[[street]]"
        raise InputError(f"has both streets and {tables}, whose tables take its place. Leave out streets.")
    if file.board is not None:
        return _on_a_board(file, file.board, named, values)
    if named:
        raise InputError(f"{next(iter(named))}: only a game with a board has one. Write a [[street]] for each street.")
    if file.street is None:
        return _counted(file, values)
    with at("street"):
        limits.STREETS.check(len(file.street))
        if not file.street:
            raise InputError("lists no street. Write a [[street]] table for each.")
    return {f"street {number}": table for number, table in enumerate(file.street, 1)}


def _counted(file: PokerFile, values: Parameters) -> Tables:
    with at("streets"):
        limits.STREETS.check(streets := 1 if file.streets is None else count(file.streets, values))
    return {f"street {number}": StreetTable() for number in range(1, streets + 1)}


def _on_a_board(file: PokerFile, board: str, named: Tables, values: Parameters) -> Tables:
    with at("board"):
        left = _HOLDEM[len(read_board(board)) - 3 :]
    if file.street is not None:
        raise InputError(f"street: with a board the streets have names. Write [{'], ['.join(left)}].")
    for name in named:
        if name not in left:
            raise InputError(f"{name}: the board is already on the {left[0]}. Leave out [{name}], or some cards.")
    if file.streets is not None:
        counted = _counted(file, values)
        if len(left) == 1:
            return counted
        if len(counted) != len(left):
            raise InputError(f"streets: a {left[0]} has {len(left)} streets to play. Leave out streets.")
    return {name: named.get(name, StreetTable()) for name in left}
