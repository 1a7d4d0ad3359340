"""What a command takes, in processor time and in memory."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .trial import Skipped


@dataclass(frozen=True)
class Usage:
    status: int
    message: str
    seconds: float
    peak_bytes: float


def usage_of(command: Sequence[str | Path], cap_bytes: int | None = None) -> Usage:
    """GNU time starts it, as a child of Python would count Python's memory as its own."""
    timer = shutil.which("time")
    if timer is None:
        raise Skipped("it needs GNU time, which is Debian's package time.")
    capped = ["prlimit", f"--as={cap_bytes}"] if cap_bytes else []
    done = subprocess.run([timer, "--quiet", "--format", "\n%U %S %M", *capped, *command],
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    message, figures = done.stderr.rstrip().rsplit("\n", 1)
    user, system, kibibytes = map(float, figures.split())
    return Usage(done.returncode, " ".join(message.split()), user + system, 1024 * kibibytes)


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mebibytes(process: int) -> float:
    """Without mapped files, whose pages the system may drop at any time. 0 once it has ended."""
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    own = ("RssAnon:", "RssShmem:", "VmSwap:")
    return sum(float(line.split()[1]) for line in lines if line.startswith(own)) / 1024
