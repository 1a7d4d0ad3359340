"""Input of any size. Each maker writes its files in a folder, and returns a command's words."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy

Words = list[str | Path]
Maker = Callable[[Path, int], Words]

PLAIN = {"domain": {"size": [16, 16, 8], "cell": 1}, "output": {"pictures": False}}


def scene_with(folder: Path, **keys: object) -> Path:
    path = folder / "scene.json"
    path.write_text(json.dumps({**PLAIN, **keys}))
    return path


def checking(folder: Path, **keys: object) -> Words:
    return ["check", scene_with(folder, **keys)]


def running(folder: Path, steps: int, **keys: object) -> Words:
    return ["run", scene_with(folder, **keys), "--steps", str(steps), "--out", folder / "run"]


def blank(path: Path, size: int, start: bytes = b"") -> str:
    """A file that takes no room on the disk."""
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)
    return path.name


def scene_bytes(folder: Path, count: int) -> Words:
    return ["check", folder / blank(folder / "scene.json", count)]


def raw_scene(folder: Path, value: str) -> Words:
    (folder / "scene.json").write_text(f'{{"seed": {value}}}')
    return ["check", folder / "scene.json"]


def nesting(folder: Path, depth: int) -> Words:
    return raw_scene(folder, "[" * (depth - 1) + "]" * (depth - 1))


def values(folder: Path, count: int) -> Words:
    return raw_scene(folder, "[" + "0," * count + "0]")


def entities(folder: Path, count: int) -> Words:
    return checking(folder, entities=[
        {"name": f"post {index}", "position": [index % 97 / 7, index % 89 / 7, 0],
         "box": {"size": [1, 1, 1]}} for index in range(count)])


def copies(folder: Path, count: int, **original: object) -> Words:
    """In rows of a thousand at most, so that the file stays small."""
    rows = -(-count // 1000)
    return checking(folder, entities=[{"prototype": "row"}] * rows, prototypes={
        "one": original, "row": {"children": [{"prototype": "one"}] * -(-count // rows)}})


def copied_values(folder: Path, count: int) -> Words:
    return copies(folder, count // 1000, fence={"height": 1, "points": [[0, 0, 0]] * 250})


def copied_triangles(folder: Path, count: int) -> Words:
    return copies(folder, count // 9000, sphere={"radius": 1})


def probe_points(folder: Path, count: int) -> Words:
    return copies(folder, -(-count // 10**6), probe={"to": [1, 1, 1], "count": 10**6})


def name_bytes(folder: Path, count: int) -> Words:
    return checking(folder, entities=[{"name": "a" * count}])


def with_mesh(folder: Path, name: str) -> Words:
    return checking(folder, entities=[{"mesh": {"file": name}}])


def mesh_bytes(folder: Path, count: int) -> Words:
    return with_mesh(folder, blank(folder / "mesh.obj", count))


def stl_header(count: int) -> bytes:
    return bytes(80) + count.to_bytes(4, "little")


def blank_stl_triangles(folder: Path, count: int) -> Words:
    return with_mesh(folder, blank(folder / "mesh.stl", 84 + 50 * count, stl_header(count)))


def ply_triangles(folder: Path, count: int) -> Words:
    header = f"ply\nformat binary_little_endian 1.0\nelement face {count}\nend_header\n"
    return with_mesh(folder, blank(folder / "mesh.ply", 13 * count, header.encode()))


def obj_triangles(folder: Path, count: int) -> Words:
    (folder / "mesh.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 1\n" + "f 1 2 3\n" * count)
    return with_mesh(folder, "mesh.obj")


def triangles(folder: Path, count: int) -> Words:
    """A sphere."""
    side = round((count / 2) ** 0.5)
    around, down = numpy.meshgrid(*(numpy.linspace(0, end * numpy.pi, side + 1) for end in (2, 1)))
    at = 4 + 3 * numpy.stack([numpy.cos(around) * numpy.sin(down),
                              numpy.sin(around) * numpy.sin(down), numpy.cos(down)], axis=-1)
    a, b, c, d = at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, 1:]
    faces = numpy.zeros(2 * side**2, "3<f4, (3,3)<f4, <u2")
    faces["f1"] = numpy.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
    (folder / "mesh.stl").write_bytes(stl_header(len(faces)) + faces.tobytes())
    return with_mesh(folder, "mesh.stl")


def raster_of(folder: Path, side: int, rows: int) -> Words:
    row = " ".join(f"{8 * column / side:.2f}" for column in range(side)) + "\n"
    (folder / "land.asc").write_text(
        f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + row * rows)
    return checking(folder, domain={"cell": side / 16},
                    entities=[{"terrain": {"file": "land.asc"}}])


def pixels(folder: Path, count: int) -> Words:
    return raster_of(folder, int(count**0.5) + 1, int(count**0.5) + 1)


def claimed_pixels(folder: Path, count: int) -> Words:
    return raster_of(folder, int(count**0.5) + 1, 2)


def weather_bytes(folder: Path, count: int) -> Words:
    return checking(folder, weather={"file": blank(folder / "weather.csv", count)})


def weather_lines(folder: Path, count: int) -> Words:
    (folder / "weather.csv").write_text("time,speed (m/s),direction,temperature (C)\n" + "".join(
        f"{10**9 + 60 * index},{index % 13},270,-5\n" for index in range(count - 1)))
    return checking(folder, weather={"file": "weather.csv"})


def commands(folder: Path, count: int) -> Words:
    (folder / "play.json").write_text(json.dumps({
        "format": "flurry recording", "version": 1, "scene": "scene.json", "steps": 1,
        "commands": [{"step": 0, "command": "limit", "value": 0.5}] * count}))
    return [*running(folder, 1), "--replay", folder / "play.json"]


def cells(folder: Path, count: int) -> Words:
    return running(folder, 20, domain={"size": [-(-count // 32**2) / 2, 16, 16], "cell": 0.5},
                   wind={"speed": 5, "turbulence": "none"})


def flakes(folder: Path, count: int) -> Words:
    return running(folder, 20, snow={"fall": 2, "flakes": count})


def agents(folder: Path, count: int) -> Words:
    return running(folder, 20, domain={"size": [32, 32], "cell": 1}, slime={"agents": count})
