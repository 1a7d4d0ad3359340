"""Every public call that returns a status refuses a NULL for each pointer that it needs."""

import ctypes
import os
import re
import unittest
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include/flurry"
OPTIONAL = {"error", "options", "context", "id", "pattern", "subject", "overrides", "out", "help",
            "step", "flurry_scene_load_with.registry", "flurry_scene_parse_with.registry",
            "flurry_registry_add_feature.key", "flurry_sim_show_field.name"}
BAD_INPUT = 2


def declarations():
    for header in sorted(HEADERS.iterdir()):
        for name, arguments in re.findall(r"^flurry_status (flurry_\w+)\(([^;]*)\);",
                                          header.read_text(), re.MULTILINE):
            yield name, [(re.search(r"(\w+)(\[3\])?$", argument.strip()).group(1), argument)
                         for argument in arguments.split(",")]


class Nulls(unittest.TestCase):
    def test_each_is_refused_by_its_name(self):
        library = ctypes.CDLL(os.environ["LIBRARY"])
        error, zeroes = ctypes.create_string_buffer(4096), ctypes.create_string_buffer(4096)
        refused = 0
        for name, arguments in declarations():
            pointers = [own for own, text in arguments if re.search(r"[*\[]", text)]
            for missing in pointers:
                if {missing, f"{name}.{missing}"} & OPTIONAL:
                    continue
                values = [error if own == "error" else None if own == missing
                          else zeroes if own in pointers
                          else ctypes.c_double(0) if "double" in text else ctypes.c_size_t(0)
                          for own, text in arguments]
                self.assertEqual(getattr(library, name)(*values), BAD_INPUT, name)
                self.assertIn(missing, error.value.decode(), name)
                refused += 1
        self.assertGreater(refused, 100)


if __name__ == "__main__":
    unittest.main()
