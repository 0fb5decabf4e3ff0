/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/edit/active-track.h"

/* What the editor asks of the program that has the image. Each function is given `data`. No two run
 * at once, except for the last two. Those that take long run off the main thread. */
typedef struct {
  gpointer data;
  char *recovery_folder; /* for copies of unsaved changes; it need not exist */

  gboolean (*is_open)(gpointer data);

  /* Whether the image's settings have changed since the last call or the last save. */
  gboolean (*read_settings)(gpointer data, IbSettingsChange *change);

  /* A new snapshot if the image has changed since it was last read or saved; else NULL. Unless
   * `thoroughly` is set, the check is quick and may miss a small change. Fails if the image has
   * gone past a limit. `cancellable` may be NULL, and a reading that is cancelled gives NULL. */
  IbSnapshot *(*read_changes)(gpointer data, gboolean thoroughly, GCancellable *cancellable,
                              GError **error);

  /* GIMP's foreground and background colours, in sRGB. */
  void (*read_colors)(gpointer data, GdkRGBA *foreground, GdkRGBA *background);

  /* Has GIMP open the editor's page of the manual. */
  void (*show_help)(gpointer data);

  /* Says that later scenes derive from this snapshot. After NULL, the next reading counts as
   * changed. */
  void (*start_from)(gpointer data, IbSnapshot *image);

  /* Writes the scene into the image as one undo step, or into a new image if that one has been
   * closed. `items` and `document` are what ib_write_scene() makes of it. */
  gboolean (*save)(gpointer data, const IbScene *scene, const IbSnapshot *items,
                   const char *document, GError **error);

  /* Opens the scene as a new image, or for NULL a duplicate of the image. */
  gboolean (*open_copy)(gpointer data, const IbScene *scene, GError **error);

  /* Opens a new image of the frames of the image as saved. Returns what `export` does. */
  char *(*make_frames)(gpointer data, GError **error);

  /* A new file to offer for an export: the last of this image, or else one beside it. */
  GFile *(*suggest_export)(gpointer data);

  /* Asks the user for the options of an export to the file. Returns FALSE to cancel. */
  gboolean (*ask_export)(gpointer data, GFile *file, GtkWindow *parent);

  /* Writes that file from the image as saved. Returns the warnings, one a line. Returns NULL if it
   * fails, or with no error if it is cancelled. */
  char *(*export)(gpointer data, GError **error);

  /* These are for while `make_frames` or `export` runs. The first gives the share of the frames
   * that is done, or a negative number if that is not known. */
  double (*read_progress)(gpointer data);
  void (*cancel)(gpointer data);
} IbHost;
