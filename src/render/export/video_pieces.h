/* A video in pieces, each of which ends at a checkpoint, so that a resumed run can add to it. */
#ifndef RENDER_EXPORT_VIDEO_PIECES_H
#define RENDER_EXPORT_VIDEO_PIECES_H

#include "render/export/video.h"
#include "results/folder/output_folder.h"

/* Start from the folder. */
typedef struct VideoPieces {
    OutputFolder *folder;
    Video *open; /* NULL until a frame follows the last cut */
} VideoPieces;

/* Removes the pieces that were cut after that step. */
void video_pieces_drop_after(OutputFolder *folder, uint64_t step);

flurry_status video_pieces_add(VideoPieces *pieces, const Image *image, flurry_error *error);

/* Ends the piece in hand, if there is one, as that of the frames up to this step. */
flurry_status video_pieces_cut(VideoPieces *pieces, uint64_t step, flurry_error *error);

/* Copies those that have been cut into a draft of video.mp4, with no loss. */
flurry_status video_pieces_join(const VideoPieces *pieces, flurry_error *error);

void video_pieces_release(VideoPieces *pieces);

#endif
