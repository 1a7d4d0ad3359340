"""The benchmarks of docs/performance.md, a module for each part and for each peer."""

from pathlib import Path

SCENES = Path(__file__).resolve().parents[3] / "scenes"
