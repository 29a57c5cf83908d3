/* What the writers produce, and a slow model of what they should. */
#ifndef TEST_WRITTEN_H
#define TEST_WRITTEN_H

#include "support/check.h"
#include "support/stored.h"

#include <stdbool.h>

/* Reads and removes a file. The caller frees the bytes, which end in an extra zero. */
char *take_file(const char *path, size_t *size);

/* The bytes that meander_maze_write gives for a file of that name. */
char *written(const meander_maze *maze, const char *name, const meander_options *options,
              size_t *size);

/* The block raster of a view: '#' wall, ' ' open, '.' solution, in rows of `width`. */
typedef struct {
    int64_t width, height;
    char *pixels;
} model;

/* Built from the parent directions and the solver alone. Honours region, solution, from and to. */
model model_of(const meander_maze *maze, const meander_options *options);

/* Runs `check` on seeded mazes of awkward sizes, whole and in regions, with and without paths. */
typedef void view_check(const meander_maze *maze, const meander_options *options, model expected);
void for_many_views(view_check *check);

#endif
