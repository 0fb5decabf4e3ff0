/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/flow.h"

void ib_flow_free(IbFlow *flow) {
  g_free(flow);
}
