/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Numbered PNG files. The run of # in the path is replaced by each frame's number, from 1. */

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "core/export/png.h"
#include "core/export/writer.h"

/* Frames whose lengths differ by more than this factor do not play right at one rate. */
#define UNEVEN 1.5

/* Bytes of a chunk before its data. */
#define CHUNK_HEAD 8

/* The text of the chunk that follows a frame's header. Another program does not save it there. Its
 * digits tell frame 01 of “run2##.png” from frame 201 of “run##.png”. */
static GString *mark_of(const char *digits) {
  GString *mark = g_string_new_len("Software", sizeof "Software");
  g_string_append_printf(mark, "Inbetween (frame %s)", digits);
  return mark;
}

static gboolean is_frame(const char *path, const char *digits) {
  FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
  if (!file)
    return FALSE;
  g_autoptr(GString) mark = mark_of(digits);
  gsize offset = IB_PNG_HEADER_SIZE + CHUNK_HEAD;
  g_autofree char *start = g_malloc(offset + mark->len);
  gboolean is_read = fread(start, offset + mark->len, 1, file) == 1;
  (void)fclose(file);
  return is_read && memcmp(start + offset, mark->str, mark->len) == 0;
}

/* A frame's number, as the path's run of # shows it. */
static char *digits_of(const char *path, guint frame) {
  int digits;
  ib_path_find_number(path, &digits);
  return g_strdup_printf("%0*u", digits, frame + 1);
}

typedef struct {
  const char *path;
  IbSpool *spool;
} Sequence;

static gboolean write_frame(const IbFrameStream *stream, gpointer data,
                            GError **error G_GNUC_UNUSED) {
  const Sequence *sequence = data;
  IbSpool *spool = sequence->spool;
  g_autofree char *digits = digits_of(sequence->path, stream->index);
  IbRect size = stream->frame->rect;
  g_autoptr(GString) mark = mark_of(digits);
  ib_png_write_header(spool, size);
  ib_png_write_chunk(spool, "tEXt", mark->str, mark->len);
  IbPngRows *rows = ib_png_rows_new(spool, size.width, NULL);
  for (int y = 0; y < size.height; y++)
    ib_png_rows_add(rows, ib_pixels_at(stream->frame, 0, y));
  ib_png_rows_finish(rows);
  ib_png_write_end(spool);
  return TRUE;
}

/* The files hold no times, so a program that plays them gives each the same. */
static void warn_if_uneven(const IbTiming *timing, IbWarnings *warnings) {
  int shortest = G_MAXINT, longest = 0;
  for (guint i = 0; i < timing->frames->len; i++) {
    shortest = MIN(shortest, ib_timing_frame(timing, i)->delay);
    longest = MAX(longest, ib_timing_frame(timing, i)->delay);
  }
  if (longest > UNEVEN * shortest + 1)
    ib_warn(warnings,
            _("The frames last from %d to %d ms, but numbered files hold no times. Export a "
              "sprite sheet, an APNG or a video to keep them."),
            shortest, longest);
}

static gboolean write_sequence(const IbExportJob *job, IbSpool *spool, GError **error) {
  warn_if_uneven(ib_plan_timing(job->plan), job->warnings);
  return ib_export_job_run(
      job, spool, (IbFramePass){write_frame, &(Sequence){job->path, spool}, .end = 1}, error);
}

/* The path with its run of # replaced. */
static char *with_number(const char *path, const char *number) {
  int digits;
  const char *run = ib_path_find_number(path, &digits);
  return g_strdup_printf("%.*s%s%s", (int)(run - path), path, number, run + digits);
}

static GStrv name_files(const char *path, guint frames) {
  GStrv files = g_new0(char *, frames + 1);
  for (guint i = 0; i < frames; i++) {
    g_autofree char *number = digits_of(path, i);
    files[i] = with_number(path, number);
  }
  return files;
}

/* The digits that `name` has where `pattern` has its run of #, however many; or NULL. The rest of
 * the name is not compared, since only the file system knows whether letter case counts. */
static char *find_digits(const char *pattern, const char *name) {
  int digits;
  gsize before = ib_path_find_number(pattern, &digits) - pattern, others = strlen(pattern) - digits;
  if (strlen(name) <= others)
    return NULL;
  gsize n = strlen(name) - others;
  return strspn(name + before, "0123456789") >= n ? g_strndup(name + before, n) : NULL;
}

static gboolean check_own(const char *file, const char *digits, const char *pattern,
                          GError **error) {
  g_autofree char *shown = g_filename_display_name(file);
  g_autofree char *sequence = g_filename_display_name(pattern);
  return is_frame(file, digits) ||
         ib_fail(error, IB_ERROR_INPUT,
                 _("The frames of “%s” would replace or mix with “%s”, which is not as Inbetween "
                   "exported it. Export under another name, or move that file away."),
                 sequence, shown);
}

static GStrv find_old_files(const char *path, GError **error) {
  g_autofree char *folder = g_path_get_dirname(path), *pattern = g_path_get_basename(path);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
  if (!listing)
    return NULL;
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GStrvBuilder) old = g_strv_builder_new();
  for (const char *name; (name = g_dir_read_name(listing));) {
    char *digits = find_digits(pattern, name);
    if (!digits || !g_hash_table_add(numbers, digits))
      continue;
    g_autofree char *file = with_number(path, digits);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
      continue;
    if (!check_own(file, digits, pattern, error))
      return NULL;
    g_strv_builder_add(old, file);
  }
  return g_strv_builder_end(old);
}

const IbWriter ib_sequence_writer = {&ib_clock_milliseconds, .write = write_sequence,
                                     .name_files = name_files, .find_old_files = find_old_files};
