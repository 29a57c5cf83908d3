/* The sizes and colours of a picture, shared by all formats that draw one. */
#ifndef MD_LOOK_H
#define MD_LOOK_H

#include "base/geometry.h"

typedef struct {
    uint32_t rgb;
    int64_t width_px;
    bool is_flat; /* lines stop at their ends, without a round cap */
} md_ink;

typedef struct {
    int64_t cell_px, margin_px;
    int64_t width_px, height_px; /* of the whole picture */
    uint32_t paper_rgb;
    md_ink wall, solution;
    md_ink end; /* the dot where a solution ends inside the maze */

    /* A weave: what lies between corridors, their outside and inside, and the way under a bridge.
     */
    md_ink ground, casing, floor, shadow;

    /* The answer of a pattern maze: the solution on the pattern, its cells, and the rest of it. */
    md_ink letter, letter_ground, connector;
    uint32_t faded_wall_rgb;
} md_look;

md_look md_look_for(md_rect region, bool woven);

#endif
