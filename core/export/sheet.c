/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A sprite sheet and its index. The cells wait in a spool of their own until they are arranged, and
 * the sheet is then put together a row at a time, so neither is ever whole in memory. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/draft.h"
#include "core/export/png.h"
#include "core/export/sheet-index.h"
#include "core/export/writer.h"

/* Pixels. Many graphics cards refuse a texture with a longer side. */
#define TEXTURE_SIDE 8192

/* The share of the progress that drawing the frames takes, and the rows between reports. */
#define FIRST_PASS 0.4
#define REPORT_ROWS 64

/* A cell's pixels are stored without their transparent margin. */
typedef struct {
  IbRect rect; /* within the cell; empty if it has no pixels */
  guint64 offset;
} Stored;

typedef struct {
  IbSheet *sheet;
  gboolean is_packed;
  IbSpool *store;
  GArray *stored;    /* Stored, for each cell */
  GHashTable *known; /* from the checksum of a packed cell to its index */
} Cells;

static char *checksum_of(const IbPixels *pixels) {
  if (!pixels)
    return g_strdup("");
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
  g_checksum_update(sum, (const guchar *)&pixels->rect, sizeof pixels->rect);
  g_checksum_update(sum, pixels->data, (gssize)(4 * ib_rect_area(pixels->rect)));
  return g_strdup(g_checksum_get_string(sum));
}

static gboolean add_frame(const IbFrameStream *stream, gpointer data, GError **error) {
  Cells *cells = data;
  g_autoptr(IbPixels) trimmed = ib_pixels_trim(stream->frame);
  Stored stored = {trimmed ? trimmed->rect : (IbRect){0}, ib_spool_size(cells->store)};
  IbSheetFrame frame = {cells->stored->len, !cells->is_packed ? stream->frame->rect
                                            : trimmed         ? trimmed->rect
                                                              : (IbRect){0, 0, 1, 1}};
  if (cells->is_packed) {
    g_autofree char *sum = checksum_of(trimmed);
    gpointer known;
    if (g_hash_table_lookup_extended(cells->known, sum, NULL, &known))
      frame.cell = GPOINTER_TO_UINT(known);
    else
      g_hash_table_insert(cells->known, g_steal_pointer(&sum), GUINT_TO_POINTER(frame.cell));
  }
  g_array_append_val(cells->sheet->frames, frame);
  if (frame.cell < cells->stored->len)
    return TRUE;

  stored.rect.x -= frame.source.x;
  stored.rect.y -= frame.source.y;
  g_array_append_val(cells->stored, stored);
  g_array_append_val(cells->sheet->cells, frame.source);
  if (trimmed)
    ib_spool_write(cells->store, trimmed->data, 4 * ib_rect_area(trimmed->rect));
  return ib_spool_check(cells->store, error);
}

/* Puts the cell's part of the sheet's row `y` into `row`. */
static void read_cell(const Cells *cells, guint index, int y, guint32 *row) {
  IbRect place = *ib_sheet_cell(cells->sheet, index);
  int extrusion = cells->sheet->extrusion;
  if (y < place.y - extrusion || y >= place.y + place.height + extrusion)
    return;
  Stored stored = g_array_index(cells->stored, Stored, index);
  int cell_y = CLAMP(y - place.y, 0, place.height - 1);
  if (!ib_rect_has(stored.rect, stored.rect.x, cell_y))
    return;
  guint32 *first = row + place.x, *last = first + place.width - 1;
  ib_spool_read(cells->store, stored.offset + 4 * ib_rect_index(stored.rect, stored.rect.x, cell_y),
                first + stored.rect.x, stored.rect.width * sizeof *row);
  for (int i = 1; i <= extrusion; i++) {
    first[-i] = *first;
    last[i] = *last;
  }
}

static gboolean write_picture(const IbExportJob *job, const Cells *cells, IbSpool *spool,
                              GError **error) {
  IbRect bounds = cells->sheet->bounds;
  ib_png_write_header(spool, bounds);
  IbPngRows *rows = ib_png_rows_new(spool, bounds.width, NULL);
  g_autofree guint32 *row = g_new(guint32, bounds.width);
  gboolean goes_on = TRUE;
  for (int y = 0; goes_on && y < bounds.height; y++) {
    memset(row, 0, bounds.width * sizeof *row);
    for (guint i = 0; i < cells->stored->len; i++)
      read_cell(cells, i, y, row);
    ib_png_rows_add(rows, (const guint8 *)row);
    if (y % REPORT_ROWS == 0)
      goes_on = ib_export_job_report(job, spool, FIRST_PASS + (1 - FIRST_PASS) * y / bounds.height,
                                     error);
  }
  ib_png_rows_finish(rows);
  ib_png_write_end(spool);
  return goes_on && ib_spool_check(cells->store, error);
}

static gboolean write_sheet(const IbExportJob *job, IbSpool *spool, GError **error) {
  g_autoptr(IbSheet) sheet = ib_sheet_new(ib_export_job_size(job));
  g_autoptr(IbSpool) store = ib_spool_new(job->path, error);
  g_autoptr(GArray) stored = g_array_new(FALSE, FALSE, sizeof(Stored));
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Cells cells = {sheet, job->options.packed, store, stored, known};
  if (!store ||
      !ib_export_job_run(job, spool, (IbFramePass){add_frame, &cells, .end = FIRST_PASS}, error) ||
      !ib_sheet_arrange(sheet, &job->options, error) || !write_picture(job, &cells, spool, error))
    return FALSE;

  if (MAX(sheet->bounds.width, sheet->bounds.height) > TEXTURE_SIDE)
    ib_warn(job->warnings,
            _("The sprite sheet is %d × %d pixels, and many graphics cards refuse more than %d a "
              "side. Pack it, or use other columns, fewer frames or a smaller scale."),
            sheet->bounds.width, sheet->bounds.height, TEXTURE_SIDE);
  g_autofree char *index =
      ib_sheet_index(sheet, ib_plan_timing(job->plan), job->path, job->options.repeat);
  ib_spool_write(spool, index, strlen(index));
  ib_spool_end_file(spool);
  return TRUE;
}

/* The size of a packed sheet is known only once its frames are drawn. */
static gboolean check(const IbPlan *plan, const IbExportOptions *options, GError **error) {
  return options->packed || ib_sheet_check_grid(ib_frame_stream_size(plan, options->scale),
                                                ib_plan_timing(plan)->frames->len, options, error);
}

static GStrv name_files(const char *path, guint frames G_GNUC_UNUSED) {
  g_autofree char *index = ib_sheet_index_path(path);
  return g_strdupv((char *[]){(char *)path, index, NULL});
}

static GStrv find_old_files(const char *path, GError **error) {
  g_autofree char *index_path = ib_sheet_index_path(path);
  g_autoptr(IbDraft) index = ib_draft_new(index_path, error);
  if (!index || !ib_sheet_check_index(path, error))
    return NULL;
  g_auto(GStrv) files = name_files(path, 0);
  g_autoptr(GStrvBuilder) old = g_strv_builder_new();
  for (char **file = files; *file; file++)
    if (g_file_test(*file, G_FILE_TEST_EXISTS))
      g_strv_builder_add(old, *file);
  return g_strv_builder_end(old);
}

const IbWriter ib_sheet_writer = {&ib_clock_milliseconds, .check = check, .write = write_sheet,
                                  .name_files = name_files, .find_old_files = find_old_files};
