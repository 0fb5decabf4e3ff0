/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/modes.h"

#include <glib/gi18n-lib.h>

/* Pixels. Translucency over a square of this side is more than a smoothed edge. */
#define PATCH 4

/* Nearer than this to clear or opaque, the two ways to blend look alike. */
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

/* A layer in another mode than Normal that blends with what is below the group; or NULL. */
static const IbLayer *find_passing(const IbLayer *group) {
  for (guint i = 0; group->passes_through && i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    const IbLayer *found = child->picture.blend != IB_BLEND_NORMAL ? child : find_passing(child);
    if (found && child->visible && child->picture.pixels)
      return found;
  }
  return NULL;
}

static void warn_of_mode(const IbLayer *layer, gboolean has_ground, IbWarnings *warnings) {
  const IbLayer *passing = has_ground ? find_passing(layer) : NULL;
  if (layer->is_floating)
    ib_warn(warnings,
            _("The floating selection “%s” is read as a layer of its own. Anchor it to make it "
              "part of its layer."),
            layer->item.name);
  else if (layer->is_clipped)
    ib_warn(warnings,
            _("The layer “%s” is drawn whole, since its composite mode cannot be animated. Merge "
              "it down to keep its look."),
            layer->item.name);
  else if (layer->picture.blend == IB_BLEND_OTHER)
    ib_warn(warnings,
            _("The layer “%s” is drawn in Normal mode, since only Normal and Multiply can be "
              "animated. Merge it down to keep its look."),
            layer->item.name);
  else if (passing)
    ib_warn(warnings,
            _("The group “%s” is drawn in Normal mode and not Pass through, so “%s” does not blend "
              "with the layers below it. Move that layer out of the group."),
            layer->item.name, passing->item.name);
  else if (has_ground && layer->is_perceptual && has_translucent_patch(layer->picture))
    ib_warn(warnings,
            _("The layer “%s” is blended in linear light, so its translucent parts change. To see "
              "that in GIMP, give it a mode that is not legacy, and the composite space Auto."),
            layer->item.name);
}

void ib_warn_of_modes(const IbCast *cast, IbWarnings *warnings) {
  gboolean has_still = FALSE, has_key = FALSE;
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    gboolean is_still = layer->role == IB_ROLE_STILL, is_painted = ib_cast_is_painted(layer);
    if (layer->role != IB_ROLE_IGNORED && is_painted)
      warn_of_mode(layer->layer, has_still || (has_key && (is_still || layer->track > 0)),
                   warnings);
    has_still |= is_still && is_painted;
    has_key |= layer->role == IB_ROLE_KEY;
  }
}
