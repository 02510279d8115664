"""Translate the kernel and the checker when a wheel is built, so that users never need Numba."""

import itertools
import sys
from typing import Any

import llvmlite
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_NUMBA = "numba>=0.62,<0.69"  # compiler/translating.py uses private parts


class Translation(BuildHookInterface[Any]):
    """Hatchling finds this by pyproject.toml."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Add the bitcode, and what is needed to use it."""
        sys.path.insert(0, self.root)
        from klondike_solver.compiler import machine_code

        sources = machine_code.API_SOURCE, machine_code.CHECKER_SOURCE
        for source in sources:
            machine_code.general_bitcode_of(source)
            machine_code.bitcode_of(source)
        # LLVM reads the bitcode of any older version, but not always that of a newer one.
        build_data["dependencies"].append(f"llvmlite>={llvmlite.__version__}")
        if version == "editable":  # whose kernel may be changed
            build_data["dependencies"].append(_NUMBA)
        else:
            for source, suffix in itertools.product(sources, (".bc", ".general.bc")):
                file = source.with_suffix(suffix)
                build_data["force_include"][str(file)] = file.relative_to(self.root).as_posix()
