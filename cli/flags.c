#include "cli.h"

/* In the order of --help. */
const cli_flag cli_flags[] = {
    {"output", "FILE", "where to write; its extension picks the format", 'o', .is_local = true},
    {"format", "NAME", "maze, png, svg, pbm, txt, box, json or jsonl", .is_local = false},
    {"seed", "N", "0 to 2^64-1 (default: picked and reported)", .is_local = false},
    {"count", "N", "make the mazes of N seeds in a row", .is_local = true},
    {"method", "NAME", "exact (the default): all mazes equally likely", .is_local = false},
    {"block", "B", "longest side that is filled without splitting", .is_local = false},
    {"solver", "NAME", "auto (the default) or smt", .is_local = false},
    {"time-limit", "SECONDS", "for --solver smt (default: 60)", .is_local = false},
    {"emit-smt", "FILE", "write the path problem as SMT-LIB", .is_local = false},
    {"mask", "IMAGE", "fill only the shape in this image", .is_local = false},
    {"threshold", "N", "1 to 255: where dark ends (default: automatic)", .is_local = false},
    {"invert", NULL, "swap the image's shape and background", .is_local = false},
    {"weave", NULL, "let passages cross over and under each other", .is_local = false},
    {"density", "PERCENT", "of cells that try a crossing (default: 20)", .is_local = false},
    {"region", "X,Y,WxH", "only this rectangle of cells", .is_local = false},
    {"solution", NULL, "show the path", .is_local = false},
    {"answer", "FILE", "also write the maze with its path to this file", .is_local = false},
    {"from", "X,Y", "where the path starts (default: the entrance)", .is_local = false},
    {"to", "X,Y", "where the path ends (default: the exit)", .is_local = false},
    {"cells", NULL, "list the cells of the path", .is_local = true},
    {"json", NULL, "answer in JSON", .is_local = true},
    {"threads", "N", "how many to use (default: one for each core)", .is_local = false},
    {"help", NULL, "show this help", 'h', .is_local = true},
    {0},
};

_Static_assert(sizeof cli_flags / sizeof *cli_flags <= CLI_MAX_FLAGS, "raise CLI_MAX_FLAGS");
