/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

/* Gives the image's items the names of `items` (IbItem), as one undo step if there are any. */
void ib_write_names(GimpImage *image, const GPtrArray *items);
