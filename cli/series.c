/* --seed and --count, for the commands that make mazes. */
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

typedef struct {
    cli_maker *make;
    meander_options *options;
    uint64_t first_seed;
    int64_t width; /* of the last maze */
    bool was_picked;
} series;

static void take_leftover_seed(void *seed, const char *name, const char *value, int is_text) {
    (void)is_text;
    if (strcmp(name, "leftover_seed") == 0)
        *(uint64_t *)seed = strtoull(value, NULL, 10);
}

static meander_status choose_seed(series *mazes, const char *path, cli_request *request) {
    const char *given = cli_value(request, "seed");
    mazes->was_picked = !given;
    if (given)
        mazes->first_seed = strtoull(given, NULL, 10); /* the library has accepted it */
    else if (getrandom(&mazes->first_seed, sizeof mazes->first_seed, 0) < 0)
        return cli_fail(request, MEANDER_IO, "cannot pick a seed (%s): give --seed",
                        strerror(errno));
    if (!given && cli_value(request, "resume"))
        return meander_maze_forecast(path, NULL, take_leftover_seed, &mazes->first_seed,
                                     &request->error);
    return MEANDER_OK;
}

static meander_status make_maze(void *user, int64_t index, meander_maze **maze,
                                meander_error *error) {
    series *mazes = user;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, mazes->first_seed + (uint64_t)index);
    meander_status status = meander_options_set(mazes->options, "seed", seed, error);
    if (status == MEANDER_OK)
        status = mazes->make(mazes->options, maze, error);
    if (status == MEANDER_OK)
        mazes->width = meander_maze_bounds(*maze).width;
    if (status == MEANDER_OK && mazes->was_picked && index == 0) {
        cli_progress_erase();
        fprintf(stderr, "seed: %s\n", seed);
    }
    return status;
}

static meander_status write_counted(series *mazes, const char *text, const char *path,
                                    cli_request *request) {
    char *end;
    errno = 0;
    int64_t count = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno || count < 1)
        return cli_fail(request, MEANDER_INVALID,
                        "count '%s' is not valid: give a whole number from 1 to %" PRId64, text,
                        INT64_MAX);
    return meander_series_write(count, make_maze, mazes, path, request->options, &request->error);
}

meander_status cli_write_series(cli_maker *make, cli_request *request) {
    series mazes = {.make = make, .options = request->options};
    const char *path, *count = cli_value(request, "count");
    meander_status status = cli_destination(request, &path);
    if (status == MEANDER_OK)
        status = choose_seed(&mazes, path, request);
    if (status != MEANDER_OK)
        return status;
    if (request->cluster)
        return cli_cluster_write(path, mazes.first_seed, mazes.was_picked, request);
    /* Even one maze is a series, so that a bad output is refused before the maze is made. */
    status = write_counted(&mazes, count ? count : "1", path, request);
    if (status == MEANDER_OK)
        cli_explain_wrapping(request, path, mazes.width);
    return status;
}
