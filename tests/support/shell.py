"""Running the `lembar` command as a shell does."""

import os
import sys
from pathlib import Path

from lembar.hosts.native.packages import PROJECT

COMMAND = [sys.executable, "-m", "lembar"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(PROJECT)}


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
