#include "cli.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool is_text_format(const char *format) {
    static const char *const names[] = {"box", "txt", "json", "jsonl", "svg"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcasecmp(format, names[i]) == 0)
            return true;
    return false;
}

meander_status cli_destination(cli_request *request, const char **path) {
    const char *output = cli_value(request, "output"), *format = cli_value(request, "format");
    *path = output ? output : "-";
    if (strcmp(*path, "-") != 0)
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
