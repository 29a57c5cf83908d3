/* The two generators that most maze programs use, written for speed: one thread, a byte a cell, the
 * whole maze in memory and no file. Each leaves in every cell the direction of its parent.
 *
 * Wilson's algorithm adds loop-erased random walks to a tree, and is uniform. The backtracker is a
 * random depth-first search, and is not. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A cell is UNSEEN, or a direction from 0 to 3 with a mark, or part of the frame round the maze. */
enum { UNSEEN = 0, DIRECTION = 3, IN_TREE = 4, FRAME = 8 };

typedef struct {
    uint8_t *first, *last; /* opposite corners */
    int64_t side, pitch;
    int64_t offset[4]; /* opposite directions differ in their lowest bit */
} board;

/* Knuth's 64-bit linear congruential generator. Only its high half is random enough to use. */
static uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

/* Overwriting a cell's direction on each visit erases the loops. */
static void walk_to_tree(const board *maze, uint8_t *cell, uint64_t *state) {
    for (;;) {
        uint32_t turns = next_random(state);
        for (int i = 0; i < 16; i++, turns <<= 2) {
            uint8_t direction = (uint8_t)(turns >> 30), *next = cell + maze->offset[direction];
            *cell = direction;
            if (*next < IN_TREE)
                cell = next;
            else if (*next != FRAME)
                return;
        }
    }
}

static const uint8_t *wilson(board maze, uint64_t state) {
    /* Walks find a root in the middle soonest. */
    uint8_t *root = maze.first + maze.side / 2 * (maze.pitch + 1);
    *root = IN_TREE;
    for (uint8_t *start = maze.first; start <= maze.last; start++) {
        if (*start >= IN_TREE)
            continue;
        walk_to_tree(&maze, start, &state);
        for (uint8_t *cell = start; *cell < IN_TREE; cell += maze.offset[*cell & DIRECTION])
            *cell |= IN_TREE;
    }
    return root;
}

enum { DRAWS = 12 }; /* divisible by any number of unseen neighbours */

typedef struct {
    int32_t offset;
    uint8_t mark; /* points back */
} move;

static void tabulate_moves(const board *maze, move moves[DRAWS][16]) {
    for (int unseen = 1; unseen < 16; unseen++)
        for (int draw = 0, direction = 0; draw < DRAWS; direction = (direction + 1) & DIRECTION)
            if (unseen >> direction & 1)
                moves[draw++][unseen] =
                    (move){(int32_t)maze->offset[direction], (uint8_t)(IN_TREE | (direction ^ 1))};
}

/* The parent directions serve as the stack. */
static const uint8_t *backtracker(board maze, uint64_t state) {
    move moves[DRAWS][16];
    tabulate_moves(&maze, moves);
    uint8_t *cell = maze.first;
    *cell = IN_TREE;
    for (int64_t left = maze.side * maze.side - 1; left > 0;) {
        int unseen = !cell[-1] + 2 * !cell[1] + 4 * !cell[-maze.pitch] + 8 * !cell[maze.pitch];
        if (!unseen) {
            cell += maze.offset[*cell & DIRECTION];
            continue;
        }
        move next = moves[(uint64_t)next_random(&state) * DRAWS >> 32][unseen];
        cell += next.offset;
        *cell = next.mark;
        left--;
    }
    return maze.first;
}

int main(int argc, char **argv) {
    int64_t side = argc == 4 ? strtoll(argv[2], NULL, 10) : 0;
    if (side < 2 || side > 1000000 ||
        (strcmp(argv[1], "wilson") != 0 && strcmp(argv[1], "backtracker") != 0)) {
        fputs("usage: textbook wilson|backtracker SIDE SEED\n", stderr);
        return 2;
    }
    /* An odd number of cache lines a row keeps a column from crowding into one cache set. */
    int64_t pitch = (side / 64 + 1) * 64 | 64;
    size_t size = (size_t)(pitch * (side + 2));
    uint8_t *memory = malloc(size);
    if (!memory) {
        perror("textbook");
        return 1;
    }
    board maze = {memory + pitch, memory + side * pitch + side - 1, side, pitch,
                  .offset = {-1, 1, -pitch, pitch}};
    memset(memory, FRAME, size);
    for (int64_t y = 0; y < side; y++)
        memset(maze.first + y * pitch, UNSEEN, (size_t)side);

    uint64_t seed = strtoull(argv[3], NULL, 10);
    const uint8_t *root = argv[1][0] == 'w' ? wilson(maze, seed) : backtracker(maze, seed);

    /* Using the maze keeps the compiler from leaving it out. */
    long long steps = 0;
    for (const uint8_t *cell = maze.last; cell != root; cell += maze.offset[*cell & DIRECTION])
        steps++;
    printf("%lld steps from the last cell to the root\n", steps);
    free(memory);
    return 0;
}
