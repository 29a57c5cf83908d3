#include "formats/look.h"

enum { PICTURE_PX = 1200, SMALLEST_CELL_PX = 10, SMALLEST_WOVEN_PX = 16, LARGEST_CELL_PX = 48 };
enum { PAPER = 0xffffff, WALL = 0x1f2937, SOLUTION = 0xe5383b };
enum { GROUND = 0xcbd5e1, SHADOW = 0x94a3b8 };
enum { LETTER = 0xd00020, LETTER_GROUND = 0xf28b90, CONNECTOR = 0xf7a1a4, FADED_WALL = 0x6b7688 };

/* Even sizes put the edges of every straight line between pixels, so that they are sharp. */
static int64_t even(int64_t px) {
    return md_max(2, px / 2 * 2);
}

md_look md_look_for(md_rect region, bool woven) {
    int64_t fitting = md_min(LARGEST_CELL_PX, PICTURE_PX / md_max(region.width, region.height));
    int64_t cell = even(md_max(woven ? SMALLEST_WOVEN_PX : SMALLEST_CELL_PX, fitting));
    int64_t margin = md_max(cell, 24), wall = even(cell / 8), line = md_max(4, even(cell / 4));
    int64_t casing = even(cell * 3 / 4), floor = casing - even(cell / 6);
    return (md_look){.cell_px = cell,
                     .margin_px = margin,
                     .width_px = region.width * cell + 2 * margin,
                     .height_px = region.height * cell + 2 * margin,
                     .paper_rgb = PAPER,
                     .wall = {WALL, wall, false},
                     .solution = {SOLUTION, line, false},
                     .end = {SOLUTION, woven ? floor : even(cell * 3 / 5), false},
                     .ground = {GROUND, cell, true},
                     .casing = {WALL, casing, false},
                     .floor = {PAPER, floor, false},
                     .shadow = {SHADOW, floor, true},
                     .letter = {LETTER, woven ? floor : even(cell * 7 / 10), false},
                     .letter_ground = {LETTER_GROUND, cell, true},
                     .connector = {CONNECTOR, line, false},
                     .faded_wall_rgb = FADED_WALL};
}
