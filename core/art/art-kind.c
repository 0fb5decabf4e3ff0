/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/art-kind.h"

#include <glib/gi18n-lib.h>

#include "core/art/ink-paper.h"
#include "core/art/stray-marks.h"
#include "core/art/topology.h"
#include "core/image/descriptor.h"
#include "core/ink/copied-styles.h"
#include "core/ink/ink.h"
#include "core/ink/stale-ink.h"
#include "core/ink/translucency.h"
#include "core/names/names.h"

/* The descriptor distance within which a painted key shows the same thing as a stroked one. */
#define SAME_SUBJECT (2 * IB_ALIKE)

/* Styles the strokes of the vector layers in `layer`, and adds their paths to `known`. `opacity` is
 * how much of the layer shows in the key's picture. */
static void apply_vector_styles(IbKeyArt *key, const IbLayer *layer, float opacity,
                                GHashTable *known) {
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    apply_vector_styles(key, child, child->visible ? opacity * child->picture.opacity : 0, known);
  }
  /* A vector layer with pixels but no visible style must have its style measured from its ink. */
  if (!layer->vector_path || (layer->picture.pixels && !ib_style_shows(&layer->vector_style)))
    return;
  for (guint i = 0; i < key->strokes->len; i++) {
    IbStroke *stroke = key->strokes->pdata[i];
    if (stroke->path->item.id != layer->vector_path)
      continue;
    stroke->style = layer->vector_style;
    stroke->style.color = ib_color_scale(stroke->style.color, opacity);
    stroke->style.fill = ib_color_scale(stroke->style.fill, opacity);
    g_hash_table_add(known, (gpointer)stroke->path);
  }
}

static GHashTable *read_vector_layers(IbKeyArt *key) {
  GHashTable *known = g_hash_table_new(NULL, NULL);
  if (key->layer)
    apply_vector_styles(key, key->layer, 1, known);
  return known;
}

/* Gives the strokes that have no ink the style of the settings. The picture does not show those
 * strokes, so it can no longer stand in for them. */
static void fall_back_on_settings(IbKeyArt *key, const IbSettings *settings) {
  for (guint i = 0; i < key->strokes->len; i++) {
    IbStroke *stroke = key->strokes->pdata[i];
    if (ib_style_shows(&stroke->style))
      continue;
    stroke->style = (IbStyle){settings->stroke_color,
                              stroke->line->closed ? settings->fill_color : (IbColor){0},
                              .pen = {.width = settings->stroke_width}};
    key->picture_is_strokes = FALSE;
  }
}

static IbInk read_ink(IbKeyArt *key, const IbPaper *paper, IbRect canvas) {
  g_autoptr(GHashTable) known = read_vector_layers(key);
  IbInk ink = ib_ink_read(key, paper, canvas, known);
  key->draws_strokes = ink != IB_INK_ART;
  key->picture_is_strokes = ink == IB_INK_STROKES;
  return ink;
}

/* For a key with the same pixels as `model`. If its strokes differ, they were edited after copying,
 * and its picture is out of date. */
static void inherit_styles(IbKeyArt *key, const IbKeyArt *model) {
  gboolean unchanged = ib_ink_copy_styles(key, model);
  key->draws_strokes = TRUE;
  key->picture_is_strokes = unchanged && model->picture_is_strokes;
  ib_pixels_unref(key->marks);
  key->marks = ib_pixels_ref(model->marks);
}

/* Reads the first of the keys whose strokes explain all the ink, or else all but some stray marks.
 * Returns its index, or the number of keys if there is none. */
static guint read_source(const GPtrArray *copies, const IbPaper *paper, IbRect canvas, IbInk *ink) {
  guint marked = copies->len;
  for (guint source = 0; source < copies->len; source++) {
    IbKeyArt *key = copies->pdata[source];
    IbInk own = read_ink(key, paper, canvas);
    if (own == IB_INK_ART || (key->marks && marked < source))
      continue;
    *ink = own;
    if (!key->marks)
      return source;
    marked = source;
  }
  return marked;
}

/* `copies` are keys with identical pixels. The one whose strokes explain the ink gives its styles
 * to the rest, from neighbour to neighbour, as that is how they were copied. Returns how the ink
 * relates to that key's strokes. */
