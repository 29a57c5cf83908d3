/* Wilson's algorithm gives a uniform tree whatever the order of its starting points. Start it from
 * the line that halves the maze: afterwards no walk can cross that line, so the halves are
 * independent, and are halved in turn down to leaves.
 *
 * Each rectangle draws from its own random stream. A leaf therefore depends only on the skeletons
 * of the rectangles that hold it, and can be made when it is asked for, on any thread. */
#include "uniform/uniform.h"

#include "base/cache.h"
#include "base/cpu.h"
#include "base/parallel.h"
#include "uniform/leaf.h"
#include "uniform/seam.h"

#include <stdlib.h>

enum { GENERATOR_VERSION = 1, LEAF_SIDE = 2048, CACHED_LEGS = 256, CACHED_LEAVES = 16 };

typedef struct {
    meander_maze maze;
    md_plan plan;
    md_cache *skeletons; /* of a rectangle, with the line that halves it */
    md_cache *leaves;    /* that were read in part */
} generator;

/* One read in progress. */
typedef struct {
    const generator *generator;
    md_block *block;
    md_rect leaves; /* the cells of the leaves that meet the block */
    pthread_mutex_t lock;
} reading;

typedef struct {
    const md_plan *plan;
    const md_skeleton *parent;
} descent;

static void *build_skeleton(const void *context, md_rect cells, md_task *task) {
    const descent *from = context;
    md_skeleton *skeleton = md_skeleton_new(md_corners_of(cells), from->parent, task);
    if (skeleton && md_seam_join(from->plan, cells, skeleton, CACHED_LEGS, task))
        return skeleton;
    md_skeleton_free(skeleton);
    return NULL;
}

static void free_skeleton(void *skeleton) {
    md_skeleton_free(skeleton);
}

/* Fills a cleared block that is one leaf within `cells`. The skeletons above it stay in use
 * meanwhile, so the costliest ones are the last to leave the cache, and each leaves when all of
 * its leaves are made. */
static bool descend(const generator *self, md_rect cells, const md_skeleton *parent, md_block *leaf,
                    md_task *task) {
    const md_plan *plan = &self->plan;
    if (cells.width <= plan->leaf_side && cells.height <= plan->leaf_side)
        return md_leaf_fill(plan, parent, leaf, task);
    md_cache_entry *entry =
        md_cache_acquire(self->skeletons, cells, build_skeleton, &(descent){plan, parent}, task);
    if (!entry)
        return false;
    md_rect halves[2];
    md_rect_halve(cells, plan->leaf_side, plan->leaf_side, halves);
    md_rect half = halves[md_rect_has(halves[1], (md_point){leaf->rect.x, leaf->rect.y})];
    bool ok = descend(self, half, md_cache_value(entry), leaf, task);
    md_cache_release(self->skeletons, entry,
                     md_rect_pieces(cells, plan->leaf_side, plan->leaf_side));
    return ok;
}

static void free_leaf(void *leaf) {
    md_block_release(leaf);
    free(leaf);
}

static void *build_leaf(const void *context, md_rect cells, md_task *task) {
    const generator *self = context;
    md_block *leaf = md_alloc(1, sizeof *leaf, task);
    if (leaf && !(md_block_reset(leaf, cells, MD_DIRECTION, task) &&
                  descend(self, self->plan.bounds, NULL, leaf, task))) {
        free_leaf(leaf);
        return NULL;
    }
    return leaf;
}

static bool read_leaf(void *context, int64_t index, int worker, md_task *task) {
    (void)worker;
    reading *job = context;
    const generator *self = job->generator;
    md_rect cells = md_rect_piece(job->leaves, self->plan.leaf_side, self->plan.leaf_side, index);
    md_cache_entry *entry = md_cache_acquire(self->leaves, cells, build_leaf, self, task);
    if (!entry)
        return false;
    /* Neighbouring leaves may share a word of the block. */
    pthread_mutex_lock(&job->lock);
    md_block_copy(job->block, md_cache_value(entry));
    pthread_mutex_unlock(&job->lock);
    md_cache_release(self->leaves, entry, INT64_MAX);
    return md_task_advance(task, 0);
}

static bool read_cells(const meander_maze *maze, md_block *block, md_task *task) {
    const generator *self = (const generator *)maze;
    int64_t side = self->plan.leaf_side;
    md_rect rect = block->rect, leaves = {rect.x - rect.x % side, rect.y - rect.y % side, 0, 0};
    leaves.width = md_ceil_div(rect.x + rect.width - leaves.x, side) * side;
    leaves.height = md_ceil_div(rect.y + rect.height - leaves.y, side) * side;
    leaves = md_rect_meet(leaves, self->plan.bounds);
    int64_t count = md_rect_pieces(leaves, side, side);
    if (count == 1 && md_rect_area(leaves) == md_rect_area(rect))
        return descend(self, self->plan.bounds, NULL, block, task);
    reading job = {self, block, leaves, PTHREAD_MUTEX_INITIALIZER};
    return md_parallel_for(count, read_leaf, &job, task);
}

static void free_generator(meander_maze *maze) {
    generator *self = (generator *)maze;
    md_cache_free(self->skeletons);
    md_cache_free(self->leaves);
    free(self);
}

const md_kernels *md_kernels_choose(void) {
    switch (md_cpu_choose()) {
#ifdef __x86_64__
    case MD_CPU_AVX512:
        return &md_kernels_avx512;
    case MD_CPU_AVX2:
        return &md_kernels_avx2;
#endif
    default:
        return &md_kernels_generic;
    }
}

md_plan md_uniform_plan(md_rect bounds, uint64_t seed, int64_t block) {
    md_plan plan = {bounds, seed, LEAF_SIDE, MD_TILE_SIDE, md_kernels_choose()};
    while (block && plan.leaf_side > block)
        plan.leaf_side /= 2;
    return plan;
}

/* Enough for each thread's way down, and for the skeletons along one row of leaves, which a writer
 * of rows comes back to. */
static int64_t skeletons_to_keep(const md_plan *plan, const md_task *task) {
    int64_t side = plan->leaf_side, leaves = md_rect_pieces(plan->bounds, side, side);
    int64_t columns = plan->bounds.height > side ? md_ceil_div(plan->bounds.width, side) : 0;
    return INT64_C(32) * md_parallel_threads(leaves, task) + 4 * md_min(columns, 4096);
}

meander_maze *md_uniform_new(const md_plan *plan, md_task *task) {
    static const md_source source = {.read = read_cells, .free = free_generator};
    generator *self = md_alloc(1, sizeof *self, task);
    if (!self)
        return NULL;
    md_info info = md_info_plain(plan->bounds.width, plan->bounds.height);
    info.method = MD_METHOD_EXACT;
    info.generator = GENERATOR_VERSION;
    info.seed = plan->seed;
    info.block = plan->leaf_side < LEAF_SIDE ? plan->leaf_side : 0;
    *self = (generator){{&source, info, plan->leaf_side, plan->leaf_side},
                        *plan,
                        md_cache_new(skeletons_to_keep(plan, task), free_skeleton, task),
                        md_cache_new(CACHED_LEAVES, free_leaf, task)};
    if (self->skeletons && self->leaves)
        return &self->maze;
    free_generator(&self->maze);
    return NULL;
}
