/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/body-completion.h"

#include "core/rig/fill-sources.h"

/* The body reaches at most this many radii under the limb from where the two touch. */
#define REACH_RADII 2

/* The pixels of `within` from which steps of (dx, dy) reach the body before they leave it. Each has
 * the answer of the next, so they are visited against that direction. */
static IbMask *find_reaching(const IbCut *cut, const IbMask *within, int dx, int dy) {
  IbMask *reaching = ib_mask_new(cut->window);
  gssize area = (gssize)ib_rect_area(cut->window), step = (gssize)dy * cut->window.width + dx;
  for (gssize k = 0; k < area; k++) {
    gssize i = step > 0 ? area - 1 - k : k, next = i + step;
    if (!ib_mask_has(within, i) || next + step < 0 || next + step >= area)
      continue;
    reaching->values[i] = ib_mask_has(within, next)
                              ? reaching->values[next]
                              : cut->body->values[next] & cut->body->values[next + step];
  }
  return reaching;
}

/* Adds the part of the limb that has the body at both ends, as an arm has from the shoulder to the
 * hip, and beside it all the way. A gap at the waist shows that the body is no wider than drawn. */
static void bridge(const IbCut *cut, IbMask *fill) {
  IbPoint step =
      ib_scale(ib_unit(ib_bone_vector(&cut->shape->root)), MAX(cut->shape->radius / 4, 2));
  int dx = (int)lroundf(step.x), dy = (int)lroundf(step.y);
  g_autoptr(IbMask) beside = find_reaching(cut, cut->limb, dy, -dx);
  g_autoptr(IbMask) other_side = find_reaching(cut, cut->limb, -dy, dx);
  ib_mask_add(beside, other_side);
  g_autoptr(IbMask) ahead = find_reaching(cut, beside, dx, dy);
  g_autoptr(IbMask) behind = find_reaching(cut, beside, -dx, -dy);
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++)
    fill->values[i] |= ahead->values[i] & behind->values[i];
}

/* Adds the limb's pixels within `radius` of a point. */
static void add_disc(const IbCut *cut, IbPoint centre, float radius, IbMask *fill) {
  IbRect rect = ib_rect_intersect(ib_rect_around(&centre, 1, radius + 1), cut->window);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      if (ib_distance(ib_point(x + 0.5f, y + 0.5f), centre) < radius)
        fill->values[ib_rect_index(cut->window, x, y)] |=
            cut->taken->values[ib_rect_index(cut->window, x, y)];
}

/* Adds each limb that passes behind this one, at its own thickness. */
static void add_hidden_limbs(const IbCut *cut, IbMask *fill) {
  for (guint i = 0; i < cut->shape->behind->len; i++) {
    const IbCapsule *capsule = &g_array_index(cut->shape->behind, IbCapsule, i);
    guint steps = (guint)MIN(4 * ib_bone_length(&capsule->bone) / capsule->radius, 256) + 1;
    for (guint step = 0; step < steps; step++) {
      IbPoint point = ib_bones_sample(&capsule->bone, step, steps);
      if (ib_mask_has_point(cut->limb, point))
        add_disc(cut, point, capsule->radius - cut->shape->ink_width, fill);
    }
  }
}

/* Marks that do not touch the limb, such as speed lines, are not joined to the body. */
static void close_with_disc(const IbCut *cut, IbMask *mask) {
  float radius = IB_CLOSING_RADII * cut->shape->radius;
  g_autoptr(IbMask) loose = ib_mask_copy(cut->body);
  g_autoptr(IbMask) touching = ib_mask_copy(cut->body);
  g_autoptr(IbMask) near = ib_mask_copy(cut->limb);
  ib_mask_dilate(near, 1);
  ib_mask_keep_connected(touching, near);
  ib_mask_remove(loose, touching);
  g_autoptr(IbMask) held = ib_mask_copy(mask);
  ib_mask_remove(held, loose);
  g_autoptr(IbMask) outside = ib_mask_grown(held, radius);
  ib_mask_invert(outside);
  g_autoptr(IbMask) closed = ib_mask_grown(outside, radius);
  ib_mask_invert(closed);
  ib_mask_add(mask, closed);
}

