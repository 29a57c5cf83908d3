/* No request names a file on disk: an address is a tile, the state, or a row of view_files. */
#include "view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 15, MAX_ZOOM = 99 };

static enum MHD_Result reply(struct MHD_Connection *connection, unsigned code, const char *type,
                             const void *body, size_t size) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Allow", "GET, HEAD"},
        {"Cache-Control", "no-store"}, /* the next maze may get the same port */
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Content-Security-Policy", "default-src 'self'; img-src 'self' data:"}};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, code, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result say(struct MHD_Connection *connection, unsigned code, const char *text) {
    return reply(connection, code, "text/plain; charset=utf-8", text, strlen(text));
}

static bool skip(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    if (found)
        *text += strlen(prefix);
    return found;
}

static bool take_number(const char **text, int64_t *number) {
    size_t digits = strspn(*text, "0123456789");
    *number = strtoll(*text, NULL, 10);
    *text += digits;
    return digits > 0 && digits <= MAX_DIGITS;
}

/* Another site can point its own name at this machine, but cannot hide that name. Any port will
 * do, because a tunnel changes it. */
static bool is_local(const char *host) {
    int64_t port;
    return host && (skip(&host, "127.0.0.1") || skip(&host, "localhost")) &&
           (!skip(&host, ":") || take_number(&host, &port)) && !*host;
}

static enum MHD_Result give_tile(const viewer *self, struct MHD_Connection *connection,
                                 const char *path) {
    bool solved = skip(&path, "solved/"), known = solved || skip(&path, "plain/");
    int sign = skip(&path, "-") ? -1 : 1;
    int64_t zoom;
    meander_point tile;
    if (!known || !take_number(&path, &zoom) || zoom > MAX_ZOOM || !skip(&path, "/") ||
        !take_number(&path, &tile.x) || !skip(&path, "/") || !take_number(&path, &tile.y) ||
        strcmp(path, ".png") != 0)
        return say(connection, MHD_HTTP_BAD_REQUEST,
                   "a tile is /tiles/plain/ZOOM/X/Y.png or /tiles/solved/ZOOM/X/Y.png");
    char *png;
    size_t size;
    meander_error error;
    meander_status status =
        meander_atlas_draw(self->atlas, sign * (int)zoom, tile, solved ? self->solved : self->plain,
                           &png, &size, &error);
    if (status != MEANDER_OK)
        return say(connection,
                   status == MEANDER_INVALID ? MHD_HTTP_NOT_FOUND : MHD_HTTP_INTERNAL_SERVER_ERROR,
                   error.message);
    enum MHD_Result result = reply(connection, MHD_HTTP_OK, "image/png", png, size);
    free(png);
    return result;
}

static enum MHD_Result give_state(const viewer *self, struct MHD_Connection *connection) {
    static const char *const stages[] = {"solving", "branching", "done", "failed"};
    view_stage stage = self->stage; /* first, so that the counts are no older */
    meander_rect bounds = meander_maze_bounds(self->maze);
    meander_point in = meander_maze_entrance(self->maze), out = meander_maze_exit(self->maze);
    char json[512];
    snprintf(json, sizeof json,
             "{\"width\": %" PRId64 ", \"height\": %" PRId64 ", \"entrance\": [%" PRId64
             ", %" PRId64 "], \"exit\": [%" PRId64 ", %" PRId64 "], \"stage\": \"%s\", "
             "\"steps\": %" PRId64 ", \"branches\": %" PRId64 "}\n",
             bounds.width, bounds.height, in.x, in.y, out.x, out.y, stages[stage],
             (int64_t)self->steps, (int64_t)self->branches);
    return reply(connection, MHD_HTTP_OK, "application/json", json, strlen(json));
}

static enum MHD_Result route(const viewer *self, struct MHD_Connection *connection,
                             const char *path) {
    if (skip(&path, "tiles/"))
        return give_tile(self, connection, path);
    if (strcmp(path, "state.json") == 0)
        return give_state(self, connection);
    if (strcmp(path, "failure.txt") == 0 && self->stage == VIEW_FAILED)
        return say(connection, MHD_HTTP_OK, self->failure.message);
    for (const view_file *file = view_files; file->name; file++)
        if (strcmp(*path ? path : "view.html", file->name) == 0)
            return reply(connection, MHD_HTTP_OK, file->type, file->bytes, file->size);
    return say(connection, MHD_HTTP_NOT_FOUND, "there is no such page");
}

enum MHD_Result view_answer(void *user, struct MHD_Connection *connection, const char *url,
                            const char *method, const char *version, const char *upload,
                            size_t *upload_size, void **state) {
    (void)version, (void)upload;
    if (!is_local(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")))
        return say(connection, MHD_HTTP_FORBIDDEN, "use the address 127.0.0.1 or localhost");
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return say(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "only GET and HEAD are answered");
    /* A reply before the whole request is read would close the connection. */
    if (!*state || *upload_size) {
        *state = user;
        *upload_size = 0;
        return MHD_YES;
    }
    return skip(&url, "/") ? route(user, connection, url)
                           : say(connection, MHD_HTTP_BAD_REQUEST, "a path starts with /");
}
