/* The navigator: navigate_walk.c keeps the state, navigate_draw.c shows it, navigate.c has the
 * terminal and the keys. Nothing here grows with the maze. */
#ifndef NAVIGATE_H
#define NAVIGATE_H

#include "cli.h"

enum { NAV_POINTS = 1 << 18, NAV_HINT = 24, NAV_NEAR = 2048, NAV_VIEW = 512 };

typedef struct {
    const meander_maze *maze;
    cli_request *request;
    meander_rect bounds, view, near;
    meander_point at, exit;
    int64_t steps, trail_count, hint_count, path_count, stride;
    int64_t scale; /* cells along the side of a dot of the map; 0 while walking */
    bool show_trail, show_solution, show_help;
    const char *message;
    double next_poll;
    meander_point hint[NAV_HINT];
    meander_point trail[NAV_POINTS];      /* a ring of the latest cells */
    meander_point sample[NAV_POINTS];     /* every stride-th cell of the solution */
    uint8_t on_path[NAV_NEAR * NAV_NEAR]; /* the solution inside `near` */
    uint8_t cells[NAV_VIEW * NAV_VIEW];   /* the maze inside `view` */
} navigator;

static inline bool nav_inside(meander_rect r, meander_point p) {
    return p.x >= r.x && p.y >= r.y && p.x - r.x < r.width && p.y - r.y < r.height;
}

static inline bool nav_at_exit(const navigator *nav) {
    return nav->at.x == nav->exit.x && nav->at.y == nav->exit.y;
}

void nav_place(navigator *nav, meander_point cell);
/* `side` is MEANDER_NORTH or one of its like. A run goes on to the next junction. */
meander_status nav_move(navigator *nav, unsigned side, bool run);
meander_status nav_go_to(navigator *nav, const char *text);
meander_status nav_hint(navigator *nav);
/* Reads a view of at most this many cells around the walker, and the solution if it is shown. */
meander_status nav_look(navigator *nav, int width, int height);

void nav_start_colors(void);
/* The smallest scale at which the map shows the whole maze. */
int64_t nav_whole_scale(const navigator *nav);
void nav_draw(const navigator *nav);
void nav_status(const char *text);

#endif
