/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What GIMP's GIF and WebP loaders call a frame, in each of its languages, without the number, dots
 * and spaces. NULL-terminated. */
extern const char *const ib_frame_words[];
