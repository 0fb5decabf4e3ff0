/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/item-list.h"
#include "ui/labels.h"
#include "ui/notices.h"
#include "ui/player.h"
#include "ui/previewer.h"

/* The GTK 3 widgets of the filter's dialog, which shows how an image was read and previews its
 * animation. Nothing here calls GIMP: plugin/dialog.c puts the parts together. The Animation Editor
 * is in editor/ (see editor/editor.h).
 *
 * - previewer.h reads, plans and renders the animation on a worker thread. For the export dialog it
 *   also writes a trial file (trial-export.h), to learn its size and colours.
 * - player.h plays those frames, with a scrubber. frame-view.h shows one of them, with a box round
 *   each doubtful place (problem-outlines.h).
 * - item-list.h lists each layer's role and each path's owner, for the user to correct. Its rows
 *   are in item-row.h, and their pictures in thumbnail.h.
 * - notices.h lists warnings, labels.h makes plain-text labels, and checkerboard.h paints the
 *   backdrop for transparency. The editor uses these three too. */
