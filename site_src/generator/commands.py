"""Runs the programs that the build needs."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from .settings import BuildError


def run(
    purpose: str,
    command: Sequence[str | Path],
    *,
    folder: Path | None = None,
    given: str = "",
    environment: Mapping[str, str] = {},
) -> str:
    """What the command printed. `purpose` completes the sentence "Could not ..."."""
    finished = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, **environment},
        input=given,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if finished.returncode:
        raise BuildError(f"Could not {purpose}:\n{(finished.stderr or finished.stdout).strip()}")
    return finished.stdout
