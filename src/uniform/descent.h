/* The way from the whole maze down to one leaf, through the skeletons of the rectangles around it.
 */
#ifndef MD_DESCENT_H
#define MD_DESCENT_H

#include "base/cache.h"
#include "base/shelf.h"
#include "maze/block.h"
#include "uniform/plan.h"

/* It changes whenever a seed gives another maze, or a skeleton another layout in memory. */
enum { MD_UNIFORM_VERSION = 1 };

typedef struct {
    md_plan plan;
    md_cache *skeletons; /* of a rectangle, with the line that halves it */
    md_shelf *shelf;     /* NULL unless they are kept on disk too */
} md_descent;

/* Option: cache. Whatever this returns, md_descent_release must follow. */
bool md_descent_init(md_descent *descent, const md_plan *plan, md_task *task);
void md_descent_release(md_descent *descent);

/* Fills a cleared block that is one leaf, on any thread. `keep` also puts it on the shelf. */
bool md_descent_fill(const md_descent *descent, md_block *leaf, bool keep, md_task *task);

#endif
