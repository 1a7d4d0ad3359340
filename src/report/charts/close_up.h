/* A part of a map, drawn larger. */
#ifndef REPORT_CHARTS_CLOSE_UP_H
#define REPORT_CHARTS_CLOSE_UP_H

#include "base/bounds.h"
#include "report/charts/map.h"

/* As a figure of a page, with its own scale of colours. `area` is in world coordinates. */
void close_up_append(Text *page, const Map *map, Bounds area);

#endif
