/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/in-place.h"

#include <glib/gi18n-lib.h>

gboolean ib_in_place_goes_by_time(const IbPlan *plan) {
  return ib_plan_timing(plan)->is_even || ib_scene_is_stated(ib_plan_scene(plan));
}

/* The layer that serves as a frame, or NULL. If the keys are paths alone, or frames go by time,
 * only a retouched in-between has one. */
static const IbLayer *layer_of(const IbPlan *plan, guint index) {
  if (ib_plan_retouched_frame(plan, index) || ib_in_place_goes_by_time(plan))
    return ib_plan_retouched_frame(plan, index);
  const IbFrame *frame = ib_timing_frame(ib_plan_timing(plan), index);
  const IbKeyArt *key =
      frame->is_key ? ib_art_key(ib_plan_lead(plan), (guint)frame->position) : NULL;
  return key && key->layer && key->item == &key->layer->item ? key->layer : NULL;
}

GArray *ib_in_place_frames(const IbPlan *plan) {
  GArray *frames = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < ib_plan_timing(plan)->frames->len; i++)
    if (!layer_of(plan, i))
      g_array_append_val(frames, i);
  return frames;
}

const IbLayer *ib_in_place_key_before(const IbPlan *plan, guint frame) {
  return frame > 0 ? layer_of(plan, frame - 1) : NULL;
}

const IbLayer *ib_in_place_first_key(const IbPlan *plan) {
  const IbLayer *layer = NULL;
  for (guint i = 0; !layer && i < ib_plan_timing(plan)->frames->len; i++)
    layer = layer_of(plan, i);
  return layer;
}

double ib_in_place_position(const IbPlan *plan, guint frame) {
  const IbTrackArt *art = ib_plan_lead(plan);
  double position = ib_timing_frame(ib_plan_timing(plan), frame)->position;
  guint gap = (guint)position, own_keys = 0;
  for (guint k = 1; k <= gap; k++)
    own_keys += !ib_key_art_is_retouched(ib_art_key(art, k));
  const IbGapSettings *section = &ib_art_key(art, gap)->gap;
  return own_keys + section->from + (position - gap) * (section->to - section->from);
}

/* Why GIMP's exporter, which makes a frame of each layer, would go wrong on this one; or NULL. */
static char *find_obstacle(const IbClassifiedLayer *layer) {
  const char *name = layer->layer->item.name;
  if (layer->layer->children)
    /* Translators: this and the next six are causes, which follow "since" in the message that
     * starts "File > Export". */
    return g_strdup_printf(_("“%s” is a layer group"), name);
  if (layer->role != IB_ROLE_KEY)
    return g_strdup_printf(_("“%s” is not a key but would become a frame"), name);
  if (!layer->layer->picture.pixels)
    return g_strdup_printf(_("the key “%s” has no pixels"), name);
  if (ib_tags_give_time(&layer->tags) && layer->layer->item.origin == IB_ORIGIN_USER)
    return g_strdup_printf(_("“%s” would show for the whole time in its name"), name);
  return NULL;
}

void ib_in_place_warn(IbAnimation *animation) {
  g_autofree char *obstacle = NULL;
  for (guint i = 0; !obstacle && i < animation->classes->layers->len; i++)
    obstacle = find_obstacle(ib_classified_layer(animation->classes, i));
  if (!obstacle && animation->classes->tracks->len > 1)
    obstacle = g_strdup(_("several things are animated, each on layers of its own"));
  if (!obstacle && animation->plan && ib_in_place_goes_by_time(animation->plan))
    obstacle = g_strdup(_("the keys' layers would become frames too"));
  if (!obstacle && animation->plan && ib_plan_lead(animation->plan)->is_posed)
    obstacle = g_strdup(_("the keys' layers do not show their poses"));
  if (obstacle)
    ib_warn(animation->warnings,
            _("File > Export of this image will not give the animation, since %s. To export it, "
              "use Filters > Animation > Export Inbetweened Animation."),
            obstacle);
}
