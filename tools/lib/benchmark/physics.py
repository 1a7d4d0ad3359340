"""What turbulence and snow add to a step."""

from . import SCENES
from .timing import Programs
from .tunnel import TUNNEL

# By then the cabin's bed moves at the storm's pace.
CABIN_STEPS = 600


def report(programs: Programs) -> None:
    cases = {"tunnel": programs.time(TUNNEL, windows=3)}
    for model in ("none", "rans", "les"):
        cases[f"log profile, turbulence {model}"] = programs.time(
            TUNNEL, "wind.profile=log", f"wind.turbulence={model}", windows=3)
    cases["cabin"] = programs.time(SCENES / "cabin.json", steps=CABIN_STEPS, windows=3)
    print(f"{'scene':<32}{'ns a cell a step':>18}{'of the tunnel':>15}{'inflow Courant':>16}")
    for name, case in cases.items():
        step = case["ns_per_cell_step"]
        print(f"{name:<32}{step:>18.1f}{step / cases['tunnel']['ns_per_cell_step']:>15.2f}"
              f"{case['courant']:>16.2f}")
