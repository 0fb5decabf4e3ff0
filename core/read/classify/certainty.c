/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/certainty.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/read/classify/appearance.h"
#include "core/read/classify/sheets.h"

/* The distance within which a hidden layer is the next frame. Drafts and variants lie and hide just
 * as frames do, and only differ more. */
#define NEXT_FRAME 0.35

/* The colour distance within which two drawings have one palette, and the same for a layer and its
 * copy, whose thin lines resampling may lighten. */
#define SAME_PALETTE 0.25
#define COPY_PALETTE 0.5

/* The agreement from which one layer repeats another, and from which it is only retouched. */
#define REPEATED 0.25
#define RETOUCHED 0.5

/* The share of their paint that two layers with one outline have in common. */
#define SAME_OUTLINE 0.95

/* A picture or a sheet with no backdrop has its canvas cut to fit. Keys have no room to travel if
 * they cover more than the first share of it, or the second for a pair, and their common bounds
 * more than the third. */
#define MAX_FILLED 0.25
#define MAX_FILLED_BY_PAIR 0.5
#define MAX_SPANNED 0.45

/* Nobody numbers this many layers in one place to make one picture of them. */
#define LONG_SERIES 4

/* More layers than this, each in its own place, are a fence or a crowd. In-betweens are there to
 * save making so many. The second is for duplicates that have the backdrop to themselves. */
#define MAX_COPIES 6
#define MAX_LONE_COPIES 16

/* Whether the artist has said that the layer is a key. A path that no name ties to a painted layer
 * says nothing, as it may be left over from drawing it. */
static gboolean is_stated(const IbClassification *classes, const IbClassifiedLayer *key) {
  if (key->tags.role == IB_ROLE_KEY || ib_tags_state_track(&key->tags) ||
      key->layer->item.is_added_key || !ib_classified_is_painted(key))
    return TRUE;
  for (guint i = 0; key->owns_paths && i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    if (path->owner == key && (!path->is_guess || path->is_from_file || path->part))
      return TRUE;
  }
  return FALSE;
}

static gboolean have_one_name(const IbClassifiedLayer *a, const IbClassifiedLayer *b) {
  return a->is_in_series && b->is_in_series && g_str_equal(a->family, b->family);
}

/* The letters "a" and "b" give an order as numbers do. */
static gboolean are_numbered(const IbClassifiedLayer *a, const IbClassifiedLayer *b) {
  if (strlen(a->folded) == 1 && strlen(b->folded) == 1 && !a->layer->is_text)
    return ABS(*b->folded - *a->folded) == 1;
  return a->is_in_series && b->is_in_series && a->number != b->number;
}

static gboolean counts_on(const IbClassifiedLayer *a, const IbClassifiedLayer *b) {
  return are_numbered(a, b) && b->number >= a->number;
}

/* Whether both are their paths, stroked with one pen. Such drawings may have any shapes. */
static gboolean have_one_pen(const IbClassification *classes, IbClassifiedLayer *a,
                             IbClassifiedLayer *b) {
  return a->owns_paths && b->owns_paths &&
         ib_image_descriptors_share_pen(ib_classified_descriptor(classes, a),
                                        ib_classified_descriptor(classes, b));
}

static gboolean is_same_subject(const IbClassification *classes, IbClassifiedLayer *a,
                                IbClassifiedLayer *b) {
  double distance = ib_layer_distance(classes, a, b);
  /* All lettering is alike, but other words in one place could not be read together. */
  if (a->layer->is_text && b->layer->is_text && !have_one_name(a, b))
    return ib_layers_share_place(classes, a, b) ||
           ib_pixels_are_moved(a->layer->picture.pixels, b->layer->picture.pixels);
  double recolored = ib_image_descriptor_color_distance(ib_classified_descriptor(classes, a),
                                                        ib_classified_descriptor(classes, b));
  if (are_numbered(a, b))
    return recolored < COPY_PALETTE || distance < IB_UNLIKE;
  if (!a->layer->visible || !b->layer->visible)
    return distance < NEXT_FRAME;
  /* Scaling or squashing a copy can change all but its colours. */
  if (have_one_name(a, b))
    return recolored < COPY_PALETTE;
  return recolored < SAME_PALETTE && (distance < IB_ALIKE || have_one_pen(classes, a, b));
}

/* Whether the later key, which lies on the earlier, moves, fades, uncovers or repaints it, or is
 * numbered to hold it. */
