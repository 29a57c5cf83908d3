/* A stride is 64 steps of a random walk, summed up by where it ends and the box that it stays in.
 */
#ifndef MD_STRIDE_H
#define MD_STRIDE_H

#include "base/random.h"

enum { MD_STRIDE_STEPS = 64, MD_BATCH_STRIDES = 16 };

/* Step i goes in the direction whose low bit is bit i of words[0], and high bit that of words[1].
 */
typedef struct {
    uint64_t words[2];
} md_steps;

static inline unsigned md_steps_direction(md_steps steps, int i) {
    return (unsigned)((steps.words[0] >> i & 1) | (steps.words[1] >> i & 1) << 1);
}

/* Consecutive strides, each relative to its own start, which its box includes. */
typedef struct {
    uint64_t words[2][MD_BATCH_STRIDES];
    int8_t dx[MD_BATCH_STRIDES], dy[MD_BATCH_STRIDES];
    int8_t left[MD_BATCH_STRIDES], top[MD_BATCH_STRIDES];
    int8_t right[MD_BATCH_STRIDES], bottom[MD_BATCH_STRIDES];
} md_batch;

/* Stride s of walk w has the words md_key_draw(key, w, s). */
typedef void md_batch_fn(md_key key, uint64_t walk, uint64_t first_stride, md_batch *batch);

#endif
