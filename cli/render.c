#include "cli.h"

meander_status cli_render(const meander_maze *maze, cli_request *request) {
    const char *path;
    meander_status status = cli_destination(request, &path);
    if (status != MEANDER_OK)
        return status;
    status = meander_maze_write(maze, path, request->options, &request->error);
    if (status == MEANDER_OK)
        cli_explain_wrapping(request, path, meander_maze_bounds(maze).width);
    return status;
}
