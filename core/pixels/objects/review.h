/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Judges a way of in-betweening one redrawn figure by drawing it, small, just before the first key
 * gives way to the second and just after. That is where it is furthest from both. */
typedef struct IbReviewer IbReviewer;

/* It borrows `sheet`, which has a flow between the figure's whole pictures. */
IbReviewer *ib_reviewer_new(IbLink *sheet, gboolean is_pixel_art);
void ib_reviewer_free(IbReviewer *reviewer);

/* Edges or haze that neither key has, or a loose piece. */
typedef enum {
  IB_BREAK_NONE,
  IB_BREAK_SLIGHT, /* too much for so near its key, but not worth a warning */
  IB_BREAK_PLAIN,
} IbBreak;

/* Places are in the reviewer's own frames. */
typedef struct {
  float jump; /* the share of the figure that changes at that moment */
  IbRect jump_place;
  IbBreak breaks[2]; /* in the frames that show each key */
  IbRect break_places[2];
} IbReview;

IbReview ib_review_sheet(const IbReviewer *reviewer);

/* Settles the defects of the sheet's flow by its last review. It adds the place of a plain break or
 * a large jump, and drops those of the warp if the frames are whole and hardly jump. */
void ib_review_report(const IbReviewer *reviewer, const IbReview *review);

/* The jump of other links for the figure: flows with one global motion, from back to front. It is
 * 1 if a piece comes loose from them. */
float ib_review_layers(const IbReviewer *reviewer, const GPtrArray *links);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbReviewer, ib_reviewer_free)
