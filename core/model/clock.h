/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The time resolution of a destination for frames. timing.h fits an animation to it. */
typedef struct {
  int unit;     /* milliseconds; every delay is a multiple of it */
  int shortest; /* milliseconds; the least delay, which is a multiple of the unit */

  /* What happens when keys are closer than `shortest`. If TRUE, the animation is slowed so that
   * each key has a frame. If FALSE, it keeps its length, and is resampled. */
  gboolean keeps_keys;
} IbClock;

/* For files. Browsers show a GIF's or a WebP's frame of 10 ms or less for 100 ms, and no
 * screen needs a video of more than about 120 frames a second. */
extern const IbClock ib_clock_gif, ib_clock_webp, ib_clock_video, ib_clock_milliseconds;

/* For frames as layers, whose names GIMP's GIF exporter reads. Frames may go between the layers of
 * the keys, so no key can be left out. */
extern const IbClock ib_clock_layers;

/* For the editor, which shows the frames that would be made as layers, but plays them evenly. */
extern const IbClock ib_clock_editor;
