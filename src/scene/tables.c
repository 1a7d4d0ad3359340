#include "scene/tables.h"

#include "scene/settings.h"

/* A key is named as its struct member is. */
#define KEY(structure, member, kind) \
    .name = #member, .type = PARAMETER_##kind, .offset = offsetof(structure, member)
#define RANGE(low, high) .minimum = (low), .maximum = (high)
#define SLIDER(low, high) .live = true, .slider_low = (low), .slider_high = (high)
#define CHOICES(...)                   \
    .choices = (const char *const[]) { \
        __VA_ARGS__, NULL              \
    }

/* Room for map coordinates, and for models from a wind tunnel's scale to a valley's. */
#define POSITION RANGE(-1e8, 1e8), .unit = "m"
#define LENGTH RANGE(1e-6, 1e6), .unit = "m"

#define SIDE(key, axis, end, kind)                                                           \
    {                                                                                        \
        .name = (key), .type = PARAMETER_BOUNDARY,                                           \
        .offset = offsetof(BoundarySettings, at[axis][end]), .fallback = "\"" kind "\"",     \
        CHOICES("open", "wall", "sky", "slip", "periodic"), RANGE(-200, 200), .unit = "m/s", \
        .help = "What lies beyond this side."                                                \
    }

static const Parameter boundary_parameters[] = {
    SIDE("x_min", AXIS_X, END_LOW, "open"),
    SIDE("x_max", AXIS_X, END_HIGH, "open"),
    SIDE("y_min", AXIS_Y, END_LOW, "open"),
    SIDE("y_max", AXIS_Y, END_HIGH, "open"),
    SIDE("z_min", AXIS_Z, END_LOW, "wall"),
    SIDE("z_max", AXIS_Z, END_HIGH, "sky"),
    {0},
};

static const Parameter domain_parameters[] = {
    {KEY(DomainSettings, origin, VECTOR), POSITION, .fallback = "[0, 0, 0]",
     .help = "The lowest corner."},
    {KEY(DomainSettings, size, EXTENT), LENGTH, .required = true,
     .help = "Three lengths, or two (x, z) for a 2D scene; rounded to whole cells."},
    {KEY(DomainSettings, cell, NUMBER), LENGTH, .required = true, .help = "The edge of a cell."},
    {KEY(DomainSettings, boundaries, GROUP), .members = boundary_parameters, .fallback = "{}",
     .help = "The six sides."},
    {0},
};

static const Parameter time_parameters[] = {
    {KEY(TimeSettings, duration, DURATION), RANGE(0, 1e8), .unit = "s",
     .help = "Storm time to run for."},
    {KEY(TimeSettings, average_from, DURATION), RANGE(0, 1e8), .unit = "s",
     .help = "Storm time from which the wind that is reported is a mean."},
    {KEY(TimeSettings, acceleration, NUMBER_OR_AUTO), SLIDER(1, 1e4), .logarithmic = true,
     RANGE(1, 1e6), .fallback = "\"auto\"",
     .help = "Storm seconds per wind second; always 1 without snow."},
    {KEY(TimeSettings, step, NUMBER_OR_AUTO), RANGE(1e-9, 1e6), .unit = "s", .fallback = "\"auto\"",
     .help = "An upper limit on the length of a step, in wind time."},
    {0},
};

