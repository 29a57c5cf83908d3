/* Walls are found in one pass down the rows. A horizontal run ends within its row; for vertical
 * ones, each grid line remembers the row where its current run began. */
#include "formats/strokes.h"

#include "formats/route.h"
#include "maze/rows.h"

#include <stdlib.h>

/* Rasterisers slow down on longer paths, and XML parsers refuse very long attributes. */
enum { LINES_PER_STROKE = 2000, NO_RUN = -1 };

typedef struct {
    md_pen pen;
    md_ink ink;
    int pending;
    md_rect region;
    int64_t *run_tops;
    bool in_run; /* of the solution, from `run_from` to `run_to` */
    md_point run_from, run_to;
    md_point ends[2];
    int end_count;
} drawing;

static bool flush(drawing *self, md_task *task) {
    if (self->pending && task->status == MEANDER_OK)
        self->pen.stroke(self->pen.context, self->ink, task);
    self->pending = 0;
    return task->status == MEANDER_OK;
}

static void add_line(drawing *self, md_point from, md_point to, md_task *task) {
    self->pen.line(self->pen.context, from, to);
    if (++self->pending == LINES_PER_STROKE)
        flush(self, task);
}

/* Follows a grid line: returns where a run began if it ends at `at`, else NO_RUN. */
static int64_t follow(int64_t *began, int64_t at, bool wall) {
    int64_t ended = wall ? NO_RUN : *began;
    if (!wall || *began == NO_RUN)
        *began = wall ? at : NO_RUN;
    return ended;
}

static void draw_across(drawing *self, int64_t y, const uint8_t *cells, int side, md_task *task) {
    int64_t width = self->region.width, began = NO_RUN;
    for (int64_t x = 0; x <= width; x++) {
        int64_t left = follow(&began, x, x < width && !(cells[x] & side));
        if (left != NO_RUN)
            add_line(self, (md_point){2 * left, 2 * y}, (md_point){2 * x, 2 * y}, task);
    }
}

/* `cells` is NULL below the last row. */
static void draw_down(drawing *self, int64_t y, const uint8_t *cells, md_task *task) {
    int64_t width = self->region.width;
    for (int64_t x = 0; x <= width; x++) {
        bool wall = cells && !(x < width ? cells[x] & MEANDER_WEST : cells[x - 1] & MEANDER_EAST);
        int64_t top = follow(&self->run_tops[x], y, wall);
        if (top != NO_RUN)
            add_line(self, (md_point){2 * x, 2 * top}, (md_point){2 * x, 2 * y}, task);
    }
}

static bool draw_row(void *context, int64_t y, const uint8_t *cells, md_task *task) {
    drawing *self = context;
    draw_across(self, y, cells, MEANDER_NORTH, task);
    draw_down(self, y, cells, task);
    if (y + 1 == self->region.height) {
        draw_across(self, y + 1, cells, MEANDER_SOUTH, task);
        draw_down(self, y + 1, NULL, task);
    }
    return task->status == MEANDER_OK;
}

static bool draw_walls(drawing *self, const md_view *view, md_task *task) {
    self->run_tops = md_alloc(view->region.width + 1, sizeof *self->run_tops, task);
    if (!self->run_tops)
        return false;
    for (int64_t x = 0; x <= view->region.width; x++)
        self->run_tops[x] = NO_RUN;
    md_task_stage(task, "drawing", md_rect_area(view->region));
    bool ok = md_rows_each(view->maze, view->region, draw_row, self, task);
    free(self->run_tops);
    return ok && flush(self, task);
}

/* Adds a piece of the solution, joined to the last one if it goes straight on. */
static void extend(drawing *self, md_point from, md_point to, md_task *task) {
    bool straight = self->in_run && md_point_equal(from, self->run_to) &&
                    (to.x == self->run_from.x || to.y == self->run_from.y);
    if (!straight) {
        if (self->in_run)
            add_line(self, self->run_from, self->run_to, task);
        self->run_from = from;
    }
    self->in_run = true;
    self->run_to = to;
}

/* Where the solution crosses a side of a cell. Leaving the picture, it runs on into the margin. */
static md_point reach(const drawing *self, md_point cell, int side) {
    md_rect inside = {0, 0, self->region.width, self->region.height};
    int64_t length = md_rect_has(inside, md_step(cell, side)) ? 1 : 2;
    return (md_point){2 * cell.x + 1 + length * md_dx(side), 2 * cell.y + 1 + length * md_dy(side)};
}

static void draw_step(void *context, md_route_step step, md_task *task) {
    drawing *self = context;
    md_point centre = {2 * step.cell.x + 1, 2 * step.cell.y + 1};
    if (step.in != MD_NO_SIDE)
        extend(self, reach(self, step.cell, step.in), centre, task);
    if (step.out != MD_NO_SIDE)
        extend(self, centre, reach(self, step.cell, step.out), task);
    if (step.in == MD_NO_SIDE || step.out == MD_NO_SIDE)
        self->ends[self->end_count++] = centre;
}

static bool draw_solution(drawing *self, const md_view *view, const md_look *look, md_task *task) {
    self->ink = look->solution;
    if (!md_route_each(view, draw_step, self, task))
        return false;
    if (self->in_run)
        add_line(self, self->run_from, self->run_to, task);
    flush(self, task);
    self->ink = look->end;
    for (int i = 0; i < self->end_count; i++)
        add_line(self, self->ends[i], self->ends[i], task);
    return flush(self, task);
}

bool md_strokes_draw(const md_view *view, const md_look *look, md_pen pen, md_task *task) {
    drawing self = {.pen = pen, .ink = look->wall, .region = view->region};
    return draw_walls(&self, view, task) &&
           (!view->solution || draw_solution(&self, view, look, task));
}