static gboolean changes(const IbClassification *classes, IbClassifiedLayer *a,
                        IbClassifiedLayer *b) {
  IbPicture from = a->layer->picture, to = b->layer->picture;
  if (ib_pixels_equal(from.pixels, to.pixels))
    return from.opacity != to.opacity || b->owns_paths || are_numbered(a, b);
  if (are_numbered(a, b) || !a->layer->visible || !b->layer->visible)
    return TRUE;
  if (!ib_layer_adds_solidly(b, a))
    return FALSE;
  if (have_one_name(a, b) || a->layer->is_text)
    return TRUE;
  /* A pose repeats much of the last, or else has another outline within like bounds. A part has
   * smaller bounds, and a new coat of paint has the same outline. */
  IbOverlap overlap = ib_layers_overlap(classes, a, b);
  double share = MIN(ib_layer_share_within(classes, a, b), ib_layer_share_within(classes, b, a));
  return from.opacity == to.opacity &&
         (overlap.shared > SAME_OUTLINE ? overlap.agreement >= RETOUCHED
                                        : share >= IB_SAME_PLACE || overlap.agreement >= REPEATED);
}

/* Whether it is neither a strip of scenery, nor put aside off the canvas. */
static gboolean could_travel(const IbClassification *classes, IbClassifiedLayer *layer) {
  return ib_layer_kind(classes, layer) != IB_LAYER_SCENERY &&
         !ib_rect_is_empty(
             ib_rect_intersect(layer->layer->picture.pixels->rect, classes->snapshot->canvas));
}

static gboolean follows(const IbClassification *classes, IbClassifiedLayer *a,
                        IbClassifiedLayer *b) {
  if (ib_layers_differ_in_mask(a, b) || ib_layers_are_slides(classes, a, b))
    return TRUE;
  if (!is_same_subject(classes, a, b))
    return FALSE;
  return ib_layers_share_place(classes, a, b)
             ? changes(classes, a, b)
             : have_one_name(a, b) || (could_travel(classes, a) && could_travel(classes, b));
}

/* A key that repeats the last is a hold, but unnumbered holds make no animation. */
static gboolean is_sequence(const IbClassification *classes, const GPtrArray *keys) {
  gboolean moves = FALSE;
  for (guint k = 1; k < keys->len; k++) {
    IbClassifiedLayer *key = keys->pdata[k], *last = keys->pdata[k - 1];
    gboolean is_step = keys->len >= LONG_SERIES && counts_on(last, key);
    for (guint back = 1; !is_step && back <= MIN(k, IB_LOOK_BACK); back++)
      is_step = follows(classes, keys->pdata[k - back], key);
    if (!is_step && !ib_pixels_equal(last->layer->picture.pixels, key->layer->picture.pixels))
      return FALSE;
    moves |= is_step;
  }
  return moves;
}

/* Whether a subject that shows is in no track, and touches `key`. With NULL, it may lie anywhere.
 */
static gboolean has_still_subject(const IbClassification *classes, const GPtrArray *keys,
                                  IbClassifiedLayer *key) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *other = ib_classified_layer(classes, i);
    if (other->layer->visible && ib_classified_is_painted(other) && !other->is_backdrop &&
        other->role != IB_ROLE_KEY && other->tags.role == IB_ROLE_UNDECIDED &&
        !g_ptr_array_find((GPtrArray *)keys, other, NULL) &&
        ib_layer_kind(classes, other) == IB_LAYER_SUBJECT &&
        (!key || ib_layer_share_within(classes, key, other) > 0))
      return TRUE;
  }
  return FALSE;
}

/* Whether the keys may be alike parts of what stays still, side by side as its eyes or feet are.
 * Two of a picture's layers are often alike by chance, so those that no name ties may lie anywhere.
 */
static gboolean are_parts(const IbClassification *classes, const GPtrArray *keys, IbSpread spread) {
  guint named = 0;
  for (guint k = 0; k < keys->len; k++) {
    const IbClassifiedLayer *key = keys->pdata[k];
    named += key->is_in_series || key->layer->is_text;
  }
  if (2 * named <= keys->len)
    return has_still_subject(classes, keys, NULL);
  for (guint k = 0; k < keys->len; k++) {
    IbClassifiedLayer *key = keys->pdata[k];
    if (spread.is_stacked || (key->number >= 0 && !key->layer->visible) ||
        !has_still_subject(classes, keys, key))
      return FALSE;
  }
  /* A copy that was stacked on its original and moved to another height is a key. */
  IbClassifiedLayer *first = keys->pdata[0], *second = keys->pdata[1];
  return ib_layers_are_level(first, second) || second->index > first->index + 1 ||
         ib_layer_distance(classes, first, second) > 0;
}

/* Whether hidden layers are more likely put aside than frames. A sprite has one of many frames
 * showing, and a drawing has one draft under it. Nobody keeps a draft of what was only moved. */
static gboolean are_put_aside(const GPtrArray *keys, guint hidden, IbSpread spread) {
  const IbClassifiedLayer *first = keys->pdata[0], *second = keys->pdata[1];
  if (keys->len != 2 || hidden == 0 || are_numbered(first, second) || second->layer->is_text)
    return FALSE;
  return hidden == 2 || (spread.is_stacked && !ib_pixels_are_moved(first->layer->picture.pixels,
                                                                   second->layer->picture.pixels));
}

