/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-cut.h"

#include <string.h>

#include "core/rig/body-completion.h"
#include "core/rig/cut-doubts.h"
#include "core/rig/limb-region.h"

/* The joint reaches this many radii from the root's head. A limb lies against the body if it
 * touches it beyond that, along the second number of radii. */
#define JOINT_RADII 1.6f
#define LEAST_CONTACT 0.5f

/* The pixels by which the limb overlaps the body where it starts, so that no crack opens there. */
#define SEAM_OVERLAP 3

/* The two colours that mix in a soft edge lie within this many pixels of it. */
#define SOFT_REACH 2

/* This goes by the drawing as it was, so that of two legs that touch, both are cut. */
static gboolean lies_against_body(const IbCut *cut) {
  g_autoptr(IbMask) others = ib_mask_crop(cut->art->drawn, cut->window);
  ib_mask_remove(others, cut->limb);
  ib_mask_erode(others, 1);
  ib_mask_dilate(others, 2);
  gsize contact = 0;
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++)
    if (cut->limb->values[i] & others->values[i])
      contact += ib_distance(ib_mask_point(cut->limb, i), cut->shape->root.head) >
                 JOINT_RADII * cut->shape->radius;
  return contact > LEAST_CONTACT * cut->shape->radius;
}

IbMask *ib_cut_find_taken(const IbCut *cut) {
  g_autoptr(IbMask) all = ib_mask_copy(cut->body);
  ib_mask_add(all, cut->limb);
  g_autoptr(IbMask) rim = ib_mask_copy(all);
  ib_mask_dilate(rim, !cut->art->is_pixel_art);
  g_autofree guint *nearest = NULL;
  IbMask *taken = ib_mask_copy(cut->limb);
  ib_mask_dilate(taken, !cut->art->is_pixel_art);
  IbRect rect = ib_rect_intersect(cut->window, cut->art->raster->rect);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    const IbColor *color = ib_raster_at(cut->art->raster, rect.x, y);
    for (gsize i = ib_rect_index(cut->window, rect.x, y), end = i + rect.width; i < end;
         i++, color++)
      if (!rim->values[i] && color->a > 0) {
        nearest = nearest ? nearest : ib_mask_nearest(all);
        taken->values[i] = cut->limb->values[nearest[i]];
      }
  }
  return taken;
}

/* The nearest pixel of a region on one side of the cut. */
typedef struct {
  int distance; /* squared; G_MAXINT if there is none within reach */
  int region;
  IbColor color;
} Fill;

static Fill find_fill(const IbCut *cut, const IbMask *side, IbPoint point, int reach) {
  Fill fill = {G_MAXINT, .region = -1};
  for (int y = -reach; y <= reach; y++)
    for (int x = -reach; x <= reach; x++) {
      IbPoint near = ib_add(point, ib_point(x, y));
      int region = ib_flat_art_region_at(cut->art, near);
      if (region >= 0 && x * x + y * y < fill.distance && ib_mask_has_point(side, near))
        fill = (Fill){x * x + y * y, region, ib_flat_art_color_at(cut->art, near)};
    }
  return fill;
}

/* Returns the part of a mixed colour that is `front`'s, with none of `back` in it. */
static IbColor unmix(IbColor mixed, IbColor front, IbColor back) {
  IbColor span = ib_color_sub(front, back);
  float share =
      ib_color_dot(ib_color_sub(mixed, back), span) / MAX(ib_color_dot(span, span), 1e-6f);
  return ib_color_scale(front, ib_clamp01(share));
}

/* The limb's coverage of a pixel, with the steps of the cut smoothed away. */
static float coverage_at(const IbCut *cut, IbPoint point) {
  int count = 0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      count += ib_mask_has_point(cut->limb, ib_add(point, ib_point(x, y)));
  return ib_ramp(2, 7, count);
}

/* The limb's fill inside the outline at a point of its edge. */
static IbColor find_limb_color(const IbCut *cut, IbPoint point) {
  for (int i = 0; cut->art->n_inks > 1 && i < 8; i++) {
    IbPoint near = ib_add(point, ib_polar(cut->shape->ink_width + SOFT_REACH, i * G_PI / 4));
    if (ib_mask_has_point(cut->limb, near) && ib_flat_art_region_at(cut->art, near) >= 0)
      return ib_flat_art_color_at(cut->art, near);
  }
  return ib_flat_art_color_at(cut->art, point);
}

