"""A static host that serves a folder under a sub-path, and records what it is asked."""

import threading
from dataclasses import dataclass

from site_src.generator.server import SiteHandler, SiteServer

SUB_PATH = "/some/folder/"


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    """Relative to the site's root, with any query. It starts with a slash if it is outside."""
    status: int


class RecordingHandler(SiteHandler):
    def send_head(self):
        if any(part in self.path for part in self.server.failing):
            return self.send_error(503)
        return super().send_head()

    def guess_type(self, path):
        return self.server.types.get(path.rpartition(".")[2]) or super().guess_type(path)

    def log_request(self, code="-", size="-"):
        if self.command:  # A browser may try TLS first, which is no request.
            path = self.path.removeprefix(self.server.base_path)
            self.server.requests.append(Request(self.command, path, int(code)))


class StaticHost(SiteServer):
    def __init__(self, folder, base_path=SUB_PATH):
        super().__init__(folder, 0, base_path, RecordingHandler)
        self.requests = []
        self.failing = set()
        """A request whose path holds one of these gets a 503."""
        self.types = {}
        """Content types to give in place of the right ones, by extension."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *exception):
        self.stop()
