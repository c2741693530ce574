"""Drives the system's Firefox over WebDriver BiDi. Playwright needs a patched build of its own."""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.programs import firefox_path
from tests.support.tab import PATIENCE_SECONDS

SITE_NAME = "lembar.test"
"""Leads to this machine. Offline, Firefox treats `localhost` more kindly than a real site."""


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < give_up, "Firefox was waited for in vain"
        time.sleep(0.1)
    return found


class Firefox:
    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.ids = socket, downloads, count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        request = {"id": next(self.ids), "method": method, "params": params}
        self.socket.send(json.dumps(request))
        while (reply := json.loads(self.socket.recv(PATIENCE_SECONDS))).get("id") != request["id"]:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression, context=None):
        target = {"context": context or self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def go_offline(self):
        """As File > Work Offline does."""
        window = self.send("browsingContext.getTree", **{"moz:scope": "chrome"})["contexts"][0]
        self.evaluate("Services.io.offline = true", window["context"])

    def find(self, selector, text=""):
        """Waits for the first enabled element that matches and holds the text."""
        search = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((it) => !it.disabled && it.textContent.includes({json.dumps(text)}))"""
        return {"sharedId": wait_until(lambda: self.evaluate(search).get("sharedId"))}

    def pick(self, *paths):
        picker, files = self.find("input[type=file]"), list(map(str, paths))
        self.send("input.setFiles", context=self.tab, element=picker, files=files)

    def click(self, selector, text=""):
        element = self.find(selector, text)
        self.send(
            "script.callFunction",
            functionDeclaration="(it) => it.scrollIntoView({ block: 'center' })",
            arguments=[element],
            target={"context": self.tab},
            awaitPromise=False,
        )
        move = {
            "type": "pointerMove",
            "x": 0,
            "y": 0,
            "origin": {"type": "element", "element": element},
        }
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.perform("pointer", [move, *press])

    def type(self, text):
        self.perform(
            "key", [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        )

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])

    def downloaded(self, pattern):
        """Firefox keeps the file empty until the whole of it is there."""
        return wait_until(lambda: [it for it in self.downloads.glob(pattern) if it.stat().st_size])[
            0
        ]


@contextmanager
def open_firefox(folder):
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "pdfjs.disabled": True,  # Otherwise a downloaded PDF opens in a tab, and takes the focus.
        "network.dns.forceResolve": "127.0.0.1",
        "dom.securecontext.allowlist": SITE_NAME,
        "dom.serviceWorkers.testing.enabled": True,  # Or they need HTTPS even there.
        "dom.security.https_first": False,
        "network.proxy.type": 0,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [firefox_path(), "--headless", "--remote-debugging-port=0", "--profile", profile]
    command.append("--remote-allow-system-access")  # For `go_offline`.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announced = profile / "WebDriverBiDiServer.json"
            server = json.loads(wait_until(lambda: announced.exists() and announced.read_text()))
            address = f"ws://127.0.0.1:{server['ws_port']}/session"
            with connect(address, proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket, downloads)
        finally:
            process.terminate()
