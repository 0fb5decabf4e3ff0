/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-cut.h"

#include "core/rig/skeleton.h"

/* The joint reaches this many radii from the root's head. A limb lies against the body if it
 * touches it beyond that, along the second number of radii. */
#define JOINT_RADII 1.6f
#define LEAST_CONTACT 0.5f

/* The body is closed with a disc of this many radii. */
#define CLOSING_RADII 1.5f

/* Its colour is taken from this many radii inside it, beyond any scraps of the limb. */
#define SOURCE_RADII 0.3f

/* The limb fades in over this many radii from its joint, which hides the seam on the stump. */
#define FEATHER_RADII 0.4f

/* Masks and distances over a window round the limb. */
typedef struct {
  IbFlatArt *art;
  const IbLimbShape *shape;
  float ink_width; /* of the outline that is drawn along the cut */
  IbRect window;
  IbMask *drawn;       /* the silhouette before any limb was cut */
  IbMask *limb, *body; /* they divide what is left of it */
} Cut;

static IbColor color_at(const Cut *cut, gsize pixel) {
  int x = cut->window.x + (int)((guint)pixel % (guint)cut->window.width),
      y = cut->window.y + (int)((guint)pixel / (guint)cut->window.width);
  return ib_rect_has(cut->art->raster->rect, x, y) ? *ib_raster_at(cut->art->raster, x, y)
                                                   : (IbColor){0};
}

/* This goes by the drawing as it was, so that of two legs that touch, both are cut. */
static gboolean lies_against_body(const Cut *cut) {
  g_autoptr(IbMask) others = ib_mask_copy(cut->drawn);
  ib_mask_remove(others, cut->limb);
  ib_mask_erode(others, 1);
  ib_mask_dilate(others, 2);
  gsize contact = 0;
  for (gsize i = 0; i < ib_rect_area(cut->window); i++)
    if (ib_mask_has(cut->limb, i) && ib_mask_has(others, i))
      contact += ib_distance(ib_mask_point(cut->limb, i), cut->shape->root.head) >
                 JOINT_RADII * cut->shape->radius;
  return contact > LEAST_CONTACT * cut->shape->radius;
}

/* The pixels of lines: those of the ink's colour, except in areas that are filled with it. */
static IbMask *find_lines(const Cut *cut) {
  IbMask *lines = ib_mask_new(cut->window);
  for (gsize i = 0; cut->ink_width > 0 && i < ib_rect_area(cut->window); i++)
    if ((ib_mask_has(cut->limb, i) || ib_mask_has(cut->body, i)) &&
        ib_flat_art_inkiness(cut->art, color_at(cut, i)) > 0.5f)
      lines->values[i] = IB_MASK_FULL;
  g_autoptr(IbMask) solid = ib_mask_copy(lines);
  ib_mask_erode(solid, (int)cut->ink_width + 1);
  ib_mask_dilate(solid, (int)cut->ink_width + 1);
  ib_mask_remove(lines, solid);
  return lines;
}

static gboolean is_near_joint(const Cut *cut, gsize pixel) {
  return ib_distance(ib_mask_point(cut->limb, pixel), cut->shape->root.head) <
         cut->shape->radius - cut->ink_width;
}

static gboolean is_in_stump(const Cut *cut, gsize pixel) {
  return ib_mask_has(cut->limb, pixel) && is_near_joint(cut, pixel);
}

/* The pixels of the limb from which steps of (dx, dy) reach the body before they reach the air.
 * Each has the answer of the next, so they are visited against that direction. */
static IbMask *find_reaching(const Cut *cut, int dx, int dy) {
  IbMask *reaching = ib_mask_new(cut->window);
  gssize area = (gssize)ib_rect_area(cut->window), step = (gssize)dy * cut->window.width + dx;
  for (gssize k = 0; k < area; k++) {
    gssize i = step > 0 ? area - 1 - k : k, next = i + step;
    if (!ib_mask_has(cut->limb, i) || next + step < 0 || next + step >= area)
      continue;
    reaching->values[i] = ib_mask_has(cut->limb, next)
                              ? reaching->values[next]
                              : cut->body->values[next] & cut->body->values[next + step];
  }
  return reaching;
}

/* Adds the part of the limb that has the body at both ends, as an arm has from the shoulder to the
 * hip, and also beside it, so that no strip is left beyond a gap. */
