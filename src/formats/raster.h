/* A view as a block raster of (2w+1) x (2h+1) pixels, line by line. Cell x,y is pixel 2x+1,2y+1. */
#ifndef MD_RASTER_H
#define MD_RASTER_H

#include "formats/format.h"

enum { MD_PIXEL_OPEN = 0, MD_PIXEL_WALL = 1, MD_PIXEL_SOLUTION = 2 };

typedef struct {
    int64_t y, width;
    const uint8_t *pixels; /* open pixels follow, up to a multiple of eight and at least one */
    /* For even y, the lines on either side; they are all open beyond the raster. */
    const uint8_t *above, *below;
} md_line;

typedef bool md_line_fn(void *context, const md_line *line, md_task *task);

bool md_raster_each(const md_view *view, md_line_fn *take, void *context, md_task *task);

static inline int64_t md_raster_side(int64_t cells) {
    return 2 * cells + 1;
}

#endif