static const Parameter wind_parameters[] = {
    {KEY(WindSettings, speed, NUMBER), SLIDER(0, 30), RANGE(0, 100), .unit = "m/s", .fallback = "0",
     .help = "Speed at the reference height."},
    {KEY(WindSettings, height, NUMBER), LENGTH, .fallback = "10",
     .help = "The reference height, above the ground."},
    {KEY(WindSettings, from, NUMBER), SLIDER(0, 360), RANGE(-360, 360), .unit = "degrees",
     .fallback = "270", .help = "The compass bearing that it blows from; 270 blows along +x."},
    {KEY(WindSettings, gusts, NUMBER), SLIDER(0, 0.5), RANGE(0, 1), .fallback = "0",
     .help = "The standard deviation of slow changes in the speed, as a share of it."},
    {KEY(WindSettings, profile, PROFILE), CHOICES("log", "uniform"), .fallback = "\"log\"",
     .help = "How speed grows with height: a law, or rows [z, speed] or [z, speed, k]."},
    {KEY(WindSettings, roughness, NUMBER), RANGE(1e-6, 10), .unit = "m", .fallback = "0.001",
     .help = "The roughness length of every surface, and of the log profile."},
    {KEY(WindSettings, viscosity, NUMBER), SLIDER(1e-6, 1), .logarithmic = true, RANGE(0, 1000),
     .unit = "m2/s", .fallback = "1.3e-5",
     .help = "Kinematic viscosity; the default is air's near 0 C."},
    {KEY(WindSettings, turbulence, CHOICE), CHOICES("none", "rans", "les"), .fallback = "\"rans\"",
     .help = "rans gives the steady mean, les live eddies, and none laminar flow."},
    {KEY(WindSettings, initial, CHOICE), CHOICES("undisturbed", "still", "taylor_green"),
     .fallback = "\"undisturbed\"", .help = "The flow at the start."},
    {KEY(WindSettings, advection, CHOICE), .live = true, CHOICES("flux", "maccormack"),
     .fallback = "\"flux\"", .help = "flux is accurate; maccormack keeps its pace under any push."},
    {KEY(WindSettings, confinement, NUMBER), SLIDER(0, 1), RANGE(0, 2), .fallback = "0",
     .help = "Vorticity confinement: livelier eddies, for play."},
    {KEY(WindSettings, buoyancy, NUMBER), SLIDER(0, 0.2), RANGE(-100, 100), .unit = "m/s2/K",
     .fallback = "0.036", .help = "How strongly warm air rises; the default is g over 273 K."},
    {KEY(WindSettings, cooling, NUMBER), SLIDER(0, 2), RANGE(0, 1000), .unit = "1/s",
     .fallback = "0.1", .help = "How fast heat fades."},
    {KEY(WindSettings, dye_fade, NUMBER), SLIDER(0, 2), RANGE(0, 1000), .unit = "1/s",
     .fallback = "0.1", .help = "How fast dye fades."},
    {KEY(WindSettings, dye_detail, NUMBER_OR_AUTO), RANGE(1, 8), .whole = true,
     .fallback = "\"auto\"",
     .help = "Cells of dye and heat along a cell's edge; auto is 2 in 2D and 1 in 3D."},
    {KEY(WindSettings, tolerance, NUMBER), SLIDER(1e-5, 0.1), .logarithmic = true, RANGE(1e-6, 0.1),
     .fallback = "0.001", .help = "The largest |div u| dt that the pressure solver may leave."},
    {0},
};

static const Parameter snow_parameters[] = {
    {KEY(SnowSettings, fall, NUMBER), SLIDER(0, 20), RANGE(0, 1000), .unit = "mm/h",
     .fallback = "0", .help = "Snowfall, as water."},
    {KEY(SnowSettings, depth, NUMBER), RANGE(0, 100), .unit = "m", .fallback = "0",
     .help = "Depth at the start, on every surface under open sky."},
    {KEY(SnowSettings, density, NUMBER), RANGE(20, 917), .unit = "kg/m3", .fallback = "200",
     .help = "Density of settled snow."},
    {KEY(SnowSettings, repose, NUMBER), SLIDER(20, 55), RANGE(5, 55), .unit = "degrees",
     .fallback = "38", .help = "The steepest slope that snow stands at."},
    {KEY(SnowSettings, threshold, NUMBER), SLIDER(0.1, 1), RANGE(0.01, 10), .unit = "m/s",
     .fallback = "0.25", .help = "The friction velocity at which level snow starts to blow."},
    {KEY(SnowSettings, supply, NUMBER_OR_AUTO), RANGE(0, 1), .fallback = "\"auto\"",
     .help = "Blown snow from upwind: 1 for a long snow-covered fetch, 0 for none. By default, as "
             "much as the snow lying so far can give."},
    {KEY(SnowSettings, fall_speed, NUMBER), RANGE(0.01, 10), .unit = "m/s", .fallback = "1",
     .help = "A flake's terminal speed."},
    {KEY(SnowSettings, flakes, NUMBER_OR_AUTO), RANGE(1, 1e8), .whole = true,
     .fallback = "\"auto\"", .help = "How many flakes fill the air; more give smoother snow."},
    {KEY(SnowSettings, neighbours, CHOICE), CHOICES("von_neumann", "moore"),
     .fallback = "\"von_neumann\"",
     .help = "Whether 6 or 26 neighbours of an obstacle are ready to catch flakes."},
    {0},
};

