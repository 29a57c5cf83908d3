/* generate --mpi. Every rank runs the whole command, and only the first one speaks. */
#include "cli.h"

#include <inttypes.h>
#include <string.h>

meander_status cli_cluster_join(int argc, const char **argv, cli_request *request) {
    bool wanted = false;
    for (int i = 1; i < argc; i++)
        wanted = wanted || strcmp(argv[i], "--mpi") == 0;
    if (!wanted || strcmp(argv[0], "generate") != 0)
        return MEANDER_OK;
    meander_status status = meander_cluster_join(&request->cluster, &request->error);
    request->is_silent = status == MEANDER_OK && meander_cluster_rank(request->cluster) != 0;
    return status;
}

meander_status cli_cluster_write(const char *path, uint64_t seed, bool was_picked,
                                 cli_request *request) {
    if (cli_value(request, "count"))
        return cli_fail(request, MEANDER_INVALID, "--mpi makes one maze: leave out --count");
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    meander_status status = meander_options_set(request->options, "seed", text, &request->error);
    if (status != MEANDER_OK)
        return status;
    if (request->is_silent)
        cli_progress_hide();
    else
        cli_progress_log();
    if (was_picked && !request->is_silent)
        fprintf(stderr, "seed: %s\n", text);
    return meander_cluster_generate(request->cluster, path, request->options, &request->error);
}
