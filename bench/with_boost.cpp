// A uniform spanning tree of a square grid from the Boost Graph Library.
#include <boost/graph/grid_graph.hpp>
#include <boost/graph/random_spanning_tree.hpp>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

using Grid = boost::grid_graph<2>;
using Cell = boost::graph_traits<Grid>::vertex_descriptor;

static bool make_tree(std::size_t side, std::size_t seed) {
    const Grid grid(boost::array<std::size_t, 2>{{side, side}});
    std::mt19937 random(seed);
    std::vector<Cell> parents(side * side);
    std::vector<boost::default_color_type> colours(side * side);
    const auto index = get(boost::vertex_index, grid);
    boost::random_spanning_tree(grid, random, Cell{{side / 2, side / 2}},
                                boost::make_iterator_property_map(parents.begin(), index),
                                boost::static_property_map<double>(1),
                                boost::make_iterator_property_map(colours.begin(), index));
    return parents[0][0] + parents[0][1] == 1; // the corner's parent is its neighbour
}

int main(int argc, char **argv) try {
    if (argc != 3) {
        std::fputs("usage: with_boost SIDE SEED\n", stderr);
        return 2;
    }
    return make_tree(std::stoul(argv[1]), std::stoul(argv[2])) ? 0 : 1;
} catch (const std::exception &error) {
    std::fprintf(stderr, "with_boost: %s\n", error.what());
    return 1;
}