/* The whole body, without its outline. */
static IbMask *complete_shape(const IbCut *cut) {
  gboolean is_over_body = ib_limb_is_over_body(cut->shape);
  IbMask *fill = ib_mask_copy(cut->body);
  if (cut->shape->join == IB_LIMB_SOCKET)
    add_disc(cut, cut->shape->root.head, cut->shape->radius - cut->shape->ink_width, fill);
  ib_mask_remove(fill, cut->lines);
  if (is_over_body)
    bridge(cut, fill);
  add_hidden_limbs(cut, fill);
  /* An opening removes the slivers that the soft edges of lines leave. */
  ib_mask_erode(fill, 1);
  ib_mask_dilate(fill, 1);
  if (is_over_body)
    close_with_disc(cut, fill);
  /* With no outline to hide a seam, the fill reaches under the limb's soft edge. */
  ib_mask_dilate(fill, cut->shape->ink_width == 0 && !cut->art->is_pixel_art);
  ib_cut_keep_from_air(cut, fill);
  return fill;
}

void ib_cut_keep_from_air(const IbCut *cut, IbMask *fill) {
  g_autoptr(IbMask) air = ib_mask_copy(cut->body);
  ib_mask_add(air, cut->limb);
  ib_mask_invert(air);
  g_autoptr(IbMask) rim =
      cut->shape->ink_width > 0 ? ib_mask_grown(air, cut->shape->ink_width) : NULL;
  ib_mask_remove(fill, rim ? rim : air);
}

/* The body's own lines stay as they were drawn. So does the art where the limb starts, and the fill
 * in front of the limb. */
static gboolean is_kept(const IbCut *cut, gsize pixel, IbPoint point) {
  float along = ib_limb_along(cut->shape, point);
  if (ib_mask_has(cut->body, pixel))
    return ib_mask_has(cut->lines, pixel) ||
           (cut->shape->hidden->len > 0 && ib_flat_art_region_at(cut->art, point) >= 0) ||
           (along < 1 && cut->shape->join != IB_LIMB_HEM);
  return ib_mask_has(cut->limb, pixel) && ib_cut_is_in_stump(cut, point);
}

void ib_paint_behind(const IbCut *cut, IbMask *inner) {
  IbFlatArt *art = cut->art;
  g_autoptr(IbMask) outlined =
      cut->shape->ink_width > 0 ? ib_mask_grown(inner, cut->shape->ink_width + 0.45f) : NULL;
  const IbMask *outer = outlined ? outlined : inner;
  g_autofree guint *sources = ib_find_fill_sources(cut, inner);
  ib_cut_smooth(cut, inner);
  if (outlined)
    ib_cut_smooth(cut, outlined);
  IbRect whole = art->raster->rect, rect = ib_rect_intersect(cut->window, whole);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(cut->window, x, y), pixel = ib_rect_index(whole, x, y);
      if (!ib_mask_has(cut->taken, i) || is_kept(cut, i, ib_point(x + 0.5f, y + 0.5f)))
        continue;
      float filled = ib_cut_coverage(inner, i), inked = MAX(ib_cut_coverage(outer, i) - filled, 0);
      IbPoint source = ib_mask_point(inner, sources[i]);
      IbColor fill = ib_flat_art_color_at(art, source),
              color = ib_color_add(ib_color_scale(ib_flat_art_ink_for(art, fill), inked),
                                   ib_color_scale(fill, filled));
      int region = filled == 1 ? ib_flat_art_region_at(art, source) : -1;
      /* The new outline must not stick out into the air round the limb. */
      float drawn = art->raster->colors[pixel].a;
      if (!(cut->limb->values[i] | cut->body->values[i]) && color.a > drawn)
        color = ib_color_scale(color, drawn / color.a);
      art->raster->colors[pixel] = color;
      if (cut->shape->hidden->len == 0)
        art->completed->values[pixel] |= cut->limb->values[i];
      else if (!ib_mask_has(art->completed, pixel))
        art->underneath->values[pixel] |= cut->limb->values[i];
      art->regions[pixel] = region;
      art->lines->values[pixel] = inked > 0.5f ? IB_MASK_FULL : 0;
      art->silhouette->values[pixel] = ib_mask_has(outer, i) ? IB_MASK_FULL : 0;
    }
}

