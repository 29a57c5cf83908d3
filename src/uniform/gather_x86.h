/* What the AVX2 and AVX-512 kernels share. */
#ifndef MD_GATHER_X86_H
#define MD_GATHER_X86_H

#include <immintrin.h>
#include <stdint.h>

/* One bit of each of 32 bytes. */
static inline uint32_t gather_bit(const uint8_t *bytes, int bit) {
    __m256i row = _mm256_loadu_si256((const __m256i *)bytes);
    return (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(row, 7 - bit));
}

#endif
