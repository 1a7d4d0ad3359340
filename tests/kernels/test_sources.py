"""Kernels hold no double, which many devices lack and most others are slow at. They compile for
AMD's and NVIDIA's GPUs: in the deep tests, down to machine code."""

import os
import re
import subprocess
import unittest
from pathlib import Path

KERNELS = Path(__file__).resolve().parents[2] / "kernels"

# The type, a constant of it, and a fraction or power without an f.
DOUBLE = re.compile(r"\b(double\d*|\w+_double\d*|DBL_\w+|cl_khr_fp64|M_(?!\w*_F\b)[A-Z0-9_]+)\b"
                    r"|(?<![\w.])((\d+\.\d*|\.\d+)(e[-+]?\d+)?|\d+e[-+]?\d+"
                    r"|0x[\da-f.]+p[-+]?\d+)(?![\w.])")

TARGETS = (["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib"],
           ["--target=nvptx64-nvidia-nvcl"])

# What a driver defines, and one choice of all that the host does.
DEFINITIONS = """DIMENSIONS=3 LANES=1 LARGEST_TEAM=256 CONDUCTANCE=float TURBULENT=1 DAMPING=1
                 STEADY=1 LATERAL=1 DETAIL=2 DIFFUSES=1 __OPENCL_VERSION__=120""".split()


def doubles_in(source):
    code = re.sub(r'/\*.*?\*/|//[^\n]*|"[^"\n]*"', "", source, flags=re.DOTALL)
    return [match.group() for match in DOUBLE.finditer(code)]


class Sources(unittest.TestCase):
    def test_doubles_are_told_from_floats(self):
        self.assertEqual(doubles_in("double3 a = 0.5 + 1e-3 * M_PI - 2. / 0x1p-24 + .5;"),
                         ["double3", "0.5", "1e-3", "M_PI", "2.", "0x1p-24", ".5"])
        self.assertEqual(doubles_in("0.5f + 1e-3f * M_PI_F - v.s0 * 0x1p-24f /* 1.5 */ 0x1e5"), [])

    def test_no_kernel_has_one(self):
        paths = [*KERNELS.rglob("*.cl"), *KERNELS.rglob("*.h")]
        self.assertTrue(paths)
        found = {path.name: doubles for path in paths if (doubles := doubles_in(path.read_text()))}
        self.assertEqual(found, {})

    def test_every_program_compiles_for_gpus(self):
        programs = [path for path in KERNELS.rglob("*.cl") if "kernel void" in path.read_text()]
        self.assertTrue(programs)
        depth = ["-O2", "-S"] if os.environ.get("FLURRY_DEEP_TESTS") else ["-fsyntax-only"]
        for target in TARGETS:
            for program in programs:
                done = subprocess.run(
                    ["clang", "-cl-std=CL1.2", *target, *depth, "-Werror", "-I", KERNELS,
                     *(f"-D{each}" for each in DEFINITIONS), "-o", "-", program],
                    capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
