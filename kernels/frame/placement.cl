/* From a level's cells to what is shown. */
#ifndef FRAME_PLACEMENT_CL
#define FRAME_PLACEMENT_CL

#include "frame/placement.h"
#include "frame/shared.h"
#include "grid/grid.cl"

INLINE float3 turned(float3 direction, float cosine, float sine) {
    return (float3)(cosine * direction.x - sine * direction.y,
                    sine * direction.x + cosine * direction.y, direction.z);
}

INLINE float3 direction_out_of(GridPose pose, float3 direction) {
    return turned(direction, pose.cosine, pose.sine);
}

INLINE float3 point_out_of(GridPose pose, float3 cells) {
    return vload3(0, pose.corner) + direction_out_of(pose, cells) * pose.cell;
}

INLINE float3 point_into(GridPose pose, float3 point) {
    return turned(point - vload3(0, pose.corner), pose.cosine, -pose.sine) / pose.cell;
}

INLINE bool is_in_box(float3 position, float3 size) {
    return all(position >= 0 & position < size);
}

/* Whether a finer level is shown there instead. A coarse ground may lie under its bottom. */
INLINE bool is_covered(LevelPlacement placement, float3 cells) {
    const float3 there = point_into(placement.child, cells);
    return is_in_box((float3)(there.xy, 0), vload3(0, placement.child_size)) &&
           there.z < placement.child_size[AXIS_Z];
}

/* Where a texel is, kept between the middles of the outermost cells. */
INLINE float3 texel_place(TexelPlane plane, int2 texel, int3 size) {
    return clamp(vload3(0, plane.first) + texel.x * vload3(0, plane.across) +
                     texel.y * vload3(0, plane.up),
                 (float3)0, convert_float3(size - 1));
}

#endif
