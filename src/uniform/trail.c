#include "uniform/trail.h"

#include <stdlib.h>

/* A batch is level 1, and a leg level 2. Ten levels outlast any walk. */
enum { FAN_BITS = 4, FAN = 1 << FAN_BITS, LEG_LEVEL = 2, LEVELS = 10 };
_Static_assert((int)FAN == MD_BATCH_STRIDES, "a batch is one box of level 1");

typedef struct {
    int64_t index;
    md_box batches[FAN];
    md_stride strides[FAN][FAN];
} leg;

typedef struct {
    md_box *boxes;
    int64_t capacity;
} level;

struct md_trail {
    md_key key;
    md_batch_fn *make_batch;
    uint64_t walk;
    int64_t batch_count;
    md_offset end;
    md_offset *leg_starts;
    int64_t leg_capacity;
    level levels[LEVELS];
    int top_level; /* the lowest with a single box */
    int64_t cached_legs;
    leg *cache[]; /* by index modulo its size */
};

md_trail *md_trail_new(md_key key, md_batch_fn *make_batch, int64_t cached_legs, md_task *task) {
    md_trail *self = md_alloc(1, sizeof *self + (size_t)cached_legs * sizeof(leg *), task);
    if (self) {
        self->key = key;
        self->make_batch = make_batch;
        self->cached_legs = cached_legs;
    }
    return self;
}

void md_trail_free(md_trail *trail) {
    if (!trail)
        return;
    for (int64_t i = 0; i < trail->cached_legs && trail->cache[i]; i++)
        free(trail->cache[i]);
    for (int i = 0; i < LEVELS; i++)
        free(trail->levels[i].boxes);
    free(trail->leg_starts);
    free(trail);
}

void md_trail_restart(md_trail *trail, uint64_t walk) {
    trail->walk = walk;
    trail->batch_count = 0;
    trail->end = (md_offset){0, 0};
    trail->top_level = LEG_LEVEL;
}

static md_box box_around(md_box a, md_box b) {
    return (md_box){(int32_t)md_min(a.left, b.left), (int32_t)md_min(a.top, b.top),
                    (int32_t)md_max(a.right, b.right), (int32_t)md_max(a.bottom, b.bottom)};
}

/* Computes a batch that starts `at` into its leg, and returns where it ends. */
static md_offset lay_batch(const md_trail *self, int64_t index, md_offset at, leg *into) {
    md_batch batch;
    self->make_batch(self->key, self->walk, (uint64_t)index * FAN, &batch);
    md_box all = {at.x, at.y, at.x, at.y};
    for (int i = 0; i < FAN; i++) {
        md_box box = {at.x + batch.left[i], at.y + batch.top[i], at.x + batch.right[i],
                      at.y + batch.bottom[i]};
        into->strides[index % FAN][i] =
            (md_stride){at, box, {{batch.words[0][i], batch.words[1][i]}}};
        all = box_around(all, box);
        at = (md_offset){at.x + batch.dx[i], at.y + batch.dy[i]};
    }
    into->batches[index % FAN] = all;
    return at;
}

static bool begin_leg(md_trail *self, int64_t index, md_task *task) {
    leg **slot = &self->cache[index & (self->cached_legs - 1)];
    if (!*slot && !(*slot = md_alloc(1, sizeof(leg), task)))
        return false;
    if (!md_reserve(&self->leg_starts, &self->leg_capacity, index + 1, sizeof(md_offset), task))
        return false;
    (*slot)->index = index;
    self->leg_starts[index] = self->end;
    if (index >> FAN_BITS * (self->top_level - LEG_LEVEL))
        self->top_level++;
    for (int i = LEG_LEVEL; i <= self->top_level; i++) {
        level *row = &self->levels[i];
        int64_t count = (index >> FAN_BITS * (i - LEG_LEVEL)) + 1;
        if (!md_reserve(&row->boxes, &row->capacity, count, sizeof(md_box), task))
            return false;
    }
    return true;
}

/* Widens the boxes above a new batch. A new top level starts from the old one. */
static void enclose(md_trail *self, int64_t batch, md_box box) {
    for (int i = LEG_LEVEL; i <= self->top_level; i++) {
        int shift = FAN_BITS * (i - 1);
        md_box *above = &self->levels[i].boxes[batch >> shift];
        if (i > LEG_LEVEL && batch == INT64_C(1) << (shift - FAN_BITS))
            *above = self->levels[i - 1].boxes[0];
        *above = batch & ((INT64_C(1) << shift) - 1) ? box_around(*above, box) : box;
    }
}

const md_stride *md_trail_extend(md_trail *trail, md_box *box, md_task *task) {
    int64_t batch = trail->batch_count++;
    if (batch % FAN == 0 && !begin_leg(trail, batch / FAN, task))
        return NULL;
    leg *last = trail->cache[batch / FAN & (trail->cached_legs - 1)];
    trail->end = lay_batch(trail, batch, trail->end, last);
    *box = last->batches[batch % FAN];
    enclose(trail, batch, *box);
    return last->strides[batch % FAN];
}

static const leg *leg_of(md_trail *self, int64_t index) {
    leg *slot = self->cache[index & (self->cached_legs - 1)];
    if (slot->index != index) {
        slot->index = index;
        md_offset at = self->leg_starts[index];
        for (int64_t batch = index * FAN; batch < (index + 1) * FAN; batch++)
            at = lay_batch(self, batch, at, slot);
    }
    return slot;
}

md_stride md_trail_stride(md_trail *trail, int64_t index) {
    return leg_of(trail, index / FAN / FAN)->strides[index / FAN % FAN][index % FAN];
}

typedef struct {
    md_trail *trail;
    int64_t first, last;
    md_box box;
    md_stride_fn *visit;
    void *context;
} search;

/* Searches the parts of box `index` of a level. */
static void search_parts(const search *in, int height, int64_t index) {
    int shift = FAN_BITS * (height - 1);
    int64_t from = md_max(index * FAN, in->first >> shift);
    int64_t to = md_min(index * FAN + FAN - 1, in->last >> shift);
    if (height == 1) {
        const md_stride *strides = leg_of(in->trail, index / FAN)->strides[index % FAN];
        for (int64_t part = from; part <= to; part++)
            if (md_box_meets(strides[part & (FAN - 1)].box, in->box))
                in->visit(in->context, part, &strides[part & (FAN - 1)]);
        return;
    }
    const md_box *boxes = height == LEG_LEVEL ? leg_of(in->trail, index)->batches
                                              : in->trail->levels[height - 1].boxes + index * FAN;
    for (int64_t part = from; part <= to; part++)
        if (md_box_meets(boxes[part & (FAN - 1)], in->box))
            search_parts(in, height - 1, part);
}

void md_trail_search(md_trail *trail, int64_t first, int64_t last, md_box box, md_stride_fn *visit,
                     void *context) {
    search_parts(&(search){trail, first, last, box, visit, context}, trail->top_level, 0);
}
