"""Public files of the kinds that users bring, and where they come from."""

from .trial import Sample

# The scene into which any one mesh or terrain is put.
SCENE = "samples/any"

HOUSE = Sample("IfcOpenHouse_IFC4.ifc", "ThatOpen/engine_web-ifc on GitHub")
SHOP = Sample("kenney_building_small_a.glb", "Kenney's Starter-Kit-City-Builder")
CITY = Sample("urban_rhino_quads.obj", "ladybug-tools/3d-models on GitHub")
BLOCKS = Sample("dtcc_city_no_floor.stl", "dtcc-platform/dtcc-solar on GitHub")
PLATE = Sample("plate_holes.STL", "mikedh/trimesh on GitHub")
BODIES = Sample("multibody_crlf.stl", "mikedh/trimesh on GitHub")
COW = Sample("spot.obj", "Keenan Crane's model repository")

PALOUSE = Sample("palouse_hires.tif", "firelab/windninja on GitHub")
ROFENTAL = Sample("dem_rofental_100.asc", "the openAMUNDSEN examples")
MACKAY = Sample("mackay_geog_4326.tif", "firelab/windninja on GitHub")

MINNESOTA = Sample("openmeteo_minnesota_2023-02.csv", "Open-Meteo, by NREL/H2Integrate on GitHub")
GOTHENBURG = Sample("gothenburg_tmyx_feb.epw", "Climate.OneBuilding.org, by dtcc-solar on GitHub")
FLUELA = Sample("FLU2.smet", "SLF, among MeteoIO's examples")
VENABU = Sample("seklima_venabu_2013-12.csv", "MET Norway's Seklima")
