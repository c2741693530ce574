"""Gets the fonts and data that Python reads out of their npm packages, with no Node.

`hatch_build.py` runs this file before Lembar or its dependencies are installed, so it imports the
standard library alone.
"""

import base64
import hashlib
import http.client
import json
import os
import re
import shutil
import ssl
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import unquote, urlsplit

BUNDLED = "bundled"
"""The folder of a wheel or an sdist that holds these packages, laid out as node_modules is."""

_FILES_USED = {
    "@expo-google-fonts/": r"LICENSE_FONT|(400Regular|700Bold)(_Italic)?/\w+\.ttf",
    "@tesseract.js-data/": r"4\.0\.0_best_int/\w+\.traineddata\.gz",
    "pdfjs-dist": (
        r"LICENSE|build/pdf\.sandbox\.mjs|iccs/(LICENSE|[\w-]+\.icc)"
        r"|cmaps/(LICENSE|[\w-]+\.bcmap)"
        r"|standard_fonts/(LICENSE_FOXIT|Foxit(Symbol|Dingbats)\.pfb)"
    ),
}
"""By how a package's name begins. Nothing else is unpacked, so no path can lead outside."""
_RARE = re.compile(r"@expo-google-fonts/noto-sans-(sc|jp|kr)|@tesseract\.js-data/.*")
"""Together five times the size of the wheel, which therefore leaves them out."""

_SCHEMES = {"_authToken": "Bearer", "_auth": "Basic"}
_SILENT_SECONDS = 30
_CHUNK_BYTES = 1 << 20


class DownloadError(Exception):
    """The text names the cause, and holds no credentials."""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    integrity: str
    files_used: str

    @property
    def is_rare(self) -> bool:
        return _RARE.fullmatch(self.name) is not None

    def uses(self, path: str) -> bool:
        return re.fullmatch(self.files_used, path) is not None


def locked_packages(project: Path) -> dict[str, Package]:
    lock = json.loads((project / "package-lock.json").read_bytes())["packages"]
    entries = {path.removeprefix("node_modules/"): entry for path, entry in lock.items()}
    return {
        name: Package(name, entry["version"], entry["integrity"], files_used)
        for name, entry in entries.items()
        for prefix, files_used in _FILES_USED.items()
        if name.startswith(prefix)
    }


def download(package: Package, folder: Path) -> None:
    """Unpacks the files that are used, once the archive has matched the lock's hash."""
    with tempfile.TemporaryFile(dir=folder) as archive:
        _receive(package, archive)
        archive.seek(0)
        digest = hashlib.file_digest(archive, "sha512").digest()
        if package.integrity != f"sha512-{base64.b64encode(digest).decode()}":
            raise DownloadError("what the registry sent does not match the locked hash")
        archive.seek(0)
        with tarfile.open(fileobj=archive, mode="r|gz") as members:
            for member in members:
                path = member.name.partition("/")[2]
                if member.isfile() and package.uses(path) and (file := members.extractfile(member)):
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_bytes(file.read())


def _receive(package: Package, archive: IO[bytes]) -> None:
    """A failure to write is left as the OSError that it is: its remedy is another."""
    settings = _npm_settings()
    with _network_errors():
        context = ssl.create_default_context(cafile=settings.get("cafile") or None)
        request = _request(package, settings)
        response = urllib.request.urlopen(request, timeout=_SILENT_SECONDS, context=context)
    with response:
        while True:
            with _network_errors():
                chunk = response.read(_CHUNK_BYTES)
            if not chunk:
                return
            archive.write(chunk)


@contextmanager
def _network_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DownloadError(str(getattr(error, "reason", error))) from error
    except (ValueError, http.client.HTTPException) as error:  # Their texts may quote a token.
        raise DownloadError("the registry's address or reply is malformed") from error


def _request(package: Package, settings: dict[str, str]) -> urllib.request.Request:
    scope, _slash, short_name = package.name.rpartition("/")
    registry = settings.get(f"{scope}:registry") or settings.get("registry") or _npms_registry()
    address = urlsplit(registry)
    login, _at, host = address.netloc.rpartition("@")
    place = f"//{host}{address.path.rstrip('/')}/"
    request = urllib.request.Request(
        f"{address.scheme}:{place}{package.name}/-/{short_name}-{package.version}.tgz"
    )
    if authorization := _authorization(place, login, settings):
        # A registry may redirect to another party's storage.
        request.add_unredirected_header("Authorization", authorization)
    return request


def _npms_registry() -> str:
    """No address is built in. With `--global`, an .npmrc in the current folder has no say."""
    if npm := shutil.which("npm"):
        asked = subprocess.run(
            [npm, "config", "get", "registry", "--global"], capture_output=True, text=True
        )
        if asked.returncode == 0 and (registry := asked.stdout.strip()):
            return registry
    raise DownloadError("no registry is known, so install npm or set npm_config_registry")


def _authorization(place: str, login: str, settings: dict[str, str]) -> str | None:
    """npm files credentials under the registry's address, or under a folder above it."""
    for key in sorted(settings, key=len, reverse=True):
        prefix, _colon, kind = key.rpartition(":")
        is_for_it = prefix.startswith("//") and place.startswith(f"{prefix.rstrip('/')}/")
        if is_for_it and kind in _SCHEMES:
            return f"{_SCHEMES[kind]} {settings[key]}"
    return f"Basic {base64.b64encode(unquote(login).encode()).decode()}" if login else None


def _npm_settings() -> dict[str, str]:
    """The user's own. An .npmrc that lies beside some documents has no say."""
    given = {
        name.lower().removeprefix("npm_config_"): value
        for name, value in os.environ.items()
        if name.lower().startswith("npm_config_") and value
    }
    try:
        text = Path(given.get("userconfig", "~/.npmrc")).expanduser().read_text("utf-8", "replace")
    except (OSError, RuntimeError):  # There is no such file, or no home.
        text = ""
    lines = re.findall(r"(?m)^\s*([^\s#;=]+)[ \t]*=(.*)", text)
    return {key: os.path.expandvars(value.strip().strip("\"'")) for key, value in lines} | given
