#include "cli.h"

#define DRAWING_FLAGS                                                                              \
    "style fit cell wall height base deck ribbon ball tolerance support steps nozzle "             \
    "dpi wall-color solution-color background arrows heat title font page margin laser kerf "      \
    "blocks wall-tiles corridor-tiles scenarios "                                                  \
    "output format entrance exit region solution answer view from to threads"

const cli_command cli_commands[] = {
    {"generate", "WxH", "size",
     "seed method block mpi count resume dry-run mask threshold invert weave "
     "density " DRAWING_FLAGS,
     "Make a random maze, and store or draw it", "1000x1000 --seed 7 -o big.maze",
     .run = cli_generate},
    {"pattern", NULL, NULL,
     "text image grid width threshold invert preview seed count weave crossings density "
     "min-coverage effort solver time-limit emit-smt " DRAWING_FLAGS,
     "Make a maze whose solution draws a text or a picture",
     "--text \"Happy Birthday\" -o card.png --answer answer.png", .run = cli_pattern},
    {"book", NULL, NULL,
     "output count seed size max-size words method mask threshold invert weave density entrance "
     "exit title font page margin gutter per-page threads",
     "Make a PDF book of puzzles, from easy to hard, with answers",
     "--count 100 --title \"Mazes for Mondays\" --page 6x9in -o book.pdf", .run = cli_book},
    {"render", "FILE", NULL, DRAWING_FLAGS, "Draw or convert a stored maze, or a part of it",
     "big.maze --region 0,0,60x40 --solution -o corner.png", .run_on_maze = cli_render},
    {"solve", "FILE|WxH", NULL, "seed from to cells json", "Find the path between two cells",
     "big.maze --from 0,0 --to 500,500", .run_on_maze = cli_solve},
    {"check", "FILE", NULL, "threads", "Prove that a stored maze is intact and perfect", "big.maze",
     .run_on_maze = cli_check},
    {"info", "FILE", NULL, "stats json", "Tell the size of a stored maze and how it was made",
     "big.maze --stats --json", .run_on_maze = cli_info},
    {"bench", "transitions B", "block", "threads", "Time the teleport method's exit probabilities",
     "transitions 256", .run = cli_bench, .topic = "transitions"},
    {"navigate", "FILE|WxH", NULL, "seed", "Walk through a stored maze in the terminal", "big.maze",
     .run_on_maze = cli_navigate},
    {"view", "FILE|WxH", NULL, "seed port", "Pan and zoom through a maze in a browser", "big.maze",
     .run_on_maze = cli_view},
    {0},
};
