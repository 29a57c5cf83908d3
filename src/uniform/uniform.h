/* The exact method: every spanning tree of the grid is equally likely. */
#ifndef MD_UNIFORM_H
#define MD_UNIFORM_H

#include "maze/maze.h"
#include "uniform/plan.h"

/* The plan for a size and seed. `block` caps the side of a leaf, unless it is 0. */
md_plan md_uniform_plan(md_rect bounds, uint64_t seed, int64_t block);

meander_maze *md_uniform_new(const md_plan *plan, md_task *task);

#endif
