/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/leftovers.h"

#include "core/names/names.h"
#include "core/read/classify/appearance.h"

/* The distance between two layers from which they have nothing in common. */
#define UNLIKE (1.7 * IB_ALIKE)

gboolean ib_keys_are_only_traced(const IbClassification *classes, const GPtrArray *layers) {
  for (guint i = 0; i < layers->len; i++) {
    const IbClassifiedLayer *own = layers->pdata[i];
    if (own->role == IB_ROLE_KEY &&
        (!own->owns_paths || !ib_classified_is_painted(own) || own->tags.role == IB_ROLE_KEY ||
         ib_tags_give_time(&own->tags) || ib_tags_state_track(&own->tags)))
      return FALSE;
  }
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    if (!path->is_guess && g_ptr_array_find((GPtrArray *)layers, path->owner, NULL))
      return FALSE;
  }
  return TRUE;
}

gboolean ib_path_is_selection(const IbClassifiedPath *path) {
  g_autofree char *stem = ib_name_stem(path->folded);
  return g_str_equal(stem, "selection");
}

static gboolean owns_selection(const IbClassification *classes, const IbClassifiedLayer *layer) {
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner == layer &&
        ib_path_is_selection(ib_classified_path(classes, i)))
      return TRUE;
  return FALSE;
}

gboolean ib_keys_have_leftover_path(const IbClassification *classes, const GPtrArray *layers) {
  for (guint i = 1; i < layers->len; i++) {
    IbClassifiedLayer *a = layers->pdata[i - 1], *b = layers->pdata[i];
    if (b->number < 0 && (owns_selection(classes, a) || owns_selection(classes, b)) &&
        ib_layer_distance(classes, a, b) > UNLIKE)
      return TRUE;
  }
  return FALSE;
}
