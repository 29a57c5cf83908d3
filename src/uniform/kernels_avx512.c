/* The kernels in 512-bit vectors. This file alone is compiled for AVX-512. */
#include "uniform/kernels.h"

#ifdef __x86_64__
#include "uniform/gather_x86.h"

enum { LANES = 16 };
typedef uint32_t lanes __attribute__((vector_size(4 * LANES)));

static inline lanes lanes_from_previous(lanes v) {
    return (lanes)_mm512_alignr_epi32((__m512i)v, _mm512_setzero_si512(), LANES - 1);
}

static inline lanes lanes_from_next(lanes v) {
    return (lanes)_mm512_alignr_epi32(_mm512_setzero_si512(), (__m512i)v, 1);
}

static inline bool lanes_any(lanes v) {
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}

#include "uniform/stride_kernel.h"
#include "uniform/tile_kernel.h"

const md_kernels md_kernels_avx512 = {fill_tile, slot, make_batch};
#endif
