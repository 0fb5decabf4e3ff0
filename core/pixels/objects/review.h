/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Judges a way of in-betweening one redrawn figure by drawing it, small, just before the first key
 * gives way to the second and just after. That is where it is furthest from both. */
typedef struct IbReviewer IbReviewer;

/* It borrows `sheet`, which has a flow between the figure's whole pictures. */
IbReviewer *ib_reviewer_new(IbLink *sheet, gboolean is_pixel_art);
void ib_reviewer_free(IbReviewer *reviewer);

/* Returns the sheet's jump, which is the share of the figure that changes at that moment. If that
 * is large, or the frames have edges that neither key has, it adds the place to the flow's defects.
 */
float ib_review_sheet(IbReviewer *reviewer);

/* The jump of other links for the figure: flows with one global motion, from back to front. It is
 * 1 if a piece comes loose from them. */
float ib_review_layers(const IbReviewer *reviewer, const GPtrArray *links);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbReviewer, ib_reviewer_free)
