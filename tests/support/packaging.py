"""Building the package, and an npm registry of the tests' own."""

import base64
import hashlib
import io
import os
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from lembar.hosts.native.packages import PROJECT


def built(target, folder, project=PROJECT, **variables):
    """A `wheel` or an `sdist`."""
    hatchling = [sys.executable, "-P", "-m", "hatchling", "build", "-t", target, "-d", folder]
    subprocess.run(hatchling, cwd=project, env=os.environ | variables, check=True)
    return next(folder.glob("lembar-*"))


def tarball(files):
    """The archive, and its hash as a lock has it."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    data = buffer.getvalue()
    return data, f"sha512-{base64.b64encode(hashlib.sha512(data).digest()).decode()}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        content = self.server.files.get(self.path)
        self.send_response(404 if content is None else 200)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_arguments):
        pass


@contextmanager
def npm_registry():
    """It has a `url`, serves its `files` by path, and records its `requests`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url, server.files, server.requests = f"http://127.0.0.1:{server.server_port}", {}, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
