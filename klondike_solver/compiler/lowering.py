"""Teach Numba what `language.py` means in LLVM's code, by its public means of extension.

A record is an address, and an array is an address and a length. Neither is NumPy's, so no index
counts from the end. Each access is tagged with its field, which tells LLVM that no other field can
have changed.
"""

import ctypes
import functools
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing import templates

from .. import language
from ..kernel.board import variant

VARIANT = "variant"  # a global variable, which `translating.py` turns into an argument

_BYTE = ir.IntType(8)
_WORD = ir.IntType(64)
_ADDRESS = _BYTE.as_pointer()
_FLOATS = {ctypes.c_float: ir.FloatType(), ctypes.c_double: ir.DoubleType()}


class RecordType(types.Type):  # type: ignore[misc]
    """Numba's type for one class of records."""

    def __init__(self, record: Any) -> None:
        self.record = record
        self.fields: dict[str, Any] = {}
        for base in record.__mro__:
            self.fields.update(vars(base).get("_fields_", ()))
        super().__init__(f"{record.__module__}.{record.__name__}")


class ArrayType(types.Type):  # type: ignore[misc]
    """Numba's type for arrays of one kind of item, of any length."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"array of {item.__module__}.{item.__name__}")


extending.register_model(RecordType)(extending.models.OpaqueModel)


@extending.register_model(ArrayType)
class _ArrayModel(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ArrayType) -> None:
        super().__init__(manager, kind, [("start", types.voidptr), ("length", types.int64)])


@functools.cache
def type_of(c_type: Any) -> Any:
    """What a field or an item of this C type is read as."""
    if issubclass(c_type, ctypes.Array | language.Span):
        return ArrayType(c_type._type_)
    if issubclass(c_type, language.Record | language.OneOf):
        return RecordType(c_type)
    return types.float64 if c_type in _FLOATS or c_type is float else types.int64


def _array(start: Any, length: Any, builder: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [start, length])


def _offset(builder: Any, address: Any, size: Any) -> Any:
    return builder.gep(address, [size], inbounds=True)


def _tagged(builder: Any, access: Any, name: str) -> Any:
    module = builder.module
    kind = module.add_metadata([name, module.add_metadata(["kernel"]), _WORD(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, _WORD(0)]))
    return access


def _typed(builder: Any, address: Any, c_type: Any) -> Any:
    scalar = _FLOATS.get(c_type) or ir.IntType(8 * ctypes.sizeof(c_type))
    return builder.bitcast(address, scalar.as_pointer())


def _load(builder: Any, address: Any, c_type: Any, name: str) -> Any:
    if issubclass(c_type, language.Record | language.OneOf):
        return address
    if issubclass(c_type, ctypes.Array):
        return _array(address, _WORD(c_type._length_), builder)
    if issubclass(c_type, language.Span):
        start, length = (
            _load(builder, _offset(builder, address, _WORD(at)), ctypes.c_int64, name)
            for at in (0, 8)
        )
        return _array(builder.inttoptr(start, _ADDRESS), length, builder)
    value = _tagged(builder, builder.load(_typed(builder, address, c_type)), name)
    is_float = c_type in _FLOATS
    return builder.fpext(value, ir.DoubleType()) if is_float else builder.sext(value, _WORD)


def _store(builder: Any, address: Any, c_type: Any, name: str, value: Any) -> None:
    if issubclass(c_type, language.Record | language.OneOf):
        kinds = [_ADDRESS, _ADDRESS, _WORD]
        signature = ir.FunctionType(ir.VoidType(), [*kinds, ir.IntType(1)])
        copy = builder.module.declare_intrinsic("llvm.memcpy.inline", kinds, signature)
        builder.call(copy, [address, value, _WORD(ctypes.sizeof(c_type)), cgutils.false_bit])
    elif issubclass(c_type, language.Span):
        start, length = cgutils.unpack_tuple(builder, value)
        for at, word in (0, builder.ptrtoint(start, _WORD)), (8, length):
            _store(builder, _offset(builder, address, _WORD(at)), ctypes.c_int64, name, word)
    else:
        pointer = _typed(builder, address, c_type)
        narrow = builder.fptrunc if c_type in _FLOATS else builder.trunc
        _tagged(builder, builder.store(narrow(value, pointer.type.pointee), pointer), name)


def _field(builder: Any, kind: RecordType, record: Any, name: str) -> tuple[Any, Any, str]:
    address = _offset(builder, record, _WORD(getattr(kind.record, name).offset))
    return address, kind.fields[name], f"{kind}.{name}"


def _item(
    context: Any, builder: Any, kind: ArrayType, array: Any, index: Any
) -> tuple[Any, Any, str]:
    start, length = cgutils.unpack_tuple(builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, length)
    address = _offset(builder, start, builder.mul(index, _WORD(ctypes.sizeof(kind.item))))
    return address, kind.item, str(kind)


@templates.infer_getattr
class _RecordFields(templates.AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return type_of(kind.fields[name]) if name in kind.fields else None


@lower_getattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _get_field(_context: Any, builder: Any, kind: RecordType, record: Any, name: str) -> Any:
    return _load(builder, *_field(builder, kind, record, name))


@lower_setattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    kind, given = signature.args
    value = context.cast(builder, values[1], given, type_of(kind.fields[name]))
    _store(builder, *_field(builder, kind, values[0], name), value)


def _instruction(function: Any, typer: Callable[..., Any], *kinds: Any) -> Callable[[Any], None]:
    """Define a function, for arguments of these classes, by its signature and what it emits."""

    def generic(_self: Any, arguments: tuple[Any, ...], _named: Any) -> Any:
        is_fit = len(arguments) == len(kinds) and all(map(isinstance, arguments, kinds))
        return typer(*arguments) if is_fit else None

    def define(emit: Any) -> None:
        typer = type("Typer", (templates.AbstractTemplate,), {"generic": generic})
        templates.infer_global(function)(typer)
        extending.lower_builtin(function, *kinds)(emit)

    return define


_INT = types.int64
_ANY = types.Type


def _on_bits(function: Any, emit: Callable[[Any, Any], Any]) -> None:
    define = _instruction(function, lambda _: _INT(_INT), _ANY)
    define(lambda _context, builder, _signature, values: emit(builder, *values))


def _hash(builder: Any, value: Any) -> Any:
    ratio = _WORD(language.GOLDEN_RATIO)
    mixed = builder.mul(value, ratio)
    mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, _WORD(32))), ratio)
    return builder.lshr(mixed, _WORD(64 - language.HASH_BITS))


_on_bits(language.count, lambda builder, bits: builder.ctpop(bits))
_on_bits(language.lowest, lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
_on_bits(language.highest, lambda b, bits: b.sub(_WORD(63), b.ctlz(bits, cgutils.false_bit)))
_on_bits(language.hashed, _hash)


@_instruction(language.square_root, lambda value: value(value), types.Float)
def _square_root(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.call(builder.module.declare_intrinsic("llvm.sqrt", [values[0].type]), values)


def _call_host(name: str, _context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    """Call one of the functions of `hosts.py`, which differ from build to build."""
    module = builder.module
    rules = module.globals.get(VARIANT) or ir.GlobalVariable(module, _BYTE, VARIANT)
    kind = ir.FunctionType(_WORD, [_ADDRESS, *(_WORD for _ in values)])
    function = cgutils.get_or_insert_function(module, kind, f"host_{name}")
    return builder.call(function, [rules, *values])


def _from_host(function: Any, arguments: int) -> None:
    define = _instruction(function, lambda *_: _INT(*[_INT] * arguments), *[_ANY] * arguments)
    define(functools.partial(_call_host, function.__name__))


_from_host(variant.spaces, 0)
_from_host(variant.build, 0)
_from_host(variant.use_variant, 2)
_from_host(language.call_back, 2)
_from_host(language.exported_data, 0)
_from_host(language.export_keeps_memory, 0)


@_instruction(len, lambda array: _INT(array), ArrayType)
def _length(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@_instruction(operator.getitem, lambda array, _: type_of(array.item)(array, _INT), ArrayType, _ANY)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _load(builder, *_item(context, builder, signature.args[0], *values))


@_instruction(
    operator.setitem,
    lambda array, *_: types.none(array, _INT, type_of(array.item)),
    *(ArrayType, _ANY, _ANY),
)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    _store(builder, *_item(context, builder, signature.args[0], *values[:2]), values[2])
    return context.get_dummy_value()


@_instruction(language.array_at, lambda like, *_: like(like, _INT, _INT), ArrayType, _ANY, _ANY)
def _array_at(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return _array(builder.inttoptr(values[1], _ADDRESS), values[2], builder)


@_instruction(language.end_of, lambda thing: _INT(thing), _ANY)
def _end_of(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (kind,) = signature.args
    (start,) = values
    if isinstance(kind, RecordType):
        size = _WORD(ctypes.sizeof(kind.record))
    else:
        start, length = cgutils.unpack_tuple(builder, start)
        size = builder.mul(length, _WORD(ctypes.sizeof(kind.item)))
    return builder.add(builder.ptrtoint(start, _WORD), size)


@_instruction(
    language.add_row,
    lambda rows, *_: types.none(rows, _INT, rows, _INT, types.float32),
    *(ArrayType, _ANY, ArrayType, _ANY, _ANY),
)
def _add_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Add a row as one vector operation. LLVM would not choose that, as the rows might overlap."""
    vector = ir.VectorType(ir.FloatType(), language.ROW_WIDTH)
    pointers = []
    for array, row in values[:2], values[2:4]:
        first = builder.mul(row, _WORD(language.ROW_WIDTH))
        address, _, name = _item(context, builder, signature.args[0], array, first)
        pointers.append(builder.bitcast(address, vector.as_pointer()))
    factors = vector(ir.Undefined)
    for lane in range(language.ROW_WIDTH):
        factors = builder.insert_element(factors, values[4], ir.IntType(32)(lane))
    old, added = (_tagged(builder, builder.load(each, align=4), name) for each in pointers)
    total = builder.fadd(old, builder.fmul(factors, added))
    _tagged(builder, builder.store(total, pointers[0], align=4), name)
    return context.get_dummy_value()
