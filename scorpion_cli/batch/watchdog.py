"""The watchdog, a small process that kills a bot if the arena dies without doing so.

The arena runs this file as a script, and writes the bot's process id to its standard input. When
the arena dies, even by SIGKILL, that input ends, and the script kills the bot. The script runs with
`python -S`, so this file may import only the standard library.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill_with_children(pid: int) -> None:
    """Kill a process that leads a session of its own, and the processes that it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    watched = sys.stdin.read()
    if watched:
        kill_with_children(int(watched))
