#include "cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static void print_json_cell(meander_point cell) {
    printf("[%" PRId64 ", %" PRId64 "]", cell.x, cell.y);
}

/* Cells are printed as they come, since a path may be longer than memory. */
static void list_cell(void *user, meander_point cell) {
    cli_report *report = user;
    if (!report->json) {
        printf("%" PRId64 ",%" PRId64 "\n", cell.x, cell.y);
        return;
    }
    if (report->started) {
        fputs(", ", stdout);
    } else {
        cli_report_name(report, "solution");
        putchar('[');
    }
    print_json_cell(cell);
}

static void report_end_cell(cli_report *report, const char *flag, meander_point cell,
                            const cli_request *request) {
    const char *given = cli_value(request, flag);
    if (given) { /* the library has accepted it as X,Y */
        char *comma;
        cell.x = strtoll(given, &comma, 10);
        cell.y = strtoll(comma + 1, NULL, 10);
    }
    cli_report_name(report, flag);
    print_json_cell(cell);
}

meander_status cli_solve(const meander_maze *maze, cli_request *request) {
    cli_report report = {.json = cli_value(request, "json") != NULL};
    bool lists = cli_value(request, "cells") != NULL;
    if (lists && isatty(STDOUT_FILENO))
        cli_progress_hide();
    int64_t length;
    meander_status status = meander_maze_solve(maze, request->options, lists ? list_cell : NULL,
                                               &report, &length, &request->error);
    if (status != MEANDER_OK || (lists && !report.json))
        return status;
    cli_progress_hide();
    if (lists)
        putchar(']');
    report_end_cell(&report, "from", meander_maze_entrance(maze), request);
    report_end_cell(&report, "to", meander_maze_exit(maze), request);
    cli_report_name(&report, "length");
    printf("%" PRId64, length);
    cli_report_end(&report);
    return MEANDER_OK;
}
