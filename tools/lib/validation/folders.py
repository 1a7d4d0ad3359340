"""Whether two runs wrote the same."""

import re
from pathlib import Path

# What goes by the clock: the time in steps, in the summary and in the report.
TIMES = re.compile(rb'"step_seconds": [^,]+|Computing time</dt><dd>[^<]+')


def contents(folder: Path) -> dict[str, bytes]:
    """Of every result. Checkpoints and manifests are none, and a video is encoded anew."""
    names = sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())
    return {name: TIMES.sub(b"", (folder / name).read_bytes()) for name in names
            if not re.fullmatch(r"checkpoint(\.previous)?\.flurry|checkpoint\.video/.*|video\.mp4"
                                r"|(.*/)?\.flurry-manifest", name)}


def differences(a: Path, b: Path) -> list[str]:
    first, second = contents(a), contents(b)
    return sorted(name for name in {*first, *second} if first.get(name) != second.get(name))
