"""The `Host` of a process."""

import importlib
import logging
from collections.abc import Callable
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

    async def call(self, function: str, *arguments: object) -> Any:
        return self.call_now(function, *arguments)

    def call_now(self, function: str, *arguments: object) -> Any:
        service, name = function.split(".")
        twin = getattr(importlib.import_module(f"{__package__}.services.{service}"), name)
        try:
            return twin(*arguments)
        except (LembarError, MemoryError):
            raise
        except Exception as error:
            raise ServiceError(str(error)) from error

    def report_progress(self, done: float, total: int) -> None:
        if self._progress:
            self._progress(done, total)
