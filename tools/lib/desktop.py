"""A private X server, and working its windows."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

SIZE = "1280x720"
PATIENCE_SECONDS = 120

# How the title of Flurry's window ends: from its first frame, and once it shows a frame rate.
OPEN_TITLE = " - Flurry"
PLAYING_TITLE = "fps - Flurry"


@contextmanager
def desktop() -> Iterator[dict[str, str]]:
    """The environment of programs that are to show on a new server."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{SIZE}x24", "-nolisten", "tcp",
               "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise SystemExit("Xvfb did not start")
            yield dict(os.environ, DISPLAY=f":{number}")
        finally:
            server.terminate()


@contextmanager
def showing(command: Sequence[str | Path], environment: dict[str, str],
            log: IO[str]) -> Iterator[subprocess.Popen[bytes]]:
    """A program that is killed on leaving, unless it has ended."""
    with subprocess.Popen(command, env=environment, stderr=log) as program:
        try:
            yield program
        finally:
            program.kill()


def xdotool(environment: dict[str, str], *words: str) -> str:
    return subprocess.run(["xdotool", *words], env=environment, text=True, capture_output=True,
                          timeout=PATIENCE_SECONDS).stdout.strip()
