"""IFC models: their solids, what is left out of them, and where they lie."""

import math
import unittest
import zipfile
from typing import Sequence

import numpy

from sites import SOUTH, WEST, Json, Site, carried

Point = Sequence[float]
METRES = "IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)"
MILLIMETRES = "IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)"
FEET = "IFCCONVERSIONBASEDUNIT(*,.LENGTHUNIT.,'foot',%s)"


def numbers(*values: float) -> str:
    return ",".join(f"{value:.9f}" for value in values)


def rows(points: Sequence[Point]) -> str:
    return ",".join(f"({numbers(*point)})" for point in points)


class Ifc:
    """A file with a site and a building. Each method adds entities, and gives the last's number."""

    def __init__(self, schema: str = "IFC4", unit: str = METRES, north: Point = (0, 1)) -> None:
        self.schema = schema
        self.lines: list[str] = []
        self.products: list[str] = []
        self.origin = self.axes()
        self.context = self.add("GEOMETRICREPRESENTATIONCONTEXT", "$,'Model',3,1.E-5", self.origin,
                                self.direction(*north))
        if unit == FEET:
            unit %= self.add("MEASUREWITHUNIT", "IFCRATIOMEASURE(304.8)", self.line(MILLIMETRES))
        self.rooted("PROJECT", "Job", "$,$", f"({self.context})",
                    self.add("UNITASSIGNMENT", f"({self.line(unit)})"))
        self.ground = "$"
        self.building = self.rooted("BUILDING", "Hut", self.placed(), "$,$,.ELEMENT.,$,$,$")

    def line(self, text: str) -> str:
        self.lines.append(f"#{len(self.lines) + 1}={text};")
        return f"#{len(self.lines)}"

    def add(self, kind: str, *attributes: str) -> str:
        return self.line(f"IFC{kind}({','.join(attributes)})")

    def rooted(self, kind: str, name: str, *attributes: str) -> str:
        return self.add(kind, f"'{len(self.lines):022}',$,'{name}',$,$", *attributes)

    def point(self, *at: float) -> str:
        return self.add("CARTESIANPOINT", f"({numbers(*at)})")

    def direction(self, *way: float) -> str:
        return self.add("DIRECTION", f"({numbers(*way)})")

    def axes(self, at: Point = (0, 0, 0), z: Point = ()) -> str:
        return self.add("AXIS2PLACEMENT3D", self.point(*at), self.direction(*z) if z else "$", "$")

    def placed(self, *at: float) -> str:
        return self.add("LOCALPLACEMENT", "$", self.axes(at or (0, 0, 0)))

    def polyline(self, *points: Point) -> str:
        return self.add("POLYLINE", f"({','.join(self.point(*point) for point in points)})")

    def block(self, *size: float, at: Point = (0, 0, 0)) -> str:
        return self.add("BLOCK", self.axes(at), numbers(*size))

    def extruded(self, profile: str, depth: float = 3) -> str:
        return self.add("EXTRUDEDAREASOLID", profile, self.origin, self.direction(0, 0, 1),
                        numbers(depth))

    def profile(self, kind: str, *lengths: float, rest: str = "") -> str:
        return self.add(f"{kind}PROFILEDEF", ".AREA.,$,$", numbers(*lengths) + rest)

    def outline(self, curve: str) -> str:
        return self.add("ARBITRARYCLOSEDPROFILEDEF", ".AREA.,$", curve)

    def body(self, *items: str) -> str:
        return self.add("SHAPEREPRESENTATION", self.context, "'Body','Solid'",
                        f"({','.join(items)})")

    def product(self, item: str, kind: str = "WALL", name: str = "Part", at: Point = (),
                placement: str = "") -> str:
        shape = self.add("PRODUCTDEFINITIONSHAPE", "$,$", f"({self.body(item)})")
        self.products.append(self.rooted(kind, name, placement or self.placed(*at), shape, "$"))
        return self.products[-1]

    def text(self) -> str:
        site = self.rooted("SITE", "Plot", self.placed(), self.ground, "$,.ELEMENT.,$,$,$,$,$")
        self.add("RELAGGREGATES", f"'{'A' * 22}',$,$,$", site, f"({self.building})")
        self.add("RELCONTAINEDINSPATIALSTRUCTURE", f"'{'C' * 22}',$,$,$",
                 f"({','.join(self.products)})", self.building)
        return "\n".join(["ISO-10303-21;", "HEADER;", f"FILE_SCHEMA(('{self.schema}'));",
                          "ENDSEC;", "/* it's a comment; */", "DATA;", *self.lines, "ENDSEC;",
                          "END-ISO-10303-21;"])


