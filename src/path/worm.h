/* Repairs cells of odd degree, at little cost in covered cells. */
#ifndef MD_WORM_H
#define MD_WORM_H

#include "path/cover.h"

/* What it costs, in steps, to uncover a cell or to make a crossing. */
typedef struct {
    int32_t drop, cross;
    bool feeds; /* it turns aside for any hole that it comes by */
} md_worm_taste;

typedef struct {
    int32_t dart, parent, cost;
} md_worm_step;

enum { MD_WORM_QUEUES = 3 };

typedef struct {
    md_cover *cover;
    uint8_t *locked;  /* the sides that it leaves alone */
    int32_t *parent;  /* by dart */
    uint32_t *seen;   /* by dart: the last search that took it */
    uint32_t *passed; /* by cell: the last search that changed it */
    uint32_t search, first_search;
    md_worm_step *steps;
    md_worm_step *first[MD_WORM_QUEUES], *last[MD_WORM_QUEUES];
    md_worm_taste taste;
} md_worm;

/* Whatever this returns, md_worm_release must follow. */
bool md_worm_init(md_worm *worm, md_cover *cover, md_task *task);
void md_worm_release(md_worm *worm);

/* Toggles the edges of a walk from one odd cell to another. On failure the cover is unchanged. */
bool md_worm_mend(md_worm *worm, int32_t cell, md_worm_taste taste);

#endif
