/* Solids that change while a world runs. */
#include "sim/coupling/moving.h"
#include "sim/voxelise.h"

#include <stdlib.h>

static flurry_status put_up(Sim *sim, const Walls *walls, flurry_error *error) {
    Solids *solids = &sim->solids;
    mesh_truncate(&solids->mesh, solids->entity_vertices, solids->entity_triangles);
    walls_add_to_mesh(walls, sim->info.dimensions, &solids->mesh);
    solids_add_boards(solids);
    sim->display.solids = mesh_view(&solids->mesh);
    return solids->mesh.failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

static flurry_status move_snow(Sim *sim, flurry_error *error) {
    SnowGround ground;
    const size_t count = sim->snow.snowpack.floor_count;
    PlacedPeak *peaks = peaks_gather(&sim->peaks);
    const flurry_status status = snow_ground_make(&ground, &sim->voxels, error);
    if (!status && peaks) {
        snow_set_ground(&sim->snow, &ground);
        peaks_scatter(&sim->peaks, peaks, count);
    }
    snow_ground_free(&ground);
    free(peaks);
    return status ? status : device_check(sim->device, error);
}

/* Takes over `voxels`, and leaves the old ones there. */
static flurry_status move_onto(Sim *sim, Voxels *voxels, flurry_error *error) {
    TRY(mesher_replace_voxels(&sim->mesher, &sim->voxels, voxels, error));
    site_open_grid(&sim->voxels, &sim->grid);
    TRY(sim->info.has_snow ? move_snow(sim, error) : FLURRY_OK);
    voxels_keep_only_floors(&sim->voxels);
    wind_request_reprojection(&sim->wind);
    sim->info.solids_revision++;
    TRY(planar_follow_solids(sim, error));
    return walls_copy(&sim->standing_walls, &sim->drawn_walls) ? FLURRY_OK : FAIL_MEMORY(error);
}

static flurry_status voxelise_anew(Sim *sim, flurry_error *error) {
    Voxels voxels;
    flurry_status status =
        site_voxelise(&voxels, &sim->settings, &sim->plan.shape, &sim->solids, error);
    status = status ? status : move_onto(sim, &voxels, error);
    voxels_free(&voxels);
    return status;
}

flurry_status sim_build_walls(Sim *sim, flurry_error *error) {
    TRY(put_up(sim, &sim->drawn_walls, error));
    const flurry_status status = voxelise_anew(sim, error);
    if (status != FLURRY_BAD_INPUT) {
        return status ? status : moving_follow_scene(sim, error);
    }
    return walls_copy(&sim->drawn_walls, &sim->standing_walls)
               ? put_up(sim, &sim->drawn_walls, error)
               : FAIL_MEMORY(error);
}

/* Entities either come or go, so an equal count of triangles means the same ones. */
flurry_status sim_remake_solids(Sim *sim, flurry_error *error) {
    Solids other = sim->solids;
    flurry_status status = solids_make(&sim->solids, &sim->site, &sim->plan.shape, error);
    status = status ? status : put_up(sim, &sim->standing_walls, error);
    if (!status && sim->solids.entity_triangles != other.entity_triangles) {
        status = voxelise_anew(sim, error);
    }
    if (status) {
        const Solids refused = sim->solids;
        sim->solids = other;
        other = refused;
    } else if (sim->solids.panels.count != other.panels.count) {
        fences_init(&sim->wind.fences, &sim->grid, &sim->solids.panels);
    }
    solids_free(&other);
    sim->landscape.view.first_triangle = sim->solids.first_of_terrain;
    sim->display.solids = mesh_view(&sim->solids.mesh);
    sim->info.solids_revision++;
    return status;
}
