/* The wind's direction over a map of its speed. */
#ifndef REPORT_CHARTS_FLOW_ARROWS_H
#define REPORT_CHARTS_FLOW_ARROWS_H

#include "report/charts/map.h"
#include "report/charts/plot.h"

/* Small arrows on a lattice, each longer where the wind is faster. */
void flow_arrows_draw(cairo_t *cairo, const PlotArea *plot, const Map *map, const MapKey *key);

#endif