def polycurve(f: Ifc) -> str:
    points = f.add("CARTESIANPOINTLIST2D", f"({rows([(0, 0), (8, 0), (10, 2), (8, 4), (0, 4)])})")
    return f.extruded(f.outline(f.add(
        "INDEXEDPOLYCURVE", points,
        "(IFCLINEINDEX((1,2)),IFCARCINDEX((2,3,4)),IFCLINEINDEX((4,5,1))),$")))


def half_ellipse(f: Ifc) -> str:
    """The upper half, given backwards."""
    ellipse = f.add("ELLIPSE", f.add("AXIS2PLACEMENT2D", f.point(0, 0), "$"), "5.,2.")
    arc = f.add("TRIMMEDCURVE", ellipse, f"({f.point(-5, 0)})", "(IFCPARAMETERVALUE(0.))",
                ".F.,.CARTESIAN.")
    segments = [f.add("COMPOSITECURVESEGMENT", ".CONTINUOUS.,.F.", arc),
                f.add("COMPOSITECURVESEGMENT", ".CONTINUOUS.,.T.", f.polyline((-5, 0), (5, 0)))]
    return f.extruded(f.outline(f.add("COMPOSITECURVE", f"({','.join(segments)})", ".F.")))


def parabola(f: Ifc) -> str:
    controls = ",".join(f.point(*at) for at in ((0, 0), (3, 8), (6, 0)))
    return f.extruded(f.outline(f.add("BSPLINECURVEWITHKNOTS", f"2,({controls})",
                                      ".UNSPECIFIED.,.F.,.F.,(3,3),(0.,1.),.UNSPECIFIED.")))


def face_set(f: Ifc, is_polygonal: bool) -> str:
    corners = rows([(90, 90, 90), (0, 0, 0), (7, 0, 0), (7, 5, 0), (0, 5, 0), (3, 2, 4)])
    points = f.add("CARTESIANPOINTLIST3D", f"({corners})")
    sides = ["(1,2,5)", "(2,3,5)", "(3,4,5)", "(4,1,5)"]
    if not is_polygonal:
        return f.add("TRIANGULATEDFACESET", points, "$,.F.", f"({','.join(sides)})", "(2,3,4,5,6)")
    faces = [f.add("INDEXEDPOLYGONALFACE", face) for face in (*sides, "(4,3,2,1)")]
    return f.add("POLYGONALFACESET", points, ".T.", f"({','.join(faces)})", "(2,3,4,5,6)")


def drum(f: Ifc) -> str:
    """A cylinder's side between two circles, as an advanced face."""
    bounds = []
    for z in 0, 4:
        corner = f.add("VERTEXPOINT", f.point(3, 0, z))
        edge = f.add("EDGECURVE", corner, corner, f.add("CIRCLE", f.axes((0, 0, z)), "3."), ".T.")
        loop = f.add("EDGELOOP", f"({f.add('ORIENTEDEDGE', '*,*', edge, '.F.' if z else '.T.')})")
        bounds.append(f.add("FACEBOUND", loop, ".T."))
    face = f.add("ADVANCEDFACE", f"({','.join(bounds)})",
                 f.add("CYLINDRICALSURFACE", f.origin, "3."), ".T.")
    return f.add("ADVANCEDBREP", f.add("CLOSEDSHELL", f"({face})"))


