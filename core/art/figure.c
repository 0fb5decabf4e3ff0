/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/figure.h"

#include <glib/gi18n-lib.h>

#include "core/image/matting.h"
#include "core/read/modes.h"

static void add_piece(IbKey *key, IbPicture picture) {
  if (ib_pixels_ref(picture.pixels))
    g_array_append_val(key->pieces, picture);
}

static void cut_into_pieces(IbKey *key) {
  const GPtrArray *children = key->layer->children;
  if (!children)
    add_piece(key, (IbPicture){key->picture.pixels, 1, IB_BLEND_NORMAL});
  for (guint i = 0; children && i < children->len; i++)
    if (((IbLayer *)children->pdata[i])->visible)
      add_piece(key, ((IbLayer *)children->pdata[i])->picture);
  /* GIMP draws the lowest layer of a group as Normal, whatever its mode. */
  if (key->pieces->len > 0)
    g_array_index(key->pieces, IbPicture, 0).blend = IB_BLEND_NORMAL;
}

/* The layers of a cut-out figure, whose poses are paths alone. */
static void gather_pieces(IbKey *key, const IbCast *cast, const IbSettings *settings) {
  for (guint i = 0; settings->draw != IB_DRAW_STROKES && i < cast->layers->len; i++) {
    const IbCastLayer *piece = ib_cast_layer(cast, i);
    if (piece->role == IB_ROLE_KEY && !ib_cast_is_retouched(piece))
      add_piece(key, (IbPicture){piece->layer->picture.pixels, piece->layer->picture.opacity,
                                 ib_blend_in_frames(cast, piece, settings)});
  }
  key->draws_strokes = key->pieces->len == 0;
}

/* In a group, Multiply shows only on the pieces under it. */
static gboolean needs_its_ground(const IbKey *key) {
  for (guint i = 0; key->layer && i < key->pieces->len; i++)
    if (g_array_index(key->pieces, IbPicture, i).blend == IB_BLEND_MULTIPLY)
      return TRUE;
  return FALSE;
}

/* If the bottom piece is on paper it is lifted off, and the first key's paper stays behind. */
static void lift_off_paper(IbScene *scene, IbKey *key, gboolean is_first) {
  if (key->pieces->len == 0 || needs_its_ground(key))
    return;
  IbPicture sheet = g_array_index(key->pieces, IbPicture, 0);
  g_autoptr(IbPixels) pixels = ib_pixels_ref(sheet.pixels);
  g_autoptr(IbPaper) paper = ib_paper_find(pixels, scene->snapshot->canvas);
  if (!paper)
    return;

  g_array_remove_index(key->pieces, 0);
  sheet.pixels = ib_lift_marks(pixels, paper);
  if (sheet.pixels)
    g_array_prepend_val(key->pieces, sheet);
  if (is_first) {
    IbPicture bare = {ib_paper_without_marks(paper), sheet.opacity * key->picture.opacity,
                      key->layer ? key->picture.blend : sheet.blend};
    g_array_append_val(scene->behind, bare);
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

/* Whether all that the key has, which may be nothing, is an unchanged copy of `earlier`'s. */
static gboolean only_poses(const IbKey *key, const IbKey *earlier) {
  return (!key->picture.pixels || ib_pixels_equal(key->picture.pixels, earlier->picture.pixels)) &&
         (key->strokes->len == 0 || same_strokes(key->strokes, earlier->strokes));
}

static guint find_first_art(const IbScene *scene) {
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    if (!ib_key_is_insert(key) && (key->picture.pixels || key->strokes->len > 0))
      return k;
  }
  return 0;
}

/* The latest earlier art that the key only poses, or else its own. */
static guint find_art(const IbScene *scene, guint index) {
  const IbKey *key = ib_scene_key(scene, index);
  for (guint k = index; k-- > 0;) {
    guint art = ib_scene_key(scene, k)->art;
    if (ib_key_is_insert(key) || only_poses(key, ib_scene_key(scene, art)))
      return art;
  }
  return index;
}

static gboolean has_two_poses(const IbScene *scene, IbWarnings *warnings) {
  const IbPath *only = NULL;
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbPath *bones = ib_scene_key(scene, k)->bones;
    if (bones && only)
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

void ib_read_figure(IbScene *scene, const IbCast *cast, IbWarnings *warnings) {
  scene->is_posed = has_two_poses(scene, warnings);
  guint first = find_first_art(scene);
  for (guint k = 0; scene->is_posed && k < scene->keys->len; k++) {
    IbKey *key = ib_scene_key(scene, k);
    key->art = k <= first ? first : find_art(scene, k);
    if (key->art == k && !key->layer)
      gather_pieces(key, cast, &scene->settings);
    else if (key->art == k && !key->draws_strokes)
      cut_into_pieces(key);
    lift_off_paper(scene, key, k == first);
  }
}
