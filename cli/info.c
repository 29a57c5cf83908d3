#include "cli.h"

meander_status cli_info(const meander_maze *maze, cli_request *request) {
    cli_report report = {.json = cli_value(request, "json") != NULL};
    meander_maze_describe(maze, cli_report_fact, &report);
    cli_report_end(&report);
    return MEANDER_OK;
}
