/* The block raster as text: `txt` has one ASCII character a pixel, and `box` draws thin walls for a
 * terminal. */
#include "formats/raster.h"

enum { MAX_TXT_CELLS = 100000000, MAX_BOX_CELLS = 4000000 };

static int64_t txt_bytes(const md_view *view) {
    return (md_raster_side(view->region.width) + 1) * md_raster_side(view->region.height);
}

static bool measure_txt(const md_view *view, int64_t *bytes, md_task *task) {
    *bytes = txt_bytes(view);
    return md_view_fits(view, "ASCII text", MAX_TXT_CELLS, task);
}

static bool write_txt_line(void *context, const md_line *line, md_task *task) {
    static const char glyphs[] = {
        [MD_PIXEL_OPEN] = ' ', [MD_PIXEL_WALL] = '#', [MD_PIXEL_SOLUTION] = '.'};
    md_output *output = context;
    flockfile(output->stream);
    for (int64_t x = 0; x < line->width; x++)
        putc_unlocked(glyphs[line->pixels[x]], output->stream);
    putc_unlocked('\n', output->stream);
    funlockfile(output->stream);
    return md_output_ok(output, task);
}

static bool write_txt(const md_view *view, md_output *output, md_task *task) {
    return md_raster_each(view, write_txt_line, output, task);
}

static bool measure_box(const md_view *view, int64_t *bytes, md_task *task) {
    *bytes = txt_bytes(view);
    return md_view_fits(view, "box drawing", MAX_BOX_CELLS, task);
}

static const char *corner_glyph(const md_line *line, int64_t x) {
    static const char *const by_arms[] = {" ", "╵", "╶", "└", "╷", "│", "┌", "├",
                                          "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};
    return by_arms[(line->above[x] == MD_PIXEL_WALL ? MEANDER_NORTH : 0) |
                   (line->pixels[x + 1] == MD_PIXEL_WALL ? MEANDER_EAST : 0) |
                   (line->below[x] == MD_PIXEL_WALL ? MEANDER_SOUTH : 0) |
                   (x > 0 && line->pixels[x - 1] == MD_PIXEL_WALL ? MEANDER_WEST : 0)];
}

/* Corridors are two characters wide, which is about one line high. */
static const char *box_glyph(const md_line *line, int64_t x) {
    bool wide = x % 2, between_rows = line->y % 2 == 0;
    if (line->pixels[x] == MD_PIXEL_SOLUTION)
        return wide ? "▒▒" : "▒";
    if (line->pixels[x] == MD_PIXEL_OPEN)
        return wide ? "  " : " ";
    if (between_rows)
        return wide ? "──" : corner_glyph(line, x);
    return wide ? "  " : "│";
}

static bool write_box_line(void *context, const md_line *line, md_task *task) {
    md_output *output = context;
    for (int64_t x = 0; x < line->width; x++)
        fputs(box_glyph(line, x), output->stream);
    fputc('\n', output->stream);
    return md_output_ok(output, task);
}

static bool write_box(const md_view *view, md_output *output, md_task *task) {
    return md_raster_each(view, write_box_line, output, task);
}

const md_format md_format_txt = {
    .name = "txt", .measure = measure_txt, .write = write_txt, .is_text = true};
const md_format md_format_box = {
    .name = "box", .measure = measure_box, .write = write_box, .is_text = true};
