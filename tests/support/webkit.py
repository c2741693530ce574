"""Drives WebKitGTK over WebDriver. It is Safari's engine, though not with the limits of iOS."""

import base64
import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

from tests.support.firefox import wait_until

CATCH_DOWNLOADS = """
const address = URL.createObjectURL, blobs = new Map();
URL.createObjectURL = (blob) => { const url = address(blob); blobs.set(url, blob); return url };
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => (window.downloaded = reader.result);
  reader.readAsDataURL(blobs.get(this.href));
};"""


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        self.session = "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(method, f"/session{self.session}{path}", json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def evaluate(self, script, *arguments):
        return self.send("/execute/sync", script=script, args=arguments)

    def visit(self, url):
        self.send("/url", url=url)
        self.evaluate(CATCH_DOWNLOADS)  # WebDriver cannot answer the dialog that saves a file.

    def find(self, selector, text=""):
        search = """return [...document.querySelectorAll(arguments[0])]
            .find((it) => !it.disabled && it.textContent.includes(arguments[1]))"""
        return wait_until(lambda: self.evaluate(search, selector, text))

    def pick(self, *paths):
        (picker,) = self.find("input[type=file]").values()
        self.send(f"/element/{picker}/value", text="\n".join(map(str, paths)))

    def click(self, selector, text=""):
        self.evaluate("arguments[0].click()", self.find(selector, text))

    def downloaded(self):
        address = wait_until(lambda: self.evaluate("return window.downloaded"))
        return base64.b64decode(address.partition(",")[2])


@contextmanager
def open_webkit():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def connect():
        with suppress(ConnectionRefusedError):
            return WebKit(port)

    with ExitStack() as cleanup:

        def start(command, **options):
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True, **options)
            cleanup.enter_context(process)
            cleanup.callback(process.terminate)
            return process

        screen = start(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE).stdout.readline()
        environment = {**os.environ, "DISPLAY": f":{screen.strip()}", "no_proxy": "127.0.0.1"}
        start(["WebKitWebDriver", f"--port={port}"], env=environment)
        webkit = wait_until(connect)
        cleanup.callback(webkit.send, "", "DELETE")
        yield webkit
