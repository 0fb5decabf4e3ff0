/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/substitution.h"

#include "core/art/key-shape.h"

/* Drawings are compared on a grid of this many points each way. */
#define GRID 96

/* The share of the art that a substitution leaves as it was, and that a resampled copy matches in.
 */
#define MOSTLY_SAME 0.5f
#define SAME_COPY 0.85f

/* Colour distances within which paint is unchanged, and is the same after resampling. */
#define UNCHANGED 0.06f
#define RESAMPLED 0.2f

/* The factor within which a copy keeps its proportions, after a pixel's rounding on each side. */
#define SAME_SHAPE 1.03f

/* Art is near a bone if it lies within this share of the figure's size. */
#define NEAR_BONE 0.04f

/* Art was drawn on its own bones if this much more of them is near it than of the rest pose. */
#define BETTER_FIT 0.04f

/* The points along a bone at which that is measured. */
#define BONE_SAMPLES 8

static gboolean is_same_stroke(const IbStroke *a, const IbStroke *b) {
  if (a->line->n != b->line->n || a->line->closed != b->line->closed ||
      !ib_style_equal(&a->style, &b->style))
    return FALSE;
  for (guint p = 0; p < a->line->n; p++)
    if (ib_distance(a->line->points[p], b->line->points[p]) > IB_FLATNESS)
      return FALSE;
  return TRUE;
}

gboolean ib_strokes_are_same(const GPtrArray *a, const GPtrArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!is_same_stroke(a->pdata[i], b->pdata[i]))
      return FALSE;
  return a->len == b->len;
}

static IbColor color_at(const IbKeyArt *key, IbPoint point) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  IbColor sum = {0};
  for (guint i = 0; i < key->pieces->len; i++) {
    const IbPixels *pixels = ib_key_art_piece(key, i)->picture.pixels;
    IbColor color = {0};
    if (ib_rect_has(pixels->rect, x, y))
      ib_pixels_get(pixels, x, y, 1, &color);
    sum = ib_color_over(color, sum);
  }
  return sum;
}

static gboolean has_color_near(const IbKeyArt *key, IbPoint point, IbColor color, float reach,
                               float tolerance) {
  for (int i = 0; i <= (reach > 0 ? 8 : 0); i++)
    if (ib_color_distance(color_at(key, ib_add(point, ib_polar(i > 0 ? reach : 0, i * G_PI_4))),
                          color) < tolerance)
      return TRUE;
  return FALSE;
}

/* The share of the paint of `from` that `to` has too, where the map takes it. */
static float share_of_paint(const IbKeyArt *from, const IbKeyArt *to, IbAffine map) {
  IbBox box;
  ib_key_box(from, &box);
  gboolean is_exact = ib_affine_is_identity(map);
  float reach = is_exact ? 0 : MAX(ib_affine_zoom(map), 1);
  guint painted = 0, same = 0;
  for (int row = 0; row < GRID; row++)
    for (int column = 0; column < GRID; column++) {
      IbPoint point = ib_point(ib_mix(box.low.x, box.high.x, (column + 0.5f) / GRID),
                               ib_mix(box.low.y, box.high.y, (row + 0.5f) / GRID));
      IbColor color = color_at(from, point);
      painted += color.a > 0.25f;
      same += color.a > 0.25f && has_color_near(to, ib_affine_apply(map, point), color, reach,
                                                is_exact ? UNCHANGED : RESAMPLED);
    }
  return (float)same / MAX(painted, 1);
}

/* The share of the strokes of `from`, by length, that `to` has too, where the map takes them. */
static float share_of_strokes(const IbKeyArt *from, const IbKeyArt *to, IbAffine map) {
  double all = 0, same = 0;
  for (guint i = 0; i < from->strokes->len; i++) {
    const IbMeasure *own = ((IbStroke *)from->strokes->pdata[i])->measure;
    gboolean found = FALSE;
    for (guint j = 0; !found && j < to->strokes->len; j++) {
      const IbMeasure *other =
          ((IbStroke *)to->strokes->pdata[(i + j) % to->strokes->len])->measure;
      found = TRUE;
      for (int k = 0; found && k < BONE_SAMPLES; k++) {
        double u = k / (BONE_SAMPLES - 1.0);
        found = ib_distance(ib_affine_apply(map, ib_measure_point(own, u)),
                            ib_measure_point(other, u)) < 1;
      }
    }
    all += own->length;
    same += found ? own->length : 0;
  }
  return all > 0 ? same / all : 0;
}

static float share_in_common(const IbKeyArt *earlier, const IbKeyArt *key, IbAffine map) {
  if (key->draws_strokes)
    return MIN(share_of_strokes(earlier, key, map),
               share_of_strokes(key, earlier, ib_affine_invert(map)));
  return MIN(share_of_paint(earlier, key, map),
             share_of_paint(key, earlier, ib_affine_invert(map)));
}

static gboolean share_a_piece(const IbKeyArt *a, const IbKeyArt *b) {
  for (guint i = 0; i < a->pieces->len; i++)
    for (guint j = 0; j < b->pieces->len; j++)
      if (ib_pixels_equal(ib_key_art_piece(a, i)->picture.pixels,
                          ib_key_art_piece(b, j)->picture.pixels))
        return TRUE;
  return FALSE;
}

