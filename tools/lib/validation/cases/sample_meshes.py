"""Public meshes, against what is known of them."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy

from .. import samples
from ..case import Case, Findings
from ..checks import Check, between, holds, within
from ..columns import Array
from ..samples import SCENE
from ..trial import Sample, Settings, Trial


def mesh(trial: Trial, sample: Sample, **keys: object) -> dict[str, object]:
    return {"entities.sample.mesh": dict(keys, file=str(trial.find(sample)))}


def sized(trial: Trial, name: str, settings: Settings, size: Sequence[float]) -> list[Check]:
    ours = trial.check(SCENE, settings)["entities"][0]["size"]
    return [within(f"{name}, along {axis}", length, wanted, 0.01, "m")
            for axis, length, wanted in zip("xyz", ours, size)]


def volume(trial: Trial, label: str, settings: Settings, origin: Sequence[float],
           size: Sequence[float], cell: float) -> float:
    domain = {"origin": origin, "size": size, "cell": cell}
    run = trial.run(SCENE, label, {**settings, "domain": domain})
    return float(run.summary()["solid_volume"])


def volume_under_sheet(path: Path) -> float:
    record = numpy.dtype([("normal", "3f4"), ("corners", "(3,3)f4"), ("spare", "u2")])
    a, b, c = numpy.fromfile(path, record, offset=84)["corners"].transpose(1, 0, 2)
    return float((abs(numpy.cross(b - a, c - a)[:, 2]) * (a + b + c)[:, 2]).sum() / 6)


def convex_bodies(path: Path) -> list[Array]:
    return [numpy.array(re.findall(r"vertex\s+(\S+)\s+(\S+)\s+(\S+)", text), float)
            for text in path.read_text().split("endsolid")[:-1]]


def convex_volume(corners: Array) -> float:
    return float(abs(numpy.linalg.det((corners - corners.mean(0)).reshape(-1, 3, 3))).sum() / 6)


def measure(trial: Trial) -> Findings:
    house = mesh(trial, samples.HOUSE, exclude=["IfcSite", "IfcFooting", "IfcStairFlight"])
    on_site = mesh(trial, samples.HOUSE)
    shop = mesh(trial, samples.SHOP)
    city = mesh(trial, samples.CITY)
    bodies = convex_bodies(trial.find(samples.BODIES))
    return Findings([
        *sized(trial, "IFC house", house, (10.2, 5.8, 5.8)),
        *sized(trial, "IFC house on its site", on_site, (20, 20, 13.9)),
        between("IFC house, of its bounds, above the floor",
                volume(trial, "house", house, (-8, -3, 0), (16, 11, 8), 0.25) / (10.2 * 5.8 * 5.8),
                0.6, 0.75, "%"),
        *sized(trial, "glTF building", shop, (1, 1, 0.95)),
        holds("glTF building: its size is queried",
              "check its scale" in trial.try_check(SCENE, shop).stderr),
        *sized(trial, "OBJ city", city, (912, 632, 203)),
        holds("OBJ city: the domain stays on its ground",
              all(numpy.array(trial.check(SCENE, city)["size"][:2]) <= (912, 632))),
        within("STL sheet with blocks, volume",
               volume(trial, "blocks", mesh(trial, samples.BLOCKS), (-14, -14, 0), (28, 28, 8),
                      0.4),
               volume_under_sheet(trial.find(samples.BLOCKS)), 0.02, "m³"),
        within("STL plate, volume",
               1e9 * volume(trial, "plate", mesh(trial, samples.PLATE, units="mm"),
                            (-0.01, -0.01, -0.01), (0.23, 0.33, 0.04), 0.004), 767362, 0.01, "mm³"),
        within("two STL bodies, volume",
               1e3 * volume(trial, "bodies", mesh(trial, samples.BODIES), (-0.6, -0.7, -0.2),
                            (1.2, 1.5, 0.7), 0.02),
               1e3 * sum(map(convex_volume, bodies)), 0.02, "l"),
        within("OBJ cow, volume",
               volume(trial, "cow", mesh(trial, samples.COW), (-0.6, -1, -1), (1.2, 2.2, 2.3),
                      0.04), 0.718259, 0.01, "m³")])


CASES = [Case("samples-meshes", measure, has_coarse=False)]