def clipped(f: Ifc, *boundary: Point) -> str:
    """A wall, 8 long and 9 high, without what lies above z = 2 + x / 2."""
    plane = f.add("PLANE", f.axes((0, 0, 2), (-1, 0, 2)))
    half = (f.add("POLYGONALBOUNDEDHALFSPACE", plane, ".F.", f.origin, f.polyline(*boundary))
            if boundary else f.add("HALFSPACESOLID", plane, ".F."))
    return f.add("BOOLEANCLIPPINGRESULT", ".DIFFERENCE.", f.block(8, 1, 9), half)


def boolean(f: Ifc, operator: str, at: Point) -> str:
    return f.add("CSGSOLID", f.add("BOOLEANRESULT", f".{operator}.", f.block(6, 4, 3),
                                   f.block(6, 4, 3, at=at)))


def mapped(f: Ifc) -> str:
    source = f.add("REPRESENTATIONMAP", f.origin, f.body(f.block(3, 2, 1)))
    return f.add("MAPPEDITEM", source, f.add(
        "CARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM", f.direction(0, 1, 0), "$", f.point(0, 0, 0),
        "2.,$,1.,4."))


class Solids(Site):
    def test_each_kind_of_solid_has_its_size(self) -> None:
        f = Ifc()
        cases = {
            "rectangle": (f.extruded(f.profile("RECTANGLE", 6, 4)), (6, 4, 3)),
            "circle": (f.extruded(f.profile("CIRCLEHOLLOW", 2, 0.1)), (4, 4, 3)),
            "trapezium": (f.extruded(f.profile("TRAPEZIUM", 6, 4, 2, 3)), (7, 2, 3)),
            "section": (f.extruded(f.profile("ISHAPE", 2, 3, 0.2, 0.2, rest=",$")), (2, 3, 3)),
            "uneven": (f.extruded(f.profile("ASYMMETRICISHAPE", 2, 3, 0.2, 0.2,
                                            rest=",$,4.,0.3")), (4, 3, 3)),
            "polycurve": (polycurve(f), (10, 4, 3)),
            "ellipse": (half_ellipse(f), (10, 2, 3)),
            "spline": (parabola(f), (6, 4, 3)),
            "triangles": (face_set(f, False), (7, 5, 4)),
            "polygons": (face_set(f, True), (7, 5, 4)),
            "drum": (drum(f), (6, 6, 4)),
            "clipped": (clipped(f), (8, 1, 6)),
            "bounded": (clipped(f, (0, 0), (8, 0), (8, 1), (0, 1)), (8, 1, 6)),
            "partly": (clipped(f, (0, 0), (5, 0), (5, 1), (0, 1)), (8, 1, 9)),
            "union": (boolean(f, "UNION", (2, 0, 3)), (8, 4, 6)),
            "difference": (boolean(f, "DIFFERENCE", (2, 0, 0)), (2, 4, 3)),
            "intersection": (boolean(f, "INTERSECTION", (2, 1, 1)), (4, 3, 2)),
            "pyramid": (f.add("RECTANGULARPYRAMID", f.origin, "8.,6.,5."), (8, 6, 5)),
            "cone": (f.add("RIGHTCIRCULARCONE", f.origin, "5.,2."), (4, 4, 5)),
            "sphere": (f.add("SPHERE", f.origin, "2."), (4, 4, 4)),
            "revolved": (f.add("REVOLVEDAREASOLID", f.profile("RECTANGLE", 2, 1), f.origin,
                               f.add("AXIS1PLACEMENT", f.point(-3, 0, 0), f.direction(0, 1, 0)),
                               numbers(math.pi)), (8, 1, 4)),
            "pipe": (f.add("SWEPTDISKSOLID", f.polyline((0, 0, 0), (0, 0, 4), (5, 0, 4)),
                           "0.5,$,$,$"), (5.5, 1, 4.5)),
            "mapped": (mapped(f), (2, 6, 4))}
        for name, (item, _) in cases.items():
            f.product(item, name=name)
        file = self.write("solids.ifc", f.text())
        _, warnings = self.assert_sizes(
            [({"file": file, "exclude": sorted(cases.keys() - {name})}, size)
             for name, (_, size) in cases.items()])
        self.assertNotIn("solids.ifc", warnings)

    def test_units_schemas_and_archives_give_one_house(self) -> None:
        cases = []
        for schema, unit, metres, kind in (("IFC2X3", FEET, 0.3048, "WALLSTANDARDCASE"),
                                           ("IFC4", MILLIMETRES, 0.001, "SLAB"),
                                           ("IFC4X3_ADD2", METRES, 1, "BUILTELEMENT")):
            f = Ifc(schema, unit)
            f.product(f.block(*numpy.divide((9, 5, 4), metres)), kind, name="a /* b")
            cases.append(({"file": self.write(f"{schema}.ifc", f.text())}, (9, 5, 4)))
        with zipfile.ZipFile(self.folder / "house.ifczip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(self.folder / "IFC4.ifc", "in/house.IFC")
        seen, warnings = self.assert_sizes([*cases, ({"file": "house.ifczip"}, (9, 5, 4)),
                                            ({"file": "IFC4.ifc", "units": "cm"}, (90, 50, 40))])
        self.assertEqual([(one["model"]["unit"], one["model"]["unit_from"]) for one in seen[3:]],
                         [(0.001, "file"), (0.01, "scene")])
        self.assertIn("IFC4.ifc says that its unit is 0.001 m", warnings)

    def test_only_the_building_is_solid_and_its_openings_are_cut(self) -> None:
        f = Ifc()
        wall = f.product(f.block(8, 1, 5))
        for kind in "SPACE", "FURNITURE", "FURNISHINGELEMENT", "ANNOTATION", "VIRTUALELEMENT":
            f.product(f.block(30, 30, 30), kind)
        opening = f.product(f.block(8, 1, 2), "OPENINGELEMENT", at=(0, 0, 3))
        f.add("RELVOIDSELEMENT", f"'{'V' * 22}',$,$,$", wall, opening)
        f.product(f.block(1, 1, 1), "COLUMN", "S\\X2\\00E4\\X0\\ule", at=(11, 0, 0))
        f.ground = f.add("PRODUCTDEFINITIONSHAPE", "$,$", f"({f.body(f.block(20, 20, 1))})")
        file = self.write("house.ifc", f.text())
        self.assert_sizes([({"file": file}, (20, 20, 3)),
                           ({"file": file, "exclude": ["IfcSite", "IfcSpace"]}, (12, 1, 3)),
                           ({"file": file, "exclude": ["site", "Säule"]}, (8, 1, 3)),
                           ({"file": file, "exclude": "Hut"}, (20, 20, 1))])

    def test_a_part_that_cannot_be_built_is_named_and_the_rest_is_kept(self) -> None:
        f = Ifc()
        f.product(f.block(8, 6, 4))
        f.product(f.add("SECTIONEDSOLIDHORIZONTAL", "$,$,$"), "RAMP", "Drive")
        f.product(f.extruded("#77777"), "SLAB", "Lost")
        f.product(f.block(1, 1, 1), "BEAM", "Circular",
                  placement=f.add("LOCALPLACEMENT", f"#{len(f.lines) + 1}", f.origin))
        seen, warnings = self.check({"mesh": {"file": self.write("house.ifc", f.text())}})
        self.near(seen["entities"][0]["size"], (8, 6, 4))
        self.assertEqual(len(seen["entities"][0]["model"]["faults"]), 3)
        for named in ("IfcRamp_Drive_.* is left out: IfcSectionedsolidhorizontal is not supported",
                      "IfcSlab_Lost_.* refers to #77777", "IfcBeam_Circular_.* in terms of itself"):
            self.assertRegex(warnings, named)

    def test_a_bad_file_is_refused_with_the_cause(self) -> None:
        f = Ifc()
        f.product(f.extruded("#77777"))
        whole = f.text()
        with open(self.folder / "huge.ifc", "wb") as huge:
            huge.truncate(513 << 20)
        for name, cause in {self.write("cut.ifc", whole[:-30]): "cut short",
                            self.write("xml.ifc", "<ifcXML/>"): "ISO-10303-21",
                            self.write("lost.ifc", whole): "no part of it can be built: .*#77777",
                            "huge.ifc": "at most 512"}.items():
            self.assertRegex(self.refusal({"mesh": {"file": name}}), f"{name}: .*{cause}")


class Places(Site):
    def house(self, north: Point = (0, 1), place: Point = (), epsg: int = 26911) -> Json:
        """10 x 6 x 4 m over a cellar, in millimetres. On a map, its x axis points up that."""
        f = Ifc(unit=MILLIMETRES, north=north)
        f.product(f.block(10000, 6000, 7000), at=(0, 0, -3000))
        if place:
            target = f.add("PROJECTEDCRS", f"'EPSG:{epsg}',$,$,$,$,$", f.line(METRES))
            f.add("MAPCONVERSION", f.context, target, numbers(*place, 0, 1, 0.001))
        return {"file": self.write("house.ifc", f.text()), "hollow": True}

    def test_true_north_turns_a_model_and_its_children_unless_the_scene_gives_north(self) -> None:
        mesh = self.house(north=(1, 0))
        seen, _ = self.check({"name": "house", "mesh": mesh},
                             {"parent": "house", "position": [12, 0, 0]},
                             {"mesh": {**mesh, "georeferenced": False}})
        self.near([one["size"] for one in seen["entities"][::2]], [(6, 10, 7), (10, 6, 7)])
        self.near(seen["entities"][1]["position"], (0, 12, 0))
        self.near([seen["entities"][0]["model"][key] for key in ("north", "turn")], (90, 90))
        self.near(self.check({"mesh": mesh}, north=90)[0]["entities"][0]["size"], (10, 6, 7))

    def test_a_map_conversion_gives_the_place_the_ground_and_north(self) -> None:
        seen, _ = self.check({"mesh": self.house(place=(700000, 5200000, 350))})
        self.near(seen["entities"][0]["position"], (700000, 5200000, 350))
        self.near([*seen["entities"][0]["size"], seen["origin"][2]], (6, 10, 7, 350))
        self.near(seen["north"], -1.92, 0.01)

    def test_it_is_reprojected_to_the_terrain_unless_the_scene_places_it(self) -> None:
        place = carried((WEST + 40, SOUTH + 20), 26911, 26912)
        mesh = self.house(place=(*place, 790), epsg=26912)
        seen, _ = self.check({"mesh": mesh}, {"mesh": mesh, "on_ground": True},
                             {"mesh": mesh, "position": [WEST + 70, SOUTH + 30, 801]},
                             terrain={"file": self.raster(numpy.full((30, 50), 800.0))})
        self.near([one["position"] for one in seen["entities"][1:]],
                  numpy.add([(40, 20, 790), (40, 20, 800), (70, 30, 801)], (WEST, SOUTH, 0)))
        self.near(seen["entities"][1]["model"]["turn"], 90 + 4.38, 0.02)

    def test_a_scene_that_the_first_release_resolved_keeps_its_meaning(self) -> None:
        mesh = {**self.house(north=(1, 0)), "units": "m", "up": "auto"}
        seen, _ = self.check({"mesh": mesh, "enabled": True, "colour": [0.5, 0.5, 0.5]})
        self.near(seen["entities"][0]["size"], (10, 6, 7))


if __name__ == "__main__":
    unittest.main()
