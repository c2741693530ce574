"""A plain static host on loopback, for previews and tests. It adds no security headers."""

import errno
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .settings import BuildError

USUAL_PORT = 8000


class SiteHandler(SimpleHTTPRequestHandler):
    server: "SiteServer"
    # The system's own table may lack these, or have them wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
        ".txt": "text/plain; charset=utf-8",
    }

    def send_head(self) -> Any:
        if self.path.startswith(self.server.base_path):
            return super().send_head()
        if self.path in ("/", self.server.base_path[:-1]):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.server.base_path)
            return self.end_headers()
        return self.send_error(HTTPStatus.NOT_FOUND)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.server.base_path))

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, "404.html")
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def end_headers(self) -> None:
        if not self.path.startswith(self.server.base_path + "assets/"):
            self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Stays quiet, so that the address is the last thing on the screen."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(
        self,
        folder: Path,
        port: int | None = None,
        base_path: str = "/",
        handler: type[SiteHandler] = SiteHandler,
    ) -> None:
        self.base_path = base_path
        make_handler = partial(handler, directory=str(folder))
        try:
            super().__init__(("127.0.0.1", USUAL_PORT if port is None else port), make_handler)
        except (OSError, OverflowError) as error:
            if port is not None or getattr(error, "errno", None) != errno.EADDRINUSE:
                raise BuildError(
                    f"Cannot serve on that port ({error}). Try another --port."
                ) from None
            super().__init__(("127.0.0.1", 0), make_handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{self.base_path}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed mid-download.
            super().handle_error(request, client_address)
