"""Prints Office files with an installed LibreOffice: a process has no canvas to lay them out on."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from lembar.base.errors import LembarError, TooLarge
from lembar.base.messages import _

_USUAL_PLACES = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_PATIENCE_MINUTES = 10
_HIGHEST_SECURITY, _NEVER_IN_WRITER, _NEVER_IN_CALC = 3, 0, 1
_SETTINGS: dict[str, dict[str, object]] = {
    "Common/Security/Scripting": {
        "MacroSecurityLevel": _HIGHEST_SECURITY,
        "DisableMacrosExecution": "true",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Writer/Content/Update": {"Link": _NEVER_IN_WRITER},
    "Calc/Content/Update": {"Link": _NEVER_IN_CALC},
    "Common/Filter/PDF/Export": {"ExportFormFields": "false", "ExportBookmarks": "true"},
}


def has_suite() -> bool:
    """Never False, as there is no other way here."""
    return bool(_program())


def convert_with_suite(file: bytes, extension: str, wanted: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="lembar-") as name:
        # A profile of its own: the person's LibreOffice may be open, and may allow macros.
        profile, source = Path(name, "profile"), Path(name, f"document.{extension}")
        (profile / "user").mkdir(parents=True)
        (profile / "user/registrymodifications.xcu").write_text(_registry(), "utf-8")
        source.write_bytes(file)
        command = [_program(), f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        command += ["--convert-to", wanted, "--outdir", str(Path(name, "made")), str(source)]
        try:
            _run(command, scratch=name)
        except subprocess.TimeoutExpired:
            message = _(
                "LibreOffice did not finish within {limit} minutes. Save the file as several "
                "smaller ones.",
                limit=_PATIENCE_MINUTES,
            )
            raise TooLarge(message) from None
        return Path(name, "made", f"document.{wanted}").read_bytes()


def _run(command: list[str], scratch: str) -> None:
    quiet, variables = subprocess.DEVNULL, os.environ | {"TMPDIR": scratch}
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=variables) as process:
        try:
            if status := process.wait(60 * _PATIENCE_MINUTES):
                raise subprocess.CalledProcessError(status, command)
        finally:
            process.terminate()  # Its launcher passes this on. Killed, it would leave the suite.


def _program() -> str:
    places = [named] if (named := os.environ.get("LEMBAR_SOFFICE")) else _USUAL_PLACES
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    message = _(
        "Outside a browser, Office files need LibreOffice. Install it, or set LEMBAR_SOFFICE to "
        "the path of its soffice program."
    )
    raise LembarError("engine_unavailable", message)


def _registry() -> str:
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}" oor:op="fuse">'
        f"<value>{value}</value></prop></item>"
        for path, settings in _SETTINGS.items()
        for name, value in settings.items()
    )
    return f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
