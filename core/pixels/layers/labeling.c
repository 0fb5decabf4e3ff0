/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/labeling.h"

IbLabeling *ib_labeling_new(IbEdgeMap *const maps[2], const GArray *parts) {
  IbLabeling *labeling = g_new(IbLabeling, 1);
  *labeling = (IbLabeling){{maps[0], maps[1]}, parts, .ranks = g_new0(guint, parts->len)};
  return labeling;
}

void ib_labeling_free(IbLabeling *labeling) {
  g_free(labeling->labels[0]);
  g_free(labeling->labels[1]);
  g_free(labeling->ranks);
  g_free(labeling);
}
