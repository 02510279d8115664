"""The engine and the checker under Pyodide, where each is WebAssembly with a memory of its own."""

from typing import Any

from ..game.errors import RulesError
from ..kernel import protocol
from ..kernel.amounts import MEBIBYTE
from .calls import Engine, fitted_data
from .limits import Limits

_MOST_FOR_CHECKER = 128 * MEBIBYTE  # a phone may close a page that takes much more


class BrowserEngine(Engine):
    """An engine that calls `kernel`: the object of `web/static/kernel.js`, which has the memory."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        super().__init__()

    def _connect(self) -> None:
        """There is no machine code to load, and the watcher is given with each call."""

    def _call(self, request: bytes, limits: Limits) -> int:
        if request[0] >= protocol.FAIR_PLAN and not self._kernel.hasFitted():
            self._kernel.takeFitted(fitted_data())
        self._watcher.begin(limits)
        return int(self._kernel.call(self.size, request, self._watcher.status))

    def _answer(self) -> list[int]:
        return memoryview(self._kernel.answer().to_bytes()).cast("q").tolist()

    def _allocate(self, size: int, table_bytes: int) -> None:
        if not self._kernel.allocate(size):
            raise RulesError(
                f"this browser cannot spare {table_bytes // MEBIBYTE} MiB for a search"
            )


class BrowserCheckerMemory:
    """A `CheckerMemory` from `checker`: the function of `web/static/kernel.js`."""

    def __init__(self, checker: Any, size: int, first_bytes: bytes) -> None:
        if size > _MOST_FOR_CHECKER:
            raise MemoryError
        self._block = checker(size, first_bytes)
        if not self._block:
            raise MemoryError

    def call(self, entry: str, number: int) -> int:
        return int(self._block.call(entry, number))

    def read(self, size: int) -> bytes:
        return bytes(self._block.read(size).to_bytes())
