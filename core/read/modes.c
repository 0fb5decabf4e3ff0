/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/modes.h"

#include <glib/gi18n-lib.h>

/* A translucent square of this many pixels a side is more than an antialiased edge. */
#define PATCH 4

/* With an alpha this close to 0 or 1, linear and perceptual blending look alike. */
#define FAINT 0.05f

static gboolean is_translucent(IbPicture picture, const IbColor *color) {
  return color->a * picture.opacity > FAINT && color->a * picture.opacity < 1 - FAINT;
}

static gboolean has_translucent_patch(IbPicture picture) {
  IbRect rect = picture.pixels->rect;
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  g_autofree gboolean *above = g_new0(gboolean, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y += PATCH) {
    ib_pixels_get(picture.pixels, rect.x, y, rect.width, row);
    for (int x = 0, run = 0; x < rect.width; x++) {
      gboolean here = is_translucent(picture, &row[x]);
      run = here && above[x] ? run + 1 : 0;
      above[x] = here;
      if (run > PATCH)
        return TRUE;
    }
  }
  return FALSE;
}

/* The lowest layer that is on the frames, or NULL. */
static const IbClassifiedLayer *find_lowest(const IbClassification *classes) {
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->role != IB_ROLE_IGNORED && !ib_classified_is_retouched(layer))
      return layer;
  }
  return NULL;
}

/* The keys of a series show one at a time, so if the first has nothing under it, none has. */
static gboolean has_nothing_under(const IbClassification *classes, const IbClassifiedLayer *layer,
                                  const IbSettings *settings) {
  const IbClassifiedLayer *lowest = find_lowest(classes);
  if (settings->background_color.a > 0)
    return FALSE;
  if (ib_classified_is_retouched(layer))
    return !lowest || lowest->role == IB_ROLE_KEY;
  return layer == lowest || (layer->track >= 0 && layer->track == lowest->track);
}

static IbBlend blend_in_frames(const IbClassification *classes, const IbClassifiedLayer *layer,
                               const IbSettings *settings) {
  return has_nothing_under(classes, layer, settings) ? IB_BLEND_NORMAL
                                                     : layer->layer->picture.blend;
}

/* The adjustment layer that this layer is, or that it contains with only Pass through groups in
 * between; or NULL. */
static const IbLayer *find_adjustment(const IbLayer *layer) {
  if (layer->is_adjustment)
    return layer;
  for (guint i = 0; layer->passes_through && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    const IbLayer *found = child->visible ? find_adjustment(child) : NULL;
    if (found)
      return found;
  }
  return NULL;
}

/* An adjustment layer has no pixels of its own, so its role is no guide to whether it shows. */
static void warn_of_adjustment(const IbClassifiedLayer *layer, IbWarnings *warnings) {
  gboolean shows = layer->role != IB_ROLE_IGNORED ||
                   (layer->layer->visible && layer->tags.role != IB_ROLE_IGNORED);
  const IbLayer *adjustment = shows ? find_adjustment(layer->layer) : NULL;
  if (adjustment)
    ib_warn(warnings,
            _("The filters of the Pass through group “%s” do not change the layers below it in the "
              "frames. Give those layers the filters themselves, or hide the group."),
            adjustment->item.name);
}

static void warn_of_mode(const IbLayer *layer, IbBlend blend, gboolean has_background,
                         IbWarnings *warnings) {
  const IbLayer *passing = has_background && layer->passes_through && !find_adjustment(layer)
                               ? ib_group_find_blending(layer)
                               : NULL;
  if (layer->is_floating)
    ib_warn(warnings,
            _("The floating selection “%s” is read as a layer of its own. Anchor it to make it "
              "part of its layer."),
            layer->item.name);
  else if (blend == IB_BLEND_OTHER && layer->is_clipped)
    ib_warn(warnings,
            _("The layer “%s” will not be clipped in the frames, since its composite mode "
              "cannot be animated. Merge it down to keep its look."),
            layer->item.name);
  else if (blend == IB_BLEND_OTHER)
    ib_warn(warnings,
            _("The layer “%s” is drawn in Normal mode, since only Normal and Multiply can be "
              "animated. Merge it down to keep its look."),
            layer->item.name);
  else if (passing)
    ib_warn(warnings,
            _("The group “%s” is drawn in Normal mode and not Pass through, so “%s” does not blend "
              "with the layers below it. Move that layer out of the group."),
            layer->item.name, passing->item.name);
  else if (has_background && layer->is_perceptual && has_translucent_patch(layer->picture))
    ib_warn(warnings,
            _("The translucent parts of “%s” will look different in the frames, which are "
              "blended in linear light. To see the same in GIMP, give the layer a mode that "
              "is not legacy, and set its composite space to Auto."),
            layer->item.name);
}

void ib_warn_of_modes(const IbClassification *classes, const IbSettings *settings,
                      IbWarnings *warnings) {
  gboolean has_still = FALSE, has_key = FALSE;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean is_still = layer->role == IB_ROLE_STILL, is_painted = ib_classified_is_painted(layer);
    gboolean has_background =
        has_still || (has_key && (layer->role != IB_ROLE_KEY || layer->track > 0));
    if (has_background)
      warn_of_adjustment(layer, warnings);
    if (layer->role != IB_ROLE_IGNORED && is_painted)
      warn_of_mode(layer->layer, blend_in_frames(classes, layer, settings), has_background,
                   warnings);
    has_still |= is_still && is_painted;
    has_key |= layer->role == IB_ROLE_KEY;
  }
}
