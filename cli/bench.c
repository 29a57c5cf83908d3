#include "cli.h"

#include <inttypes.h>

static void print_doubling(void *user, int64_t side, double seconds, double error,
                           double dense_seconds) {
    (void)user;
    cli_progress_hide();
    if (side == 2)
        printf("%5s %10s %9s %10s %7s\n", "block", "seconds", "error", "dense", "ratio");
    printf("%5" PRId64 " %10.6f %9.1e", side, seconds, error);
    if (dense_seconds > 0)
        printf(" %10.6f %7.1f", dense_seconds, dense_seconds / seconds);
    putchar('\n');
    fflush(stdout);
}

meander_status cli_bench(cli_request *request) {
    return meander_bench_transitions(request->options, print_doubling, NULL, &request->error);
}
