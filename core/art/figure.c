/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/figure.h"

#include <glib/gi18n-lib.h>

#include "core/image/matting.h"

static void cut_into_pieces(IbKeyArt *key) {
  const GPtrArray *children = key->layer->children;
  if (!children)
    ib_pictures_add(key->pieces, (IbPicture){key->picture.pixels, 1, IB_BLEND_NORMAL});
  for (guint i = 0; children && i < children->len; i++)
    if (((IbLayer *)children->pdata[i])->visible)
      ib_pictures_add(key->pieces, ((IbLayer *)children->pdata[i])->picture);
  /* GIMP draws the lowest layer of a group as Normal, whatever its mode. */
  if (key->pieces->len > 0)
    g_array_index(key->pieces, IbPicture, 0).blend = IB_BLEND_NORMAL;
}

/* The layers of a cut-out figure, whose poses are paths alone. */
static void gather_pieces(IbKeyArt *key, const GArray *layers, const IbSettings *settings) {
  for (guint i = 0; settings->draw != IB_DRAW_STROKES && i < layers->len; i++)
    ib_pictures_add(key->pieces, g_array_index(layers, IbPicture, i));
  key->draws_strokes = key->pieces->len == 0;
}

/* Within a group, a piece in Multiply blends only with the pieces under it, so their paper must
 * stay. */
static gboolean needs_its_background(const IbKeyArt *key) {
  for (guint i = 0; key->layer && i < key->pieces->len; i++)
    if (g_array_index(key->pieces, IbPicture, i).blend == IB_BLEND_MULTIPLY)
      return TRUE;
  return FALSE;
}

/* Mattes the bottom piece from its paper, if it has any. The first key's paper becomes a still. */
static void separate_from_paper(IbTrackArt *art, IbKeyArt *key, gboolean is_first) {
  if (key->pieces->len == 0 || needs_its_background(key))
    return;
  IbPicture sheet = g_array_index(key->pieces, IbPicture, 0);
  g_autoptr(IbPixels) pixels = ib_pixels_ref(sheet.pixels);
  g_autoptr(IbPaper) paper = ib_paper_find(pixels, art->snapshot->canvas);
  if (!paper)
    return;

  g_array_remove_index(key->pieces, 0);
  sheet.pixels = ib_matte_from_paper(pixels, paper);
  if (sheet.pixels)
    g_array_prepend_val(key->pieces, sheet);
  if (is_first) {
    IbPicture blank = {ib_paper_without_marks(paper), sheet.opacity * key->picture.opacity,
                       key->layer ? key->picture.blend : sheet.blend};
    g_array_append_val(art->papers, blank);
  }
}

static gboolean same_strokes(const GPtrArray *a, const GPtrArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++) {
    const IbLine *first = ((IbStroke *)a->pdata[i])->line,
                 *second = ((IbStroke *)b->pdata[i])->line;
    const IbStyle *style = &((IbStroke *)a->pdata[i])->style,
                  *other = &((IbStroke *)b->pdata[i])->style;
    if (first->n != second->n || first->closed != second->closed || !ib_style_equal(style, other))
      return FALSE;
    for (guint p = 0; p < first->n; p++)
      if (ib_distance(first->points[p], second->points[p]) > IB_FLATNESS)
        return FALSE;
  }
  return a->len == b->len;
}

/* Whether the key has no new art: its pixels and strokes are absent, or the same as `earlier`'s. */
static gboolean only_poses(const IbKeyArt *key, const IbKeyArt *earlier) {
  return (!key->picture.pixels || ib_pixels_equal(key->picture.pixels, earlier->picture.pixels)) &&
         (key->strokes->len == 0 || same_strokes(key->strokes, earlier->strokes));
}

static guint find_first_art(const IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (!ib_key_art_is_insert(key) && (key->picture.pixels || key->strokes->len > 0))
      return k;
  }
  return 0;
}

/* The index of the key whose art this key shows: the latest that it merely poses, or else its
 * own. */
static guint find_art(const IbTrackArt *art, guint index) {
  const IbKeyArt *key = ib_art_key(art, index);
  for (guint k = index; k-- > 0;) {
    guint art_key = ib_art_key(art, k)->art_key;
    if (ib_key_art_is_insert(key) || only_poses(key, ib_art_key(art, art_key)))
      return art_key;
  }
  return index;
}

static gboolean is_posed(const IbTrackArt *art, IbWarnings *warnings) {
  const IbPath *only = NULL;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbPath *bones = ib_art_key(art, k)->bones;
    if (bones && (only || art->keys->len == 1))
      return TRUE;
    only = bones ? bones : only;
  }
  if (only)
    ib_warn(warnings,
            _("The path “%s” is left out, as no other key has bones. Select its layer, use Filters "
              "> Animation > Add Keyframe, and move the anchors of the copy."),
            only->item.name);
  return FALSE;
}

void ib_find_figure(IbTrackArt *art, const GArray *layers, IbWarnings *warnings) {
  art->is_posed = is_posed(art, warnings);
  guint first = find_first_art(art);
  for (guint k = 0; art->is_posed && k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    key->art_key = k <= first ? first : find_art(art, k);
    if (key->art_key == k && !key->layer)
      gather_pieces(key, layers, &art->settings);
    else if (key->art_key == k && !key->draws_strokes)
      cut_into_pieces(key);
    separate_from_paper(art, key, k == first);
  }
}
