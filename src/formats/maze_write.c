/* Writes a .maze file. Threads take pieces that suit the source, cut them into tiles, and put each
 * row of tiles at its computed offset. A pipe cannot seek, so it gets batches: rectangles that are
 * contiguous in the file, assembled in memory in the same way. */
#include "base/parallel.h"
#include "formats/format.h"
#include "formats/maze_layout.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_BYTES = 64 << 20 };

typedef struct {
    md_block cells;
    uint64_t *words;
    int64_t capacity;
} scratch;

typedef struct {
    md_layout layout;
    const meander_maze *maze;
    md_output *output;
    int64_t piece_width, piece_height;
    scratch *scratches;
    md_rect batch;
    uint64_t *batch_words; /* NULL when pieces go straight to the file */
    int64_t batch_capacity;
} writer;

typedef struct {
    int64_t offset, bytes;
} span;

/* Where the tiles of a rectangle lie, if they are contiguous. */
static span span_of(const md_layout *layout, md_rect rect) {
    md_tile first = md_layout_tile(layout, (md_point){rect.x, rect.y});
    md_tile last =
        md_layout_tile(layout, (md_point){rect.x + rect.width - 1, rect.y + rect.height - 1});
    return (span){first.offset, last.offset + last.bytes - first.offset};
}

static void encode_row(const md_layout *layout, const md_block *cells, md_rect row,
                       uint64_t *words) {
    for (int64_t x = row.x; x < row.x + row.width; x += layout->tile_width) {
        md_tile tile = md_layout_tile(layout, (md_point){x, row.y});
        int64_t count = tile.bytes / MD_WORD_BYTES;
        memset(words, 0, (size_t)tile.bytes);
        md_block block = md_tile_block(layout, &tile, words);
        md_block_copy(&block, cells);
        words[count - 1] = md_tile_checksum(layout, &tile, words);
        words += count;
    }
}

static bool write_row(const writer *self, scratch *own, md_rect row, md_task *task) {
    span place = span_of(&self->layout, row);
    if (self->batch_words) {
        int64_t offset = place.offset - span_of(&self->layout, self->batch).offset;
        encode_row(&self->layout, &own->cells, row, self->batch_words + offset / MD_WORD_BYTES);
        return true;
    }
    if (!md_reserve(&own->words, &own->capacity, place.bytes / MD_WORD_BYTES, MD_WORD_BYTES, task))
        return false;
    encode_row(&self->layout, &own->cells, row, own->words);
    return md_output_write_at(self->output, own->words, (size_t)place.bytes, place.offset, task);
}

static bool write_piece(void *context, int64_t index, int worker, md_task *task) {
    const writer *self = context;
    scratch *own = &self->scratches[worker];
    md_rect piece = md_rect_piece(self->batch, self->piece_width, self->piece_height, index);
    if (!md_maze_read(self->maze, piece, &own->cells, task))
        return false;
    for (int64_t y = piece.y; y < piece.y + piece.height; y += self->layout.tile_height) {
        md_rect row = {piece.x, y, piece.width, self->layout.tile_height};
        if (!write_row(self, own, md_rect_meet(row, piece), task))
            return false;
    }
    return md_task_advance(task, md_rect_area(piece));
}

static bool write_batch(writer *self, md_rect batch, md_task *task) {
    self->batch = batch;
    return md_parallel_for(md_rect_pieces(batch, self->piece_width, self->piece_height),
                           write_piece, self, task);
}

/* Whole rows of pieces if they fit, else whole rows of tiles, else a part of one. */
static md_rect batch_shape(const writer *self, int64_t bytes) {
    const md_layout *layout = &self->layout;
    md_rect shape = {0, 0, layout->info.width, md_min(layout->tile_height, layout->info.height)};
    int64_t rows = bytes / span_of(layout, shape).bytes;
    if (rows == 0) {
        int64_t tiles = bytes / md_layout_tile(layout, (md_point){0, 0}).bytes;
        shape.width = md_max(1, tiles * layout->tile_width / self->piece_width) * self->piece_width;
        return shape;
    }
    shape.height = rows * layout->tile_height;
    if (shape.height > self->piece_height)
        shape.height -= shape.height % self->piece_height;
    return shape;
}