/* The limb's share of a pixel along the cut. */
static IbColor edge_color(const IbCut *cut, IbPoint point) {
  const IbFlatArt *art = cut->art;
  IbColor color = ib_flat_art_color_at(art, point);
  gboolean is_limb = ib_mask_has_point(cut->limb, point);
  Fill own = find_fill(cut, cut->limb, point, SOFT_REACH),
       other = find_fill(cut, cut->body, point, SOFT_REACH);
  gboolean is_undrawn = own.region == other.region && MAX(own.distance, other.distance) <= 2;
  /* A limb that is behind the body must hide the body's backing up to the cut. */
  if (is_undrawn)
    return cut->shape->hidden->len > 0 ? color : ib_color_scale(color, coverage_at(cut, point));
  if (!is_limb)
    return (IbColor){0};
  if (own.distance == 0 || other.region < 0 || art->is_line_art)
    return color;
  if (cut->shape->ink_width > 0 && other.distance < own.distance)
    return unmix(color, ib_flat_art_ink_for(art, find_limb_color(cut, point)), other.color);
  return cut->shape->ink_width == 0 && own.region >= 0 && own.region != other.region
             ? unmix(color, own.color, other.color)
             : color;
}

IbCutLimb *ib_cut_copy(const IbCut *cut, IbRect rect) {
  IbCutLimb *limb = g_new(IbCutLimb, 1);
  *limb = (IbCutLimb){ib_raster_new(rect), .silhouette = ib_mask_new(rect)};
  const IbLimbShape *shape = cut->shape;
  g_autoptr(IbMask) beside_body = ib_mask_copy(cut->body);
  ib_mask_dilate(beside_body, SOFT_REACH);
  g_autoptr(IbMask) overlap = ib_mask_copy(cut->limb);
  ib_mask_dilate(overlap, shape->join != IB_LIMB_HEM ? SEAM_OVERLAP : 0);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(cut->window, x, y), own = ib_rect_index(rect, x, y);
      if (!(cut->taken->values[i] | overlap->values[i]))
        continue;
      IbPoint point = ib_point(x + 0.5f, y + 0.5f);
      IbColor color = *ib_raster_at(cut->art->raster, x, y);
      float along = ib_limb_along(shape, point);
      gboolean is_seam = shape->join != IB_LIMB_HEM && along < 2 && along > -SEAM_OVERLAP - 1;
      if (!is_seam && !cut->taken->values[i])
        continue;
      if (!cut->art->is_pixel_art && !is_seam && beside_body->values[i] &&
          (cut->limb->values[i] | cut->body->values[i]))
        color = edge_color(cut, point);
      limb->raster->colors[own] = color;
      gboolean overlaps = is_seam || shape->hidden->len > 0;
      limb->silhouette->values[own] = cut->limb->values[i] | (overlaps ? cut->body->values[i] : 0);
    }
  return limb;
}

/* A pixel of the soft edge between a limb and the body in front of it. */
typedef struct {
  gsize pixel;  /* in the art */
  IbColor body; /* the body's share */
} Rim;

/* With no outline to hide the cut, a body that is in front must keep its soft edge. Gives the limb
 * its own colour under that, and returns the pixels (Rim). */
static GArray *unmix_rim(const IbCut *cut, IbCutLimb *limb) {
  GArray *rim = g_array_new(FALSE, FALSE, sizeof(Rim));
  if (cut->shape->hidden->len == 0 || cut->art->ink_width > 0 || cut->art->is_pixel_art ||
      cut->art->is_line_art)
    return rim;
  IbRect rect = limb->raster->rect;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize pixel = ib_rect_index(cut->art->raster->rect, x, y);
      IbColor color = cut->art->raster->colors[pixel];
      if (cut->art->regions[pixel] >= 0 || color.a < IB_OPAQUE_ENOUGH ||
          !cut->taken->values[ib_rect_index(cut->window, x, y)])
        continue;
      IbPoint point = ib_point(x + 0.5f, y + 0.5f);
      Fill own = find_fill(cut, cut->limb, point, 2 * SOFT_REACH),
           other = find_fill(cut, cut->body, point, 2 * SOFT_REACH);
      if (own.region < 0 || other.region < 0 || own.region == other.region)
        continue;
      *ib_raster_at(limb->raster, x, y) = own.color;
      g_array_append_vals(rim, &(Rim){pixel, unmix(color, other.color, own.color)}, 1);
    }
  return rim;
}

