"""How kernel code is written: one decorator, records with named fields, and a few instructions.

Every number in the kernel is an int64. Each instruction has a plain Python twin, so the kernel
also runs under ``NUMBA_DISABLE_JIT=1``.
"""

import functools
from collections.abc import Callable, Hashable
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from klondike_solver.search.kernel.runtime.inlining import helper

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

Real = Annotated[float, np.float64]
Small = Annotated[int, np.int32]  # for records that are kept by the million
Tiny = Annotated[int, np.int16]

IS_COMPILED = not numba.config.DISABLE_JIT

# Without its runtime Numba counts no references to arrays, which would cost more than the search
# does. So the kernel allocates nothing: Python hands it every array. The option is private,
# which is why pyproject.toml bounds Numba's version.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class Array(Protocol[Item]):
    """What the kernel asks of a NumPy array."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


def kernel(function: Function) -> Function:
    """Compile a function that only other kernel code calls."""
    return cast(Function, helper(function, OPTIONS))


@functools.cache
def dtype_of(record: Any) -> np.dtype[Any]:
    """The NumPy type of a class of int fields. ``Annotated[..., dtype]`` gives a field another."""
    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, (get_args(hint) or [np.int64])[-1]) for name, hint in hints.items()])


def row_of(count: int) -> np.dtype[Any]:
    """The type of a field that holds `count` numbers."""
    return np.dtype((np.int64, (count,)))


def records(record: type[Item], count: int) -> Array[Item]:
    """An array of zeroed records, whose fields are attributes whether compiled or not."""
    return cast(Array[Item], np.zeros(count, dtype_of(cast(Hashable, record))).view(np.recarray))


def fields_of(array: Array[Any]) -> Any:
    """Records as a plain array whose fields go by name, which Python reads far faster."""
    plain = np.asarray(array)
    return plain.view(np.dtype((np.void, plain.dtype)))


def integers(count: int, dtype: type[np.signedinteger[Any]] = np.int64) -> Array[int]:
    """An array of zeros. The system supplies its memory only as it is touched."""
    return cast(Array[int], np.zeros(count, dtype))


def _instruction(emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Replace a function of one int with the LLVM code that `emit` builds."""

    def define(_context: Any, _value: Any) -> Any:
        return numba.int64(numba.int64), lambda _c, builder, _s, values: emit(builder, *values)

    def replace(plain: Function) -> Function:
        return cast(Function, intrinsic(define)) if IS_COMPILED else plain

    return replace


@_instruction(lambda builder, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    """How many bits are set."""
    return int(bits).bit_count()


@_instruction(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
def lowest(bits: int) -> int:
    """The index of the lowest set bit."""
    return int(bits & -bits).bit_length() - 1


@_instruction(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, ir.IntType(1)(0)))
)
def highest(bits: int) -> int:
    """The index of the highest set bit, or -1 if there is none."""
    return int(bits).bit_length() - 1


_GOLDEN_RATIO = 0x9E3779B97F4A7C15
HASH_BITS = 31


def _emit_hash(builder: Any, value: Any) -> Any:
    word = value.type
    mixed = builder.mul(value, word(_GOLDEN_RATIO))
    mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, word(32))), word(_GOLDEN_RATIO))
    return builder.lshr(mixed, word(64 - HASH_BITS))


@_instruction(_emit_hash)
def hashed(value: int) -> int:
    """A well-mixed number below ``2**HASH_BITS``."""
    mixed = int(value) * _GOLDEN_RATIO % 2**64
    return (mixed ^ mixed >> 32) * _GOLDEN_RATIO % 2**64 >> (64 - HASH_BITS)


ROW_WIDTH = 16


def add_row(target: Any, target_row: int, source: Any, source_row: int, factor: float) -> None:
    """Add a multiple of one row to another, in arrays of float32 that are `ROW_WIDTH` wide."""
    target[target_row] += np.float32(factor) * source[source_row]


def _define_add_row(
    _context: Any, target: Any, _target_row: Any, source: Any, _source_row: Any, _factor: Any
) -> Any:
    """As one vector operation, which LLVM will not risk unless told: the rows might overlap."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), ROW_WIDTH)
        pointers = []
        for at in 0, 2:
            array = context.make_array(signature.args[at])(context, builder, values[at])
            if context.enable_boundscheck:
                rows = builder.extract_value(array.shape, 0)
                cgutils.do_boundscheck(context, builder, values[at + 1], rows)
            start = builder.gep(
                array.data, [builder.mul(values[at + 1], ir.IntType(64)(ROW_WIDTH))]
            )
            pointers.append(builder.bitcast(start, vector.as_pointer()))
        factors = vector(ir.Undefined)
        for lane in range(ROW_WIDTH):
            factors = builder.insert_element(factors, values[4], ir.IntType(32)(lane))
        old, added = (builder.load(pointer, align=4) for pointer in pointers)
        builder.store(builder.fadd(old, builder.fmul(factors, added)), pointers[0], align=4)

    return numba.void(target, numba.int64, source, numba.int64, numba.float32), emit


if IS_COMPILED:
    add_row = intrinsic(_define_add_row)


@kernel
def random_below(limit: int, seed: int) -> int:
    """A number from 0 to ``limit - 1`` that depends only on `seed`."""
    return hashed(seed) * limit >> HASH_BITS
