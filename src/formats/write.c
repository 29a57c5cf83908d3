/* Writing one maze or a series of them: all or nothing, and refused before any work if it cannot
 * succeed. */
#include "formats/format.h"

#include "maze/rows.h"
#include "maze/solve.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Asking the file system for room costs more than writing a maze smaller than this. */
enum { WORTH_ASKING_BYTES = 1 << 20 };

static bool plan(const meander_maze *maze, const md_format *format, md_view *view, int64_t *bytes,
                 md_task *task) {
    const meander_options *options = task->options;
    *view = (md_view){.maze = maze,
                      .region = meander_maze_bounds(maze),
                      .solution = options->solution || options->from.given || options->to.given};
    if (view->solution && format == &md_format_maze)
        return md_fail(task, MEANDER_INVALID,
                       "a .maze file does not show a path: leave out --solution, --from and --to, "
                       "or write a picture");
    if (options->region.width) {
        view->region = options->region;
        if (!md_region_inside(maze, view->region, task))
            return false;
    }
    return md_solve_ends(maze, &view->from, &view->to, task) && format->measure(view, bytes, task);
}

static void write_one(const meander_maze *maze, const md_format *format, const char *path,
                      md_task *task) {
    md_view view;
    int64_t bytes;
    if (!plan(maze, format, &view, &bytes, task))
        return;
    md_output output;
    if (md_output_open(&output, path, task) && md_output_expect(&output, bytes, task) &&
        format->write(&view, &output, task))
        md_output_finish(&output, task);
    md_output_close(&output, task);
}

meander_status meander_maze_write(const meander_maze *maze, const char *path,
                                  const meander_options *options, meander_error *error) {
    md_task task;
    md_task_begin(&task, options, error);
    const md_format *format = md_format_choose(path, &task);
    if (format)
        write_one(maze, format, path, &task);
    return md_task_end(&task);
}

typedef struct {
    const md_format *format;
    const char *path;
    int64_t count;
    bool numbered;
    md_output *outputs;
    int64_t opened, capacity;
} series;

static bool open_next(series *self, md_task *task) {
    if (!md_reserve(&self->outputs, &self->capacity, self->opened + 1, sizeof(md_output), task))
        return false;
    if (!self->numbered)
        return md_output_open(&self->outputs[self->opened++], self->path, task);
    const char *extension = md_path_extension(self->path);
    int digits = snprintf(NULL, 0, "%" PRId64, self->count);
    char *name;
    if (asprintf(&name, "%.*s-%0*" PRId64 "%s", (int)(extension - self->path), self->path, digits,
                 self->opened + 1, extension) < 0)
        return md_fail(task, MEANDER_NO_MEMORY, "out of memory for a file name");
    bool ok = md_output_open(&self->outputs[self->opened++], name, task);
    free(name);
    return ok;
}

/* The first maze stands for all. Numbered files share the disk, but each has the file-size limit
 * to itself. */
static bool expect(const series *self, int64_t index, int64_t bytes, md_output *output,
                   md_task *task) {
    if (index == 0 && self->numbered && !md_output_expect_files(output, self->count, bytes, task))
        return false;
    if (index == 0 && !self->numbered && __builtin_mul_overflow(bytes, self->count, &bytes))
        bytes = INT64_MAX / 2;
    return bytes < WORTH_ASKING_BYTES || md_output_expect(output, bytes, task);
}

static bool write_member(series *self, int64_t index, const meander_maze *maze, md_task *task) {
    md_view view;
    int64_t bytes;
    if (!plan(maze, self->format, &view, &bytes, task) ||
        ((self->numbered || !self->outputs) && !open_next(self, task)))
        return false;
    md_output *output = &self->outputs[self->opened - 1];
    if (!self->numbered && index > 0 && self->format->is_text)
        fputc('\n', output->stream);
    bool ends_file = self->numbered || index == self->count - 1;
    return expect(self, index, bytes, output, task) && self->format->write(&view, output, task) &&
           (!ends_file || md_output_finish(output, task));
}

/* A member's own stages are hidden behind the count of mazes, but it can still be cancelled. */
static int relay_progress(void *task, const char *stage, int64_t done, int64_t total) {
    (void)stage, (void)done, (void)total;
    return !md_task_advance(task, 0);
}

static bool write_members(series *self, meander_make_fn *make, void *user, md_task *task) {
    meander_options options = *task->options;
    if (options.progress && self->count > 1)
        meander_options_watch(&options, relay_progress, task);
    md_task_stage(task, "writing mazes", self->count);
    for (int64_t index = 0; index < self->count; index++) {
        meander_error error = {"a maze of the series could not be made"};
        meander_maze *maze = NULL;
        meander_status status = make(user, index, &maze, &error);
        if (status == MEANDER_OK) {
            md_task member;
            md_task_begin(&member, &options, &error);
            write_member(self, index, maze, &member);
            status = md_task_end(&member);
            meander_maze_free(maze);
        }
        if (status != MEANDER_OK)
            return md_fail(task, status, "%s", error.message);
        if (self->count > 1 && !md_task_advance(task, 1))
            return false;
    }
    return true;
}

static bool arrange(series *self, md_task *task) {
    if (self->count < 1)
        return md_fail(task, MEANDER_INVALID, "count %" PRId64 " is not valid: give 1 or more",
                       self->count);
    self->format = md_format_choose(self->path, task);
    if (!self->format)
        return false;
    self->numbered = self->count > 1 && !self->format->is_stream;
    if (!self->numbered || strcmp(self->path, "-") != 0)
        return true;
    self->numbered = false;
    return self->format->is_text ||
           md_fail(task, MEANDER_INVALID,
                   "several mazes in the format %s cannot share standard output: give a file "
                   "name, or use jsonl, pbm or text",
                   self->format->name);
}

meander_status meander_series_write(int64_t count, meander_make_fn *make, void *user,
                                    const char *path, const meander_options *options,
                                    meander_error *error) {
    md_task task;
    md_task_begin(&task, options, error);
    series self = {.path = path, .count = count};
    if (arrange(&self, &task))
        write_members(&self, make, user, &task);
    for (int64_t i = 0; i < self.opened; i++)
        md_output_close(&self.outputs[i], &task);
    free(self.outputs);
    return md_task_end(&task);
}
