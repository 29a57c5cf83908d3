/* PBM and PNG. */
#include "reader.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* A few bytes can ask for an image that is within our limit but not the fuzzer's. */
static meander_maze *read_small(const char *path, md_task *task) {
    int width = 0, height = 0;
    gdk_pixbuf_get_file_info(path, &width, &height);
    if ((int64_t)width * height < 1 << 20)
        return md_read_image(path, task);
    md_fail(task, MEANDER_INVALID, "too large to fuzz");
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_reader(read_small, data, size);
}
