/* meander view: view.c runs the server and the survey, and view_answer.c answers requests. */
#ifndef VIEW_H
#define VIEW_H

#include "cli.h"

#include <microhttpd.h>
#include <stdatomic.h>

typedef enum { VIEW_SOLVING, VIEW_BRANCHING, VIEW_DONE, VIEW_FAILED } view_stage;

typedef struct {
    const meander_maze *maze;
    meander_atlas *atlas;
    meander_options *plain, *solved, *surveying;
    atomic_bool stopping;

    /* Of the survey. */
    _Atomic view_stage stage;
    _Atomic int64_t steps, branches;
    meander_error failure; /* readable at VIEW_FAILED */
} viewer;

/* The page's files, which web/embed.cmake turns into C. The list ends with a row without a name. */
typedef struct {
    const char *name, *type;
    const unsigned char *bytes;
    size_t size;
} view_file;

extern const view_file view_files[];

/* An MHD_AccessHandlerCallback whose `user` is a viewer. */
enum MHD_Result view_answer(void *user, struct MHD_Connection *connection, const char *url,
                            const char *method, const char *version, const char *upload,
                            size_t *upload_size, void **state);

#endif
