/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/draft.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/export/process.h"
#include "core/model/report.h"

/* A draft's name is this, its writer's process id, a random number and the id's realm. */
#define PREFIX ".inbetween-draft-"

/* Seconds. No writer leaves its draft untouched for so long. */
#define ABANDONED 86400

/* W_OK, which has this value on Windows too, but no header there. */
#define MAY_WRITE 2

/* As many symbolic links as Linux follows. */
#define MOST_LINKS 40

static char *follow_links(const char *path) {
  char *real = g_strdup(path);
  for (int i = 0; i < MOST_LINKS; i++) {
    g_autofree char *link = g_file_read_link(real, NULL);
    if (!link)
      break;
    g_autofree char *folder = g_path_get_dirname(real);
    g_free(real);
    real = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return real;
}

gboolean ib_draft_fail(const IbDraft *draft, const char *reason, GError **error) {
  g_autofree char *name = g_filename_display_basename(draft->target);
  g_autofree char *folder = g_filename_display_name(draft->folder);
  return ib_fail(error, IB_ERROR_HOST,
                 _("“%s” could not be written in the folder “%s” (%s). Put that right, or export "
                   "somewhere else."),
                 name, folder, reason);
}

static gboolean check_target(const IbDraft *draft, GError **error) {
  GStatBuf status;
  if (g_stat(draft->target, &status) != 0)
    return errno == ENOENT || ib_draft_fail(draft, g_strerror(errno), error);
  if (!g_file_test(draft->target, G_FILE_TEST_IS_REGULAR))
    /* Translators: a cause, shown in brackets in the message before. */
    return ib_draft_fail(draft, _("something that is not a file has that name"), error);
  return g_access(draft->target, MAY_WRITE) == 0 || ib_draft_fail(draft, g_strerror(errno), error);
}

IbDraft *ib_draft_new(const char *target, GError **error) {
  g_autofree char *realm = ib_process_realm();
  g_autofree char *name =
      g_strdup_printf(PREFIX "%d-%08x-%s", ib_process_id(), g_random_int(), realm);
  g_autoptr(IbDraft) draft = g_new(IbDraft, 1);
  draft->target = follow_links(target);
  draft->folder = g_path_get_dirname(draft->target);
  draft->path = g_build_filename(draft->folder, name, NULL);

  /* Only trying tells whether a folder can be written to. */
  if (!check_target(draft, error) || !ib_draft_append(draft, "", 0, error))
    return NULL;
  g_remove(draft->path);
  return g_steal_pointer(&draft);
}

void ib_draft_free(IbDraft *draft) {
  g_remove(draft->path);
  g_free(draft->target);
  g_free(draft->folder);
  g_free(draft->path);
  g_free(draft);
}

gboolean ib_draft_append(IbDraft *draft, const char *bytes, gsize size, GError **error) {
  FILE *file = g_fopen(draft->path, "ab");
  if (!file)
    return ib_draft_fail(draft, g_strerror(errno), error);
  gboolean is_whole = fwrite(bytes, 1, size, file) == size;
  return (fclose(file) == 0 && is_whole) || ib_draft_fail(draft, g_strerror(errno), error);
}

gboolean ib_draft_restart(IbDraft *draft, GError **error) {
  return g_remove(draft->path) == 0 || ib_draft_fail(draft, g_strerror(errno), error);
}

guint64 ib_draft_size(const IbDraft *draft) {
  GStatBuf status;
  return g_stat(draft->path, &status) == 0 ? status.st_size : 0;
}

gboolean ib_draft_commit(IbDraft *draft, GError **error) {
  GStatBuf status;
  if (g_stat(draft->target, &status) == 0)
    g_chmod(draft->path, (int)(status.st_mode & 0777));
  return g_rename(draft->path, draft->target) == 0 ||
         ib_draft_fail(draft, g_strerror(errno), error);
}

static gboolean is_abandoned(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0 &&
         g_get_real_time() / G_USEC_PER_SEC - status.st_mtime > ABANDONED;
}

void ib_drafts_clear(const char *folder) {
  g_autofree char *realm = ib_process_realm();
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (g_str_has_prefix(name, PREFIX)) {
      g_autofree char *path = g_build_filename(folder, name, NULL);
      if (g_str_has_suffix(name, realm) ? ib_process_has_ended(name, PREFIX) : is_abandoned(path))
        g_unlink(path);
    }
}
