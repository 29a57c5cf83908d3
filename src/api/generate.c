/* The methods that make a random maze. */
#include "complete/complete.h"
#include "teleport/teleport.h"
#include "uniform/uniform.h"

#include <string.h>

static meander_maze *make_exact(md_task *task) {
    const meander_options *options = task->options;
    if (options->mask || options->weave)
        return md_complete_generate(task);
    md_plan plan = md_uniform_plan(options->size, options->seed, options->block);
    return md_uniform_new(&plan, task);
}

static meander_maze *make_teleport(md_task *task) {
    const meander_options *options = task->options;
    if (!options->mask)
        return md_teleport_new(options->size, options->seed, options->block, task);
    md_fail(task, MEANDER_INVALID, "the teleport method cannot fill a mask: use --method exact");
    return NULL;
}

static const struct {
    const char *name;
    meander_maze *(*make)(md_task *task);
} methods[] = {
    {"exact", make_exact},
    {"teleport", make_teleport},
};

static bool check_options(const meander_options *options, md_task *task) {
    if (!options->size.width)
        return md_fail(task, MEANDER_INVALID, "the size is missing: give WxH, such as 40x30");
    if (options->block && (options->mask || options->weave))
        return md_fail(task, MEANDER_INVALID,
                       "block does not apply to a mask or a weave: leave it out");
    if (options->method && options->weave)
        return md_fail(
            task, MEANDER_INVALID,
            "a weave has a method of its own, which is not uniform: leave out the method");
    if (options->density.given && !options->weave)
        return md_fail(task, MEANDER_INVALID, "density applies only to a weave: add --weave");
    return options->mask || !(options->threshold || options->invert) ||
           md_fail(task, MEANDER_INVALID,
                   "threshold and invert apply only to a mask: leave them out");
}

static meander_maze *generate(md_task *task) {
    const char *name = task->options->method ? task->options->method : methods[0].name;
    if (!check_options(task->options, task))
        return NULL;
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (strcmp(name, methods[i].name) == 0)
            return methods[i].make(task);
    md_fail(task, MEANDER_INVALID, "there is no method '%s': use exact or teleport", name);
    return NULL;
}

meander_status meander_maze_generate(const meander_options *options, meander_maze **maze,
                                     meander_error *error) {
    md_task task;
    md_task_begin(&task, options, error);
    *maze = generate(&task);
    return md_task_end(&task);
}
