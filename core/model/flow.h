/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/sprite.h"

struct IbFlow {
  IbAffine carry;
  gboolean is_sound;
};

void ib_flow_free(IbFlow *flow);

/* The overall move, turn and scale from the first key to the second, with no mirror. It turns only
 * when the drawings show it, and is exactly the identity when much of the art stays put. */
static inline IbAffine ib_flow_carry(const IbFlow *flow) {
  return flow->carry;
}

/* FALSE when the pictures have too little in common, and are better cross-faded. A flow with guides
 * is always sound. */
static inline gboolean ib_flow_is_sound(const IbFlow *flow) {
  return flow->is_sound;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFlow, ib_flow_free)
