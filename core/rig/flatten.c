/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/flatten.h"

/* Layers of one drawing have this fraction of their bounds in common. */
#define SAME_BOUNDS 0.7

/* In layers of one drawing, this share of the upper's paint is within this many pixels of the
 * lower's. */
#define MOSTLY_ON 0.8
#define NEAR_PAINT 4

/* That is measured on a grid of about this many points each way. */
#define GRID 150

static gboolean spans_skeleton(const IbBinder *binder, IbRect rect) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  for (guint b = 0; b < skeleton->n; b++) {
    IbPoint middle = ib_lerp(binder->rest[b].head, binder->rest[b].tail, 0.5f);
    if (!ib_rect_has(rect, (int)floorf(middle.x), (int)floorf(middle.y)))
      return FALSE;
  }
  return ib_skeleton_chains(skeleton) > 1;
}

static gboolean has_paint(const IbPixels *pixels, int x, int y) {
  return ib_pixels_color(pixels, x, y).a > 0.25f;
}

static gboolean lies_on(const IbPixels *upper, const IbPixels *lower) {
  IbRect rect = upper->rect;
  if (ib_rect_area(ib_rect_intersect(rect, lower->rect)) <=
      SAME_BOUNDS * ib_rect_area(ib_rect_union(rect, lower->rect)))
    return FALSE;
  guint all = 0, on = 0;
  for (int y = rect.y; y < rect.y + rect.height; y += rect.height / GRID + 1)
    for (int x = rect.x; x < rect.x + rect.width; x += rect.width / GRID + 1) {
      if (!has_paint(upper, x, y))
        continue;
      gboolean is_near = FALSE;
      for (int i = 0; !is_near && i < 9; i++)
        is_near = has_paint(lower, x + (i % 3 - 1) * NEAR_PAINT, y + (i / 3 - 1) * NEAR_PAINT);
      all++;
      on += is_near;
    }
  return on > MOSTLY_ON * all;
}

/* The last piece of the drawing that starts with that one. */
static guint find_top(const IbBinder *binder, const IbKeyArt *key, guint first) {
  IbPicture base = ib_key_art_piece(key, first)->picture;
  guint top = first;
  if (!ib_blend_covers(base.blend) || !spans_skeleton(binder, base.pixels->rect))
    return first;
  for (guint i = first; i < key->pieces->len; i++) {
    const IbPiece *piece = ib_key_art_piece(key, i);
    if (ib_binder_attached_bone(binder, key, piece->item, 0) >= 0)
      break;
    top = i > first && lies_on(piece->picture.pixels, base.pixels) ? i : top;
  }
  return top;
}

/* In a figure that passes through, a layer such as Multiply also shows where the figure has nothing
 * under it, since it lies on the scenery there. */
static IbBlend blend_within(const IbKeyArt *key, IbPicture picture) {
  IbBlendOptions options = ib_blend_options(picture.blend);
  if (!key->passes_through || options.mode != IB_MODE_MULTIPLY)
    return picture.blend;
  options.composite = IB_COMPOSITE_UNION;
  options.is_legacy = FALSE;
  return ib_blend_get(options, picture.pixels->format);
}

static IbPixels *composite(const IbKeyArt *key, guint first, guint last) {
  IbRect rect = {0};
  for (guint i = first; i <= last; i++)
    rect = ib_rect_union(rect, ib_key_art_piece(key, i)->picture.pixels->rect);
  IbPixels *pixels = ib_pixels_new(rect, ib_key_art_piece(key, first)->picture.pixels->format);
  for (IbRect row = {rect.x, rect.y, rect.width, 1}; row.y < rect.y + rect.height; row.y++) {
    g_autofree IbColor *sum = g_new0(IbColor, row.width);
    for (guint i = first; i <= last; i++) {
      IbPicture picture = ib_key_art_piece(key, i)->picture;
      g_autofree IbColor *colors = ib_pixels_colors(picture.pixels, row);
      ib_blend_row(colors, picture.opacity, blend_within(key, picture), row, sum);
    }
    ib_pixels_set(pixels, row.x, row.y, row.width, sum);
  }
  return pixels;
}

static void clear_piece(gpointer piece) {
  ib_pixels_unref(((IbPiece *)piece)->picture.pixels);
}

GArray *ib_flatten_drawings(const IbBinder *binder, const IbKeyArt *key, guint *indices) {
  GArray *pieces = g_array_new(FALSE, FALSE, sizeof(IbPiece));
  g_array_set_clear_func(pieces, clear_piece);
  for (guint first = 0, last; first < key->pieces->len; first = last + 1) {
    last = find_top(binder, key, first);
    for (guint i = first; i <= last; i++)
      indices[i] = pieces->len;
    IbPiece piece = *ib_key_art_piece(key, first);
    if (last > first)
      piece.picture = (IbPicture){composite(key, first, last), 1, piece.picture.blend};
    else
      ib_pixels_ref(piece.picture.pixels);
    g_array_append_val(pieces, piece);
  }
  return pieces;
}
