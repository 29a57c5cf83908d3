/* A maze cut into the tiles of a relief, which its style fills. */
#ifndef MD_TILES_H
#define MD_TILES_H

#include "solid/style.h"

/* A column or row of tiles: a strip of a cell, or of the gap before that cell. */
typedef struct {
    int32_t cell;
    int tread; /* in a gap, else -1 */
    int flank; /* -1, 0 or 1: before, on or after the ribbon */
    bool on_post;
} md_band;

typedef struct {
    md_relief relief;
    const md_sizes *sizes;
    /* Both axes are cut alike, so the shorter uses the start of these. */
    md_band *bands;
    int32_t *lines_um;
} md_tiles;

/* The plan must have its levels. Whatever this returns, md_tiles_release must follow. */
bool md_tiles_cut(md_tiles *tiles, const md_sizes *sizes, md_task *task);
void md_tiles_release(md_tiles *tiles);

#endif
