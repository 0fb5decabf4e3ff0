/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/anim/in-place.h"

#include <glib/gi18n-lib.h>

/* When paths alone make the keys, no layer shows one, and every frame goes on top. */
static gboolean keys_are_layers(const IbPlan *plan) {
  const IbKey *key = ib_scene_key(ib_plan_scene(plan), 0);
  return key->layer && key->item == &key->layer->item;
}

GArray *ib_in_place_frames(const IbPlan *plan) {
  const IbTiming *timing = ib_plan_timing(plan);
  gboolean has_layers = keys_are_layers(plan);
  GArray *frames = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < timing->frames->len; i++)
    if (!has_layers || !ib_timing_frame(timing, i)->is_key)
      g_array_append_val(frames, i);
  return frames;
}

const IbLayer *ib_in_place_key_before(const IbPlan *plan, guint frame) {
  const IbFrame *before = frame > 0 ? ib_timing_frame(ib_plan_timing(plan), frame - 1) : NULL;
  return before && before->is_key && keys_are_layers(plan)
             ? ib_scene_key(ib_plan_scene(plan), (guint)before->position)->layer
             : NULL;
}

/* Why GIMP's exporter, which makes a frame of each layer, would go wrong on this one; or NULL. */
static char *find_obstacle(const IbCastLayer *layer) {
  const char *name = layer->layer->item.name;
  if (layer->layer->children)
    return g_strdup_printf(_("“%s” is a layer group"), name);
  if (layer->role != IB_ROLE_KEY)
    return g_strdup_printf(_("“%s” would become a frame"), name);
  if (!layer->layer->picture.pixels)
    return g_strdup_printf(_("the key “%s” has no pixels"), name);
  if (ib_tags_give_time(&layer->tags) && layer->layer->item.origin == IB_ORIGIN_USER)
    return g_strdup_printf(_("“%s” would show for the whole time in its name"), name);
  return NULL;
}

void ib_in_place_warn(IbAnimation *animation) {
  g_autofree char *obstacle = NULL;
  for (guint i = 0; !obstacle && i < animation->cast->layers->len; i++)
    obstacle = find_obstacle(ib_cast_layer(animation->cast, i));
  if (!obstacle && animation->scene && animation->scene->is_posed)
    obstacle = g_strdup(_("the keys' layers do not show their poses"));
  if (obstacle)
    ib_warn(animation->warnings,
            _("File > Export of this image will not give the animation, since %s. To export it, "
              "use Filters > Animation > Export Inbetweened Animation."),
            obstacle);
}