/* Whether the keys have a backdrop, or are drawn on it. Sprites are kept on transparency. */
static gboolean has_stage(const IbClassification *classes) {
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->layer->visible && ib_classified_covers(classes, layer))
      return TRUE;
  }
  return FALSE;
}

/* Whether the image is a backdrop with one layer and its duplicates on it. That is how the manual
 * makes keys, whatever was then done to the duplicates. */
static gboolean are_lone_duplicates(const IbClassification *classes, const GPtrArray *keys) {
  for (guint k = 1; k < keys->len; k++)
    if (!have_one_name(keys->pdata[k - 1], keys->pdata[k]))
      return FALSE;
  return keys->len <= MAX_LONE_COPIES && classes->tracks->len <= 1 && has_stage(classes) &&
         !has_still_subject(classes, keys, NULL);
}

static gboolean are_crowded(const IbClassification *classes, const GPtrArray *keys,
                            IbSpread spread) {
  double canvas = ib_rect_area(classes->snapshot->canvas);
  gboolean has_room = has_stage(classes) ||
                      spread.area <= (keys->len == 2 ? MAX_FILLED_BY_PAIR : MAX_FILLED) * canvas ||
                      ib_rect_area(spread.bounds) <= MAX_SPANNED * canvas;
  guint uncounted = 1;
  for (guint k = 1; k < keys->len; k++)
    uncounted += !counts_on(keys->pdata[k - 1], keys->pdata[k]);
  return !has_room || (keys->len > MAX_COPIES && 2 * uncounted > keys->len);
}

IbDoubt ib_track_doubt(const IbClassification *classes, const GPtrArray *keys) {
  guint hidden = 0, timed = 0;
  for (guint k = 0; k < keys->len; k++) {
    const IbClassifiedLayer *key = keys->pdata[k];
    if (is_stated(classes, key))
      return IB_DOUBT_NONE;
    hidden += !key->layer->visible;
    timed += key->is_frame || ib_tags_give_time(&key->tags);
  }
  if (keys->len < 2 || classes->was_animated)
    return IB_DOUBT_NONE;
  /* Times make keys, but a sheet that was laid out from an opened GIF still has them. */
  if (timed > 0)
    return hidden == 0 && ib_layers_are_sheet(classes, keys) ? IB_DOUBT_CELLS : IB_DOUBT_NONE;

  IbSpread spread = ib_layers_spread(classes, keys);
  if (!spread.is_stacked &&
      (ib_layers_lie_in_rows(keys) || ib_layers_lie_in_strip(keys, classes->snapshot->canvas)))
    return IB_DOUBT_CELLS;
  if (hidden == 0 && are_lone_duplicates(classes, keys))
    return IB_DOUBT_NONE;
  if (!spread.is_stacked && are_crowded(classes, keys, spread))
    return IB_DOUBT_CELLS;
  if (are_put_aside(keys, hidden, spread) || !is_sequence(classes, keys) ||
      are_parts(classes, keys, spread))
    return hidden > 0 ? IB_DOUBT_DRAFTS : IB_DOUBT_PICTURE;
  return IB_DOUBT_NONE;
}

void ib_tracks_report_doubts(const IbClassification *classes, IbWarnings *warnings) {
  for (guint t = 0; warnings && t < classes->tracks->len; t++) {
    const GPtrArray *keys = classes->tracks->pdata[t];
    const char *first = ib_classified_name(keys->pdata[0]),
               *last = ib_classified_name(keys->pdata[keys->len - 1]);
    switch (ib_track_doubt(classes, keys)) {
    case IB_DOUBT_NONE:
      break;
    case IB_DOUBT_PICTURE:
      ib_warn(warnings,
              _("“%s” and “%s” will be animated, one turning into the other. If they are scenery "
                "or parts of one picture, add “(still)” to both names. To keep them moving, add "
                "“(key)” to both."),
              first, last);
      break;
    case IB_DOUBT_DRAFTS:
      ib_warn(warnings,
              _("The layers from “%s” to “%s” will play as frames, the hidden ones too. Add "
                "“(ignore)” to the name of any that is only a draft, or “(key)” to one name to "
                "keep them all."),
              first, last);
      break;
    case IB_DOUBT_CELLS:
      ib_warn(warnings,
              _("“%s” and the other keys lie side by side, so the animation will travel across the "
                "canvas. If that is what you want, add “(key)” to that name. If they are parts of "
                "one picture, add “(still)” to each name. If this is a sprite sheet, use Filters > "
                "Animation > Slice Sprite Sheet."),
              first);
      break;
    }
  }
}
