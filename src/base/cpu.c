#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

static md_cpu supported(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return MD_CPU_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return MD_CPU_AVX2;
#endif
    return MD_CPU_GENERIC;
}

md_cpu md_cpu_choose(void) {
    static const char *const names[] = {"generic", "avx2"};
    const char *cap = getenv("MEANDER_CPU");
    md_cpu best = supported();
    for (md_cpu cpu = MD_CPU_GENERIC; cap && cpu < best; cpu++)
        if (strcmp(cap, names[cpu]) == 0)
            return cpu;
    return best;
}
