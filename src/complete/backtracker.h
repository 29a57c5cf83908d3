/* The backtracker method: long corridors, and far from uniform. */
#ifndef MD_BACKTRACKER_H
#define MD_BACKTRACKER_H

#include "maze/maze.h"

/* Options: size, seed, mask. The maze is made whole when it is first read. */
meander_maze *md_backtracker_new(md_task *task);

#endif
