#include "formats/look.h"

enum { PICTURE_PX = 1200, SMALLEST_CELL_PX = 10, LARGEST_CELL_PX = 48 };
enum { PAPER = 0xffffff, WALL = 0x1f2937, SOLUTION = 0xe5383b };

/* Even sizes put the edges of every straight line between pixels, so that they are sharp. */
static int64_t even(int64_t px) {
    return md_max(2, px / 2 * 2);
}

md_look md_look_for(md_rect region) {
    int64_t fitting = PICTURE_PX / md_max(region.width, region.height);
    int64_t cell = even(md_max(SMALLEST_CELL_PX, md_min(LARGEST_CELL_PX, fitting)));
    int64_t margin = md_max(cell, 24);
    return (md_look){.cell_px = cell,
                     .margin_px = margin,
                     .width_px = region.width * cell + 2 * margin,
                     .height_px = region.height * cell + 2 * margin,
                     .paper_rgb = PAPER,
                     .wall = {WALL, even(cell / 8)},
                     .solution = {SOLUTION, md_max(4, even(cell / 4))},
                     .end = {SOLUTION, even(cell * 3 / 5)}};
}
