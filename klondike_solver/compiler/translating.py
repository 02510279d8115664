"""Translate a file's entries, and the kernel code that they call, into LLVM's bitcode.

    python -m klondike_solver.compiler.translating SOURCE OUT [checked]

It runs in a process of its own, when a wheel is built or the source has changed. The code is made
for no particular processor, and needs no other symbols but those of `hosts.py`. `checked` code
checks every index, and an entry returns -1 if one is out of bounds. As it goes, the process prints
what percentage is done, as a bare number on each line.
"""

import gc
import inspect
import os
import re
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core import codegen, compiler

from .. import language
from . import lowering

# These do nothing for kernel code, and take a fifth of the time.
_IDLE_PASSES = {"with_lifting", "inline_closure_likes", "nopython_rewrites", "inline_overloads"}

# Numba's functions return a status, and their result by way of a pointer. C's are simpler.
_ENTRY = """
declare i32 @"{inner}"(ptr, ptr, ptr, {arguments})
define i64 @klondike_{name}({arguments}) "no-builtins" {{
  %result = alloca i64
  %error = alloca ptr
  %variant = alloca [2 x i64]
  store [2 x i64] zeroinitializer, ptr %variant
  %status = call i32 @"{inner}"(ptr %variant, ptr %result, ptr %error, {arguments})
  %is_fine = icmp eq i32 %status, 0
  %value = load i64, ptr %result
  %returned = select i1 %is_fine, i64 %value, i64 -1
  ret i64 %returned
}}
"""

_SHARE_BEFORE_LLVM = 0.75  # of the time

_modules: list[str] = []


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]


class _Collector(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Keeps each function's code as it is.

    Numba has no public way to stop there. It would optimise every function and make machine code
    for this processor, each time with all that it calls, which takes several times as long.
    """

    def add_ir_module(self, module: Any) -> None:
        if module.name == "cfunc_wrapper":  # Numba makes one for each of its own, like `min`
            return
        # With "no-builtins", LLVM turns no loop into a call of the C library.
        text = _with_variant_passed(str(module))
        is_routine = any(re.search(_definition_of(each), text) for each in _named(self.name))
        attributes = f'{"noinline" if is_routine else "alwaysinline"} "no-builtins"'
        _modules.append(re.sub(r"(?m)^define .*", rf"\g<0> {attributes}", text))
        if len(_modules) % 50 == 0:
            share = len(_modules) / len(language.INLINED + language.ROUTINES)
            print(round(100 * share * _SHARE_BEFORE_LLVM), file=sys.__stdout__, flush=True)

    def finalize(self) -> None:
        self._finalized = True


def _named(name: str) -> list[Callable[..., Any]]:
    """The routines of this name. Each file may have one."""
    return [each for each in language.ROUTINES if each.__name__ == name]


def _definition_of(function: Callable[..., Any]) -> str:
    """A pattern for the line of LLVM's code that defines a function."""
    parts = [*function.__module__.split("."), function.__name__]
    mangled = "".join(f"{len(part)}{part}" for part in parts)
    return rf'(?m)^define .*@"_ZN{mangled}B'


def _with_variant_passed(text: str) -> str:
    """Have each function take the address of the variant's rules, and pass it to all that it calls.

    The rules lie on their entry's stack, so each thread has its own. A global variable would be
    shared, and one for each thread would need a library.
    """
    text = re.sub(rf'(?m)^@"{lowering.VARIANT}" = .*', "", text)
    text = text.replace(f'@"{lowering.VARIANT}"', "%variant")
    return re.sub(r'@"_ZN[^"]*"\(', r"\g<0>ptr %variant, ", text)


def _entry_for(function: Callable[..., Any], options: dict[str, Any]) -> str:
    parameters = inspect.signature(function).parameters.values()
    kinds = [lowering.type_of(each.annotation) for each in parameters]
    (compiled,) = numba.njit(numba.int64(*kinds), **options)(function).overloads.values()
    names = [{numba.int64: "i64", numba.float64: "double"}.get(kind, "ptr") for kind in kinds]
    arguments = ", ".join(f"{name} %a{number}" for number, name in enumerate(names))
    inner = compiled.fndesc.mangled_name
    return _ENTRY.format(name=function.__name__, inner=inner, arguments=arguments)


def _linked(texts: list[str]) -> Any:
    """Link modules into one. It goes by halves, as a link costs more in a larger module."""
    if len(texts) == 1:
        return llvm.parse_assembly(texts[0])
    module = _linked(texts[: len(texts) // 2])
    module.link_in(_linked(texts[len(texts) // 2 :]))
    return module


def translated(source: str, is_checked: bool) -> bytes:
    """The bitcode of the entries that a source file has or imports, and of all that they call."""
    codegen.JITCPUCodegen._library_class = _Collector
    codegen.JITCPUCodegen.set_env = lambda *_: None  # which would write into the machine code
    as_module = f"klondike_solver.{Path(source).parent.name}.entries"  # for its relative imports
    runpy.run_path(source, run_name=as_module)
    options = {"error_model": "numpy", "boundscheck": is_checked, "pipeline_class": _Pipeline}
    # These are private too. Without its runtime, Numba adds no call to it.
    options |= {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    for function in language.INLINED + language.ROUTINES:
        numba.extending.register_jitable(**options)(function)
    entries = [_entry_for(each, options) for each in language.ENTRIES]

    return bytes(_linked(_modules + entries).as_bitcode())


def _main() -> None:
    sys.stdout = sys.stderr  # nothing but the progress may reach the real one
    gc.disable()  # Numba makes many objects, and little garbage
    Path(sys.argv[2]).write_bytes(translated(sys.argv[1], is_checked="checked" in sys.argv[3:]))
    os._exit(0)  # to free them one by one would take a tenth as long again


if __name__ == "__main__":
    # Numba goes deep. Python would get and free a piece of stack whenever it crossed an edge.
    _main.__code__ = _main.__code__.replace(co_stacksize=1 << 20)
    _main()
