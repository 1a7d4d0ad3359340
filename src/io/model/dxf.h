/* Looking a DXF file over before Assimp gets it. */
#ifndef IO_MODEL_DXF_H
#define IO_MODEL_DXF_H

#include "io/model/model.h"

/* Takes the blanks off the ends of its lines, as Assimp would count them in a name. */
void dxf_trim(Text *text);

/* Gives the model a fault for each kind of solid or surface that Assimp passes over. */
void dxf_note_solids(const char *text, Model *model);

#endif
