/* Everything that a caller can set. A new option is a field here and a row in options.c. */
#ifndef MD_OPTIONS_H
#define MD_OPTIONS_H

#include "base/geometry.h"

typedef struct {
    bool given;
    md_point at;
} md_optional_point;

typedef struct {
    bool given;
    int64_t value;
} md_optional_whole;

typedef struct {
    bool given;
    int64_t um;
} md_length;

/* Where an end is wanted: on a side, in a cell, on a side of a cell, or far from the other end. */
typedef struct {
    bool has_side, has_cell, is_farthest;
    int side;
    md_point cell;
} md_place;

enum { MD_LONGEST_UM = 16000000 }; /* up to here a float of millimetres tells micrometres apart */

/* A field that was not set is zero or NULL. */
struct meander_options {
    md_rect size;
    uint64_t seed;
    char *method, *mask;
    int64_t block;
    int64_t threads;
    bool cache;
    md_place ends[2]; /* the entrance and the exit */

    char *text, *font, *image, *grid;
    int64_t width, threshold;
    bool invert;

    bool weave;
    md_optional_whole density;
    int64_t crossings, min_coverage, effort;
    char *solver, *emit_smt;
    int64_t time_limit;

    char *format, *answer, *view;
    md_rect region;
    bool solution, resume;
    md_optional_point from, to;

    char *style, *support;
    md_length cell, wall, height, base, deck, ribbon, ball, tolerance, nozzle;
    md_length fit[2];
    int64_t steps;

    meander_progress_fn *progress;
    void *progress_user;
    meander_note_fn *note;
    void *note_user;
};

/* Options by their index from 0. The name after the last is NULL. */
const char *md_option_name(int index);
bool md_option_given(const meander_options *options, int index);

#endif
