"""Each example runs as it is, on a small version of its scene, which takes that name's place."""

import json
import re
import runpy
from pathlib import Path

import flurry
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/python"
STORM = str(EXAMPLES.parents[1] / "scenes/weather/storm.csv")

#: Its scene, what makes that small, and what it must print.
CASES = {
    "cabin": ("cabin", {"domain": {"cell": 1.5}},
              r"roof has 0\.\d+ m\nover after 24 h\n.*\nthe roof's peak load was \d\.\d+ kPa"),
    "optimise": ("site-fence", {"domain": {"cell": 2}, "time": {"duration": "30s"},
                                "weather": {"start": "2025-01-14T17:00"},
                                "entities": [{"name": name, "enabled": False}
                                             for name in ("land", "cabin")]},
                 r"(\w+ +x = 281\d+\.\d: \d+\.\d kg\n){6,}the best is at x = 281"),
    "comfort": ("plaza", {"domain": {"budget": 4000, "levels": 1}, "weather": {"file": STORM}},
                r"cafe: [a-z ]+, [a-z ]+\n(.*\n)*\d+% of the ground.*\n.* for \d+ hours"),
    "roofs": ("parapet", {"domain": {"cell": 3}, "time": {"duration": "1h"}},
              r"annex bore up to \d\.\d+ times that\n(.*\n)*  step: \d\.\d+; ASCE 7 has \d"),
    "roads": ("site-road", {"domain": {"cell": 6}, "time": {"duration": "10min"},
                            "weather": {"start": "2025-01-14T17:00"}, "snow": {"depth": 0.4},
                            "entities": [{"name": "land", "enabled": False}]},
              r"\d+ kg a metre to clear.*\n(from \d+ to \d+ m it is .*\n)+140 m of it lie under"),
}


@pytest.mark.parametrize("example", sorted(path.stem for path in EXAMPLES.glob("*.py")))
def test_it_runs_and_prints_its_answer(example, capsys):
    name, changes, expected = CASES[example]
    small = {"extends": str(flurry.Scene(name).path), **changes}
    Path(f"{name}.json").write_text(json.dumps(small))
    for _ in range(2):  # The results of the first time must not be in the way.
        runpy.run_path(str(EXAMPLES / f"{example}.py"))
        printed = capsys.readouterr().out
        assert re.search(expected, printed), printed
