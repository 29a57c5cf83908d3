#include "formats/canvas.h"

#include "formats/strokes.h"

typedef struct {
    cairo_t *cairo;
    double unit; /* half a cell */
} canvas;

static bool drawn(cairo_t *cairo, md_task *task) {
    cairo_status_t status = cairo_status(cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           md_fail(task, status == CAIRO_STATUS_NO_MEMORY ? MEANDER_NO_MEMORY : MEANDER_IO,
                   "could not draw the picture: %s", cairo_status_to_string(status));
}

static void set_colour(cairo_t *cairo, uint32_t rgb) {
    cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
}

static void add_line(void *context, md_point from, md_point to) {
    const canvas *self = context;
    cairo_move_to(self->cairo, (double)from.x * self->unit, (double)from.y * self->unit);
    cairo_line_to(self->cairo, (double)to.x * self->unit, (double)to.y * self->unit);
}

static bool stroke(void *context, md_ink ink, md_task *task) {
    const canvas *self = context;
    set_colour(self->cairo, ink.rgb);
    cairo_set_line_width(self->cairo, (double)ink.width_px);
    cairo_set_line_cap(self->cairo, ink.is_flat ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_stroke(self->cairo);
    return drawn(self->cairo, task) && md_task_advance(task, 0);
}

bool md_canvas_draw(cairo_surface_t *surface, const md_view *view, const md_look *look,
                    md_task *task) {
    canvas self = {cairo_create(surface), (double)look->cell_px / 2};
    set_colour(self.cairo, look->paper_rgb);
    cairo_paint(self.cairo);
    cairo_translate(self.cairo, (double)look->margin_px, (double)look->margin_px);
    bool ok = drawn(self.cairo, task) &&
              md_strokes_draw(view, look, (md_pen){add_line, stroke, &self}, task);
    cairo_destroy(self.cairo);
    cairo_surface_flush(surface);
    return ok;
}
