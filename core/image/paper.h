/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* The even ground of a picture that covers the canvas. It may be noisy and unevenly lit. */
typedef struct IbPaper IbPaper;

/* NULL if no even ground runs along half of the canvas's border, or the pixels leave more of it
 * transparent than the corners of a turned scan. The paper borrows the pixels. */
IbPaper *ib_paper_find(const IbPixels *pixels, IbRect canvas);
void ib_paper_free(IbPaper *paper);

/* Its colour without grain, also where marks hide it and beyond the canvas. NULL is transparent. */
IbColor ib_paper_color(const IbPaper *paper, int x, int y);

/* A pixel further than this from the paper's colour, by ib_color_distance(), is a mark. `paper` may
 * be NULL. */
float ib_paper_tolerance(const IbPaper *paper);

/* Whether a pixel of that colour is off a turned sheet, and so no mark. `paper` may be NULL. */
gboolean ib_paper_is_bare_corner(const IbPaper *paper, IbColor color);

/* How far a pixel's colour is from the paper's, if it is a mark; else 0. */
float ib_paper_mark(const IbPaper *paper, int x, int y, IbColor color);

/* The canvas that it was found for, which may be a part of the image's. */
IbRect ib_paper_area(const IbPaper *paper);

/* Whether it is one colour, with no grain. */
gboolean ib_paper_is_flat(const IbPaper *paper);

/* Whether both are flat, and the same without their marks. */
gboolean ib_papers_are_one(const IbPaper *a, const IbPaper *b);

/* The canvas as it was before anything was drawn on it, with its grain. */
IbPixels *ib_paper_without_marks(const IbPaper *paper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPaper, ib_paper_free)