static IbInk read_copies(const GPtrArray *copies, const IbPaper *paper, IbRect canvas,
                         IbWarnings *warnings) {
  IbKeyArt **keys = (IbKeyArt **)copies->pdata;
  IbInk ink = IB_INK_ART;
  guint source = read_source(copies, paper, canvas, &ink);
  if (source < copies->len) {
    for (guint k = source + 1; k < copies->len; k++)
      inherit_styles(keys[k], keys[k - 1]);
    for (guint k = source; k-- > 0;)
      inherit_styles(keys[k], keys[k + 1]);
    return ink;
  }
  if (copies->len < 2 || !ib_ink_read_left_behind(copies, paper, canvas))
    return IB_INK_ART;
  ib_warn(warnings,
          _("The paths of “%s” and its copies have all left its ink, so the paths will be "
            "animated and the painted lines will not show. Stroke the paths again, or to "
            "bend the painted lines along them, set Draw to Pixels (“draw” to “pixels” in a "
            "script)."),
          keys[0]->item->name);
  return IB_INK_STROKES;
}

/* Moves the first of the keys, and those with the same pixels, to a new list. */
static GPtrArray *steal_copies(GPtrArray *keys) {
  GPtrArray *copies = g_ptr_array_new();
  const IbPixels *pixels = ((IbKeyArt *)keys->pdata[0])->picture.pixels;
  for (guint k = 0; k < keys->len;)
    if (ib_pixels_equal(((IbKeyArt *)keys->pdata[k])->picture.pixels, pixels))
      g_ptr_array_add(copies, g_ptr_array_steal_index(keys, k));
    else
      k++;
  return copies;
}

/* Whether paths alone make the keys, and this one has a layer that shows them. */
static gboolean inks_path_keys(const IbKeyArt *key) {
  return key->layer && key->item != &key->layer->item && !key->bones && !key->camera;
}

/* Styles keys that have identical pixels. If they draw strokes on paper, adds it to `papers`
 * under each key. */
static void read_inked_keys(const IbTrackArt *art, const GPtrArray *copies, GHashTable *papers,
                            IbWarnings *warnings) {
  IbRect canvas = art->snapshot->canvas;
  IbPicture picture = ((IbKeyArt *)copies->pdata[0])->picture;
  g_autoptr(IbPaper) paper = ib_paper_find(picture.pixels, canvas);
  IbInk ink = read_copies(copies, paper, canvas, warnings);
  gboolean forced = art->settings.draw == IB_DRAW_STROKES || inks_path_keys(copies->pdata[0]);

  for (guint k = 0; k < copies->len; k++) {
    IbKeyArt *key = copies->pdata[k];
    key->draws_strokes |= forced;
    if (forced && key->marks) {
      g_clear_pointer(&key->marks, ib_pixels_unref);
      key->picture_is_strokes = FALSE;
    }
    if (forced || ink == IB_INK_NONE)
      fall_back_on_settings(key, &art->settings);
    /* Paper that can be seen through would show twice: in the picture, and behind it. */
    if (paper && (key->picture.opacity < 1 || !ib_blend_covers(key->picture.blend)))
      key->picture_is_strokes = FALSE;
  }
  for (guint k = 0; paper && (forced || ink != IB_INK_ART) && k < copies->len; k++)
    g_hash_table_insert(papers, copies->pdata[k], ib_paper_copy(paper));
}

static gboolean is_same_subject(const IbKeyArt *painted, const IbKeyArt *stroked, IbRect canvas) {
  g_autofree IbImageDescriptor *a = ib_image_descriptor_new(painted->picture.pixels, canvas);
  g_autofree IbImageDescriptor *b = ib_image_descriptor_new(stroked->picture.pixels, canvas);
  return painted->strokes->len > 0 || ib_image_descriptor_distance(a, b) < SAME_SUBJECT;
}

/* A key of strokes can only cross-fade with a key of pixels. So if neighbouring keys show the same
 * subject, one as strokes and one as pixels, all keys move as pixels. So do SVG files
 * whose shapes cannot morph. That needs every key with art to have pixels, and the track not to be
 * posed. */
static gboolean must_use_pixels(const IbTrackArt *art) {
  const IbKeyArt *before = NULL;
  gboolean meets_pixels = FALSE;
  guint poses = 0;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    poses += key->bones != NULL;
    if (ib_key_art_is_retouched(key) || (!key->picture.pixels && key->strokes->len == 0))
      continue;
    if (!key->picture.pixels || poses > 1)
      return FALSE;
    if (!meets_pixels && before && before->draws_strokes != key->draws_strokes)
      meets_pixels = is_same_subject(key->draws_strokes ? before : key,
                                     key->draws_strokes ? key : before, art->snapshot->canvas);
    else if (!meets_pixels && before && key->draws_strokes && ib_key_art_is_svg(key))
      meets_pixels = ib_topologies_differ(before, key);
    before = key;
  }
  return meets_pixels;
}

