/* Judges of uniformity, which know nothing of how a maze was made. */
#ifndef TEST_STATISTICS_H
#define TEST_STATISTICS_H

#include "support/check.h"

/* Fills in the open sides of the maze of one seed. */
typedef void sampler(const void *context, meander_rect bounds, uint64_t seed, uint8_t *cells);

/* A sampler for the biased control: the minimum spanning tree of random weights. */
void sample_kruskal(const void *context, meander_rect bounds, uint64_t seed, uint8_t *cells);

/* Reads and frees a maze. */
void take_cells(meander_maze *maze, uint8_t *cells);

/* Chi-square over all `trees` mazes of a tiny grid, in standard deviations from its mean. */
double chi_square_z(sampler *sample, const void *context, meander_rect bounds, int trees,
                    int samples);

/* The worst z-score of any passage's frequency against its effective resistance. */
double worst_passage_z(sampler *sample, const void *context, meander_rect bounds, int samples);

#endif
