/* The block raster with walls and corridors of any width in tiles, as games use it. */
#ifndef MD_TILES_H
#define MD_TILES_H

#include "formats/raster.h"

/* The widths that the options give, else those of a maze that was read from this format. */
md_tiling md_tiling_of(const md_view *view, const char *format, const md_task *task);

static inline int64_t md_tiles_across(md_tiling tiling, int64_t cells) {
    return cells * (tiling.wall + tiling.corridor) + tiling.wall;
}

/* The tile in the middle of a cell. */
static inline md_point md_cell_tile(md_tiling tiling, md_point cell) {
    return (md_point){md_tiles_across(tiling, cell.x) + tiling.corridor / 2,
                      md_tiles_across(tiling, cell.y) + tiling.corridor / 2};
}

/* For `measure`: refuses more than `most` tiles, and else gives their number. */
bool md_tiles_fit(const md_view *view, md_tiling tiling, const char *format, int64_t most,
                  int64_t *tiles, md_task *task);

/* Like md_raster_each, but a line has no neighbours. */
bool md_tiles_each(const md_view *view, md_tiling tiling, md_line_fn *take, void *context,
                   md_task *task);

/* Writes the byte `glyphs[kind]` for each tile, and `line_end` after each row. */
bool md_tiles_print(const md_view *view, md_tiling tiling, const char glyphs[MD_PIXEL_KINDS],
                    const char *line_end, md_output *output, md_task *task);

#endif
