/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* A model of the plain background, or paper, of a picture that covers the canvas. It may be grainy
 * and unevenly lit. It is estimated as a coarse grid of median colours, interpolated bilinearly. A
 * pixel that differs from it is called a mark. Coordinates are the canvas's. */
typedef struct IbPaper IbPaper;

/* Returns NULL if no smooth region runs along half of the canvas's border, or if more of the canvas
 * is transparent than the corners of a rotated scan. Nor is a gradient paper if much of
 * the rest has no edge against it. The paper borrows the pixels. */
IbPaper *ib_paper_find(const IbPixels *pixels, IbRect canvas);
IbPaper *ib_paper_copy(const IbPaper *paper);
void ib_paper_free(IbPaper *paper);

/* The paper's colour without grain, which is also defined under marks and beyond the canvas. NULL
 * paper is transparent. */
IbColor ib_paper_color(const IbPaper *paper, int x, int y);

/* A pixel further than this from the paper's colour, by ib_color_distance(), is a mark. `paper` may
 * be NULL. */
float ib_paper_tolerance(const IbPaper *paper);

/* Whether a pixel of that colour lies in an empty corner of a rotated scan, and so is not a mark.
 * `paper` may be NULL. */
gboolean ib_paper_is_bare_corner(const IbPaper *paper, IbColor color);

/* How far a pixel's colour is from the paper's, if it is a mark; else 0. */
float ib_paper_mark(const IbPaper *paper, int x, int y, IbColor color);

/* The `canvas` that was given to ib_paper_find(), which may be only part of the image. */
IbRect ib_paper_area(const IbPaper *paper);

/* Whether it is one colour, with no grain. */
gboolean ib_paper_is_flat(const IbPaper *paper);

/* Whether both are flat, with the same area and colour. */
gboolean ib_papers_are_one(const IbPaper *a, const IbPaper *b);

/* Whether they differ by no more than two scans of one pad do. They have one area. */
gboolean ib_papers_look_alike(const IbPaper *a, const IbPaper *b);

/* Returns new pixels of the blank paper, with its grain, in which the marks are painted out. */
IbPixels *ib_paper_without_marks(const IbPaper *paper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPaper, ib_paper_free)
