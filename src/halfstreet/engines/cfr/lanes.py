"""Sixteen floats as one value, for numba.

LLVM will not vectorise a running sum over hands, or a transposition. So the kernels say what they mean with its vector
type, which it maps to whichever registers the processor has. Nothing here checks an index.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 16

Lanes: TypeAlias = Any  # exists only inside a kernel
_Code: TypeAlias = Any  # a value, type, builder or context of the compiler
_Typed: TypeAlias = tuple[_Code, Callable[..., _Code]]  # a signature, and what writes its code

_primitive: Callable[[Callable[..., _Typed]], Callable[..., Lanes]] = intrinsic
_INDEX = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, dtype: _Code) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


class _Model(models.PrimitiveModel):
    def __init__(self, manager: _Code, lanes: LanesType) -> None:
        super().__init__(manager, lanes, ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), WIDTH))  # type: ignore[no-untyped-call]


register_model(LanesType)(_Model)


@_primitive
def filled(_: _Code, like: _Code, number: _Code) -> _Typed:
    """`filled(array, number)`: the number in every lane, as precise as the array."""

    def write(context: _Code, builder: _Code, signature: _Code, values: _Code) -> _Code:
        return as_lanes(context, builder, values[1], number, signature.return_type)

    return LanesType(like.dtype)(like, number), write


@_primitive
def summed(_: _Code, lanes: _Code) -> _Typed:
    """`summed(lanes)`: their sum, as one number."""

    def write(_: _Code, builder: _Code, __: _Code, values: _Code) -> _Code:
        return reduce(builder.fadd, (builder.extract_element(values[0], _INDEX(lane)) for lane in range(WIDTH)))

    return lanes.dtype(lanes), write


@_primitive
def load(_: _Code, array: _Code, row: _Code, column: _Code) -> _Typed:
    """`load(array, row, column)`: `array[row, column : column + WIDTH]`."""

    def write(context: _Code, builder: _Code, _: _Code, values: _Code) -> _Code:
        return builder.load(_address(context, builder, array, *values), align=4)

    return LanesType(array.dtype)(array, types.intp, types.intp), write


@_primitive
def store(_: _Code, array: _Code, row: _Code, column: _Code, lanes: _Code) -> _Typed:
    """`store(array, row, column, lanes)`: the opposite of `load`."""

    def write(context: _Code, builder: _Code, _: _Code, values: _Code) -> None:
        builder.store(values[3], _address(context, builder, array, *values[:3]), align=4)

    return types.none(array, types.intp, types.intp, LanesType(array.dtype)), write


@_primitive
def gather(_: _Code, array: _Code, rows: _Code, column: _Code, tile: _Code) -> _Typed:
    """`gather(array, rows, column, tile)`: `tile[span] = array[rows, span].T`, for `WIDTH` from `column` on."""

    def write(context: _Code, builder: _Code, signature: _Code, values: _Code) -> None:
        in_array, in_tile = _square(context, builder, signature, values)
        for address, lanes in zip(in_tile, transposed(builder, in_array)):
            builder.store(lanes, address, align=4)

    return types.none(array, rows, types.intp, tile), write


@_primitive
def scatter(_: _Code, array: _Code, rows: _Code, column: _Code, tile: _Code) -> _Typed:
    """`scatter(array, rows, column, tile)`: the way back from `gather`. It adds, so a row may be named twice."""

    def write(context: _Code, builder: _Code, signature: _Code, values: _Code) -> None:
        in_array, in_tile = _square(context, builder, signature, values)
        for address, lanes in zip(in_array, transposed(builder, in_tile)):
            builder.store(builder.fadd(builder.load(address, align=4), lanes), address, align=4)

    return types.none(array, rows, types.intp, tile), write


def _square(context: _Code, builder: _Code, signature: _Code, values: _Code) -> tuple[list[_Code], list[_Code]]:
    """The addresses of a square's vectors: in the array, and in the tile."""
    (array_type, rows_type, _, tile_type), (array, rows, column, tile) = signature.args, values
    picks, start = context.make_array(rows_type)(context, builder, rows).data, column.type(0)
    lanes = [column.type(lane) for lane in range(WIDTH)]
    picked = [builder.zext(builder.load(builder.gep(picks, [lane])), column.type) for lane in lanes]
    return (
        [_address(context, builder, array_type, array, row, column) for row in picked],
        [_address(context, builder, tile_type, tile, builder.add(column, lane), start) for lane in lanes],
    )


def transposed(builder: _Code, addresses: list[_Code]) -> list[_Code]:
    """Swap the off-diagonal quarters of the square, then those of each quarter, and so on down to single numbers."""
    rows = [builder.load(address, align=4) for address in addresses]
    for step in 8, 4, 2, 1:
        upper = _indices([lane + WIDTH - step if lane & step else lane for lane in range(WIDTH)])
        lower = _indices([lane + WIDTH if lane & step else lane + step for lane in range(WIDTH)])
        rows = [
            builder.shuffle_vector(rows[row & ~step], rows[row | step], lower if row & step else upper)
            for row in range(WIDTH)
        ]
    return rows


def _address(context: _Code, builder: _Code, array_type: _Code, array: _Code, row: _Code, column: _Code) -> _Code:
    if (array_type.ndim, array_type.layout) != (2, "C"):
        raise TypeError(f"lanes lie in the rows of a contiguous table, not in {array_type}")
    table = context.make_array(array_type)(context, builder, array)
    length = builder.extract_value(table.shape, 1)
    first = builder.gep(table.data, [builder.add(builder.mul(row, length), column)])
    return builder.bitcast(first, context.get_value_type(LanesType(array_type.dtype)).as_pointer())


def _indices(lanes: list[int]) -> _Code:
    return ir.Constant(ir.VectorType(_INDEX, WIDTH), lanes)


def as_lanes(context: _Code, builder: _Code, value: _Code, given: _Code, wanted: LanesType) -> _Code:
    if given == wanted:
        return value
    blank = ir.Constant(context.get_value_type(wanted), None)
    single = builder.insert_element(blank, context.cast(builder, value, given, wanted.dtype), _INDEX(0))
    return builder.shuffle_vector(single, blank, _indices([0] * WIDTH))


def _define(instruction: Callable[[_Code, _Code, _Code], _Code], *functions: Callable[..., object]) -> None:
    """Let `functions` work lane by lane, with lanes on the left and lanes or one number on the right."""

    def result(left: _Code, right: _Code) -> _Code:
        return left if isinstance(left, LanesType) and (right == left or isinstance(right, types.Number)) else None

    def write(context: _Code, builder: _Code, signature: _Code, values: _Code) -> _Code:
        return instruction(builder, values[0], as_lanes(context, builder, values[1], *signature.args[::-1]))

    for function in functions:
        type_callable(function)(lambda _: result)
        for right in LanesType, types.Number:
            lower_builtin(function, LanesType, right)(write)  # type: ignore[no-untyped-call]


_FUSED = ("contract",)  # A product and a sum may become one instruction.
_define(lambda builder, a, b: builder.fadd(a, b, flags=_FUSED), operator.add, operator.iadd)
_define(lambda builder, a, b: builder.fsub(a, b, flags=_FUSED), operator.sub, operator.isub)
_define(lambda builder, a, b: builder.fmul(a, b, flags=_FUSED), operator.mul, operator.imul)
_define(lambda builder, a, b: builder.fdiv(a, b), operator.truediv)
_define(lambda builder, a, b: builder.uitofp(builder.fcmp_ordered("<", a, b), a.type), operator.lt)  # 1 or 0
_define(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b), max)
_define(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b), min)
