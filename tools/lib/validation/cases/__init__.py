"""Every case, in the order of the table. Each module lists its own as CASES."""

from . import (blanket, building, cavity, cone, cube, cylinder, empty, fence, limits, memory, pages,
               ranks, resume, road, sample_meshes, sample_terrains, site, slope, snow_cost,
               snowfield, step, stepped_roof, taylor_green, towed, turned, weather)

CASES = [
    *taylor_green.CASES,
    *cavity.CASES,
    *cylinder.CASES,
    *towed.CASES,
    *step.CASES,
    *empty.CASES,
    *turned.CASES,
    *slope.CASES,
    *building.CASES,
    *snowfield.CASES,
    *fence.CASES,
    *road.CASES,
    *cube.CASES,
    *stepped_roof.CASES,
    *cone.CASES,
    *blanket.CASES,
    *snow_cost.CASES,
    *weather.CASES,
    *resume.CASES,
    *ranks.CASES,
    *pages.CASES,
    *sample_meshes.CASES,
    *sample_terrains.CASES,
    *site.CASES,
    *limits.CASES,
    *memory.CASES,
]