static void bridge(const Cut *cut, IbMask *fill) {
  IbPoint step =
      ib_scale(ib_unit(ib_bone_vector(&cut->shape->root)), MAX(cut->shape->radius / 4, 2));
  int dx = (int)lroundf(step.x), dy = (int)lroundf(step.y);
  g_autoptr(IbMask) ahead = find_reaching(cut, dx, dy);
  g_autoptr(IbMask) behind = find_reaching(cut, -dx, -dy);
  g_autoptr(IbMask) beside = find_reaching(cut, dy, -dx);
  g_autoptr(IbMask) other_side = find_reaching(cut, -dy, dx);
  ib_mask_add(beside, other_side);
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++)
    fill->values[i] |= ahead->values[i] & behind->values[i] & beside->values[i];
}

/* The whole body, without its outline. */
static IbMask *complete_shape(const Cut *cut, const IbMask *lines) {
  g_autoptr(IbMask) fill = ib_mask_copy(cut->body);
  for (gsize i = 0; i < ib_rect_area(cut->window); i++)
    fill->values[i] |= is_in_stump(cut, i) ? IB_MASK_FULL : 0;
  ib_mask_remove(fill, lines);
  bridge(cut, fill);
  /* An opening removes the slivers that the soft edges of lines leave. */
  ib_mask_erode(fill, 1);
  ib_mask_dilate(fill, 1);
  float radius = CLOSING_RADII * cut->shape->radius;
  g_autoptr(IbMask) outside = ib_mask_grown(fill, radius);
  ib_mask_invert(outside);
  IbMask *whole = ib_mask_grown(outside, radius);
  ib_mask_invert(whole);
  ib_mask_add(whole, fill);
  /* With no outline to do so, the fill reaches under the limb's soft edge, so that no seam shows.
   */
  ib_mask_dilate(whole, cut->ink_width == 0 && !cut->art->is_pixel_art);

  g_autoptr(IbMask) air = ib_mask_copy(cut->body);
  ib_mask_add(air, cut->limb);
  ib_mask_invert(air);
  g_autoptr(IbMask) rim = cut->ink_width > 0 ? ib_mask_grown(air, cut->ink_width) : NULL;
  ib_mask_remove(whole, rim ? rim : air);
  return whole;
}

/* For each pixel, the nearest of the body's pixels that show its fill alone. */
static guint *find_sources(const Cut *cut, const IbMask *lines) {
  g_autoptr(IbMask) pure = ib_mask_copy(cut->body);
  ib_mask_remove(pure, lines);
  ib_mask_erode(pure,
                MAX((int)(SOURCE_RADII * cut->shape->radius), cut->art->is_pixel_art ? 0 : 2));
  return ib_mask_nearest(pure);
}

/* Smooths the steps out of a binary mask's edge, for antialiased(). */
static void smooth(const Cut *cut, IbMask *mask) {
  for (int pass = 0; !cut->art->is_pixel_art && pass < 2; pass++)
    ib_mask_blur(mask, 2);
}

/* The coverage of a pixel by a smoothed mask, whose value changes by a fifth from one pixel to the
 * next. */
static float antialiased(const IbMask *smoothed, gsize pixel) {
  return ib_ramp(0.38f * IB_MASK_FULL, 0.62f * IB_MASK_FULL, smoothed->values[pixel]);
}

/* Paints the body where the limb was. `taken` has the limb and its soft edges. */
static void complete_body(const Cut *cut, const IbMask *lines, const IbMask *taken) {
  IbFlatArt *art = cut->art;
  g_autoptr(IbMask) inner = complete_shape(cut, lines);
  g_autoptr(IbMask) outlined =
      cut->ink_width > 0 ? ib_mask_grown(inner, cut->ink_width + 0.45f) : NULL;
  const IbMask *outer = outlined ? outlined : inner;
  g_autofree guint *sources = find_sources(cut, lines);
  smooth(cut, inner);
  if (outlined)
    smooth(cut, outlined);
  IbPoint way = ib_unit(ib_bone_vector(&cut->shape->root));
  IbRect rect = ib_rect_intersect(cut->window, art->raster->rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(cut->window, x, y);
      if (!ib_mask_has(taken, i) || (ib_mask_has(cut->body, i) && ib_mask_has(lines, i)))
        continue;
      IbColor *color = ib_raster_at(art->raster, x, y);
      float along = ib_dot(ib_sub(ib_point(x + 0.5f, y + 0.5f), cut->shape->root.head), way);
      if (along < cut->shape->radius &&
          (is_in_stump(cut, i) || (along < 1 && ib_mask_has(cut->body, i))))
        continue;
      float filled = antialiased(inner, i), inked = MAX(antialiased(outer, i) - filled, 0);
      *color = ib_color_scale(art->ink, inked);
      if (filled > 0)
        *color = ib_color_add(*color, ib_color_scale(color_at(cut, sources[i]), filled));
      art->silhouette->values[ib_rect_index(art->silhouette->rect, x, y)] =
          ib_mask_has(outer, i) ? IB_MASK_FULL : 0;
    }
}

