/* A program that starts MPI itself keeps it, and can write several mazes. */
#include <meander.h>
#include <mpi.h>
#include <stdio.h>

static int write_maze(const meander_options *options, const char *path, int rank) {
    meander_cluster *cluster = NULL;
    meander_error error = {"the rank is not MPI's"};
    int failed = meander_cluster_join(&cluster, &error) || meander_cluster_rank(cluster) != rank ||
                 meander_cluster_generate(cluster, path, options, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    meander_cluster_free(cluster);
    return failed;
}

int main(void) {
    int level, rank, ended;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    meander_options *options = meander_options_new();
    int failed = !options || meander_options_set(options, "size", "700x300", NULL) ||
                 write_maze(options, "first.maze", rank) ||
                 write_maze(options, "second.maze", rank);
    meander_options_free(options);
    MPI_Finalized(&ended);
    return failed || ended || MPI_Finalize() != MPI_SUCCESS;
}
