/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "core/edit/work.h"

/* What the editor asks of the program that has the image. Each function is given `data`. */
typedef struct {
  gpointer data;

  gboolean (*is_open)(gpointer data);

  /* The image, if it is no longer as it was last read or saved; else NULL. Unless `thoroughly`, it
   * is quick, and may miss a small change. */
  IbSnapshot *(*read_changes)(gpointer data, gboolean thoroughly);

  /* Later works stem from this reading. After NULL, any reading counts as a change. */
  void (*start_from)(gpointer data, IbSnapshot *image);

  /* Makes the image hold the work, as one undo step. If it has been closed, a new one does. */
  gboolean (*save)(gpointer data, const IbWork *work, GError **error);

  /* Opens a new image that holds the work, or for NULL what the image holds now. */
  gboolean (*open_copy)(gpointer data, const IbWork *work, GError **error);

  /* From the image as saved: a new image of its frames, or else the `file`. */
  gboolean (*make_frames)(gpointer data, const IbSettings *settings, GFile *file, GError **error);
} IbHost;