/* The limb, the pixel of the body beside it, and the faint pixels that are nearer to it than to the
 * body. */
static IbMask *find_taken(const Cut *cut) {
  g_autoptr(IbMask) all = ib_mask_copy(cut->body);
  ib_mask_add(all, cut->limb);
  g_autofree guint *nearest = NULL;
  IbMask *taken = ib_mask_copy(cut->limb);
  ib_mask_dilate(taken, !cut->art->is_pixel_art);
  for (gsize i = 0; i < ib_rect_area(cut->window); i++)
    if (!ib_mask_has(all, i) && color_at(cut, i).a > 0) {
      nearest = nearest ? nearest : ib_mask_nearest(all);
      taken->values[i] = ib_mask_has(cut->limb, nearest[i]) ? IB_MASK_FULL : 0;
    }
  return taken;
}

/* In outlined art, the limb is inked along the cut, in case the drawing has no line there. */
static IbFlatArt *copy_limb(const Cut *cut, const IbMask *taken, const IbCoverage *within) {
  const IbLimbShape *shape = cut->shape;
  g_autoptr(IbMask) edge = cut->ink_width > 0 ? ib_mask_grown(cut->body, cut->ink_width) : NULL;
  if (edge)
    smooth(cut, edge);
  g_autoptr(IbMask) beside_body = ib_mask_copy(cut->body);
  ib_mask_dilate(beside_body, 1);
  IbRect rect = ib_rect_intersect(cut->window, cut->art->raster->rect);
  IbFlatArt *limb = g_new(IbFlatArt, 1);
  *limb = (IbFlatArt){.raster = ib_raster_new(rect),
                      .silhouette = ib_mask_new(rect),
                      .is_line_art = cut->art->is_line_art};
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(cut->window, x, y);
      if (!ib_mask_has(taken, i))
        continue;
      IbPoint from_joint =
          ib_scale(ib_sub(ib_point(x + 0.5f, y + 0.5f), shape->root.head), 1 / shape->radius);
      float along = ib_norm(from_joint) > JOINT_RADII
                        ? JOINT_RADII
                        : ib_dot(from_joint, ib_unit(ib_bone_vector(&shape->root)));
      float inked =
          edge && ib_mask_has(cut->drawn, i) ? antialiased(edge, i) * ib_ramp(1, 1.25f, along) : 0;
      float cover =
          ib_mask_has(beside_body, i) && ib_rect_has(within->rect, x, y)
              ? MAX(*ib_coverage_pixel(within, x, y) / 255.0f, ib_mask_has(cut->limb, i) / 2.0f)
              : 1;
      cover *= is_near_joint(cut, i) ? ib_ramp(0, FEATHER_RADII, along) : 1;
      cover = cut->art->is_pixel_art ? 1 : cover;
      inked = cut->art->is_pixel_art ? roundf(inked) : inked;
      *ib_raster_at(limb->raster, x, y) =
          ib_color_scale(ib_color_mix(color_at(cut, i), cut->art->ink, inked), cover);
      limb->silhouette->values[ib_rect_index(rect, x, y)] = cover == 1 ? cut->limb->values[i] : 0;
    }
  return limb;
}

IbFlatArt *ib_limb_cut(IbFlatArt *art, const IbLimbShape *shape) {
  IbRect around =
      ib_rect_intersect(ib_line_bounds(shape->contour, shape->radius + 2), art->silhouette->rect);
  if (ib_rect_is_empty(around))
    return NULL;
  g_autoptr(IbCoverage) within = ib_coverage_new(around);
  ib_coverage_fill_nonzero(within, &shape->contour, 1, 1);
  g_autoptr(IbMask) found = ib_limb_region(art, shape, within);
  IbRect bounds = ib_mask_bounds(found);
  if (ib_rect_is_empty(bounds))
    return NULL;
  IbRect window = ib_rect_grow(bounds, (int)(CLOSING_RADII * shape->radius) + 4);
  g_autoptr(IbMask) limb = ib_mask_crop(found, window);
  g_autoptr(IbMask) body = ib_mask_crop(art->silhouette, window);
  ib_mask_remove(body, limb);
  g_autoptr(IbMask) drawn = ib_mask_crop(art->drawn, window);
  /* A limb that is itself a line, as a stick figure's is, has no outline. */
  float ink_width = shape->radius > art->ink_width ? art->ink_width : 0;
  Cut cut = {art, shape, ink_width, window, drawn, limb, body};
  if (!lies_against_body(&cut))
    return NULL;
  g_autoptr(IbMask) taken = find_taken(&cut);
  g_autoptr(IbMask) lines = find_lines(&cut);
  IbFlatArt *copy = copy_limb(&cut, taken, within);
  complete_body(&cut, lines, taken);
  return copy;
}
