"""Named arrays in one file, in the layout of safetensors: a header's length, the header in JSON, and the raw numbers.

Reading runs no code, and maps the numbers instead of loading them.
"""

import json
import mmap
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from halfstreet.errors import InputError, quote
from halfstreet.formats import files

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

_TYPES = {"U8": "|u1", "U16": "<u2", "I16": "<i2", "F32": "<f4", "F64": "<f8"}
_NAMES = {code: name for name, code in _TYPES.items()}
_LENGTH = 8  # bytes that give the header's
_LINE = 64  # bytes that a processor caches together
_PIECE = 2**20

AGAIN = "Copy it again, or solve its game again."


def write(path: Path, arrays: Arrays, form: str) -> None:
    """The layout allows no gaps, so the arrays whose sizes are the roundest go first, and each stays aligned."""
    names = sorted(arrays, key=lambda name: -np.gcd(arrays[name].nbytes, _LINE))
    pieces = [np.ascontiguousarray(arrays[name]).reshape(-1).view(np.uint8).data for name in names]
    ends = list(accumulate(map(len, pieces), initial=0))
    entries = {
        name: {"dtype": _NAMES[arrays[name].dtype.str], "shape": arrays[name].shape, "data_offsets": ends[n : n + 2]}
        for n, name in enumerate(names)
    }
    checksum = crc32(json.dumps(entries).encode())
    for piece in pieces:
        checksum = crc32(piece, checksum)
    header = json.dumps({"__metadata__": {"format": form, "crc32": str(checksum)}, **entries}).encode()
    header += b" " * (-(_LENGTH + len(header)) % _LINE)
    files.write(path, [len(header).to_bytes(_LENGTH, "little"), header, *pieces])


def read(path: Path, form: str) -> Arrays:
    """Errors leave the file's name to the caller."""
    try:
        with path.open("rb") as file:
            return _mapped(file, path.stat().st_size, form)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.") from None
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"is damaged, or is no saved solution. {AGAIN}") from None


def _mapped(file: BinaryIO, size: int, form: str) -> Arrays:
    length = int.from_bytes(file.read(_LENGTH), "little")
    if size >= _LENGTH and length > _PIECE * 16:
        raise ValueError
    if size < (start := _LENGTH + length):
        raise InputError(f"is cut short, at {size:,} bytes. {AGAIN}")
    entries = json.loads(file.read(length))
    about = entries.pop("__metadata__")
    if about["format"] != form:
        raise InputError(f"has the format {quote(about['format'])}, but this release reads {form}. Update halfstreet.")
    if size < (whole := start + max(entry["data_offsets"][1] for entry in entries.values())):
        raise InputError(f"is cut short, at {size:,} of {whole:,} bytes. {AGAIN}")
    checksum = crc32(json.dumps(entries).encode())
    while piece := file.read(_PIECE):
        checksum = crc32(piece, checksum)
    if str(checksum) != about["crc32"]:
        raise InputError(f"is damaged: it does not match its checksum. {AGAIN}")
    # Nothing writes to the arrays, but numba would compile its kernels anew for ones that are read-only.
    data = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), np.uint8, offset=start)
    return {
        name: data[slice(*entry["data_offsets"])].view(_TYPES[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in entries.items()
    }
