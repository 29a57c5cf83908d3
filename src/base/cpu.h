/* The choice of vector kernels. It never changes a result. */
#ifndef MD_CPU_H
#define MD_CPU_H

typedef enum { MD_CPU_GENERIC, MD_CPU_AVX2, MD_CPU_AVX512 } md_cpu;

/* The best that this processor runs, capped by the environment variable MEANDER_CPU. */
md_cpu md_cpu_choose(void);

#endif
