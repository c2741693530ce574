"""The files that the site ships."""

from typing import Protocol

from lembar.base.services import service


@service("shipped")
class ShippedService(Protocol):
    def read(self, *, path: str) -> bytes: ...

    def unpack_library(self, *, module: str) -> None: ...