const Parameter brush_parameters[] = {
    {KEY(BrushSettings, radius, NUMBER), RANGE(0, 1e6), .unit = "m", .fallback = "0",
     .help = "0 keeps one size on the screen."},
    {KEY(BrushSettings, push, NUMBER), RANGE(0, 200), .unit = "m/s", .fallback = "0",
     .help = "Speed that a stroke adds along its middle."},
    {KEY(BrushSettings, dye, VECTOR), RANGE(0, 100), .fallback = "[0, 0, 0]",
     .help = "Red, green and blue that it adds there; 1 is full."},
    {KEY(BrushSettings, heat, NUMBER), RANGE(-1000, 1000), .unit = "K", .fallback = "0",
     .help = "Warmth that it adds there."},
    {KEY(BrushSettings, snow, NUMBER), RANGE(-1000, 1000), .unit = "m/s", .fallback = "0",
     .help = "Depth added while it is held; negative digs."},
    {KEY(BrushSettings, wall, INTEGER), RANGE(-1, 1), .fallback = "0",
     .help = "1 draws walls and -1 erases them."},
    {0},
};

static const Parameter mouse_parameters[] = {
    {KEY(MouseSettings, left, GROUP), .members = brush_parameters,
     .help = "The left button's brush."},
    {KEY(MouseSettings, right, GROUP), .members = brush_parameters, .help = "The right button's."},
    {0},
};

static const Parameter output_parameters[] = {
    {KEY(OutputSettings, every, DURATION), RANGE(1e-9, 1e8), .unit = "s",
     .help = "Storm time between the results that a run records on its way."},
    {KEY(OutputSettings, fields, BOOLEAN), .fallback = "false",
     .help = "A run writes volumes for ParaView."},
    {KEY(OutputSettings, pictures, BOOLEAN), .fallback = "true", .help = "A run draws view.png."},
    {KEY(OutputSettings, video, BOOLEAN), .fallback = "false", .help = "A run films video.mp4."},
    {0},
};

const Parameter scene_parameters[] = {
    {KEY(Settings, version, INTEGER), RANGE(1, SCENE_FORMAT_VERSION), .fallback = "1",
     .help = "The format of the file."},
    {KEY(Settings, name, TEXT), .help = "A title; by default the file's name."},
    {KEY(Settings, seed, INTEGER), RANGE(0, 4294967295.0), .fallback = "0",
     .help = "The random seed."},
    {KEY(Settings, domain, GROUP), .members = domain_parameters, .required = true,
     .help = "The box of air that is simulated."},
    {KEY(Settings, time, GROUP), .members = time_parameters, .fallback = "{}",
     .help = "How long, and how fast."},
    {KEY(Settings, wind, GROUP), .members = wind_parameters, .fallback = "{}",
     .help = "The wind that arrives, and the air."},
    {KEY(Settings, snow, GROUP), .members = snow_parameters, .help = "Present means on."},
    {.name = "entities",
     .type = PARAMETER_SEPARATE,
     .fallback = "[]",
     .help = "Solids and probes."},
    {.name = "features", .type = PARAMETER_SEPARATE, .fallback = "{}", .help = "Named switches."},
    {KEY(Settings, mouse, GROUP), .members = mouse_parameters, .fallback = "{}",
     .help = "What the buttons do in the window."},
    {KEY(Settings, output, GROUP), .members = output_parameters, .fallback = "{}",
     .help = "What a run writes besides its numbers."},
    {0},
};

static const Parameter box_parameters[] = {
    {KEY(BoxComponent, size, VECTOR), LENGTH, .required = true, .help = "Its three lengths."},
    {0},
};

static const Parameter sphere_parameters[] = {
    {KEY(SphereComponent, radius, NUMBER), LENGTH, .required = true, .help = "Its radius."},
    {0},
};

static const Parameter cylinder_parameters[] = {
    {KEY(CylinderComponent, radius, NUMBER), LENGTH, .required = true, .help = "Its radius."},
    {KEY(CylinderComponent, height, NUMBER), LENGTH, .required = true,
     .help = "Its length along the axis."},
    {KEY(CylinderComponent, axis, CHOICE), CHOICES("x", "y", "z"), .fallback = "\"z\"",
     .help = "The direction of its axis."},
    {0},
};

static const Parameter mesh_parameters[] = {
    {KEY(MeshComponent, file, PATH), .required = true,
     .help = "OBJ, STL, PLY, glTF, IFC and more."},
    {KEY(MeshComponent, units, CHOICE), CHOICES("m", "cm", "mm", "ft", "in"), .fallback = "\"m\"",
     .help = "The unit of the file's coordinates."},
    {KEY(MeshComponent, up, CHOICE), CHOICES("auto", "z", "y"), .fallback = "\"auto\"",
     .help = "The file's vertical axis; auto follows the format's custom."},
    {0},
};

