"""How kernel code is written: marked functions, records with named fields, and a few instructions.

The searches in `kernel/` and the checker in `proof/` are both written in it.
All of it runs as it stands. `compiler/translating.py` gives each part its meaning in machine code,
where every whole number is an int64. Such code allocates nothing, and calls no library.
"""

import ctypes
import functools
import math
from collections.abc import Callable
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Protocol,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
)

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

# Narrow fields, which are read as any other `int` or `float` is.
Byte = Annotated[int, ctypes.c_int8]
Tiny = Annotated[int, ctypes.c_int16]
Small = Annotated[int, ctypes.c_int32]
Single = Annotated[float, ctypes.c_float]

INLINED: list[Callable[..., Any]] = []
ROUTINES: list[Callable[..., Any]] = []
ENTRIES: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Mark a function of the kernel. Its code is copied into each caller."""
    INLINED.append(function)
    return function


def routine(function: Function) -> Function:
    """Mark a function of the kernel that is called, and not copied: a large or a rare one."""
    ROUTINES.append(function)
    return function


def entry(function: Function) -> Function:
    """Mark a function that other programs call. It takes records or numbers, and gives an int."""
    ENTRIES.append(function)
    return function


class Array(Protocol[Item]):
    """An array in a record.

    A field of type ``Annotated[Array[int], 7]`` holds its seven items itself. A field that has no
    length points to items elsewhere, and is set with `array_at`.
    """

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


class Span(ctypes.Structure):
    """An array that lies outside its record, which holds only its address and its length."""

    _fields_ = (("address", ctypes.c_int64), ("length", ctypes.c_int64))
    _type_: Any

    def __len__(self) -> int:
        return int(self.length)

    def __getitem__(self, index: int) -> Any:
        return (self._type_ * self.length).from_address(self.address)[index]

    def __setitem__(self, index: int, item: Any) -> None:
        (self._type_ * self.length).from_address(self.address)[index] = item


@functools.cache
def _c_type(hint: Any) -> Any:
    """Return the type of ctypes that stores a field with this annotation."""
    if get_origin(hint) is Array:
        return type("Span", (Span,), {"_type_": _c_type(*get_args(hint))})
    if get_origin(hint) is Annotated:
        kind, detail = get_args(hint)
        if isinstance(detail, int):  # an array's length
            return _c_type(*get_args(kind)) * detail
        return detail
    return {int: ctypes.c_int64, float: ctypes.c_double}.get(hint, hint)


def _declare_fields(record: Any) -> None:
    """Give a class of ctypes a field for each annotation, after any that it inherits."""
    record._fields_ = [(name, _c_type(hint)) for name, hint in record.__annotations__.items()]


if TYPE_CHECKING:

    class Record:
        """Named fields, laid out as in C. Reading one from a field shares it; storing copies it."""

        def __init__(self, **fields: int) -> None: ...
        def __bytes__(self) -> bytes: ...
        @classmethod
        def from_buffer_copy(cls, data: bytes) -> Self: ...
        @classmethod
        def from_address(cls, address: int) -> Self: ...

    @dataclass_transform(kw_only_default=True)
    class FullRecord(Record):
        """A record that Python makes by naming every field, so the type checker sees the call."""

    class OneOf:
        """Records that share the same bytes, like a union in C. Only one is in use at a time."""

        def __init__(self, **one: Record) -> None: ...

else:

    class _RecordType(type(ctypes.Structure)):
        def __init__(cls, *arguments):
            super().__init__(*arguments)
            _declare_fields(cls)

    class _OneOfType(type(ctypes.Union)):
        def __init__(cls, *arguments):
            super().__init__(*arguments)
            _declare_fields(cls)

    Record = _RecordType("Record", (ctypes.Structure,), {"__annotations__": {}})
    FullRecord = Record
    OneOf = _OneOfType("OneOf", (ctypes.Union,), {"__annotations__": {}})


def size_of(record: Any) -> int:
    """The bytes that a class of records takes. This is for constants, and is not translated."""
    return ctypes.sizeof(record)


def end_of(thing: Any) -> int:
    """The address just past a record, or past an array that lies outside its record."""
    if isinstance(thing, Span):
        return int(thing.address + thing.length * ctypes.sizeof(thing._type_))
    return ctypes.addressof(thing) + ctypes.sizeof(thing)


def array_at(like: Array[Item], address: int, length: int) -> Array[Item]:
    """Return an array of `length` items at `address`, whose items have the same type as `like`'s.

    The result can be stored in a field that has no length of its own.
    """
    return type(like)(address, length)  # type: ignore[call-arg]


def count(bits: int) -> int:
    """Return how many bits are set."""
    return bits.bit_count()


def lowest(bits: int) -> int:
    """Return the index of the lowest set bit. At least one bit must be set."""
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    """The index of the highest set bit, or -1 if there is none."""
    return bits.bit_length() - 1


def square_root(value: float) -> float:
    """Return a square root, by the processor's own instruction. Numba's would call a library."""
    return math.sqrt(value)


GOLDEN_RATIO = 0x9E3779B97F4A7C15
HASH_BITS = 31


def hashed(value: int) -> int:
    """Return a hash of `value`: a well-mixed number below ``2**HASH_BITS``."""
    mixed = value * GOLDEN_RATIO % 2**64
    mixed = (mixed ^ (mixed >> 32)) * GOLDEN_RATIO % 2**64
    return mixed >> (64 - HASH_BITS)


ROW_WIDTH = 16


def add_row(
    target: Array[float], target_row: int, source: Array[float], source_row: int, factor: float
) -> None:
    """Add a multiple of one row to another, in arrays of `Single` that are `ROW_WIDTH` wide."""
    for unit in range(ROW_WIDTH):
        target[target_row * ROW_WIDTH + unit] += factor * source[source_row * ROW_WIDTH + unit]


CallBack = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def call_back(address: int, number: int) -> int:
    """Call a `CallBack` of the caller's, by its address, and return what it does."""
    return int(CallBack(address)(number))


def exported_data() -> int:
    """The address of the data that an export carries, or 0 if it has none."""
    return 0


def export_keeps_memory() -> int:
    """Whether an export's memory starts zeroed, and is left alone between calls."""
    return False


@kernel
def divided_up(number: int, divisor: int) -> int:
    """Divide by a positive number, and round up."""
    return -(-number // divisor)


@kernel
def random_below(limit: int, seed: int) -> int:
    """A number from 0 to ``limit - 1`` that depends only on `seed`."""
    return (hashed(seed) * limit) >> HASH_BITS
