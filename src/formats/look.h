/* The sizes and colours of a picture, shared by all formats that draw one. */
#ifndef MD_LOOK_H
#define MD_LOOK_H

#include "base/geometry.h"

typedef struct {
    uint32_t rgb;
    int64_t width_px;
} md_ink;

typedef struct {
    int64_t cell_px, margin_px;
    int64_t width_px, height_px; /* of the whole picture */
    uint32_t paper_rgb;
    md_ink wall, solution;
    md_ink end; /* the dot where a solution ends inside the maze */
} md_look;

md_look md_look_for(md_rect region);

#endif
