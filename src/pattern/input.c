#include "pattern/input.h"

#include "pattern/grid.h"

bool md_pattern_make(md_pattern *pattern, md_task *task) {
    *pattern = (md_pattern){0};
    if (!task->options->grid)
        return md_fail(task, MEANDER_INVALID, "give a grid");
    return md_grid_read(pattern, task->options->grid, task);
}
