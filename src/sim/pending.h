/* Entities that have come, or that have gone, and that the grid has yet to follow. Putting solids
 * on it takes as long for one as for a thousand. So changes wait, and are taken together, wherever
 * that gives what they would have one by one. */
#ifndef SIM_PENDING_H
#define SIM_PENDING_H

#include "sim/level/level.h"

/* Start from {0}. */
typedef struct Pending {
    bool is_due;
    bool spawns;
    double triangles; /* of all the entities, as solids_count_triangles gives them */
    double top;       /* m over the domain's bottom, of all the solids that stand still */
    uint8_t *columns; /* what has changed in each; NULL while nothing has, or without snow */
} Pending;

/* After the grid has followed its entities. */
void pending_clear(Pending *pending, const Level *level);

/* Whether the grid must follow those that wait before it is given these, with their solids. */
bool pending_must_come_first(const Pending *pending, const Level *level, bool spawns,
                             EntityList entities, const Solids *solids);

/* Whether putting these on the grid could be refused, so that it cannot wait. */
bool pending_may_refuse(const Pending *pending, const Level *level, EntityList entities,
                        const Solids *solids);

void pending_add(Pending *pending, const Level *level, bool spawns, EntityList entities,
                 const Solids *solids);

#endif
