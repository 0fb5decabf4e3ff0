/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/pixel-art.h"

#include "core/image/pixel-art.h"

/* The keys of a track share a style, and the editor makes a plan after every edit. So no more than
 * this many pictures of a track are read, evenly spread. */
#define MAX_SAMPLES 8

static gboolean draws_strokes(const IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++)
    if (ib_art_key(art, k)->shows->draws_strokes && ib_art_key(art, k)->shows->strokes->len > 0)
      return TRUE;
  return FALSE;
}

/* Retouched in-betweens are left out, since their style is that of the run that made them. */
static void add_samples(const IbTrackArt *art, GArray *samples) {
  g_autoptr(GArray) pictures = ib_pictures_new();
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k)->shows;
    if (ib_key_art_is_retouched(ib_art_key(art, k)))
      continue;
    for (guint i = 0; i < key->pieces->len; i++)
      ib_pictures_add(pictures, ib_key_art_piece(key, i)->picture);
    if (key->pieces->len == 0)
      ib_pictures_add(pictures, key->picture);
  }
  guint n = MIN(pictures->len, MAX_SAMPLES);
  for (guint i = 0; i < n; i++)
    ib_pictures_add(samples, g_array_index(pictures, IbPicture, i * pictures->len / n));
}

/* Any one key can be misjudged, so a track is pixel art if most of its pictures are. */
static IbPixelStyle style_of(const GArray *pictures) {
  guint smooth = 0, art = 0;
  for (guint i = 0; i < pictures->len && 2 * smooth < pictures->len; i++) {
    IbPixelStyle style = ib_pixels_style(g_array_index(pictures, IbPicture, i).pixels);
    smooth += style == IB_PIXEL_STYLE_SMOOTH;
    art += style == IB_PIXEL_STYLE_ART;
  }
  if (smooth > 0 && art <= smooth)
    return IB_PIXEL_STYLE_SMOOTH;
  return art > 0 ? IB_PIXEL_STYLE_ART : IB_PIXEL_STYLE_PLAIN;
}

gboolean ib_track_art_is_pixel_art(const IbTrackArt *art) {
  g_autoptr(GArray) samples = ib_pictures_new();
  add_samples(art, samples);
  return !draws_strokes(art) && style_of(samples) == IB_PIXEL_STYLE_ART;
}

gboolean ib_detect_pixel_art(const IbScene *scene, const GPtrArray *tracks, gboolean has_camera) {
  gboolean found = FALSE;
  for (guint t = 0; t < tracks->len; t++) {
    const IbTrackArt *art = tracks->pdata[t];
    g_autoptr(GArray) samples = ib_pictures_new();
    if (art && draws_strokes(art))
      return FALSE;
    if (art)
      add_samples(art, samples);
    else if (has_camera)
      ib_pictures_add(samples, ib_track_key(ib_scene_track(scene, t), 0)->picture);
    IbPixelStyle style = style_of(samples);
    if (style == IB_PIXEL_STYLE_SMOOTH)
      return FALSE;
    found |= style == IB_PIXEL_STYLE_ART;
  }
  return found;
}
