"""What only the surroundings can do: a worker in a browser's tab, or a process of one's own."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar


class Host(Protocol):
    def asset(self, path: str) -> bytes:
        """A file that the site ships, such as `fonts/NotoSans-Regular.ttf`."""

    async def call(self, service: str, function: str, arguments: Mapping[str, object]) -> Any:
        """For `services.call_service`, which has the types."""

    def call_now(self, service: str, function: str, arguments: Mapping[str, object]) -> Any: ...

    def report_progress(self, done: float, total: int) -> None: ...


class ServiceError(Exception):
    """A service failed. The text may quote a document, so it is no message for an agent."""


Item = TypeVar("Item")
Piece = TypeVar("Piece")


class Track(Protocol):
    def __call__(self, items: Sequence[Item]) -> Iterator[Item]:
        """The items, with progress reported as each is taken."""


class Gather(Protocol):
    async def __call__(
        self,
        items: Sequence[Item],
        work: Callable[[Sequence[Item]], Awaitable[Piece]],
        cost: Callable[[Item], int],
    ) -> list[Piece]:
        """What `work` makes of each run of the items, perhaps in other workers."""


_installed: list[Host] = []


def install_host(host: Host) -> None:
    _installed[:] = [host]


def host() -> Host:
    return _installed[0]
