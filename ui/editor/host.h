/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/edit/active-track.h"

/* What the editor asks of the program that has the image. Each function is given `data`. No two
 * run at once, but `make_frames` and `export` run off the main thread. */
typedef struct {
  gpointer data;
  char *recovery_folder; /* where unsaved work is kept; it need not exist */

  gboolean (*is_open)(gpointer data);

  /* Whether the image's settings have changed since this was last asked or a work was saved. */
  gboolean (*read_settings)(gpointer data, IbSettingsChange *change);

  /* The image, if it is no longer as it was last read or saved; else NULL. Unless `thoroughly`, it
   * is quick, and may miss a small change. Fails if the image has gone past a limit. */
  IbSnapshot *(*read_changes)(gpointer data, gboolean thoroughly, GError **error);

  /* Later works stem from this reading. After NULL, any reading counts as a change. */
  void (*start_from)(gpointer data, IbSnapshot *image);

  /* Makes the image hold the work, as one undo step. If it has been closed, a new one does. */
  gboolean (*save)(gpointer data, const IbScene *scene, GError **error);

  /* Opens a new image that holds the work, or for NULL what the image holds now. */
  gboolean (*open_copy)(gpointer data, const IbScene *scene, GError **error);

  /* Opens a new image of the frames of the image as saved. Returns what `export` does. */
  char *(*make_frames)(gpointer data, GError **error);

  /* Asks all else that the next export to the file needs. Returns whether to go on. */
  gboolean (*ask_export)(gpointer data, GFile *file, GtkWindow *parent);

  /* Writes that file from the image as saved. Returns the warnings, one a line; or NULL. */
  char *(*export)(gpointer data, GError **error);
} IbHost;