static const Parameter mask_parameters[] = {
    {KEY(MaskComponent, file, PATH), .required = true, .help = "A PNG whose dark parts are solid."},
    {0},
};

static const Parameter emitter_parameters[] = {
    {KEY(EmitterComponent, radius, NUMBER), LENGTH, .required = true,
     .help = "Where its effect has fallen to 1/e."},
    {KEY(EmitterComponent, push, VECTOR), RANGE(-1e4, 1e4), .unit = "m/s2", .fallback = "[0, 0, 0]",
     .help = "Acceleration of the air at its centre."},
    {KEY(EmitterComponent, dye, VECTOR), RANGE(0, 1e4), .unit = "1/s", .fallback = "[0, 0, 0]",
     .help = "Red, green and blue added there."},
    {KEY(EmitterComponent, heat, NUMBER), RANGE(-1e4, 1e4), .unit = "K/s", .fallback = "0",
     .help = "Warmth added there."},
    {KEY(EmitterComponent, snow, NUMBER), RANGE(-100, 100), .unit = "m/s", .fallback = "0",
     .help = "Depth added below it; negative digs."},
    {0},
};

static const Parameter probe_parameters[] = {
    {KEY(ProbeComponent, points, POINTS), POSITION, .help = "The points to measure at."},
    {KEY(ProbeComponent, to, VECTOR), POSITION,
     .help = "Instead of points: the end of a line from the entity's origin."},
    {KEY(ProbeComponent, count, INTEGER), RANGE(1, 1e6),
     .help = "Points on that line, both ends included."},
    {KEY(ProbeComponent, history, BOOLEAN), .fallback = "false",
     .help = "Whether the wind there is recorded at every step."},
    {0},
};

static const Parameter fence_parameters[] = {
    {KEY(FenceComponent, length, NUMBER), LENGTH, .help = "Along y, centred on the origin."},
    {KEY(FenceComponent, points, POINTS), POSITION,
     .help = "Instead of a length: its foot's corners."},
    {KEY(FenceComponent, height, NUMBER), LENGTH, .required = true, .help = "Of its top edge."},
    {KEY(FenceComponent, porosity, NUMBER), RANGE(0, 1), .fallback = "0.5",
     .help = "The share of it that is open; 0 makes it a wall."},
    {KEY(FenceComponent, gap, NUMBER), RANGE(0, 1e6), .unit = "m", .fallback = "0",
     .help = "The height of the opening beneath it."},
    {0},
};

static const Parameter zone_parameters[] = {
    {KEY(ZoneComponent, size, VECTOR), LENGTH, .required = true, .help = "Its three lengths."},
    {0},
};

const Parameter entity_parameters[] = {
    {KEY(Entity, name, TEXT), .help = "Unique; made up if left out."},
    {KEY(Entity, parent, TEXT), .help = "The entity whose frame this one is placed in."},
    {KEY(Entity, position, VECTOR), POSITION, .fallback = "[0, 0, 0]", .help = "Its origin."},
    {KEY(Entity, rotation, VECTOR), RANGE(-3600, 3600), .unit = "degrees", .fallback = "[0, 0, 0]",
     .help = "Right-handed turns about x, then y, then z."},
    {KEY(Entity, scale, SCALE), RANGE(-1e6, 1e6), .fallback = "1",
     .help = "One factor, or one an axis."},
    {KEY(Entity, box, GROUP), .members = box_parameters, .help = "A box standing on the origin."},
    {KEY(Entity, sphere, GROUP), .members = sphere_parameters,
     .help = "A sphere centred on the origin."},
    {KEY(Entity, cylinder, GROUP), .members = cylinder_parameters,
     .help = "A cylinder standing, or lying, on the origin."},
    {KEY(Entity, mesh, GROUP), .members = mesh_parameters, .help = "A solid from a file."},
    {KEY(Entity, mask, GROUP), .members = mask_parameters,
     .help = "Obstacles from a picture, stretched over a 2D domain."},
    {KEY(Entity, emitter, GROUP), .members = emitter_parameters, .help = "A standing brush."},
    {KEY(Entity, fence, GROUP), .members = fence_parameters, .help = "An upright, porous sheet."},
    {KEY(Entity, probe, GROUP), .members = probe_parameters,
     .help = "Points whose wind and snow depth are reported."},
    {KEY(Entity, zone, GROUP), .members = zone_parameters,
     .help = "A box, standing on the origin, whose snow is reported."},
    {0},
};
