/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* What GIMP 3.2 keeps of an opened APNG's frame. It is not known for any other item. */
IbApngFrame ib_apng_frame_read(GimpItem *item);

/* GIMP keeps nothing of the first frame. This sets that layer's `apng.delay` alone, from the file
 * that the image was opened from, if that is still there. */
void ib_apng_read_first_delay(GimpImage *image, IbSnapshot *snapshot);
