/* What every output format provides. A new format is one file and one row in formats.c. */
#ifndef MD_FORMAT_H
#define MD_FORMAT_H

#include "base/output.h"
#include "maze/maze.h"

/* What to write, as checked against the maze. */
typedef struct {
    const meander_maze *maze;
    md_rect region; /* the whole maze unless the options name a part */
    bool solution;  /* show the path between these cells: */
    md_point from, to;
} md_view;

typedef struct {
    const char *name; /* the value of the option format, and the extension */
    bool is_stream;   /* several mazes can follow each other in one file */
    /* Refuses a view that the format cannot hold, before any work. Else gives the least number of
     * bytes that it will take. */
    bool (*measure)(const md_view *view, int64_t *bytes, md_task *task);
    bool (*write)(const md_view *view, md_output *output, md_task *task);
} md_format;

extern const md_format md_format_maze;

#endif
