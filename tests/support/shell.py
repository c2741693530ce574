"""Running the `lembar` command as a shell does."""

import os
import sys

from lembar.hosts.native.packages import PROJECT

COMMAND = [sys.executable, "-m", "lembar"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(PROJECT)}
