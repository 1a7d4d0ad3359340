"""What snow adds to the cabin's step, and what everything takes in memory."""

from ..case import Case, Findings
from ..checks import at_most, within
from ..trial import Run, Trial

# The same twelve seconds of wind, with the bed moving as it does in the storm.
BARE = {"wind.initial": "undisturbed", "snow": None, "time.duration": 12}
SNOWY = {"wind.initial": "undisturbed", "snow.flakes": 100000, "time.acceleration": 500,
         "time.duration": 12 * 500}

# The machine's speed drifts, so each gets its fastest of several turns.
TURNS = 3


def step_cost(run: Run) -> float:
    summary = run.summary()
    return float(summary["step_seconds"] / summary["steps"])


def measure(trial: Trial) -> Findings:
    turns = [(step_cost(trial.run("../cabin", "bare", BARE)),
              step_cost(trial.run("../cabin", "snowy", SNOWY))) for _ in range(TURNS)]
    bare, snowy = min(turn[0] for turn in turns), min(turn[1] for turn in turns)
    plan = trial.check("../cabin", {"domain.size": [64, 64, 64], "domain.cell": 0.25})
    return Findings(
        [at_most("added to the cabin's step by 100,000 flakes", snowy / bare - 1, 0.5, "%"),
         at_most("memory at 256³", plan["memory_bytes"] / 256**3, 160, "bytes a cell")])


def measure_day(trial: Trial) -> Findings:
    frozen, live = (trial.run("../cabin", coupling, {"time.coupling": coupling}).summary()
                    for coupling in ("auto", "live"))
    return Findings(
        [at_most("the cabin's day in a frozen wind, of its time in a live one",
                 frozen["step_seconds"] / live["step_seconds"], 0.5, "%"),
         within("the snow that lies then", frozen["snow"]["settled_kg"] / 1000,
                live["snow"]["settled_kg"] / 1000, 0.03, "t"),
         within("its greatest depth", frozen["snow"]["max_depth"], live["snow"]["max_depth"], 0.1,
                "m")])


CASES = [Case("snow-cost", measure, has_coarse=False),
         Case("snow-day", measure_day, has_coarse=False)]
