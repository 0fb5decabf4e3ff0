/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/spool.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "core/export/draft.h"

/* Bytes that are copied at a time. */
#define PIECE (1 << 20)

struct IbSpool {
  IbDraft *draft;
  GFileIOStream *stream;
  GError *error;
  guint64 size;
  GArray *ends; /* guint64: the offset after each file */
};

IbSpool *ib_spool_new(const char *target, GError **error) {
  IbDraft *draft = ib_draft_new(target, error);
  if (!draft)
    return NULL;
  g_autoptr(IbSpool) spool = g_new0(IbSpool, 1);
  spool->draft = draft;
  spool->ends = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autoptr(GFile) file = g_file_new_for_path(draft->path);
  spool->stream = g_file_create_readwrite(file, G_FILE_CREATE_PRIVATE, NULL, &spool->error);
  g_remove(draft->path);
  return ib_spool_check(spool, error) ? g_steal_pointer(&spool) : NULL;
}

void ib_spool_free(IbSpool *spool) {
  g_clear_object(&spool->stream);
  ib_draft_free(spool->draft);
  g_clear_error(&spool->error);
  g_array_unref(spool->ends);
  g_free(spool);
}

void ib_spool_write(IbSpool *spool, gconstpointer bytes, gsize size) {
  if (!spool->error && size > 0)
    g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(spool->stream)), bytes,
                              size, NULL, NULL, &spool->error);
  spool->size += size;
}

gboolean ib_spool_check(const IbSpool *spool, GError **error) {
  return !spool->error || ib_draft_fail(spool->draft, spool->error->message, error);
}

void ib_spool_end_file(IbSpool *spool) {
  g_array_append_val(spool->ends, spool->size);
}

guint64 ib_spool_size(const IbSpool *spool) {
  return spool->size;
}

void ib_spool_read(IbSpool *spool, guint64 offset, gpointer bytes, gsize size) {
  if (!spool->error &&
      g_seekable_seek(G_SEEKABLE(spool->stream), (goffset)offset, G_SEEK_SET, NULL, &spool->error))
    g_input_stream_read_all(g_io_stream_get_input_stream(G_IO_STREAM(spool->stream)), bytes, size,
                            NULL, NULL, &spool->error);
}

gboolean ib_spool_commit(IbSpool *spool, GStrv targets, GError **error) {
  g_return_val_if_fail(g_strv_length(targets) == spool->ends->len, FALSE);
  g_autoptr(GPtrArray) drafts = ib_drafts_new();
  g_autofree char *piece = g_malloc(PIECE);
  guint64 at = 0;
  for (guint i = 0; i < spool->ends->len; i++) {
    IbDraft *draft = ib_draft_new(targets[i], error);
    if (!draft)
      return FALSE;
    g_ptr_array_add(drafts, draft);
    for (guint64 end = g_array_index(spool->ends, guint64, i), size; at < end; at += size) {
      size = MIN(end - at, PIECE);
      ib_spool_read(spool, at, piece, size);
      if (!ib_spool_check(spool, error) || !ib_draft_append(draft, piece, size, error))
        return FALSE;
    }
  }
  return ib_drafts_commit(drafts, error);
}
