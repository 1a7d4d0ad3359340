/* The agents of one species, a work item each. src/models/slime/reference.c is the same in plain C.
 */
#include "grid/random.cl"
#include "models/slime/map.cl"

typedef struct Agent {
    int x, z;
    int heading;
    int belly;
    uint meal;
} Agent;

/* The table's rows are read as one word, which is one gather. */
INLINE int direction_of(global const int *restrict directions, int heading) {
    return directions[(heading & 0xffff) >> (16 - BEARING_BITS)];
}

INLINE int x_of(int direction) {
    return (short)direction;
}

INLINE int z_of(int direction) {
    return direction >> 16;
}

INLINE Agent either_agent(bool condition, Agent yes, Agent no) {
    const Agent agent = {either(condition, yes.x, no.x), either(condition, yes.z, no.z),
                         either(condition, yes.heading, no.heading),
                         either(condition, yes.belly, no.belly),
                         either(condition, yes.meal, no.meal)};
    return agent;
}

/* The larger of two even chances is as likely as the radius of an even point in a circle. */
INLINE Agent newborn(SpawnRegion region, global const int *restrict directions, uint rank,
                     uint bits) {
    const uint luck = scramble(bits + 1);
    const uint more = scramble(bits + 2);
    const uint sweep = rank * region.part + (region.part >> 16) * (more & 0xffff);
    const int across = sweep << STRIP_BITS >> 16;
    const int up = sweep >> (32 - STRIP_BITS) << (16 - STRIP_BITS) | luck >> (16 + STRIP_BITS);
    const int share = either(region.is_filled, max(luck >> 10 & 0x3ff, luck & 0x3ff), 0x400);
    const int radius = region.radius * share >> 10;
    const int direction = direction_of(directions, sweep >> 16);
    const Agent agent = {region.corner[0] + across * region.size[0] - radius * x_of(direction),
                         region.corner[1] + up * region.size[1] - radius * z_of(direction),
                         either(region.is_filled, more >> 16, sweep >> 16), 0, NO_MEAL};
    return agent;
}

typedef struct Senses {
    int left, ahead, right;
} Senses;

INLINE Senses sense(Layout map, AgentRules behaviour, global const int *restrict scent, Agent agent,
                    int direction) {
    const int x = x_of(direction);
    const int z = z_of(direction);
    const int between_x = agent.x + behaviour.side_ahead * x;
    const int between_z = agent.z + behaviour.side_ahead * z;
    const int aside = behaviour.side_aside;
    const Senses senses = {
        scent[cell_at(map, between_x - aside * z, between_z + aside * x)],
        scent[cell_at(map, agent.x + behaviour.sight * x, agent.z + behaviour.sight * z)],
        scent[cell_at(map, between_x + aside * z, between_z - aside * x)]};
    return senses;
}

/* Anticlockwise. A turn from a wall is as sharp as can be, and others are a random share of that.
 */
INLINE int choose_turn(AgentRules behaviour, Senses senses, uint bits) {
    const bool is_best_ahead = senses.ahead >= max(senses.left, senses.right);
    const bool is_worst_ahead = senses.ahead < min(senses.left, senses.right);
    const bool faces_wall = senses.ahead & ON_WALL;
    const bool goes_left = either(is_worst_ahead, bits >> 8 & 1, senses.left > senses.right);
    const int turn = either(faces_wall, behaviour.turn, behaviour.turn * (int)(bits & 0xff) >> 8);
    return either(goes_left, turn, -turn) & mask_if(!is_best_ahead);
}

/* A meal fills the agent and sends it back the way that it came. */
INLINE Agent eat(Agent agent, int ground, int hunger) {
    const int x = agent.x >> PLACE_BITS;
    const int z = agent.z >> PLACE_BITS;
    const int to_x = (int)(agent.meal & 0xffff) - x;
    const int to_z = (int)(agent.meal >> 16 & 0x7fff) - z;
    const bool is_elsewhere = max(max(to_x, -to_x), max(to_z, -to_z)) > SAME_MEAL;
    const Agent fed = {agent.x, agent.z, agent.heading + HALF_TURN, FULL_BELLY,
                       1U << 31 | (uint)z << 16 | x};
    agent.belly = max(agent.belly - hunger, 0);
    return either_agent(((ground & ON_FOOD) != 0) & is_elsewhere, fed, agent);
}

/* Items past the last agent write back what they read. */
kernel void move_agents(Layout map, AgentRules behaviour, OUT(int) xs, OUT(int) zs,
                        OUT(ushort) headings, OUT(ushort) bellies, OUT(uint) meals,
                        global const int *restrict scent, global const int *restrict directions) {
    const Index slot = behaviour.first + (Index)get_global_id(0);
    const uint bits = hash_of(behaviour.chance, slot);
    const Agent before = {xs[slot], zs[slot], headings[slot], bellies[slot], meals[slot]};
    Agent agent =
        either_agent(before.meal == UNBORN,
                     newborn(behaviour.region, directions, get_global_id(0), bits), before);

    const Senses senses =
        sense(map, behaviour, scent, agent, direction_of(directions, agent.heading));
    agent.heading += choose_turn(behaviour, senses, bits);
    const int direction = direction_of(directions, agent.heading);
    agent.x = wrapped(map, AXIS_X, agent.x + behaviour.stride * x_of(direction));
    agent.z = wrapped(map, AXIS_Z, agent.z + behaviour.stride * z_of(direction));

    const int ground = scent[cell_at(map, agent.x, agent.z)];
    agent = eat(agent, ground, behaviour.hunger);
    const bool is_trapped = (ground | (senses.left & senses.right)) & ON_WALL;
    const bool starves = (agent.belly == 0) & (scramble(bits) < behaviour.mortality);
    agent.meal = either(is_trapped | starves, UNBORN, agent.meal);

    agent = either_agent((int)get_global_id(0) < behaviour.count, agent, before);
    xs[slot] = agent.x;
    zs[slot] = agent.z;
    headings[slot] = agent.heading;
    bellies[slot] = agent.belly;
    meals[slot] = agent.meal;
}

/* A processor waits out each atomic's cache miss, unless it is told of the cell some agents ahead.
 * That halves the kernel's time, but PoCL's own `prefetch` does nothing. */
#define LOOK_AHEAD 24
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREPARE_TO_WRITE(address) __builtin_prefetch(address, 1)
#else
#define PREPARE_TO_WRITE(address)
#endif

/* Sums of whole numbers are the same in any order. */
kernel void lay_trail(Layout map, AgentRules behaviour, global uint *trail, IN(int) xs, IN(int) zs,
                      IN(ushort) bellies, IN(uint) meals) {
    const Index slot = behaviour.first + (Index)get_global_id(0);
    PREPARE_TO_WRITE(&trail[cell_at(map, xs[slot + LOOK_AHEAD], zs[slot + LOOK_AHEAD])]);
    if ((int)get_global_id(0) < behaviour.count && meals[slot] != UNBORN) {
        atomic_add(&trail[cell_at(map, xs[slot], zs[slot])],
                   behaviour.deposit + (behaviour.fed_deposit * (bellies[slot] >> 8) >> 8));
    }
}
