/* The screen. A cell is four columns by two rows; a dot of the map is two columns by one row. */
#include "navigate.h"

#include <curses.h>
#include <inttypes.h>
#include <sys/param.h>

enum { TRAIL = 1, PATH, HINT, WALKER };

static const char *const HELP[] = {
    "arrows wasd hjkl  move",
    "WASD HJKL         run to the next junction",
    "t                 trail",
    "n                 hint: the next steps; again hides it",
    "p                 solution",
    "g                 go to X,Y",
    "m + -             map, zoom in, zoom out",
    "q                 quit",
    "",
    "@ you   X exit   . trail   * solution   + hint   === and | | bridges",
    NULL};

void nav_start_colors(void) {
    start_color();
    use_default_colors();
    init_pair(TRAIL, COLOR_CYAN, -1);
    init_pair(PATH, COLOR_RED, -1);
    init_pair(HINT, COLOR_GREEN, -1);
    init_pair(WALKER, COLOR_YELLOW, -1);
}

void nav_status(const char *text) {
    mvhline(LINES - 1, 0, ' ' | A_REVERSE, COLS);
    attron(A_REVERSE);
    mvaddnstr(LINES - 1, 0, text, COLS);
    attroff(A_REVERSE);
    refresh();
}

/* The sides that have a wall. Cells outside the view or the mask have none of their own. */
static unsigned walls(const navigator *nav, int x, int y) {
    if (x < 0 || y < 0 || x >= nav->view.width || y >= nav->view.height)
        return 0;
    unsigned cell = nav->cells[y * nav->view.width + x];
    return cell ? cell ^ 15 : 0;
}

/* The top left corner of a cell, the walls that start there, and its bridge. */
static void draw_cell(const navigator *nav, int x, int y) {
    const chtype joints[] = {' ',          ACS_VLINE, ACS_HLINE, ACS_LLCORNER, ACS_VLINE, ACS_VLINE,
                             ACS_ULCORNER, ACS_LTEE,  ACS_HLINE, ACS_LRCORNER, ACS_HLINE, ACS_BTEE,
                             ACS_URCORNER, ACS_RTEE,  ACS_TTEE,  ACS_PLUS};
    unsigned here = walls(nav, x, y), left = walls(nav, x - 1, y), up = walls(nav, x, y - 1),
             diagonal = walls(nav, x - 1, y - 1);
    bool north = (up & MEANDER_WEST) || (diagonal & MEANDER_EAST),
         east = (here & MEANDER_NORTH) || (up & MEANDER_SOUTH),
         south = (here & MEANDER_WEST) || (left & MEANDER_EAST),
         west = (left & MEANDER_NORTH) || (diagonal & MEANDER_SOUTH);
    mvaddch(2 * y, 4 * x, joints[north + 2 * east + 4 * south + 8 * west]);
    if (east)
        mvhline(2 * y, 4 * x + 1, ACS_HLINE, 3);
    if (south)
        mvaddch(2 * y + 1, 4 * x, ACS_VLINE);
    if (here & MEANDER_NORTH_SOUTH_OVER)
        mvaddstr(2 * y + 1, 4 * x + 1, "| |");
    if (here & MEANDER_EAST_WEST_OVER)
        mvaddstr(2 * y + 1, 4 * x + 1, "===");
}

/* The cells that the map covers; whole dots, so that it does not shimmer. */
static meander_rect map_area(const navigator *nav) {
    int64_t s = nav->scale, across = (nav->bounds.width + s - 1) / s,
            down = (nav->bounds.height + s - 1) / s, width = MIN(across, MAX(1, COLS / 2)),
            height = MIN(down, MAX(1, LINES - 1));
    return (meander_rect){s * MAX(0, MIN(nav->at.x / s - width / 2, across - width)),
                          s * MAX(0, MIN(nav->at.y / s - height / 2, down - height)), s * width,
                          s * height};
}

int64_t nav_whole_scale(const navigator *nav) {
    return 1 + MAX((nav->bounds.width - 1) / MAX(1, COLS / 2),
                   (nav->bounds.height - 1) / MAX(1, LINES - 1));
}

static void mark(const navigator *nav, meander_rect area, meander_point p, chtype sign, int color) {
    if (!nav_inside(area, p))
        return;
    int64_t x = p.x - area.x, y = p.y - area.y;
    sign |= COLOR_PAIR(color) | A_BOLD;
    if (nav->scale)
        mvhline((int)(y / nav->scale), (int)(x / nav->scale * 2), sign, 2);
    else
        mvaddch((int)(2 * y + 1), (int)(4 * x + 2), sign);
}

static void draw_solution(const navigator *nav, meander_rect area) {
    for (int64_t i = 0; i * nav->stride < nav->path_count; i++)
        mark(nav, area, nav->sample[i], '*', PATH);
    meander_rect near = nav->near;
    for (int64_t y = MAX(area.y, near.y); y < MIN(area.y + area.height, near.y + near.height); y++)
        for (int64_t x = MAX(area.x, near.x); x < MIN(area.x + area.width, near.x + near.width);
             x++)
            if (nav->on_path[(y - near.y) * NAV_NEAR + x - near.x])
                mark(nav, area, (meander_point){x, y}, '*', PATH);
}

static void draw_maze(const navigator *nav) {
    meander_rect area = nav->scale ? map_area(nav) : nav->view;
    for (int y = 0; nav->scale && y < area.height / nav->scale; y++)
        mvhline(y, 0, '-' | A_DIM, (int)(area.width / nav->scale * 2));
    for (int y = 0; !nav->scale && y <= area.height; y++)
        for (int x = 0; x <= area.width; x++)
            draw_cell(nav, x, y);
    for (int64_t i = 0; nav->show_trail && i < MIN(nav->trail_count, NAV_POINTS); i++)
        mark(nav, area, nav->trail[i], '.', TRAIL);
    if (nav->show_solution)
        draw_solution(nav, area);
    for (int64_t i = 0; i < nav->hint_count; i++)
        mark(nav, area, nav->hint[i], '+', HINT);
    mark(nav, area, nav->exit, 'X', HINT);
    mark(nav, area, nav->at, '@' | A_REVERSE, WALKER);
}

void nav_draw(const navigator *nav) {
    erase();
    for (int i = 0; nav->show_help && HELP[i]; i++)
        mvaddnstr(i, 0, HELP[i], COLS);
    if (!nav->show_help)
        draw_maze(nav);
    char map[48] = "", text[256];
    if (nav->scale)
        snprintf(map, sizeof map, "map 1:%" PRId64 "  ", nav->scale);
    const char *usual = nav_at_exit(nav) ? "You found the exit! q quits" : "? help  q quit";
    snprintf(text, sizeof text,
             " %" PRId64 ",%" PRId64 " of %" PRId64 "x%" PRId64 "  steps %" PRId64 "  %s%s",
             nav->at.x, nav->at.y, nav->bounds.width, nav->bounds.height, nav->steps, map, usual);
    nav_status(nav->message ? nav->message : text);
}