static void use_pixels(IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    key->draws_strokes &= !key->picture.pixels;
    key->picture_is_strokes = FALSE;
  }
}

/* An SVG file's paths were not drawn to guide its pixels, and would only tear them. Those that the
 * user has named after the layer are kept. */
static void drop_imported_guides(IbKeyArt *key) {
  if (key->draws_strokes || !key->layer || !ib_key_art_is_svg(key))
    return;
  g_autofree char *layer = ib_name_fold(key->layer->item.name);
  for (guint i = key->strokes->len; i-- > 0;) {
    g_autofree char *path = ib_name_fold(((IbStroke *)key->strokes->pdata[i])->path->item.name);
    if (!g_str_has_prefix(path, layer))
      g_ptr_array_remove_index(key->strokes, i);
  }
}

/* A retouched in-between's pixels are a whole frame. If the user has reshaped its path, they are
 * out of date, and its strokes are drawn instead. */
static void read_retouched(IbKeyArt *key, const IbKeyArt *before) {
  gboolean is_reshaped = FALSE;
  for (guint i = 0; i < key->paths->len; i++)
    is_reshaped |= !((const IbPath *)key->paths->pdata[i])->is_as_made;
  key->draws_strokes = is_reshaped && key->strokes->len > 0 && before && before->draws_strokes &&
                       before->strokes->len > 0;
  if (!key->draws_strokes) {
    key->picture.pixels = ib_pixels_ref(key->layer->picture.pixels);
    key->picture.opacity = key->layer->picture.opacity;
    g_ptr_array_set_size(key->strokes, 0);
    return;
  }
  key->picture = (IbPicture){NULL, before->picture.opacity, before->picture.blend};
  ib_ink_copy_parts(key, before);
  ib_ink_copy_styles(key, before);
}

void ib_find_retouched_art_kinds(IbTrackArt *art) {
  const IbKeyArt *before = NULL;
  for (guint k = 0; k < art->keys->len; k++)
    if (ib_key_art_is_retouched(ib_art_key(art, k)))
      read_retouched(ib_art_key(art, k), before);
    else
      before = ib_art_key(art, k);
}

/* Keys with no layer have no ink to read, so each copies the styles of the one before. */
static void propagate_styles(IbTrackArt *art) {
  const IbKeyArt *before = ib_art_key(art, 0);
  for (guint k = 1; k < art->keys->len && before->strokes->len > 0; k++)
    if (!ib_art_key(art, k)->layer) {
      ib_ink_copy_styles(ib_art_key(art, k), before);
      before = ib_art_key(art, k);
    }
}

static void warn_of_lost_paint(const IbTrackArt *art, IbWarnings *warnings) {
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (key->picture.pixels && key->strokes->len == 0 && !ib_key_art_is_retouched(key)) {
      ib_warn(warnings,
              _("The key “%s” is blank, since only strokes are drawn and it has none. Name a path "
                "after it, or set Draw to Whichever fits (“draw” to “auto” in a script)."),
              key->item->name);
      return;
    }
  }
}

void ib_find_art_kinds(IbTrackArt *art, gboolean paper_is_still, IbWarnings *warnings) {
  IbDrawChoice draw = art->settings.draw;
  g_autoptr(GPtrArray) inked = g_ptr_array_new();
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (ib_key_art_is_retouched(key))
      continue;
    key->draws_strokes = draw == IB_DRAW_AUTO ? !key->picture.pixels : draw == IB_DRAW_STROKES;
    if (key->picture.pixels && key->strokes->len > 0 && draw != IB_DRAW_PIXELS)
      g_ptr_array_add(inked, key);
    else
      g_hash_table_unref(read_vector_layers(key));
  }

  if (draw == IB_DRAW_STROKES)
    warn_of_lost_paint(art, warnings);

  g_autoptr(GHashTable) papers =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ib_paper_free);
  while (inked->len > 0) {
    g_autoptr(GPtrArray) copies = steal_copies(inked);
    read_inked_keys(art, copies, papers, warnings);
  }
  ib_ink_share_translucency(art, papers);
  if (inks_path_keys(ib_art_key(art, 0)) && ib_art_key(art, 0)->draws_strokes)
    propagate_styles(art);
  ib_find_painted_features(art, papers);
  if (draw == IB_DRAW_AUTO && must_use_pixels(art))
    use_pixels(art);
  else
    ib_place_ink_paper(art, papers, paper_is_still);
  ib_place_stray_marks(art);
  for (guint k = 0; k < art->keys->len; k++)
    drop_imported_guides(ib_art_key(art, k));
}
