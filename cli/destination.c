#include "cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool is_text_format(const char *format) {
    static const char *const names[] = {"box", "txt",  "json", "jsonl", "svg",
                                        "obj", "html", "map",  "tmj",   "edges"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcasecmp(format, names[i]) == 0)
            return true;
    return false;
}

meander_status cli_destination(cli_request *request, const char **path) {
    const char *output = cli_value(request, "output"), *format = cli_value(request, "format");
    *path = output ? output : "-";
    if (strcmp(*path, "-") != 0 || request->cluster) /* which refuses "-" */
        return MEANDER_OK;
    if (isatty(STDOUT_FILENO)) {
        cli_progress_hide();
        if (format && !is_text_format(format))
            return cli_fail(request, MEANDER_INVALID,
                            "a terminal cannot show the format '%s': give -o FILE, or use a pipe",
                            format);
    }
    if (format)
        return MEANDER_OK;
    return meander_options_set(request->options, "format", "box", &request->error);
}

void cli_explain_wrapping(const cli_request *request, const char *path, int64_t width) {
    const char *format = cli_value(request, "format"), *region = cli_value(request, "region");
    struct winsize window;
    if (strcmp(path, "-") != 0 || (format && strcasecmp(format, "box") != 0) ||
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0)
        return;
    if (region) /* X,Y,WxH, which the library has accepted */
        width = strtoll(strrchr(region, ',') + 1, NULL, 10);
    int fitting = (window.ws_col - 1) / 3; /* three columns a cell, and the last wall */
    if (window.ws_col && width > fitting)
        fprintf(stderr,
                "the lines wrap: the drawing is %" PRId64 " cells wide and this terminal fits %d; "
                "make it narrower, or give -o maze.png\n",
                width, fitting);
}
