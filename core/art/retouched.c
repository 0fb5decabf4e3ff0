/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/retouched.h"

#include "core/art/cels.h"
#include "core/image/descriptor.h"
#include "core/image/matting.h"

/* A retouched frame that is further than this descriptor distance from the key before is a one-off,
 * such as a flash, and does not steer the motion. */
#define REPAINTED (1.5 * IB_ALIKE)

static void composite(const GArray *pictures, IbRect area, IbColor *colors) {
  g_autofree IbColor *scratch = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++)
    ib_pictures_composite((IbPicture *)pictures->data, pictures->len,
                          (IbRect){area.x, y, area.width, 1}, scratch,
                          colors + ib_rect_index(area, area.x, y));
}

static IbPixels *remove_stills(const IbStills *stills, IbPixels *frame) {
  if (stills->behind->len + stills->front->len == 0 && stills->color.a == 0)
    return ib_pixels_ref(frame);
  g_autofree IbColor *background = g_new(IbColor, ib_rect_area(frame->rect));
  for (gsize p = 0; p < ib_rect_area(frame->rect); p++)
    background[p] = stills->color;
  composite(stills->behind, frame->rect, background);
  composite(stills->front, frame->rect, background);
  return ib_matte_from_ground(frame, background);
}

static gboolean lies_under_a_still(const IbStills *stills, IbRect rect) {
  for (guint i = 0; i < stills->front->len; i++)
    if (!ib_rect_is_empty(
            ib_rect_intersect(g_array_index(stills->front, IbPicture, i).pixels->rect, rect)))
      return TRUE;
  return FALSE;
}

static gboolean resembles(const IbPixels *pixels, const IbPixels *model, IbRect canvas) {
  g_autofree IbImageDescriptor *own = ib_image_descriptor_new(pixels, canvas);
  g_autofree IbImageDescriptor *other = ib_image_descriptor_new(model, canvas);
  return ib_image_descriptor_distance(own, other) < REPAINTED ||
         ib_image_descriptor_is_copy(own, other);
}

/* A flattened frame has no guides or parts, so it can only follow a key that has none either. */
static gboolean is_one_cel(const IbKeyArt *key) {
  return key && key->cels->len == 1 && g_array_index(key->cels, IbCel, 0).part == 0 &&
         key->strokes->len == 0;
}

/* Makes the matte the key's cel if it can be matched with the key before, and returns whether it
 * did. */
static gboolean try_as_cel(const IbStills *stills, IbKeyArt *key, IbPixels *matte,
                           const IbKeyArt *before) {
  if (!matte || !is_one_cel(before) || lies_under_a_still(stills, matte->rect) ||
      !resembles(matte, g_array_index(before->cels, IbCel, 0).picture.pixels, stills->canvas))
    return FALSE;
  ib_key_art_add_cel(key, (IbPicture){matte, key->picture.opacity, key->picture.blend}, 0);
  return TRUE;
}

static void remove_own_paper(const IbStills *stills, IbKeyArt *key, const IbKeyArt *before) {
  g_autoptr(IbPaper) paper = ib_paper_find(key->picture.pixels, stills->canvas);
  g_autoptr(IbPixels) matte = paper ? ib_matte_from_paper(key->picture.pixels, paper) : NULL;
  if (try_as_cel(stills, key, matte, before))
    key->paper =
        (IbPicture){ib_paper_without_marks(paper), key->picture.opacity, key->picture.blend};
}

/* Translucent stills would be drawn twice if they stayed in the key's picture. */
static void separate(const IbStills *stills, IbKeyArt *key, const IbKeyArt *before) {
  if (before && before->paper.pixels && !before->draws_strokes) {
    remove_own_paper(stills, key, before);
    return;
  }
  g_autoptr(IbPixels) frame = key->picture.pixels;
  key->picture.pixels = remove_stills(stills, frame);
  try_as_cel(stills, key, key->picture.pixels, before);
}

void ib_separate_retouched(IbTrackArt *art, const IbStills *stills, gboolean may_steer) {
  const IbKeyArt *before = NULL;
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (!ib_key_art_is_retouched(key))
      before = may_steer ? key : NULL;
    else if (key->picture.pixels)
      separate(stills, key, before);
  }
}
