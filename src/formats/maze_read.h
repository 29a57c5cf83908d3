/* A .maze file as a source. */
#ifndef MD_MAZE_READ_H
#define MD_MAZE_READ_H

#include "maze/maze.h"

meander_maze *md_read_stored(const char *path, md_task *task);

#endif
