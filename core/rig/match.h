/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skeleton.h"

/* Returns, for each chain of `known`, the index of the chain of `other` that is the same limb; free
 * it with g_free(). Chains keep their order, as in a copied path, unless their lengths and starts
 * plainly say otherwise. They are then paired by nearness. If `other` is not a pose of the same
 * skeleton, it returns NULL with an error that names the path and the difference. */
guint *ib_match_chains(const IbSkeleton *known, const IbSkeleton *other, GError **error);