static void restore_rim(IbFlatArt *art, const GArray *rim) {
  for (const Rim *own = (Rim *)rim->data; own < (Rim *)rim->data + rim->len; own++) {
    art->raster->colors[own->pixel] = own->body;
    art->regions[own->pixel] = -1;
    art->underneath->values[own->pixel] = 0;
    art->silhouette->values[own->pixel] = own->body.a > 0.5f ? IB_MASK_FULL : 0;
  }
}

static IbRect bounds_of(const IbCapsule *capsule) {
  return ib_rect_around((IbPoint[]){capsule->bone.head, capsule->bone.tail}, 2, capsule->radius);
}

/* In outlined art, the limb's fill where it meets the body with no line of its own. */
static IbMask *find_bare_edge(const IbCut *cut) {
  if (cut->shape->ink_width == 0)
    return ib_mask_new(cut->window);
  IbMask *bare = ib_mask_copy(cut->body);
  ib_mask_dilate(bare, SOFT_REACH);
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++) {
    bare->values[i] &= cut->limb->values[i];
    if (!bare->values[i])
      continue;
    IbPoint point = ib_mask_point(bare, i);
    float start = cut->shape->join == IB_LIMB_HEM ? cut->shape->radius : SEAM_OVERLAP;
    if (ib_flat_art_region_at(cut->art, point) < 0 || ib_limb_along(cut->shape, point) < start ||
        ib_flat_art_inkiness(cut->art, ib_flat_art_color_at(cut->art, point)) > 0.5f)
      bare->values[i] = 0;
  }
  return bare;
}

/* Adds the fill that the body hides of the limb. */
static void add_hidden(const IbCut *cut, IbMask *fill) {
  for (guint i = 0; i < cut->shape->hidden->len; i++) {
    const IbCapsule *capsule = &g_array_index(cut->shape->hidden, IbCapsule, i);
    IbRect rect = ib_rect_intersect(bounds_of(capsule), cut->window);
    for (int y = rect.y; y < rect.y + rect.height; y++)
      for (int x = rect.x; x < rect.x + rect.width; x++)
        if (ib_segment_distance(ib_point(x + 0.5f, y + 0.5f), capsule->bone.head,
                                capsule->bone.tail) < capsule->radius - cut->shape->ink_width &&
            (cut->shape->join != IB_LIMB_HEM ||
             ib_limb_along(cut->shape, ib_point(x, y)) < cut->shape->radius / 3))
          fill->values[ib_rect_index(cut->window, x, y)] = IB_MASK_FULL;
  }
}

/* For each pixel of `rect`, the nearest there that shows the limb's fill alone. */
static guint *find_sources(const IbCut *cut, IbRect rect) {
  g_autoptr(IbMask) pure = ib_mask_crop(cut->limb, rect);
  g_autoptr(IbMask) lines = ib_mask_crop(cut->lines, rect);
  ib_mask_remove(pure, lines);
  ib_mask_erode(pure, cut->art->is_pixel_art ? 0 : SOFT_REACH);
  return ib_mask_nearest(pure);
}

