"""The cost of a cell on small and large grids, and the kernels' share of the bandwidth."""

from typing import Any

from .timing import WINDOWS, Programs
from .tunnel import TUNNEL

SIZES = (64, 128, 256, 320)
PROFILED_SIZE = 256
PROFILED_SHARE = 0.8

# A kernel's arrays fit in a processor's cache. One that is no faster here is not bound by memory.
CACHED_SIZE = 64

# The same for all, as a wake that has grown to the outlet takes more pressure cycles.
STEPS = 30


def time_cube(programs: Programs, size: int, *settings: str) -> Any:
    return programs.fastest(TUNNEL, "domain.size=[64,64,64]", f"domain.cell={64 / size}",
                            "entities.wake.probe=null", *settings, steps=STEPS,
                            windows=WINDOWS if size < PROFILED_SIZE else 1)


def list_kernels(case: Any, cached: Any) -> None:
    total = sum(kernel["ns_per_cell"] for kernel in case["kernels"])
    in_cache = {kernel["name"]: kernel["ns_per_cell"] for kernel in cached["kernels"]}
    print(f"\nAt {PROFILED_SIZE}^3, copying {case['copy_bytes_per_second'] / 1e9:.1f} GB/s:")
    print(f"{'kernel':<24}{'of the step':>13}{'of copy bandwidth':>19}{'ns a cell':>11}"
          f"{f'at {CACHED_SIZE}^3':>10}")
    listed = 0
    for kernel in case["kernels"]:
        if listed >= PROFILED_SHARE * total:
            break
        listed += kernel["ns_per_cell"]
        share = kernel.get("bandwidth_share")
        print(f"{kernel['name']:<24}{kernel['ns_per_cell'] / total:>13.0%}"
              f"{f'{share:.0%}' if share else '':>19}{kernel['ns_per_cell']:>11.2f}"
              f"{in_cache[kernel['name']]:>10.2f}")


def report(programs: Programs) -> None:
    cases = {size: time_cube(programs, size) for size in SIZES}
    least = min(case["ns_per_cell_step"] for case in cases.values())
    print(f"{'cells':<8}{'ns a cell a step':>18}{'of the least':>14}{'cycles a step':>15}"
          f"{'bytes a cell':>14}{'at the peak':>13}")
    for size, case in cases.items():
        print(f"{f'{size}^3':<8}{case['ns_per_cell_step']:>18.1f}"
              f"{case['ns_per_cell_step'] / least:>14.2f}{case['cycles_per_step']:>15.2f}"
              f"{case['device_bytes_per_cell']:>14.1f}{case['peak_bytes_per_cell']:>13.1f}")
    list_kernels(cases[PROFILED_SIZE], cases[CACHED_SIZE])
