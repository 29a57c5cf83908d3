/* Fills a rectangle that is small enough to hold a byte for each point. */
#ifndef MD_LEAF_H
#define MD_LEAF_H

#include "maze/block.h"
#include "uniform/plan.h"
#include "uniform/skeleton.h"

/* Fills a cleared block. `skeleton` holds every point around it that is not on the maze's border;
 * it is NULL if the block is the whole maze. */
bool md_leaf_fill(const md_plan *plan, const md_skeleton *skeleton, md_block *block, md_task *task);

#endif
