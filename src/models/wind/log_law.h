/* The logarithmic law of the wall, as the grid has it. */
#ifndef MODELS_WIND_LOG_LAW_H
#define MODELS_WIND_LOG_LAW_H

/* Speed times KARMAN over u*, in a cell whose centre is `height` from a wall; both lengths are in
 * cells. It is the logarithm, but for the lowest cells, which have what the grid's own stresses
 * make of it there. */
double wall_log_law(double roughness, double height);

#endif
