/* A uniform spanning tree of a square grid from igraph, whose errors end the program. */
#include <igraph.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: with_igraph SIDE SEED\n", stderr);
        return 2;
    }
    igraph_integer_t side = strtoll(argv[1], NULL, 10);
    igraph_rng_seed(igraph_rng_default(), strtoull(argv[2], NULL, 10));

    igraph_t grid;
    igraph_vector_int_t sides, passages;
    igraph_vector_int_init(&sides, 2);
    igraph_vector_int_fill(&sides, side);
    igraph_vector_int_init(&passages, 0);
    igraph_square_lattice(&grid, &sides, 1, IGRAPH_UNDIRECTED, false, NULL);
    igraph_random_spanning_tree(&grid, &passages, side / 2 * (side + 1));
    return igraph_vector_int_size(&passages) != side * side - 1;
}
