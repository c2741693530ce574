"""Puts the everyday fonts, CMaps, colour profile and form sandbox into a wheel or an sdist."""

import json
import runpy
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROJECT = Path(__file__).parent
registry = runpy.run_path(str(PROJECT / "lembar/hosts/native/registry.py"))


class BundlingHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._downloads = tempfile.TemporaryDirectory()
        packages = [it for it in registry["locked_packages"](PROJECT).values() if not it.is_rare]
        with ThreadPoolExecutor(len(packages)) as pool:
            folders = list(pool.map(self._folder_of, packages))
        bundled = Path("lembar" if self.target_name == "wheel" else "", registry["BUNDLED"])
        for package, folder in zip(packages, folders, strict=True):
            for file in sorted(folder.rglob("*")):
                if package.uses(path := file.relative_to(folder).as_posix()):
                    build_data["force_include"][str(file)] = str(bundled / package.name / path)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._downloads.cleanup()

    def _folder_of(self, package: Any) -> Path:
        """An sdist's own copy, what `npm ci` has verified, or a download. Empty if that fails."""
        if (own := PROJECT / registry["BUNDLED"] / package.name).is_dir():
            return Path(own)
        about = PROJECT / "node_modules" / str(package.name) / "package.json"
        if about.exists() and json.loads(about.read_bytes())["version"] == package.version:
            return about.parent
        folder = Path(tempfile.mkdtemp(dir=self._downloads.name))
        try:
            registry["download"](package, folder)
        except registry["DownloadError"] as error:
            self.app.display_warning(
                f"{package.name} is left out ({error}). `lembar fetch --all` gets it later."
            )
        return folder
