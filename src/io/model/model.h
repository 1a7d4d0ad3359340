/* A model, as any of its readers gives it. */
#ifndef IO_MODEL_MODEL_H
#define IO_MODEL_MODEL_H

#include "base/notifier.h"
#include "geometry/height_field.h"
#include "io/model/part_stream.h"
#include "io/part_names.h"

/* What is needed to put a file of buildings on a site. */
typedef struct TownRequest {
    const char *site_system;   /* WKT; NULL if the file is to give the site its map */
    const char *stated_system; /* which overrules the file's, or NULL */
    const HeightField *ground; /* in the site's map; NULL for level land */
    bool on_ground;            /* even buildings that have an altitude are stood on it */
    const char *layer;         /* of a file that has several, or NULL */
    const char *height_field;  /* the attribute that holds a footprint's height, or NULL */
    double height_unit;        /* in metres, or 0 to go by the file */
    double default_height;     /* in metres, or 0 */
} TownRequest;

typedef struct ModelRequest {
    const char *path;
    const char *const *excluded; /* parts to leave out, as part_is_named takes them */
    size_t excluded_count;
    Colour plain; /* where the file gives none */
    TownRequest town;
    const Notifier *notifier;
} ModelRequest;

/* What became of a file of footprints or of CityJSON. */
typedef struct TownFacts {
    size_t buildings; /* 0 for any other model */
    size_t off_terrain;
    double tallest;
    bool has_altitude;             /* of its own, on a site with no terrain */
    bool states_unit;              /* of its heights */
    Label height_field;            /* the attribute that footprints' heights came from, or "" */
    size_t by_storeys, by_default; /* footprints that had none there */
    double default_height;
    char *system; /* WKT of the map that they are now on, or NULL */
    char *system_name;
    char *source_name; /* of the file's own map, or NULL */
} TownFacts;

/* In the file's own units and axes; but a town is in metres on the site's map. */
typedef struct Model {
    Mesh mesh; /* relative to the anchor, so that floats lose no more than the file has */
    Vec3 anchor;
    FileFrame frame;
    double rounding; /* how far single precision may have moved a vertex */
    bool has_site;   /* an IFC site's own ground is among the triangles */
    Text faults;     /* a line for each part that is left out, or is not as drawn */
    TownFacts town;
} Model;

void model_free(Model *model);

/* Notes what is wrong with a part. */
void model_add_fault(Model *model, const char *part, const char *fault);

#endif
