/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skeleton.h"

/* For each chain of `known`, the chain of `other` that is the same limb. Chains are taken to be in
 * the same order, as in a copied path, unless their joints or their directions say otherwise.
 * Fails, naming the path of `other` and the difference, if it is not a pose of the same skeleton.
 */
guint *ib_match_chains(const IbSkeleton *known, const IbSkeleton *other, GError **error);
