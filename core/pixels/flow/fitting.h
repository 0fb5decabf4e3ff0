/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/transport.h"

/* Each key's net, bent over the other key. A puppet has only the first of each. */
typedef struct {
  IbGraph *nets[2];
  IbArap *bends[2];
  IbPartner *partners[2]; /* for each node of art; NULL for a puppet */
  float cost;             /* 0 for equal drawings, and about 1 or more for unrelated ones */
} IbFitting;

/* Right to about half a spacing. `pins` holds IbGuide. The studies are borrowed, and the second is
 * NULL for a puppet. */
IbFitting *ib_fitting_new(IbProxy *const studies[2], const GArray *pins);
void ib_fitting_free(IbFitting *fitting);

/* The spacing that the first net will have, or near it. */
float ib_fitting_spacing(const IbProxy *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFitting, ib_fitting_free)
