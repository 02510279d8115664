"""Compile a helper only as far as LLVM's intermediate code.

Numba would optimise every helper and make machine code for it, each time with all that it calls.
But a helper only ever runs inlined in an entry point, which is optimised as a whole.
"""

import copy
from collections.abc import Callable
from typing import Any

import numba
from numba.core import codegen, compiler


class _Unfinished(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, _module: Any) -> None:
        """Left to the entry point."""

    def _optimize_final_module(self) -> None:
        """Left to the entry point."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(compiler.Compiler):  # type: ignore[misc]
    """Numba's compiler, with a library that stops short of machine code."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        generator = copy.copy(self.state.targetctx.codegen())
        generator.set_env = lambda *_: None  # that would write into the machine code's data
        self.state.library = _Unfinished(generator, "helper")


def helper(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """A function for other kernel code to call, which is compiled once for each list of types."""
    more = {"no_cpython_wrapper": True, "forceinline": True, "pipeline_class": _HelperCompiler}
    dispatcher = numba.njit(**options, **more)(function)
    if dispatcher is not function:
        # Numba would compile it again for each constant that it is called with.
        usual = dispatcher.get_call_template
        dispatcher.get_call_template = lambda kinds, named: usual(
            [numba.types.unliteral(kind) for kind in kinds], named
        )
    return dispatcher
