/* PNG. A small maze is drawn with smooth lines. A larger one is the block raster in a palette,
 * streamed, with its corridors widened for as long as the picture stays of a size to view. */
#include "formats/canvas.h"
#include "formats/png_stream.h"
#include "formats/raster.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SMOOTH_CELLS = 200 * 200,
    SMOOTH_SIDE = 2000,
    WIDE_CELLS = 1000 * 1000,
    WIDE_SIDE = 8000,
    WIDE_CORRIDOR_PX = 3,
    MAX_CELLS = 1 << 30,
    MAX_SIDE = 499999 /* a million pixels, beyond which libpng's readers refuse a file */
};

static bool within(md_rect region, int64_t cells, int64_t side) {
    return md_rect_area(region) <= cells && md_max(region.width, region.height) <= side;
}

static bool measure(const md_view *view, int64_t *bytes, md_task *task) {
    *bytes = 0; /* it depends on how well the maze compresses */
    if (!within(view->region, MD_MAX_CELLS, MAX_SIDE))
        return md_fail(task, MEANDER_INVALID,
                       "%" PRId64 "x%" PRId64 " is too large for PNG, which holds at most %d cells "
                       "a side: choose a part with --region X,Y,WxH",
                       view->region.width, view->region.height, MAX_SIDE);
    return md_view_fits(view, "PNG", MAX_CELLS, task);
}

static bool write_surface(cairo_surface_t *surface, const md_look *look, md_output *output,
                          md_task *task) {
    md_png_header header = {.width = look->width_px, .height = look->height_px};
    md_png *png = md_png_new(&header, output, task);
    const uint8_t *pixels = cairo_image_surface_get_data(surface);
    int64_t stride = cairo_image_surface_get_stride(surface);
    bool ok = png != NULL;
    for (int64_t y = 0; ok && y < header.height; y++)
        ok = md_png_write_row(png, pixels + y * stride, task);
    md_png_free(png);
    return ok;
}

static bool write_smooth(const md_view *view, const md_look *look, md_output *output,
                         md_task *task) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)look->width_px, (int)look->height_px);
    bool ok =
        md_canvas_draw(surface, view, look, task) && write_surface(surface, look, output, task);
    cairo_surface_destroy(surface);
    return ok;
}

typedef struct {
    md_png *png;
    int64_t corridor_px;
    uint8_t *widened;
} blocks;

static int64_t block_px(const blocks *self, int64_t index) {
    return index % 2 ? self->corridor_px : 1;
}

static bool write_line(void *context, const md_line *line, md_task *task) {
    const blocks *self = context;
    if (self->corridor_px == 1)
        return md_png_write_row(self->png, line->pixels, task);
    uint8_t *pixel = self->widened;
    for (int64_t x = 0; x < line->width; x++)
        for (int64_t i = block_px(self, x); i > 0; i--)
            *pixel++ = line->pixels[x];
    for (int64_t i = block_px(self, line->y); i > 0; i--)
        if (!md_png_write_row(self->png, self->widened, task))
            return false;
    return true;
}

static bool write_blocks(const md_view *view, const md_look *look, md_output *output,
                         md_task *task) {
    int64_t corridor_px = within(view->region, WIDE_CELLS, WIDE_SIDE) ? WIDE_CORRIDOR_PX : 1;
    const uint32_t palette[] = {[MD_PIXEL_OPEN] = look->paper_rgb,
                                [MD_PIXEL_WALL] = look->wall.rgb,
                                [MD_PIXEL_SOLUTION] = look->solution.rgb};
    md_png_header header = {.width = view->region.width * (corridor_px + 1) + 1,
                            .height = view->region.height * (corridor_px + 1) + 1,
                            .palette = palette,
                            .colours = view->solution ? 3 : 2,
                            .is_noise = corridor_px == 1};
    blocks self = {md_png_new(&header, output, task), corridor_px, md_alloc(header.width, 1, task)};
    bool ok = self.png && self.widened && md_raster_each(view, write_line, &self, task);
    md_png_free(self.png);
    free(self.widened);
    return ok;
}

static bool write_png(const md_view *view, md_output *output, md_task *task) {
    md_look look = md_look_for(view->region);
    return within(view->region, SMOOTH_CELLS, SMOOTH_SIDE)
               ? write_smooth(view, &look, output, task)
               : write_blocks(view, &look, output, task);
}

const md_format md_format_png = {.name = "png", .measure = measure, .write = write_png};
