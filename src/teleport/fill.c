/* Teleports are replayed from the latest to the earliest. The exit seeds the tree, and a
 * loop-erased walk from the entry, kept inside the block, joins whatever it meets first. So an
 * entry leads to its own exit or to that of a later teleport, a cell that the boundary walk left
 * later still, and no loop can form. Wilson's algorithm then joins all other cells. */
#include "teleport/fill.h"

#include <stdlib.h>
#include <string.h>

enum { JOINED = 4, FRAME = 8 };

typedef struct {
    int64_t offsets[4];
    md_random random;
    uint64_t bits;
    int left; /* directions in the bits */
} walker;

static inline uint8_t draw_direction(walker *self) {
    if (!self->left) {
        self->bits = md_random_word(&self->random);
        self->left = 32;
    }
    uint8_t direction = self->bits & 3;
    self->bits >>= 2;
    self->left--;
    return direction;
}

/* Each cell keeps the last way out of it, which erases the loops. */
static inline void join(walker *self, uint8_t *start, bool stays_inside) {
    for (uint8_t *cell = start; *cell < JOINED;) {
        uint8_t direction = draw_direction(self);
        *cell = direction;
        cell += self->offsets[direction];
        if (stays_inside && *cell == FRAME)
            cell -= self->offsets[direction];
    }
    for (uint8_t *cell = start; *cell < JOINED;) {
        uint8_t direction = *cell;
        *cell = direction | JOINED;
        cell += self->offsets[direction];
    }
}

/* The mark of the block's cell beside a boundary cell. */
static int64_t beside(int64_t side, int64_t slot) {
    int64_t along = slot % side + 1, back = side + 1 - along;
    const md_point cells[] = {{along, 1}, {side, along}, {back, side}, {1, back}};
    return cells[slot / side].y * (side + 2) + cells[slot / side].x;
}

static int latest_first(const void *a, const void *b) {
    const md_teleport *first = a, *second = b;
    return (first->time < second->time) - (first->time > second->time);
}

void md_fill_block(int64_t side, md_teleport *teleports, int64_t count, md_random random,
                   uint8_t *marks) {
    int64_t pitch = side + 2;
    memset(marks, FRAME, (size_t)(pitch * pitch));
    for (int64_t y = 1; y <= side; y++)
        memset(marks + y * pitch + 1, 0, (size_t)side);

    walker self = {.offsets = {-pitch, 1, pitch, -1}, .random = random};
    qsort(teleports, (size_t)count, sizeof *teleports, latest_first);
    for (int64_t i = 0; i < count; i++) {
        uint8_t *exit = marks + beside(side, teleports[i].exit);
        if (*exit < JOINED)
            *exit = (uint8_t)(teleports[i].exit / side | JOINED);
        join(&self, marks + beside(side, teleports[i].entry), true);
    }
    for (uint8_t *cell = marks + pitch; cell < marks + (side + 1) * pitch; cell++)
        if (*cell < JOINED)
            join(&self, cell, false);
}
