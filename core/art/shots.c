/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/shots.h"

#include <glib/gi18n-lib.h>

#include "core/geom/affine.h"

/* Aspect ratios within these factors are similar, or the same, as for a rotated or scaled copy. */
#define SIMILAR_ASPECT 1.1f
#define SAME_ASPECT 1.005f

/* Radians within which two rectangles' angles count as equal. */
#define ANGLE_TOLERANCE 0.01f

/* Roughly the most edges whose directions are tried for the bounding rectangle. */
#define MAX_EDGES 256

/* A shot with a side of fewer pixels than this is a slip of the mouse. */
#define MIN_SIDE 1

typedef struct {
  IbPoint centre, size;
  float angle;   /* of its width, in radians */
  float heading; /* the angle from its centre to the path's first anchor */
} Rectangle;

static Rectangle bounding_rectangle(const IbLine *line, float angle) {
  IbPoint back = ib_polar(1, -angle), low = ib_mul(line->points[0], back), high = low;
  for (guint i = 1; i < line->n; i++) {
    low = glms_vec2_minv(low, ib_mul(line->points[i], back));
    high = glms_vec2_maxv(high, ib_mul(line->points[i], back));
  }
  Rectangle r = {ib_div(ib_lerp(low, high, 0.5f), back), ib_sub(high, low), angle, 0};
  r.heading = ib_angle(ib_sub(line->points[0], r.centre));
  return r;
}

/* Finds the smallest bounding rectangle that has a side along one of the path's edges. The upright
 * one is kept unless another is clearly smaller. */
static Rectangle find_rectangle(const IbPath *path) {
  g_autoptr(IbLine) line = ib_curve_flatten(path->curves->pdata[0], IB_FLATNESS);
  Rectangle best = bounding_rectangle(line, 0);
  float least = best.size.x * best.size.y * 0.999f;
  for (guint i = 0; i < ib_line_edges(line); i += 1 + line->n / MAX_EDGES) {
    Rectangle own =
        bounding_rectangle(line, ib_angle(ib_sub(ib_line_point(line, i + 1), line->points[i])));
    if (own.size.x * own.size.y < least) {
      least = own.size.x * own.size.y;
      best = own;
    }
  }
  return best;
}

/* The same rectangle, with the side that is nearest to `angle` taken as its width. */
static Rectangle turned_to(Rectangle r, float angle) {
  int quarters = (int)lroundf((angle - r.angle) / G_PI_2);
  r.angle += quarters * G_PI_2;
  r.size = quarters % 2 ? ib_point(r.size.y, r.size.x) : r.size;
  return r;
}

static gboolean has_aspect(IbPoint size, IbPoint model, float factor) {
  float ratio = size.x * model.y / (size.y * model.x);
  return ratio < factor && ratio > 1 / factor;
}

/* Chooses which side of the rectangle is up. For a rotated copy of the last rectangle, the first
 * anchor shows the rotation, unless the copy looks unrotated. Otherwise the least rotation is used,
 * or a quarter turn from it if the rectangle is tilted and only that gives the canvas's aspect
 * ratio. */
static Rectangle orient(Rectangle r, const Rectangle *last, IbPoint canvas) {
  float before = last ? last->angle : 0;
  Rectangle least = turned_to(r, before);
  if (last) {
    float turn = ib_angle_near(r.heading - last->heading, 0);
    Rectangle copy = turned_to(r, before + turn);
    gboolean looks_unturned = fabsf(least.angle - before) < ANGLE_TOLERANCE &&
                              has_aspect(least.size, last->size, SAME_ASPECT);
    if (has_aspect(copy.size, last->size, SAME_ASPECT) &&
        fabsf(copy.angle - before - turn) < ANGLE_TOLERANCE && !looks_unturned)
      return copy;
  }
  Rectangle other = turned_to(r, least.angle + (least.angle > before ? -G_PI_2 : G_PI_2));
  gboolean is_tilted = fabsf(least.angle - before) > ANGLE_TOLERANCE;
  return is_tilted && has_aspect(other.size, canvas, SIMILAR_ASPECT) &&
                 !has_aspect(least.size, canvas, SIMILAR_ASPECT)
             ? other
             : least;
}

gboolean ib_find_shots(IbTrackArt *art, GError **error) {
  IbPoint canvas = ib_point(art->snapshot->canvas.width, art->snapshot->canvas.height);
  Rectangle last = {0};
  for (guint k = 0, count = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (!key->camera)
      continue;
    Rectangle r = find_rectangle(key->camera);
    if (MIN(r.size.x, r.size.y) < MIN_SIDE)
      return ib_fail(error, IB_ERROR_INPUT,
                     _("The camera path “%s” is not a rectangle. Select what should fill the frame "
                       "with the Rectangle Select tool, and use Select > To Path."),
                     key->camera->item.name);
    last = orient(r, count++ > 0 ? &last : NULL, canvas);
    float scale = MIN(last.size.x / canvas.x, last.size.y / canvas.y);
    key->shot =
        ib_similarity_through(ib_polar(scale, last.angle), ib_scale(canvas, 0.5f), last.centre);
  }
  return TRUE;
}
