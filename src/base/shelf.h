/* Results that are costly to make again, kept on disk between runs, in the user's cache folder.
 * Nothing here fails a task: what cannot be stored, or is gone or damaged, is simply made again. */
#ifndef MD_SHELF_H
#define MD_SHELF_H

#include "base/task.h"

enum { MD_SHELF_PARTS = 2 };

typedef struct md_shelf md_shelf;

typedef struct {
    void *data;
    int64_t bytes;
} md_span;

/* NULL, with a note, if there is no folder to write in. Several threads and processes may use it.
 */
md_shelf *md_shelf_open(md_task *task);
void md_shelf_close(md_shelf *shelf);

/* `name` holds all that decides the result. The least recently used make room. */
void md_shelf_put(md_shelf *shelf, md_span name, const md_span parts[MD_SHELF_PARTS]);

/* If it is there and intact, the caller frees its parts. */
bool md_shelf_get(md_shelf *shelf, md_span name, md_span parts[MD_SHELF_PARTS]);

#endif
