/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/progress-link.h"

#include <glib/gstdio.h>

#include "plugin/cleanup.h"
#include "plugin/parasites.h"

/* The file has one byte, which is the percentage plus one. Removing it cancels the call. */
#define PERCENT 100

struct IbProgressLink {
  GMutex lock;
  char *path; /* NULL unless it is open */
  gboolean is_cancelled;
};

/* The file of the editor that has called this process; or NULL. */
static char *caller_path;

static char *name_parasite(GimpImage *image) {
  return g_strdup_printf("inbetween-progress-%d", gimp_image_get_id(image));
}

/* The parasite is removed, so that it serves one call only. Returns NULL if there is none. */
static char *take_path(GimpImage *image) {
  g_autofree char *name = name_parasite(image);
  return ib_global_take_text(name);
}

IbProgressLink *ib_progress_link_new(void) {
  IbProgressLink *link = g_new0(IbProgressLink, 1);
  g_mutex_init(&link->lock);
  return link;
}

void ib_progress_link_free(IbProgressLink *link) {
  g_mutex_clear(&link->lock);
  g_free(link->path);
  g_free(link);
}

void ib_progress_link_open(IbProgressLink *link, GimpImage *image) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
  int file = g_file_open_tmp("inbetween-progress-XXXXXX", &link->path, NULL);
  if (file < 0)
    return;
  g_close(file, NULL);
  g_autofree char *name = name_parasite(image);
  ib_global_set_text(name, 0, link->path);
}

gboolean ib_progress_link_close(IbProgressLink *link, GimpImage *image) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
  g_autofree char *path = g_steal_pointer(&link->path);
  gboolean is_cancelled = link->is_cancelled;
  link->is_cancelled = FALSE;
  if (path)
    g_remove(path);
  g_free(take_path(image));
  return is_cancelled;
}

double ib_progress_link_read(IbProgressLink *link) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
  g_autofree char *text = NULL;
  return link->path && g_file_get_contents(link->path, &text, NULL, NULL) ? (*text - 1.0) / PERCENT
                                                                          : -1;
}

void ib_progress_link_cancel(IbProgressLink *link) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
  link->is_cancelled = link->path != NULL;
  if (link->path)
    g_remove(link->path);
}

void ib_progress_link_find(GimpImage *image) {
  caller_path = take_path(image);
}

void ib_progress_link_report(double share) {
  if (!caller_path)
    return;
  FILE *file = g_fopen(caller_path, "r+b");
  if (file) {
    (void)fputc(1 + (int)(PERCENT * CLAMP(share, 0, 1)), file);
    (void)fclose(file);
  } else if (!g_file_test(caller_path, G_FILE_TEST_EXISTS)) {
    ib_cleanup_this_run();
    gimp_quit();
  }
}