/* The part of the window in which anything may have to be painted, with room to find its shape. */
static IbRect find_contact(const IbCut *cut) {
  g_autoptr(IbMask) contact = ib_mask_copy(cut->taken);
  ib_mask_dilate(contact, 1);
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++)
    contact->values[i] &= cut->body->values[i];
  IbRect bounds =
      ib_rect_union(ib_mask_bounds(contact), ib_rect_around(&cut->shape->root.head, 1, 1));
  float radii = REACH_RADII + (ib_limb_is_over_body(cut->shape) ? IB_CLOSING_RADII : 0);
  return ib_rect_intersect(ib_rect_grow(bounds, (int)(radii * cut->shape->radius) + 4),
                           cut->window);
}

void ib_complete_body(const IbCut *cut) {
  IbFlatArt *art = cut->art;
  IbRect near = find_contact(cut), rect = ib_rect_intersect(cut->window, art->raster->rect);
  g_autoptr(IbMask) limb = ib_mask_crop(cut->limb, near);
  g_autoptr(IbMask) body = ib_mask_crop(cut->body, near);
  g_autoptr(IbMask) lines = ib_mask_crop(cut->lines, near);
  g_autoptr(IbMask) taken = ib_mask_crop(cut->taken, near);
  if (!ib_rect_is_empty(near)) {
    IbCut contact = {art, cut->shape, near, limb, body, lines, taken};
    g_autoptr(IbMask) inner = complete_shape(&contact);
    ib_paint_behind(&contact, inner);
  }
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    const guint8 *row = cut->taken->values + ib_rect_index(cut->window, rect.x, y);
    gsize pixel = ib_rect_index(art->raster->rect, rect.x, y);
    for (int x = 0; x < rect.width; x++, pixel++)
      if (row[x] && !ib_rect_has(near, rect.x + x, y)) {
        art->raster->colors[pixel] = (IbColor){0};
        art->regions[pixel] = -1;
        art->lines->values[pixel] = art->silhouette->values[pixel] = 0;
      }
  }
}

IbRaster *ib_take_body_backing(IbFlatArt *art) {
  IbRect rect = ib_mask_bounds(art->underneath);
  if (ib_rect_is_empty(rect))
    return NULL;
  IbRaster *backing = ib_raster_new(rect);
  gboolean shows = FALSE;
  /* A matte is a pixel smaller than its silhouette, and the body's must reach the cut. */
  g_autoptr(IbMask) front = ib_mask_crop(art->silhouette, ib_rect_grow(rect, 1));
  g_autoptr(IbMask) underneath = ib_mask_crop(art->underneath, front->rect);
  ib_mask_remove(front, underneath);
  ib_mask_dilate(front, 1);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize pixel = ib_rect_index(art->raster->rect, x, y);
      if (!ib_mask_has(art->underneath, pixel))
        continue;
      shows |= art->raster->colors[pixel].a > 0.01f;
      *ib_raster_at(backing, x, y) = art->raster->colors[pixel];
      art->raster->colors[pixel] = (IbColor){0};
      art->silhouette->values[pixel] &=
          art->is_line_art ? front->values[ib_rect_index(front->rect, x, y)] : 0;
    }
  if (!shows)
    g_clear_pointer(&backing, ib_raster_free);
  return backing;
}
