#include "cli.h"

meander_status cli_generate(cli_request *request) {
    return cli_write_series(meander_maze_generate, request);
}
