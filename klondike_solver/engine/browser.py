"""The engine under Pyodide, where the kernel is WebAssembly with a memory of its own."""

from typing import Any

from ..game.errors import RulesError
from ..game.rules import rules_of_variant
from ..system.process import MEBIBYTE
from .calls import Calls, Engine


class BrowserEngine(Engine):
    """An engine that calls `kernel`: the object of `web/static/kernel.js`, which has the memory."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        super().__init__()

    def _calls_for(self, variant: int) -> Calls:
        kernel = self._kernel
        rules = rules_of_variant(variant)
        return Calls(
            lambda _, size, request: int(kernel.start(size, request, *rules)),
            lambda _, nodes: int(kernel.run(nodes)),
            lambda _, status: int(kernel.stop(status)),
        )

    def _answer(self) -> list[int]:
        return memoryview(self._kernel.answer().to_bytes()).cast("q").tolist()

    def _allocate(self, size: int, table_bytes: int) -> None:
        if not self._kernel.allocate(size):
            raise RulesError(
                f"this browser cannot spare {table_bytes // MEBIBYTE} MiB for a search"
            )
