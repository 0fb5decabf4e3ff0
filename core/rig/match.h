/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skeleton.h"

/* Returns, for each chain of `known`, the index of the chain of `other` that is the same limb; free
 * it with g_free(). Chains are assumed to be in the same order, as in a copied path, unless their
 * joints or directions say otherwise. If `other` is not a pose of the same skeleton, it returns
 * NULL with an error that names the path and the difference. */
guint *ib_match_chains(const IbSkeleton *known, const IbSkeleton *other, GError **error);
