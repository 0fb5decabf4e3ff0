/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/transport.h"

/* Each key's net, bent over the other key. A puppet has only the first of each. */
typedef struct {
  IbGraph *graphs[2];
  IbArap *araps[2];
  IbNodeMatch *matches[2]; /* for each node of art; NULL for a puppet */
  float cost;             /* 0 for equal drawings, and about 1 or more for unrelated ones */
} IbRegistration;

/* Right to about half a spacing. `pins` holds IbGuide. The studies are borrowed, and the second is
 * NULL for a puppet. */
IbRegistration *ib_registration_new(IbProxy *const proxies[2], const GArray *pins);
void ib_registration_free(IbRegistration *registration);

/* The spacing that the first net will have, or near it. */
float ib_registration_spacing(const IbProxy *proxy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRegistration, ib_registration_free)
