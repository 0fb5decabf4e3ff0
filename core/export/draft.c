/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This makes g_fsync() a function of GLib's, and not a name for one that standard C lacks. */
#define G_STDIO_WRAP_ON_UNIX

#include "core/export/draft.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/export/process.h"
#include "core/model/report.h"

/* A draft's name is this prefix, its writer's process id, a random number and the id's
 * namespace. */
#define PREFIX ".inbetween-draft-"
#define NAME_PATTERN "^\\" PREFIX "[0-9]+-[0-9a-f]{8}-[0-9a-f]{8}$"

/* Seconds. No writer leaves its draft untouched for so long. */
#define ABANDONED 86400

/* W_OK, which has this value on Windows too, but no header there. */
#define MAY_WRITE 2

/* O_WRONLY, which has this value on Linux, macOS and Windows, and no header in standard C. */
#define WRITE_ONLY 1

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
                 _("“%s” could not be written in the folder “%s” (%s). Fix that and export again, "
                   "or choose another folder or name."),
                 name, folder, reason);
}

static gboolean check_target(const IbDraft *draft, GError **error) {
  GStatBuf status;
  if (g_stat(draft->target, &status) != 0)
    return errno == ENOENT || ib_draft_fail(draft, g_strerror(errno), error);
  if (!g_file_test(draft->target, G_FILE_TEST_IS_REGULAR))
    /* Translators: a cause, shown in brackets in the message before. */
    return ib_draft_fail(draft, _("a folder or a special file already has that name"), error);
  return g_access(draft->target, MAY_WRITE) == 0 || ib_draft_fail(draft, g_strerror(errno), error);
}

IbDraft *ib_draft_new(const char *target, GError **error) {
  g_autofree char *pid_namespace = ib_process_namespace();
  g_autofree char *name =
      g_strdup_printf(PREFIX "%d-%08x-%s", ib_process_id(), g_random_int(), pid_namespace);
  g_autoptr(IbDraft) draft = g_new(IbDraft, 1);
  draft->target = follow_links(target);
  draft->folder = g_path_get_dirname(draft->target);
  draft->path = g_build_filename(draft->folder, name, NULL);

  /* The only reliable way to learn whether a folder is writable is to write to it. */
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

/* Without this, a power cut soon after the rename could leave neither the old file nor the new. */
static gboolean flush_to_disk(const IbDraft *draft, GError **error) {
  int file = g_open(draft->path, WRITE_ONLY, 0);
  if (file < 0)
    return ib_draft_fail(draft, g_strerror(errno), error);
  /* EINVAL is from a file system that has nothing to flush. */
  gboolean is_flushed =
      g_fsync(file) == 0 || errno == EINVAL || ib_draft_fail(draft, g_strerror(errno), error);
  g_close(file, NULL);
  return is_flushed;
}

static gboolean replace_target(const IbDraft *draft, GError **error) {
  if (!check_target(draft, error))
    return FALSE;
  GStatBuf status;
  if (g_stat(draft->target, &status) == 0)
    g_chmod(draft->path, (int)(status.st_mode & 0777));
  return g_rename(draft->path, draft->target) == 0 ||
         ib_draft_fail(draft, g_strerror(errno), error);
}

static void free_unless_null(gpointer draft) {
  if (draft)
    ib_draft_free(draft);
}

GPtrArray *ib_drafts_new(void) {
  return g_ptr_array_new_with_free_func(free_unless_null);
}

/* Adds a copy of the draft's target as another draft, or NULL if there is no target. */
static gboolean back_up(const IbDraft *draft, GPtrArray *backups, GError **error) {
  if (!g_file_test(draft->target, G_FILE_TEST_EXISTS)) {
    g_ptr_array_add(backups, NULL);
    return TRUE;
  }
  IbDraft *copy = ib_draft_new(draft->target, error);
  g_ptr_array_add(backups, copy);
  g_autofree char *bytes = NULL;
  gsize size = 0;
  return copy && g_file_get_contents(draft->target, &bytes, &size, error) &&
         ib_draft_append(copy, bytes, size, error);
}

gboolean ib_drafts_commit(const GPtrArray *drafts, GError **error) {
  /* All that is slow comes first, so that the files change as nearly at once as they can. */
  g_autoptr(GPtrArray) backups = ib_drafts_new();
  for (guint i = 0; i < drafts->len; i++)
    if (!flush_to_disk(drafts->pdata[i], error) ||
        (i > 0 && !back_up(drafts->pdata[i], backups, error)))
      return FALSE;

  guint left = drafts->len;
  while (left > 0 && replace_target(drafts->pdata[left - 1], error))
    left--;
  for (guint i = left; left > 0 && i < drafts->len; i++)
    if (backups->pdata[i - 1])
      replace_target(backups->pdata[i - 1], NULL);
    else
      g_remove(((IbDraft *)drafts->pdata[i])->target);
  return left == 0;
}

static gboolean is_abandoned(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0 &&
         g_get_real_time() / G_USEC_PER_SEC - status.st_mtime > ABANDONED;
}

void ib_drafts_clear(const char *folder) {
  g_autofree char *pid_namespace = ib_process_namespace();
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (g_str_has_prefix(name, PREFIX) && g_regex_match_simple(NAME_PATTERN, name, 0, 0)) {
      g_autofree char *path = g_build_filename(folder, name, NULL);
      if (g_str_has_suffix(name, pid_namespace) ? ib_process_has_ended(name, PREFIX)
                                                : is_abandoned(path))
        g_unlink(path);
    }
}
