#include "pattern/strokes.h"

#include <stdlib.h>

static bool thicken(md_pattern *pattern, md_rect rect) {
    md_rect inside = {2, 2, pattern->width - 4, pattern->height - 4};
    return md_cells_fill(pattern, md_rect_meet(rect, inside), MD_INK);
}

static md_rect around(md_point cell) {
    return (md_rect){cell.x - 1, cell.y - 1, 3, 3};
}

/* Clockwise from north: bit 2d is the neighbour in direction d, bit 2d+1 the corner after it. */
static unsigned ring(const md_pattern *pattern, md_point cell) {
    unsigned bits = 0;
    for (int side = 0; side < 4; side++) {
        md_point next = md_step(cell, side);
        bits |= (unsigned)(md_pattern_at(pattern, next) != 0) << 2 * side;
        bits |= (unsigned)(md_pattern_at(pattern, md_step(next, (side + 1) % 4)) != 0)
                << (2 * side + 1);
    }
    return bits;
}

/* Thin ink has no solid square of side `least` on it or beside it. */
static bool widen_thin(md_pattern *pattern, int64_t least, md_task *task) {
    md_pattern thick;
    if (!md_cells_new(&thick, pattern->width, pattern->height, task))
        return false;
    int64_t count = md_cells_count(pattern);
    for (int64_t i = 0; i < count; i++) {
        md_point cell = md_cells_point(pattern, i);
        if (md_cells_solid(pattern, cell, least))
            md_cells_fill(&thick, (md_rect){cell.x - 1, cell.y - 1, least + 2, least + 2}, MD_INK);
    }
    for (int64_t i = 0; i < count; i++)
        thick.cells[i] = thick.cells[i] || !pattern->cells[i];
    for (int64_t i = 0; i < count; i++)
        if (!thick.cells[i])
            thicken(pattern, around(md_cells_point(pattern, i)));
    free(thick.cells);
    return true;
}

/* At a neck the ink around a cell falls into several arcs. */
static bool is_neck(unsigned bits) {
    unsigned turned = (bits << 1 | bits >> 7) & 0xFF;
    return __builtin_popcount(bits & ~turned) > 1;
}

/* A path that entered a cell with one neighbour could not leave it. */
static void shave_bumps(md_pattern *pattern) {
    for (int64_t i = 0; i < md_cells_count(pattern); i++) {
        unsigned bits = pattern->cells[i] ? ring(pattern, md_cells_point(pattern, i)) : 0;
        if (__builtin_popcount(bits & 0x55) == 1 && !is_neck(bits))
            pattern->cells[i] = MD_BACKGROUND;
    }
}

static bool widen_necks(md_pattern *pattern) {
    bool changed = false;
    for (int64_t i = 0; i < md_cells_count(pattern); i++) {
        md_point cell = md_cells_point(pattern, i);
        if (pattern->cells[i] && is_neck(ring(pattern, cell)))
            changed |= thicken(pattern, around(cell));
    }
    return changed;
}

bool md_strokes_widen(md_pattern *pattern, int64_t least, md_task *task) {
    if (!widen_thin(pattern, least, task))
        return false;
    shave_bumps(pattern);
    while (widen_necks(pattern))
        if (!md_task_advance(task, 0))
            return false;
    return true;
}