/* In line art the backing is only an outline, so what that encloses is added to the silhouette. */
static IbRaster *draw_backing(const IbCut *cut, const IbMask *bare, IbMask *silhouette) {
  const IbFlatArt *art = cut->art;
  IbRect rect = silhouette->rect;
  g_autoptr(IbMask) fill = ib_mask_copy(bare);
  add_hidden(cut, fill);
  IbRect bounds = ib_mask_bounds(fill);
  if (ib_rect_is_empty(ib_rect_intersect(bounds, rect)))
    return NULL;
  bounds = ib_rect_intersect(ib_rect_grow(bounds, (int)cut->shape->ink_width + 5), rect);
  g_autoptr(IbMask) inner = ib_mask_crop(fill, bounds);
  g_autoptr(IbMask) limb = ib_mask_crop(cut->limb, bounds);
  g_autoptr(IbMask) outer = ib_mask_grown(inner, cut->shape->ink_width + 0.45f);
  g_autofree guint *sources = find_sources(cut, bounds);
  ib_mask_add(inner, limb);
  ib_mask_add(outer, limb);
  ib_cut_smooth(cut, inner);
  ib_cut_smooth(cut, outer);
  IbRaster *backing = ib_raster_new(bounds);
  for (int y = bounds.y; y < bounds.y + bounds.height; y++)
    for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
      gsize i = ib_rect_index(bounds, x, y);
      gboolean is_hidden = art->is_line_art ? cut->body->values[ib_rect_index(cut->window, x, y)]
                                            : ib_raster_at(art->raster, x, y)->a > IB_OPAQUE_ENOUGH;
      if (!is_hidden || !outer->values[i] || (limb->values[i] && cut->shape->hidden->len == 0))
        continue;
      float filled = ib_cut_coverage(inner, i), inked = MAX(ib_cut_coverage(outer, i) - filled, 0);
      IbColor color = ib_flat_art_color_at(art, ib_mask_point(inner, sources[i]));
      *ib_raster_at(backing, x, y) = ib_color_add(
          ib_color_scale(color, filled), ib_color_scale(ib_flat_art_ink_for(art, color), inked));
      if (art->is_line_art && cut->shape->hidden->len > 0 && filled > 0.5f)
        silhouette->values[ib_rect_index(rect, x, y)] = IB_MASK_FULL;
    }
  return backing;
}

static void merge_backing(IbCutLimb *limb) {
  IbRect rect = limb->backing->rect;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbColor *color = ib_raster_at(limb->raster, x, y);
      *color = ib_color_over(*color, *ib_raster_at(limb->backing, x, y));
    }
  g_clear_pointer(&limb->backing, ib_raster_free);
}

IbCutLimb *ib_limb_cut(IbFlatArt *art, const IbLimbShape *shape) {
  g_autoptr(IbMask) found = ib_limb_region(art, shape);
  IbRect bounds = found ? ib_mask_bounds(found) : (IbRect){0};
  if (ib_rect_is_empty(bounds))
    return NULL;
  for (guint i = 0; i < shape->hidden->len; i++)
    bounds = ib_rect_union(bounds, bounds_of(&g_array_index(shape->hidden, IbCapsule, i)));
  bounds = ib_rect_intersect(bounds, art->raster->rect);
  IbRect window = ib_rect_grow(
      bounds, (int)((ib_limb_is_over_body(shape) ? IB_CLOSING_RADII : 0.5f) * shape->radius +
                    shape->ink_width) +
                  8);
  g_autoptr(IbMask) limb = ib_mask_crop(found, window);
  g_autoptr(IbMask) body = ib_mask_crop(art->silhouette, window);
  ib_mask_remove(body, limb);
  g_autoptr(IbMask) lines = ib_mask_crop(art->lines, window);
  if (shape->ink_width == 0)
    memset(lines->values, 0, ib_rect_area(window));
  IbCut cut = {art, shape, window, limb, body, lines, NULL};
  if (shape->join != IB_LIMB_HEM && !lies_against_body(&cut))
    return NULL;
  g_autoptr(IbMask) taken = ib_cut_find_taken(&cut);
  cut.taken = taken;
  IbRect rect = ib_rect_intersect(
      ib_rect_union(ib_mask_bounds(taken), ib_rect_grow(bounds, (int)shape->ink_width + 7)),
      ib_rect_intersect(window, art->raster->rect));
  IbCutLimb *lifted = ib_cut_copy(&cut, rect);
  lifted->guess = ib_find_stray_cut(&cut);
  g_autoptr(GArray) rim = unmix_rim(&cut, lifted);
  g_autoptr(IbMask) bare = find_bare_edge(&cut);
  lifted->backing = draw_backing(&cut, bare, lifted->silhouette);
  /* A limb that is behind the body anyway takes its backing with it, unless that needs a matte. */
  if (lifted->backing && shape->hidden->len > 0 && !art->is_line_art)
    merge_backing(lifted);
  ib_complete_body(&cut);
  restore_rim(art, rim);
  lifted->guess =
      ib_rect_union(lifted->guess, ib_rect_union(ib_find_bare_bones(&cut), ib_find_slivers(&cut)));
  return lifted;
}

void ib_cut_limb_free(IbCutLimb *limb) {
  g_clear_pointer(&limb->raster, ib_raster_free);
  ib_mask_free(limb->silhouette);
  g_clear_pointer(&limb->backing, ib_raster_free);
  g_free(limb);
}