static gboolean has_art_near(const IbKeyArt *key, IbPoint point, float reach) {
  for (guint i = 0; key->draws_strokes && i < key->strokes->len; i++) {
    const IbStroke *stroke = key->strokes->pdata[i];
    if (ib_distance(point, ib_measure_point(stroke->measure,
                                            ib_measure_nearest(stroke->measure, point))) < reach ||
        (stroke->line->closed && ib_line_contains(stroke->line, point)))
      return TRUE;
  }
  /* Rings a pixel or two apart find the lines of line art. */
  for (int ring = 0; key->pieces->len > 0 && ring <= 2 * BONE_SAMPLES; ring++)
    for (int i = 0; i < 4; i++)
      if (color_at(key, ib_add(point, ib_polar(reach * ring / (2 * BONE_SAMPLES), i * G_PI_2))).a >
          0.25f)
        return TRUE;
  return FALSE;
}

/* The share of a pose's bones, where the map takes them, that lie on or beside the key's art. */
static float share_on_art(const IbKeyArt *key, const IbPath *bones, IbAffine map, float size) {
  guint all = 0, near = 0;
  for (guint c = 0; c < bones->curves->len; c++) {
    const IbCurve *chain = bones->curves->pdata[c];
    for (guint i = 0; i < (chain->n - 1) * BONE_SAMPLES; i++, all++) {
      const IbNode *head = &chain->nodes[i / BONE_SAMPLES];
      IbPoint point =
          ib_lerp(head[0].anchor, head[1].anchor, (i % BONE_SAMPLES + 0.5f) / BONE_SAMPLES);
      near += has_art_near(key, ib_affine_apply(map, point), NEAR_BONE * size);
    }
  }
  return (float)near / MAX(all, 1);
}

static gboolean is_small_change(const IbKeyArt *key, const IbKeyArt *earlier, float size) {
  if (!share_a_piece(key, earlier) &&
      share_in_common(earlier, key, ib_affine_identity()) < MOSTLY_SAME)
    return FALSE;
  return !key->bones || !earlier->drawn_on->bones ||
         share_on_art(key, key->bones, ib_affine_identity(), size) <
             share_on_art(key, earlier->drawn_on->bones, earlier->drawn_map, size) + BETTER_FIT;
}

/* How far the anchors of one pose, where the map takes them, are from those of the other in all. */
static float distance_between(const IbPath *from, const IbPath *to, IbAffine map) {
  float sum = 0;
  for (guint c = 0; c < MIN(from->curves->len, to->curves->len); c++) {
    const IbCurve *a = from->curves->pdata[c], *b = to->curves->pdata[c];
    for (guint i = 0; i < MIN(a->n, b->n); i++)
      sum += ib_distance(ib_affine_apply(map, a->nodes[i].anchor), b->nodes[i].anchor);
  }
  return sum;
}

/* Finds the map by which the key is a copy of the earlier one, if its bones went along. */
static gboolean is_copy(const IbKeyArt *key, const IbKeyArt *earlier, const IbBox boxes[2],
                        IbAffine *map) {
  IbPoint sizes[] = {ib_sub(boxes[0].high, boxes[0].low), ib_sub(boxes[1].high, boxes[1].low)};
  float zoom = ib_norm(sizes[1]) / MAX(ib_norm(sizes[0]), 1e-3f);
  if (!key->bones || !earlier->drawn_on->bones || zoom < 1e-3f ||
      ib_distance(ib_scale(sizes[0], zoom), sizes[1]) > (SAME_SHAPE - 1) * ib_norm(sizes[1]) + 2)
    return FALSE;
  const IbPath *rest = earlier->drawn_on->bones;
  gboolean found = FALSE;
  for (int side = 1; side >= -1; side -= 2) {
    IbAffine own = ib_affine_through(
        (IbAffine){.x = ib_point(side * zoom, 0), .y = ib_point(0, zoom)},
        ib_lerp(boxes[0].low, boxes[0].high, 0.5f), ib_lerp(boxes[1].low, boxes[1].high, 0.5f));
    /* A symmetrical figure matches either way, and then its bones decide. */
    IbAffine known = ib_affine_then(earlier->drawn_map, found ? *map : ib_affine_identity());
    if (distance_between(rest, key->bones, ib_affine_then(earlier->drawn_map, own)) <
            distance_between(rest, key->bones, known) &&
        share_in_common(earlier, key, own) > SAME_COPY) {
      *map = own;
      found = TRUE;
    }
  }
  return found;
}

void ib_try_substitution(IbKeyArt *key, const IbKeyArt *earlier) {
  IbBox boxes[2];
  if (key->draws_strokes != earlier->draws_strokes || !ib_key_box(earlier, &boxes[0]) ||
      !ib_key_box(key, &boxes[1]))
    return;
  IbAffine map = ib_affine_identity();
  if (is_copy(key, earlier, boxes, &map) ||
      is_small_change(key, earlier, ib_distance(boxes[1].low, boxes[1].high))) {
    key->drawn_on = earlier->drawn_on;
    key->drawn_map = ib_affine_then(earlier->drawn_map, map);
  }
}
