"""Finds the browsers that tests drive."""

import os
import shutil

CHROMIUM_FLAGS = [
    "--enable-features=WebMCP",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def chromium_path():
    return _find("CHROMIUM", "chromium", "chromium-browser", "google-chrome")


def firefox_path():
    return _find("FIREFOX", "firefox-esr", "firefox")


def _find(variable, *names):
    for name in (os.environ.get(variable), *names):
        if name and (found := shutil.which(name)):
            return found
    raise FileNotFoundError(f"Install {names[0]}, or set {variable} to its path.")
