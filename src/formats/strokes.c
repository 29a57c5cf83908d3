/* Each layer is scanned along its rows and then its columns, and arms that touch become one line.
 */
#include "formats/strokes.h"

#include "formats/layers.h"

#include <stdlib.h>

/* Rasterisers slow down on longer paths, and XML parsers refuse very long attributes. */
enum { LINES_PER_STROKE = 2000 };

typedef struct {
    md_pen pen;
    const md_look *look;
    md_sheet sheet;
    md_layer layer;
    int pending;
} drawing;

static bool flush(drawing *self, md_task *task) {
    if (self->pending && task->status == MEANDER_OK)
        self->pen.stroke(self->pen.context, self->layer.ink, task);
    self->pending = 0;
    return task->status == MEANDER_OK;
}

/* Points are in half cells from the region's corner: the centres of cells have odd coordinates. */
static md_point in_pixels(const drawing *self, md_point point) {
    int64_t unit = self->look->cell_px / 2, margin = self->look->margin_px;
    return (md_point){margin + point.x * unit, margin + point.y * unit};
}

static void add_line(drawing *self, md_point from, md_point to, md_task *task) {
    from = in_pixels(self, from);
    to = in_pixels(self, to);
    if (self->layer.placing == MD_OVERSHOT) {
        int heading = from.y == to.y ? MD_EAST : MD_SOUTH;
        from = md_step(from, md_opposite(heading));
        to = md_step(to, heading);
    }
    self->pen.line(self->pen.context, from, to);
    if (++self->pending == LINES_PER_STROKE)
        flush(self, task);
}

/* Goes east or south from a cell of the rim through `count` cells, half a cell at a time. */
static void scan(drawing *self, md_point cell, int heading, int64_t count, md_task *task) {
    int64_t middle = self->layer.placing != MD_ON_WALLS;
    md_point at = {2 * cell.x + middle * md_dy(heading), 2 * cell.y + middle * md_dx(heading)};
    md_point began = at;
    for (int64_t i = 0; i < count; i++, cell = md_step(cell, heading)) {
        int arms = self->layer.arms(&self->sheet, cell);
        for (int half = 0; half < 2; half++) {
            md_point next = md_step(at, heading);
            if (half && heading == MD_EAST && arms & MD_DOT)
                add_line(self, at, at, task);
            if (!(arms >> (half ? heading : md_opposite(heading)) & 1)) {
                if (!md_point_equal(began, at))
                    add_line(self, began, at, task);
                began = next;
            }
            at = next;
        }
    }
}

/* No arm points outwards from the rim, so every line ends within its scan. */
static bool draw_layer(drawing *self, md_task *task) {
    int64_t width = self->sheet.width, height = self->sheet.height;
    for (int64_t y = 0; y <= height && task->status == MEANDER_OK; y++)
        scan(self, (md_point){-1, y}, MD_EAST, width + 2, task);
    for (int64_t x = 0; x <= width && task->status == MEANDER_OK; x++)
        scan(self, (md_point){x, -1}, MD_SOUTH, height + 2, task);
    return flush(self, task) && md_task_advance(task, 0);
}

bool md_strokes_draw(const md_view *view, const md_look *look, md_pen pen, md_task *task) {
    md_layer layers[MD_MAX_LAYERS];
    int count = md_layers_list(view, look, layers);
    drawing self = {.pen = pen, .look = look};
    bool ok = md_sheet_read(&self.sheet, view, task);
    for (int i = 0; ok && i < count; i++) {
        self.layer = layers[i];
        ok = draw_layer(&self, task);
    }
    free(self.sheet.cells);
    return ok;
}
