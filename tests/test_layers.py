"""Holds the includes to the layer table in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s+([<"])([^>"]+)[>"]', re.MULTILINE)
KERNEL_FOLDERS = {"common": "grid", "display": "sim"}

# A library's headers, and the only layers that may see them.
LIBRARIES = {
    r"CL/": {"device"},
    r"mpi\.h": {"mpi"},
    r"assimp/|gdal|cpl_|ogr_": {"io"},
    r"png\.h": {"base", "io"},
    r"cairo|pango/|glib": {"charts"},
    r"tiffio\.h": {"io"},
    r"jansson\.h": {"scene", "results", "sweep", "api"},
    r"epoxy/|cglm/|E?GL/": {"render", "viewer"},
    r"GLFW/|imgui": {"viewer"},
    r"unistd\.h|fnmatch\.h|pthread\.h|dlfcn\.h|dirent\.h|spawn\.h|sys/": {"base"},
}
SPEAKING = re.compile(r"\b(printf|puts|exit|abort|perror)\(|\bstd(out|err)\b")


def read_table():
    text = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| (`\w+`(?:, `\w+`)*) \|[^|]+\|([^|]*)\|$", text, re.MULTILINE)
    return {layer: {layer, "base", *re.findall(r"`(\w+)`", uses)}
            for names, uses in rows for layer in re.findall(r"\w+", names)}


def layer_of(folder):
    return KERNEL_FOLDERS.get(folder, folder)


def sources():
    for top in ("src", "kernels"):
        for path in sorted((ROOT / top).glob("*/*")):
            if path.suffix in (".c", ".h", ".cpp", ".cl"):
                yield layer_of(path.parent.name), path


def faults(layer, text, table):
    for bracket, name in INCLUDE.findall(text):
        if bracket == '"':
            used = layer_of(name.split("/")[0])
            allowed = used == "flurry" or used in table[layer]
        else:
            allowed = all(layer in layers for pattern, layers in LIBRARIES.items()
                          if re.match(pattern, name))
        if not allowed:
            yield name


class Layers(unittest.TestCase):
    def test_every_folder_is_in_the_table(self):
        self.assertEqual({layer for layer, _ in sources()}, set(read_table()))

    def test_includes_follow_the_table(self):
        table = read_table()
        for layer, path in sources():
            self.assertEqual(list(faults(layer, path.read_text(), table)), [], path)

    def test_a_breach_is_seen(self):
        text = '#include "snow/snow.h"\n#include <CL/cl.h>\n#include "grid/grid.h"\n'
        self.assertEqual(list(faults("wind", text, read_table())), ["snow/snow.h", "CL/cl.h"])

    def test_public_headers_need_only_each_other_and_standard_c(self):
        for path in (ROOT / "include/flurry").iterdir():
            for _, name in INCLUDE.findall(path.read_text()):
                self.assertRegex(name, r"^(flurry/\w+|std\w+)\.h$", path)

    def test_the_library_never_prints_or_exits(self):
        for layer, path in sources():
            if layer not in ("cli", "viewer"):
                self.assertIsNone(SPEAKING.search(path.read_text()), path)

    def test_one_function_sets_kernel_arguments(self):
        self.assertEqual(sum(path.read_text().count("clSetKernelArg(") for _, path in sources()), 1)


if __name__ == "__main__":
    unittest.main()
