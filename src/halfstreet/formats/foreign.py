"""Files of other programs that are not read here, and how to convert them."""

from pathlib import PurePath

from halfstreet.errors import InputError

_AS_CSV = "Open it, and save the sheet as CSV in UTF-8."
_KINDS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls"), f"an Excel workbook. {_AS_CSV}"),
    **dict.fromkeys((".ods", ".numbers", ".et"), f"a spreadsheet program's own file. {_AS_CSV}"),
    ".gbt": "a Gambit workbook. Open it in Gambit, and export the game as .efg or .nfg.",
}


def refuse(name: str) -> None:
    if kind := _KINDS.get(suffix := PurePath(name).suffix.lower()):
        raise InputError(f"cannot be read as it is: a {suffix} file is {kind}")
