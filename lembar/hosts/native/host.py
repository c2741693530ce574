"""The `Host` of a process."""

import importlib
import logging
from collections.abc import Callable, Mapping
from typing import Any

from lembar.base.errors import LembarError
from lembar.base.host import ServiceError
from lembar.hosts.native.packages import read_asset

# They advise on their own workings, as PDFium does whenever a form has an XFA copy.
for _library in ("pypdfium2", "fontTools"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

Progress = Callable[[float, int], object]


class NativeHost:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress

    def asset(self, path: str) -> bytes:
        return read_asset(path)

    async def call(self, service: str, function: str, arguments: Mapping[str, object]) -> Any:
        return self.call_now(service, function, arguments)

    def call_now(self, service: str, function: str, arguments: Mapping[str, object]) -> Any:
        twin = getattr(importlib.import_module(f"{__package__}.services.{service}"), function)
        try:
            return twin(**arguments)
        except (LembarError, MemoryError):
            raise
        except Exception as error:
            raise ServiceError(str(error)) from error

    def report_progress(self, done: float, total: int) -> None:
        if self._progress:
            self._progress(done, total)
