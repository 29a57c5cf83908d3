#include "support/solids.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

__extension__ typedef __int128 wide;

/* One corner of a triangle: the vertex, and the two that follow it. */
typedef struct {
    uint32_t at, next, last;
} wedge;

static int by_edge(const void *left, const void *right) {
    const wedge *a = left, *b = right;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    return (a->next > b->next) - (a->next < b->next);
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(int32_t[3]));
}

static void *array_of(int64_t count, size_t size) {
    void *items = calloc((size_t)count + 1, size);
    if (!items)
        abort();
    return items;
}

static bool has_twin_vertices(const md_mesh *mesh) {
    int32_t(*sorted)[3] = array_of(mesh->vertex_count, sizeof *sorted);
    for (int64_t i = 0; i < mesh->vertex_count; i++)
        memcpy(sorted[i], mesh->vertices[i], sizeof *sorted);
    qsort(sorted, (size_t)mesh->vertex_count, sizeof *sorted, by_bytes);
    bool twins = false;
    for (int64_t i = 1; i < mesh->vertex_count; i++)
        twins |= by_bytes(sorted[i - 1], sorted[i]) == 0;
    free(sorted);
    return twins;
}

/* Sums the signed tetrahedra between the origin and each triangle. */
static const char *measure(const md_mesh *mesh, solid_verdict *verdict) {
    wide sum = 0;
    for (int64_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *ids = mesh->triangles[t];
        if (md_max(ids[0], md_max(ids[1], ids[2])) >= mesh->vertex_count)
            return "a triangle names a vertex that does not exist";
        const int32_t *a = mesh->vertices[ids[0]], *b = mesh->vertices[ids[1]],
                      *c = mesh->vertices[ids[2]];
        bool flat = true;
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            wide normal = ((wide)b[j] - a[j]) * ((wide)c[k] - a[k]) -
                          ((wide)b[k] - a[k]) * ((wide)c[j] - a[j]);
            flat &= normal == 0;
            sum += normal * a[i];
        }
        if (flat)
            return "a triangle has no area";
    }
    verdict->six_volumes = (int64_t)sum;
    verdict->volume_mm3 = (double)sum / 6e9;
    return NULL;
}

/* Turning from wedge to wedge round a vertex must pass them all before it comes back. That also
 * pairs every edge with just one that runs the other way. */
static const char *fan_flaw(const wedge *fan, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (fan[i - 1].next == fan[i].next)
            return "two triangles run the same way along an edge";
    const wedge *at = fan;
    for (size_t turns = 1; turns <= count; turns++) {
        at = bsearch(&(wedge){at->at, at->last, 0}, fan, count, sizeof *fan, by_edge);
        if (!at)
            return "an edge has a triangle on one side only";
        if ((at == fan) != (turns == count))
            return "the triangles at a vertex do not form one fan";
    }
    return count == 0 ? "a vertex is unused" : NULL;
}

static const char *fans_flaw(const md_mesh *mesh) {
    int64_t count = 3 * mesh->triangle_count;
    wedge *wedges = array_of(count, sizeof *wedges);
    for (int64_t i = 0; i < count; i++) {
        const uint32_t *ids = mesh->triangles[i / 3];
        wedges[i] = (wedge){ids[i % 3], ids[(i + 1) % 3], ids[(i + 2) % 3]};
    }
    qsort(wedges, (size_t)count, sizeof *wedges, by_edge);
    const char *flaw = NULL;
    for (int64_t vertex = 0, end = 0; vertex < mesh->vertex_count && !flaw; vertex++) {
        int64_t start = end;
        while (end < count && wedges[end].at == vertex)
            end++;
        flaw = fan_flaw(wedges + start, (size_t)(end - start));
    }
    free(wedges);
    return flaw;
}

static uint32_t leader_of(uint32_t *leaders, uint32_t vertex) {
    while (leaders[vertex] != vertex)
        vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
}

static int64_t count_parts(const md_mesh *mesh) {
    int64_t parts = mesh->vertex_count;
    uint32_t *leaders = array_of(parts, sizeof *leaders);
    for (uint32_t i = 0; i < parts; i++)
        leaders[i] = i;
    for (int64_t t = 0; t < mesh->triangle_count; t++)
        for (int i = 1; i < 3; i++) {
            uint32_t a = leader_of(leaders, mesh->triangles[t][0]);
            uint32_t b = leader_of(leaders, mesh->triangles[t][i]);
            parts -= a != b;
            leaders[b] = a;
        }
    free(leaders);
    return parts;
}

solid_verdict judge_solid(const md_mesh *mesh) {
    solid_verdict verdict = {0};
    verdict.flaw = has_twin_vertices(mesh) ? "two vertices coincide" : measure(mesh, &verdict);
    if (!verdict.flaw)
        verdict.flaw = fans_flaw(mesh);
    if (verdict.flaw)
        return verdict;
    verdict.parts = count_parts(mesh);
    /* Euler's formula, with three edges to every two triangles. */
    verdict.handles = verdict.parts - (mesh->vertex_count - mesh->triangle_count / 2) / 2;
    return verdict;
}

solid_verdict assert_one_solid(const md_mesh *mesh) {
    solid_verdict verdict = judge_solid(mesh);
    if (verdict.flaw)
        fail_msg("%s", verdict.flaw);
    assert_int_equal(verdict.parts, 1);
    assert_true(verdict.volume_mm3 > 0);
    return verdict;
}
