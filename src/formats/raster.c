/* Lines come from top to bottom, but the solution wanders. So its cells in the region are collected
 * first, as one word each, and sorted into the order of the rows. */
#include "formats/raster.h"

#include "formats/route.h"
#include "maze/rows.h"

#include <stdlib.h>
#include <string.h>

/* A mark is the cell's index in the region, then a byte of the sides that the solution uses. */
enum { ON_SOLUTION = 16, MARK_BITS = 8 };

typedef struct {
    md_rect region;
    md_line_fn *take;
    void *context;
    int64_t *marks;
    int64_t count, capacity, next;
    uint8_t *edge, *above, *below; /* lines of pixels */
} raster;

static void add_mark(void *context, md_route_step step, md_task *task) {
    raster *self = context;
    int64_t mark = (step.cell.y * self->region.width + step.cell.x) << MARK_BITS | ON_SOLUTION;
    if (step.in != MD_NO_SIDE)
        mark |= 1 << step.in;
    if (step.out != MD_NO_SIDE)
        mark |= 1 << step.out;
    if (md_reserve(&self->marks, &self->capacity, self->count + 1, sizeof mark, task))
        self->marks[self->count++] = mark;
}

static int compare_marks(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static bool collect_marks(raster *self, const md_view *view, md_task *task) {
    if (!md_route_each(view, add_mark, self, task))
        return false;
    if (self->marks)
        qsort(self->marks, (size_t)self->count, sizeof *self->marks, compare_marks);
    return true;
}

static void fill_edge(uint8_t *restrict line, const uint8_t *restrict cells, int64_t width,
                      uint8_t side) {
    for (int64_t x = 0; x < width; x++) {
        line[2 * x] = MD_PIXEL_WALL;
        line[2 * x + 1] = !(cells[x] & side);
    }
    line[2 * width] = MD_PIXEL_WALL;
}

static void fill_middle(uint8_t *restrict line, const uint8_t *restrict cells, int64_t width) {
    for (int64_t x = 0; x < width; x++) {
        line[2 * x] = !(cells[x] & MEANDER_WEST);
        line[2 * x + 1] = !(cells[x] & MD_ALL_SIDES);
    }
    line[2 * width] = !(cells[width - 1] & MEANDER_EAST);
}

/* Paints the marks of row y on its middle line and on one edge. Returns the first mark after. */
static int64_t paint_marks(raster *self, int64_t y, int edge_side, uint8_t *middle) {
    int64_t width = self->region.width, i = self->next;
    for (; i < self->count && self->marks[i] >> MARK_BITS < (y + 1) * width; i++) {
        int64_t mark = self->marks[i], x = 2 * ((mark >> MARK_BITS) - y * width) + 1;
        middle[x] = MD_PIXEL_SOLUTION;
        if (mark & MEANDER_WEST)
            middle[x - 1] = MD_PIXEL_SOLUTION;
        if (mark & MEANDER_EAST)
            middle[x + 1] = MD_PIXEL_SOLUTION;
        if (mark & edge_side)
            self->edge[x] = MD_PIXEL_SOLUTION;
    }
    return i;
}

static bool give(const raster *self, int64_t y, const uint8_t *pixels, md_task *task) {
    md_line line = {y, md_raster_side(self->region.width), pixels, self->above, self->below};
    return self->take(self->context, &line, task);
}

static bool take_row(void *context, int64_t y, const uint8_t *cells, md_task *task) {
    raster *self = context;
    int64_t width = self->region.width;
    uint8_t *middle = self->below;
    fill_edge(self->edge, cells, width, MEANDER_NORTH);
    fill_middle(middle, cells, width);
    int64_t next = paint_marks(self, y, MEANDER_NORTH, middle);
    if (!give(self, 2 * y, self->edge, task) || !give(self, 2 * y + 1, middle, task))
        return false;
    self->below = self->above;
    self->above = middle;
    if (y + 1 < self->region.height) {
        self->next = next;
        return true;
    }
    memset(self->below, MD_PIXEL_OPEN, (size_t)md_raster_side(width));
    fill_edge(self->edge, cells, width, MEANDER_SOUTH);
    paint_marks(self, y, MEANDER_SOUTH, middle);
    return give(self, 2 * y + 2, self->edge, task);
}

bool md_raster_each(const md_view *view, md_line_fn *take, void *context, md_task *task) {
    int64_t stride = md_raster_side(view->region.width) + 8;
    uint8_t *lines = md_alloc(3 * stride, 1, task);
    if (!lines)
        return false;
    raster self = {.region = view->region,
                   .take = take,
                   .context = context,
                   .edge = lines,
                   .above = lines + stride,
                   .below = lines + 2 * stride};
    bool ok = !view->solution || collect_marks(&self, view, task);
    if (ok) {
        md_task_stage(task, "drawing", md_rect_area(view->region));
        ok = md_rows_each(view->maze, view->region, take_row, &self, task);
    }
    free(self.marks);
    free(lines);
    return ok;
}
