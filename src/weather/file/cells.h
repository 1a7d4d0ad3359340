/* The cells that hold weather, and the marks that stand for a gap. */
#ifndef WEATHER_FILE_CELLS_H
#define WEATHER_FILE_CELLS_H

#include "weather/file/weather_file.h"

typedef enum CellFault { CELL_SOUND, CELL_NOT_A_NUMBER, CELL_IMPOSSIBLE } CellFault;

/* Gives NaN for a gap: a usual mark, the reading's own, or one of `marks`. */
CellFault cell_read(Measure measure, const char *cell, const ColumnReading *reading,
                    const Literals *marks, double *value);

/* Weather can reach 99.9 km/h, 99.9 F and 99.9 mm, but not from one record to the next and back.
 * The records are in order. */
void cells_drop_lone_nines(WeatherFile *file);

#endif
