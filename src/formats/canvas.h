/* Draws a view with Cairo. */
#ifndef MD_CANVAS_H
#define MD_CANVAS_H

#include "formats/format.h"
#include "formats/look.h"

#include <cairo.h>

/* Fills the surface with the picture, one pixel of the look to a unit. */
bool md_canvas_draw(cairo_surface_t *surface, const md_view *view, const md_look *look,
                    md_task *task);

#endif
