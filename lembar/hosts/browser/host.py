"""The `Host` of the browser, over the object that `engine/worker.ts` hands in."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from pyodide.ffi import jsnull, to_js

from lembar.base.errors import LembarError
from lembar.base.host import ServiceError
from lembar.base.messages import _
from lembar.base.services import call_service_now, camel_case
from lembar.hosts.browser.shipped import ShippedService


class BrowserHost:
    def __init__(self, worker: Any) -> None:
        self._worker = worker

    def asset(self, path: str) -> bytes:
        return call_service_now(ShippedService.read, path=path)

    async def call(self, service: str, function: str, arguments: Mapping[str, object]) -> Any:
        return _unwrap(await self._worker.call(service, camel_case(function), _named(arguments)))

    def call_now(self, service: str, function: str, arguments: Mapping[str, object]) -> Any:
        return _unwrap(self._worker.callNow(service, camel_case(function), _named(arguments)))

    def store(self, chunks: Iterable[bytes]) -> int:
        """Makes a file for the page, and gives its position among those of the call."""
        outputs = self._worker.outputs
        position: int = outputs.begin()
        for chunk in chunks:
            left = memoryview(chunk)
            while left:
                room = outputs.room(len(left))
                room.assign(left[: room.length])
                left = left[room.length :]
        return position

    def report_progress(self, done: float, total: int) -> None:
        self._worker.progress(done, total)


def to_browser(value: object) -> Any:
    plain = msgspec.to_builtins(value, builtin_types=(bytes, bytearray, memoryview), str_keys=True)
    return to_js(plain, create_pyproxies=False)


def _named(arguments: Mapping[str, object]) -> Any:
    return to_browser({camel_case(name): value for name, value in arguments.items()})


def _unwrap(answer: Any) -> Any:
    if answer.failure == "download":
        raise LembarError(
            "engine_unavailable",
            _("A part that this tool needs could not be downloaded. Go online and try again."),
        )
    if answer.failure == "memory":
        raise MemoryError
    if answer.failure:
        raise ServiceError(answer.value)
    value = answer.value
    if hasattr(value, "to_bytes") and not isinstance(value, int):
        return value.to_bytes()
    return _from_browser(value.to_py() if hasattr(value, "to_py") else value)


def _from_browser(value: Any) -> Any:
    if isinstance(value, memoryview):
        return value.tobytes()
    if isinstance(value, list):
        return [_from_browser(item) for item in value]
    if isinstance(value, dict):
        return {key: _from_browser(item) for key, item in value.items()}
    return None if value is jsnull else value
