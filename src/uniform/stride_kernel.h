/* Draws and sums up a batch of strides. The loops are plain, and shaped for the compiler to
 * vectorise for the instruction set of the including file. */
#include "uniform/stride.h"

#include <string.h>

enum { BATCH_BYTES = 8 * MD_BATCH_STRIDES };

typedef uint64_t wide_lanes __attribute__((vector_size(sizeof(lanes))));
enum { WIDE_LANES = LANES / 2, WIDE_VECTORS = MD_BATCH_STRIDES / WIDE_LANES };

/* md_key_draw on all strides at once. */
static inline void draw_batch(md_key key, uint64_t walk, uint64_t first, md_batch *batch) {
    static const int turns[8] = {16, 42, 12, 31, 16, 32, 24, 21};
    const uint64_t keys[3] = {key.words[0], key.words[1],
                              key.words[0] ^ key.words[1] ^ UINT64_C(0x1bd11bdaa9fc1a22)};
    wide_lanes index;
    for (int lane = 0; lane < WIDE_LANES; lane++)
        index[lane] = (uint64_t)lane;
    for (int i = 0; i < MD_BATCH_STRIDES; i += WIDE_LANES) {
        wide_lanes a = index + (first + (uint64_t)i + keys[0]), b = index * 0 + (walk + keys[1]);
#pragma GCC unroll 20
        for (unsigned round = 0; round < 20; round++) {
            a += b;
            b = (b << turns[round % 8] | b >> (64 - turns[round % 8])) ^ a;
            if (round % 4 == 3) {
                unsigned count = round / 4 + 1;
                a += keys[count % 3];
                b += keys[(count + 1) % 3] + count;
            }
        }
        memcpy(batch->words[0] + i, &a, sizeof a);
        memcpy(batch->words[1] + i, &b, sizeof b);
    }
}

static inline int8_t least(int8_t a, int8_t b) {
    return (int8_t)(a < b ? a : b);
}

static inline int8_t most(int8_t a, int8_t b) {
    return (int8_t)(a > b ? a : b);
}

/* Along one axis: where each run of steps ends, and how far it reaches either way. */
typedef struct {
    int8_t end[BATCH_BYTES], low[BATCH_BYTES], high[BATCH_BYTES];
} runs;

static inline void sum_bytes(const uint8_t *restrict forward, const uint8_t *restrict back,
                             runs *restrict sums) {
    for (int i = 0; i < BATCH_BYTES; i++) {
        int8_t end = 0, low = 0, high = 0;
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            end = (int8_t)(end + (forward[i] >> bit & 1) - (back[i] >> bit & 1));
            low = least(low, end);
            high = most(high, end);
        }
        sums->end[i] = end;
        sums->low[i] = low;
        sums->high[i] = high;
    }
}

static inline void join_pairs(const runs *restrict from, runs *restrict to, int64_t pairs) {
    for (int64_t i = 0; i < pairs; i++) {
        int8_t middle = from->end[2 * i];
        to->end[i] = (int8_t)(middle + from->end[2 * i + 1]);
        to->low[i] = least(from->low[2 * i], (int8_t)(middle + from->low[2 * i + 1]));
        to->high[i] = most(from->high[2 * i], (int8_t)(middle + from->high[2 * i + 1]));
    }
}

static inline void sum_axis(const uint64_t *forward, const uint64_t *back, int8_t *end, int8_t *low,
                            int8_t *high) {
    runs of_8, of_16, of_32, of_64;
    sum_bytes((const uint8_t *)forward, (const uint8_t *)back, &of_8);
    join_pairs(&of_8, &of_16, BATCH_BYTES / 2);
    join_pairs(&of_16, &of_32, BATCH_BYTES / 4);
    join_pairs(&of_32, &of_64, BATCH_BYTES / 8);
    memcpy(end, of_64.end, MD_BATCH_STRIDES);
    memcpy(low, of_64.low, MD_BATCH_STRIDES);
    memcpy(high, of_64.high, MD_BATCH_STRIDES);
}

static void make_batch(md_key key, uint64_t walk, uint64_t first_stride, md_batch *batch) {
    draw_batch(key, walk, first_stride, batch);
    uint64_t goes[4][MD_BATCH_STRIDES];
    for (int i = 0; i < MD_BATCH_STRIDES; i++) {
        uint64_t low = batch->words[0][i], high = batch->words[1][i];
        goes[MD_NORTH][i] = ~low & ~high;
        goes[MD_EAST][i] = low & ~high;
        goes[MD_SOUTH][i] = ~low & high;
        goes[MD_WEST][i] = low & high;
    }
    sum_axis(goes[MD_EAST], goes[MD_WEST], batch->dx, batch->left, batch->right);
    sum_axis(goes[MD_SOUTH], goes[MD_NORTH], batch->dy, batch->top, batch->bottom);
}
