"""What turbulence and snow add to a step."""

from functools import partial

from . import SCENES
from .sizes import PROFILED_SIZE, time_cube
from .timing import Programs, cost_of, in_turns
from .tunnel import TUNNEL

# By then the cabin's bed moves at the storm's pace.
CABIN_STEPS = 600

# Snow falls, blows and is suspended.
STORM = ("wind.profile=log", "wind.turbulence=rans", "wind.speed=10", "wind.viscosity=1.5e-5",
         "snow.fall=2", "snow.depth=0.2", "time.duration=86400")


def report_large(programs: Programs) -> None:
    cases = {"tunnel": time_cube(programs, PROFILED_SIZE),
             "log profile, rans and snow": time_cube(programs, PROFILED_SIZE, *STORM)}
    print(f"\n{f'at {PROFILED_SIZE}^3':<32}{'ns a cell a step':>18}{'of the tunnel':>15}"
          f"{'cycles a step':>16}{'bytes a cell':>14}{'at the peak':>13}")
    for name, case in cases.items():
        print(f"{name:<32}{cost_of(case):>18.1f}{cost_of(case) / cost_of(cases['tunnel']):>15.2f}"
              f"{case['cycles_per_step']:>16.2f}{case['device_bytes_per_cell']:>14.1f}"
              f"{case['peak_bytes_per_cell']:>13.1f}")


def report(programs: Programs) -> None:
    scenes = {"tunnel": partial(programs.time, TUNNEL)}
    for model in ("none", "rans", "les"):
        scenes[f"log profile, turbulence {model}"] = partial(
            programs.time, TUNNEL, "wind.profile=log", f"wind.turbulence={model}")
    scenes["log profile, rans and snow"] = partial(programs.time, TUNNEL, *STORM)
    scenes["cabin"] = partial(programs.time, SCENES / "cabin.json", steps=CABIN_STEPS)
    cases = {name: min(runs, key=cost_of) for name, runs in in_turns(scenes).items()}
    print(f"{'scene':<32}{'ns a cell a step':>18}{'of the tunnel':>15}{'inflow Courant':>16}"
          f"{'launches':>10}")
    for name, case in cases.items():
        print(f"{name:<32}{cost_of(case):>18.1f}{cost_of(case) / cost_of(cases['tunnel']):>15.2f}"
              f"{case['courant']:>16.2f}"
              f"{sum(kernel['launches_per_step'] for kernel in case['kernels']):>10.0f}")
    report_large(programs)
