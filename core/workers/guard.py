"""A small process that kills a command's child processes if the command itself is killed.

It reads lines such as `+123` and `-123`, which add and remove a process. Its input ends when the command does, however
that happens. It is run as a script, and imports nothing from fourheroes, so that it starts quickly.
"""

import os
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    children: set[int] = set()
    for line in sys.stdin:
        (children.add if line.startswith("+") else children.discard)(int(line[1:]))
    for child in children:
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(child, signal.SIGTERM)
            else:
                os.killpg(child, signal.SIGKILL)