static bool stream_tiles(writer *self, int64_t batch_bytes, md_task *task) {
    md_rect bounds = meander_maze_bounds(self->maze), shape = batch_shape(self, batch_bytes);
    for (shape.y = 0; shape.y < bounds.height; shape.y += shape.height)
        for (shape.x = 0; shape.x < bounds.width; shape.x += shape.width) {
            md_rect batch = md_rect_meet(shape, bounds);
            int64_t words = span_of(&self->layout, batch).bytes / MD_WORD_BYTES;
            if (!md_reserve(&self->batch_words, &self->batch_capacity, words, MD_WORD_BYTES,
                            task) ||
                !write_batch(self, batch, task))
                return false;
            fwrite(self->batch_words, MD_WORD_BYTES, (size_t)words, self->output->stream);
            if (!md_output_ok(self->output, task))
                return false;
        }
    return true;
}

bool md_layout_write(md_layout layout, const meander_maze *maze, int64_t batch_bytes,
                     md_output *output, md_task *task) {
    uint8_t header[MD_HEADER_BYTES];
    md_header_encode(&layout, header);
    fwrite(header, 1, sizeof header, output->stream);

    md_rect bounds = meander_maze_bounds(maze);
    writer self = {
        .layout = layout,
        .maze = maze,
        .output = output,
        .piece_width = md_ceil_div(maze->grain_width, layout.tile_width) * layout.tile_width,
        .piece_height = md_ceil_div(maze->grain_height, layout.tile_height) * layout.tile_height};
    int threads = md_parallel_threads(md_rect_area(bounds), task);
    self.scratches = md_alloc(threads, sizeof *self.scratches, task);
    if (!self.scratches)
        return false;
    md_task_stage(task, "writing", md_rect_area(bounds));
    bool ok = output->temporary ? write_batch(&self, bounds, task)
                                : stream_tiles(&self, batch_bytes, task);
    for (int i = 0; i < threads; i++) {
        md_block_release(&self.scratches[i].cells);
        free(self.scratches[i].words);
    }
    free(self.scratches);
    free(self.batch_words);
    return ok;
}

static md_layout layout_with_tally(const md_info *info) {
    md_layout layout = md_layout_for(info);
    layout.section_bytes = info->tally.known ? MD_TALLY_BYTES : 0;
    return layout;
}

static bool write_tally(md_layout layout, md_output *output, md_task *task) {
    uint8_t header[MD_HEADER_BYTES], tally[MD_TALLY_BYTES];
    md_header_encode(&layout, header); /* for its checksum */
    md_tally_encode(&layout, tally);
    if (output->temporary)
        return md_output_write_at(output, tally, sizeof tally,
                                  md_layout_bytes(&layout) - MD_TALLY_BYTES, task);
    fwrite(tally, 1, sizeof tally, output->stream);
    return md_output_ok(output, task);
}

static bool measure_maze(const md_view *view, int64_t *bytes, md_task *task) {
    if (md_rect_area(view->region) != md_rect_area(meander_maze_bounds(view->maze)))
        return md_fail(task, MEANDER_INVALID,
                       "a .maze file holds a whole maze: leave out --region, or write a picture");
    md_layout layout = layout_with_tally(&view->maze->info);
    *bytes = md_layout_bytes(&layout);
    return true;
}

static bool write_maze(const md_view *view, md_output *output, md_task *task) {
    md_layout layout = layout_with_tally(&view->maze->info);
    return md_layout_write(layout, view->maze, BATCH_BYTES, output, task) &&
           (!layout.section_bytes || write_tally(layout, output, task));
}

const md_format md_format_maze = {.name = "maze", .measure = measure_maze, .write = write_maze};
