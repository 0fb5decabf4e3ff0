/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/transport.h"

/* A non-rigid registration of two keys: each key's graph, deformed to lie over the other key. A
 * puppet warp has only the first graph and deformation. */
typedef struct {
  IbGraph *graphs[2];
  IbArap *araps[2];
  IbNodeMatch *matches[2]; /* for each art node; NULL for a puppet warp */
  float cost;              /* 0 for equal drawings, and about 1 or more for unrelated ones */
} IbRegistration;

/* The result is accurate to about half a spacing. `pins` holds IbGuide. The proxies are borrowed,
 * and the second is NULL for a puppet warp. `start` is the rough motion, or NULL to search for it.
 */
IbRegistration *ib_registration_new(IbProxy *const proxies[2], const GArray *pins,
                                    const IbSimilarity *start);
void ib_registration_free(IbRegistration *registration);

/* About the spacing that the first graph will have, in the key's pixels. */
float ib_registration_spacing(const IbProxy *proxy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRegistration, ib_registration_free)
