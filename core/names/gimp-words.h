/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* How GIMP 3.0 and 3.2 name a copy, in each of their languages, with * for the old name. An image
 * may come from a GIMP in any of them. NULL-terminated. */
extern const char *const ib_copy_words[];

/* What GIMP's GIF and WebP loaders call a frame, in each of its languages, without the number, dots
 * and spaces. NULL-terminated. */
extern const char *const ib_frame_words[];

/* What GIMP calls a new or a pasted layer, in each of its languages. NULL-terminated. */
extern const char *const ib_layer_words[];

/* What it calls a path that it imports from an SVG element with no id. NULL-terminated. */
extern const char *const ib_imported_path_words[];
