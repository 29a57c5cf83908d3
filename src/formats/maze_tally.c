/* The section of a .maze file that holds md_tally. It is the first, so its place is known. */
#include "formats/maze_layout.h"

#include <string.h>
#include <xxhash.h>

#define TAG "tally\0\0"

typedef struct {
    char tag[8];
    int64_t length;
    int64_t crossings, coverage, upper_bound, left_out;
    uint64_t checksum;
} section;

_Static_assert(sizeof(section) == MD_TALLY_BYTES, "the section has no padding");

enum { CONTENT_BYTES = offsetof(section, checksum) - offsetof(section, crossings) };

static uint64_t checksum_of(const md_layout *layout, const section *stored) {
    uint64_t tiles = (uint64_t)md_layout_last_tile(layout).index + 1;
    return XXH3_64bits_withSeed(stored, offsetof(section, checksum), layout->checksum + tiles);
}

void md_tally_encode(const md_layout *layout, uint8_t bytes[MD_TALLY_BYTES]) {
    md_tally tally = layout->info.tally;
    section stored = {
        TAG, CONTENT_BYTES, tally.crossings, tally.coverage, tally.upper_bound, tally.left_out, 0};
    stored.checksum = checksum_of(layout, &stored);
    memcpy(bytes, &stored, sizeof stored);
}

static bool is_possible(const section *stored, int64_t cells) {
    return stored->crossings >= 0 && stored->crossings <= cells && stored->coverage >= 0 &&
           stored->coverage <= stored->upper_bound && stored->upper_bound <= cells &&
           stored->left_out >= 0 && stored->left_out <= cells;
}

bool md_tally_decode(md_layout *layout, const uint8_t bytes[MD_TALLY_BYTES], const char *path,
                     md_task *task) {
    section stored;
    memcpy(&stored, bytes, sizeof stored);
    if (memcmp(stored.tag, TAG, sizeof stored.tag) != 0)
        return true;
    if (stored.length != CONTENT_BYTES || stored.checksum != checksum_of(layout, &stored))
        return md_fail(task, MEANDER_DAMAGED, "%s is damaged: its tally fails its checksum", path);
    if (!is_possible(&stored, layout->info.width * layout->info.height))
        return md_fail(task, MEANDER_DAMAGED, "%s is damaged: its tally is impossible", path);
    layout->info.tally =
        (md_tally){true, stored.crossings, stored.coverage, stored.upper_bound, stored.left_out};
    return true;
}
