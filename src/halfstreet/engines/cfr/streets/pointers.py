"""Vectors of `lanes` behind bare pointers, which unlike arrays cost a kernel one register each. Nothing is checked."""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from halfstreet.engines.cfr.lanes import WIDTH, Lanes, LanesType, as_lanes, transposed
from halfstreet.engines.cfr.streets.halves import LEAST, LEAST_BITS, MOST, SHIFT

Pointer: TypeAlias = Any  # exists only inside a kernel
_Code: TypeAlias = Any  # a value, type, builder or context of the compiler
_Typed: TypeAlias = tuple[_Code, Callable[..., _Code]]

_primitive: Callable[[Callable[..., _Typed]], Callable[..., Lanes]] = intrinsic
_LANES = LanesType(types.float32)
_INT = ir.IntType(32)
_FLOATS, _WORDS, _HALVES = (ir.VectorType(kind, WIDTH) for kind in (ir.FloatType(), _INT, ir.IntType(16)))
_AHEAD = 1024  # cells of a table: about as many as are worked on while memory answers


@_primitive
def at(_: _Code, source: _Code, offset: _Code) -> _Typed:
    """`at(source, offset)`: a pointer so many numbers into an array, or past another pointer."""

    def write(context: _Code, builder: _Code, _: _Code, values: _Code) -> _Code:
        is_array = isinstance(source, types.Array)
        return builder.gep(
            context.make_array(source)(context, builder, values[0]).data if is_array else values[0], [values[1]]
        )

    return types.CPointer(source.dtype)(source, types.intp), write  # type: ignore[no-untyped-call]


@_primitive
def spread(_: _Code, number: _Code) -> _Typed:
    """`spread(number)`: the number in every lane."""
    return _LANES(number), lambda context, builder, _, values: as_lanes(context, builder, values[0], number, _LANES)


@_primitive
def get(_: _Code, pointer: _Code, offset: _Code) -> _Typed:
    """`get(pointer, offset)`: the sixteen floats from there on."""
    return _LANES(pointer, types.intp), lambda _, builder, __, values: _load(builder, values[0], values[1], _FLOATS)


@_primitive
def put(_: _Code, pointer: _Code, offset: _Code, lanes: _Code) -> _Typed:
    """`put(pointer, offset, lanes)`: the opposite of `get`."""
    return types.none(pointer, types.intp, _LANES), lambda _, builder, __, values: _store(builder, *values)


@_primitive
def unpack(_: _Code, table: _Code, offset: _Code) -> _Typed:
    """`unpack(table, offset)`: as `get`, from a table of either width. None is below the least of `halves`."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> _Code:
        if table.dtype == types.float32:
            return _bounded(builder, ">", _load(builder, values[0], values[1], _FLOATS), LEAST)
        words = builder.shl(builder.zext(_load(builder, values[0], values[1], _HALVES), _WORDS), _all(_WORDS, SHIFT))
        return builder.bitcast(builder.or_(words, _all(_WORDS, LEAST_BITS)), _FLOATS)

    return _LANES(table, types.intp), write


@_primitive
def pack(_: _Code, table: _Code, offset: _Code, lanes: _Code, dither: _Code) -> _Typed:
    """`pack(table, offset, lanes, dither)`: the opposite. It adds `dither` to the bits that it is about to drop."""

    def write(context: _Code, builder: _Code, _: _Code, values: _Code) -> None:
        cells = _bounded(builder, "<", _bounded(builder, ">", values[2], LEAST), MOST)
        if table.dtype == types.uint16:
            noise = as_lanes(context, builder, values[3], types.int32, LanesType(types.int32))
            words = builder.add(builder.bitcast(cells, _WORDS), noise)
            cells = builder.trunc(builder.lshr(words, _all(_WORDS, SHIFT)), _HALVES)
        _store(builder, values[0], values[1], cells)

    return types.none(table, types.intp, _LANES, types.int32), write


@_primitive
def foresee(_: _Code, table: _Code, offset: _Code) -> _Typed:
    """`foresee(table, offset)`: start to fetch what comes a while after this. It may lie past the table's end."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> None:
        address = builder.bitcast(
            builder.gep(values[0], [builder.add(values[1], values[1].type(_AHEAD))]), cgutils.voidptr_t
        )
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(2), _INT(1))

    return types.none(table, types.intp), write


