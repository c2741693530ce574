"""Finds the browsers that tests drive, and the programs that judge results."""

import os
import shutil
import subprocess

from lembar.hosts.native.cache import cached_folder

VERAPDF_VERSION = "1.31.79"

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


def verapdf_path():
    """Debian has none, so one that is not on the PATH comes from conda-forge."""
    if found := shutil.which(os.environ.get("VERAPDF", "verapdf")):
        return found
    if not shutil.which("micromamba"):
        raise FileNotFoundError("Install veraPDF, or micromamba to fetch it, or set VERAPDF.")

    def fetch(folder):
        command = [
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--prefix",
            folder / "env",
        ]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*command, *channel, f"verapdf={VERAPDF_VERSION}"], check=True)

    return cached_folder("verapdf", VERAPDF_VERSION, fetch) / "env/bin/verapdf"


def _find(variable, *names):
    for name in (os.environ.get(variable), *names):
        if name and (found := shutil.which(name)):
            return found
    raise FileNotFoundError(f"Install {names[0]}, or set {variable} to its path.")
