#include "cli.h"

#include <inttypes.h>

meander_status cli_check(const meander_maze *maze, cli_request *request) {
    meander_status status = meander_maze_check(maze, request->options, &request->error);
    if (status != MEANDER_OK)
        return status;
    meander_rect bounds = meander_maze_bounds(maze);
    cli_progress_hide();
    printf("%s: an intact, perfect maze of %" PRId64 "x%" PRId64 " cells\n", request->operand,
           bounds.width, bounds.height);
    return MEANDER_OK;
}
