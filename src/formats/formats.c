/* The table of formats, and the choice among them. */
#include "formats/format.h"

#include "maze/rows.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const md_format *const formats[] = {
    &md_format_maze,
    &md_format_pbm,
    &md_format_png,
    &md_format_svg,
    &md_format_txt,
    &md_format_box,
    &md_format_json,
    &md_format_jsonl,
    &md_format_stl,
    &md_format_3mf,
    &md_format_glb,
    &md_format_obj,
    NULL,
};

const char *md_path_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

static void refuse(const char *name, bool given, const char *path, md_task *task) {
    char list[256] = "";
    for (const md_format *const *format = formats; *format; format++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", (*format)->name);
    }
    if (given)
        md_fail(task, MEANDER_INVALID, "format '%.64s' is unknown: use one of %s", name, list);
    else if (*name)
        md_fail(task, MEANDER_INVALID, "the extension '.%.64s' is unknown: use one of %s%s", name,
                list, path == task->options->answer ? "" : ", or give --format");
    else if (strcmp(path, "-") == 0)
        md_fail(task, MEANDER_INVALID, "standard output needs --format, one of %s", list);
    else
        md_fail(task, MEANDER_INVALID, "'%.200s' has no extension: add one of %s, or give --format",
                path, list);
}

const md_format *md_format_choose(const char *given, const char *path, md_task *task) {
    const char *name = given;
    if (!name) {
        name = md_path_extension(path);
        name += *name == '.';
    }
    for (const md_format *const *format = formats; *format; format++)
        if (strcasecmp(name, (*format)->name) == 0)
            return *format;
    refuse(name, given, path, task);
    return NULL;
}

bool md_view_fits(const md_view *view, const char *format, int64_t most, md_task *task) {
    if (md_rect_area(view->region) > most)
        return md_fail(task, MEANDER_INVALID,
                       "%" PRId64 "x%" PRId64 " is too large for %s, which holds at most %" PRId64
                       " cells: choose a part with --region X,Y,WxH",
                       view->region.width, view->region.height, format, most);
    return md_rows_allowed(view->maze, view->region, task);
}