@_primitive
def pick(_: _Code, pointer: _Code, offsets: _Code) -> _Typed:
    """`pick(pointer, offsets)`: the floats at sixteen offsets, which are uint16.

    They are loaded one by one, since on many processors the instruction that gathers takes twice as long.
    """

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> _Code:
        lanes = _all(_FLOATS, 0.0)
        for lane in map(_INT, range(WIDTH)):
            offset = builder.zext(builder.load(builder.gep(values[1], [lane])), cgutils.intp_t)
            lanes = builder.insert_element(lanes, builder.load(builder.gep(values[0], [offset])), lane)
        return lanes

    return _LANES(pointer, offsets), write


@_primitive
def turn_in(_: _Code, source: _Code, offsets: _Code, stride: _Code, square: _Code) -> _Typed:
    """`turn_in(source, offsets, stride, square)`: transpose into it the vectors at sixteen offsets, times `stride`."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> None:
        for row, lanes in enumerate(transposed(builder, _scattered(builder, *values[:3]))):
            _store(builder, values[3], _INT(row * WIDTH), lanes)

    return types.none(source, offsets, types.intp, square), write


@_primitive
def turn_out(_: _Code, square: _Code, target: _Code, offsets: _Code) -> _Typed:
    """`turn_out(square, target, offsets)`: the way back. It adds, so an offset may be named twice."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> None:
        addresses = _scattered(builder, values[1], values[2], cgutils.intp_t(1))
        for address, lanes in zip(addresses, transposed(builder, _rows(builder, values[0]))):
            builder.store(builder.fadd(builder.load(address, align=4), lanes), address, align=4)

    return types.none(square, target, offsets), write


@_primitive
def turn(_: _Code, square: _Code, target: _Code) -> _Typed:
    """`turn(square, target)`: fill another square with this one, transposed."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> None:
        for address, lanes in zip(_rows(builder, values[1]), transposed(builder, _rows(builder, values[0]))):
            builder.store(lanes, address, align=4)

    return types.none(square, target), write


@_primitive
def ticket(_: _Code, counter: _Code) -> _Typed:
    """`ticket(counter)`: add one to it, and return what it was. No two threads get the same."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> _Code:
        return builder.atomic_rmw("add", values[0], values[0].type.pointee(1), "monotonic")

    return counter.dtype(counter), write


def _vector(builder: _Code, pointer: _Code, offset: _Code, kind: _Code) -> _Code:
    return builder.bitcast(builder.gep(pointer, [offset]), kind.as_pointer())


def _load(builder: _Code, pointer: _Code, offset: _Code, kind: _Code) -> _Code:
    return builder.load(_vector(builder, pointer, offset, kind), align=2)


def _store(builder: _Code, pointer: _Code, offset: _Code, lanes: _Code) -> None:
    builder.store(lanes, _vector(builder, pointer, offset, lanes.type), align=2)


def _rows(builder: _Code, square: _Code) -> list[_Code]:
    return [_vector(builder, square, _INT(row * WIDTH), _FLOATS) for row in range(WIDTH)]


def _scattered(builder: _Code, pointer: _Code, offsets: _Code, stride: _Code) -> list[_Code]:
    steps = (builder.zext(builder.load(builder.gep(offsets, [_INT(row)])), stride.type) for row in range(WIDTH))
    return [_vector(builder, pointer, builder.mul(step, stride), _FLOATS) for step in steps]


def _all(kind: _Code, number: float) -> _Code:
    return ir.Constant(kind, [number] * WIDTH)


def _bounded(builder: _Code, side: str, lanes: _Code, bound: float) -> _Code:
    return builder.select(builder.fcmp_ordered(side, lanes, _all(_FLOATS, bound)), lanes, _all(_FLOATS, bound))


def _call(builder: _Code, name: str, result: _Code, *arguments: _Code) -> _Code:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)  # type: ignore[no-untyped-call]
