"""What the command's exit status says."""

DONE = 0
FAILED = 1
WRONG_USAGE = 2
FAULT_FOUND = 3
SIGNALLED = 128
"""Plus the signal's number, as a shell reports it."""
PIPE_CLOSED = SIGNALLED + 13

IN_WORDS = (
    "Exit status: 0 done, 1 refused or some files failed, 2 wrong usage,\n"
    "3 a check found a broken signature or a difference."
)
