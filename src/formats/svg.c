/* SVG in pixels, with the same lines as a small PNG. */
#include "formats/strokes.h"

#include <inttypes.h>

enum { MAX_CELLS = 4000000 };

typedef struct {
    md_output *output;
    bool in_path;
    md_point at;
} svg;

static bool measure(const md_view *view, int64_t *bytes, md_task *task) {
    *bytes = 0; /* long runs can make any maze small */
    return md_view_fits(view, "SVG", MAX_CELLS, task);
}

static void write_line(void *context, md_point from, md_point to) {
    svg *self = context;
    FILE *stream = self->output->stream;
    if (!self->in_path)
        fputs("<path d=\"", stream);
    if (!self->in_path || !md_point_equal(from, self->at))
        fprintf(stream, "M%" PRId64 " %" PRId64, from.x, from.y);
    fprintf(stream, "%c%" PRId64, from.y == to.y ? 'h' : 'v', to.x - from.x + to.y - from.y);
    self->in_path = true;
    self->at = to;
}

static bool write_stroke(void *context, md_ink ink, md_task *task) {
    svg *self = context;
    fprintf(self->output->stream, "\" stroke=\"#%06" PRIx32 "\" stroke-width=\"%" PRId64 "\"%s/>\n",
            ink.rgb, ink.width_px, ink.is_flat ? " stroke-linecap=\"butt\"" : "");
    self->in_path = false;
    return md_output_ok(self->output, task);
}

static bool write_svg(const md_view *view, md_output *output, md_task *task) {
    svg self = {.output = output};
    md_look look = md_look_for(view->region, md_view_has(view, MD_CROSSING));
    int64_t width = look.width_px, height = look.height_px;
    fprintf(output->stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06" PRIx32 "\"/>\n"
            "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
            width, height, width, height, look.paper_rgb);
    if (!md_strokes_draw(view, &look, (md_pen){write_line, write_stroke, &self}, task))
        return false;
    fputs("</g>\n</svg>\n", output->stream);
    return md_output_ok(output, task);
}

const md_format md_format_svg = {.name = "svg", .measure = measure, .write = write_svg};
