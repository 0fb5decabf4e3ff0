/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-matches.h"

#include "core/motion/route.h"
#include "core/pixels/objects/match-state.h"
#include "core/plan/cel-spans.h"
#include "core/plan/link-cache.h"
#include "core/plan/whole-keys.h"

static void clear_match(gpointer match) {
  g_clear_pointer(&((IbCelMatch *)match)->links, g_ptr_array_unref);
}

static IbPaintedSpan *new_span(IbSpan keys) {
  IbPaintedSpan *span = g_new(IbPaintedSpan, 1);
  *span = (IbPaintedSpan){keys, .matches = g_array_new(FALSE, FALSE, sizeof(IbCelMatch))};
  g_array_set_clear_func(span->matches, clear_match);
  return span;
}

void ib_painted_span_free(IbPaintedSpan *span) {
  g_array_unref(span->matches);
  g_clear_pointer(&span->constraints, ib_guide_constraints_free);
  g_free(span);
}

static IbPaintedSpan *span_for(GPtrArray *spans, IbSpan keys) {
  for (guint i = spans->len; i-- > 0;) {
    IbPaintedSpan *span = spans->pdata[i];
    if (span->keys.first == keys.first && span->keys.last == keys.last)
      return span;
  }
  g_ptr_array_add(spans, new_span(keys));
  return spans->pdata[spans->len - 1];
}

static void find_constraints(const IbCelMatcher *matcher, IbPaintedSpan *span) {
  guint gap = span->keys.first;
  const IbKeyArt *keys[] = {ib_art_key_at(matcher->art, gap),
                            ib_art_key_at(matcher->art, span->keys.last)};
  if (span->constraints || !matcher->strokes || !ib_span_is_direct(matcher->art, span->keys) ||
      keys[0]->draws_strokes || keys[0]->cels->len == 0 || keys[1]->cels->len == 0)
    return;
  g_autoptr(IbDrawing) start = ib_stroke_plan_end(matcher->strokes, gap, 0);
  g_autoptr(IbDrawing) end = ib_stroke_plan_end(matcher->strokes, gap, 1);
  span->constraints = ib_guide_constraints_new(keys, (const IbDrawing *[]){start, end});
}

static IbPixels *pixels_of(const IbCelMatcher *matcher, const IbCel *cel) {
  IbPixels *bent = g_hash_table_lookup(matcher->bent, cel);
  return bent || !cel ? bent : cel->picture.pixels;
}

static float find_route_turn(const IbKeyArt *key, const IbCelMatch *match) {
  if (!key->route || !match->cels[0] || !match->cels[1])
    return 0;
  IbRoute *route = ib_route_new(key->route, key->route_part,
                                ib_rect_centre(match->cels[0]->picture.pixels->rect),
                                ib_rect_centre(match->cels[1]->picture.pixels->rect));
  float turn = ib_angle_between(ib_route_heading(route, 0), ib_route_heading(route, 1));
  ib_route_free(route);
  return turn;
}

static IbSurface surface_of(const IbCelMatcher *matcher, const IbCelMatch *match) {
  IbSurface surface = {.canvas = matcher->art->snapshot->canvas,
                       .is_pixel_art = matcher->art->settings.pixel_art};
  for (int side = 0; side < 2 && surface.ground.a == 0; side++)
    if (match->cels[side])
      surface.ground = match->cels[side]->paper_color;
  for (int side = 0; side < 2; side++)
    surface.is_see_through |=
        match->cels[side] && (match->cels[side]->picture.opacity < 1 ||
                              !ib_blend_covers(match->cels[side]->picture.blend) ||
                              !ib_blend_covers(match->cels[side]->own_blend));
  return surface;
}

/* The cost of assigning a guide line to a match, which is lowest if the line lies on the first
 * cel's paint. Of two cels that it lies on, the smaller costs less. */
static float distance_to(const IbGuideLine *line, const IbCelMatch *match) {
  if (!match->cels[0] || !match->cels[1])
    return G_MAXFLOAT;
  const IbPixels *pixels = match->cels[0]->picture.pixels;
  float size = hypotf(pixels->rect.width, pixels->rect.height), sum = 0;
  for (const IbGuide *g = (IbGuide *)line->data; g < (IbGuide *)line->data + line->len; g++) {
    IbRect at = ib_rect_around(&g->from, 1, 0);
    IbColor color = {0};
    if (ib_rect_covers(pixels->rect, at))
      ib_pixels_get(pixels, at.x, at.y, 1, &color);
    sum += ib_rect_gap(at, pixels->rect) + (color.a > 0 ? 0.01f : 0.1f) * size;
  }
  return sum;
}

/* Returns the guide lines (borrowed) that are nearest to `match`, or all of them if that is
 * NULL. */
static GPtrArray *lines_for(const IbPaintedSpan *span, const IbCelMatch *match) {
  GPtrArray *own = g_ptr_array_new();
  const GPtrArray *lines = span->constraints ? ib_guide_constraints_lines(span->constraints) : NULL;
  for (guint i = 0; lines && i < lines->len; i++) {
    const IbCelMatch *nearest = ib_span_match(span, 0);
    for (guint other = 1; match && other < span->matches->len; other++)
      if (distance_to(lines->pdata[i], ib_span_match(span, other)) <
          distance_to(lines->pdata[i], nearest))
        nearest = ib_span_match(span, other);
    if (!match || nearest == match)
      g_ptr_array_add(own, lines->pdata[i]);
  }
  return own;
}

/* A cel that is identical to the one before but has guides is a puppet warp: the key shows the
 * earlier pixels, bent by the guides. This records the bent pixels. */
static void bend_if_copied(const IbCelMatcher *matcher, IbPaintedSpan *span, IbCelMatch *match) {
  if (ib_art_key(matcher->art, span->keys.first)->strokes->len == 0 ||
      span->keys.last == matcher->art->keys->len || !match->cels[0] || !match->cels[1] ||
      !ib_pixels_equal(match->cels[0]->picture.pixels, match->cels[1]->picture.pixels))
    return;
  find_constraints(matcher, span);
  g_autoptr(GPtrArray) lines = lines_for(span, match);
  if (lines->len == 0)
    return;
  IbPixels *before = pixels_of(matcher, match->cels[0]), *after = NULL;
  if (ib_guide_lines_move(lines))
    match->links =
        ib_links_bend_cached(matcher->art, before, surface_of(matcher, match), lines, &after);
  else if (before != match->cels[0]->picture.pixels)
    after = ib_pixels_ref(before);
  if (after)
    g_hash_table_insert(matcher->bent, (gpointer)match->cels[1], after);
}

static void link_cels(const IbCelMatcher *matcher, IbPaintedSpan *span) {
  for (guint i = 0; i < span->matches->len; i++) {
    IbCelMatch *match = ib_span_match(span, i);
    g_autoptr(GPtrArray) lines = lines_for(span, match);
    IbPixels *pictures[] = {pixels_of(matcher, match->cels[0]), pixels_of(matcher, match->cels[1])};
    IbSurface surface = surface_of(matcher, match);
    surface.route_turn = find_route_turn(ib_art_key_at(matcher->art, span->keys.first), match);
    if (!match->links)
      match->links = ib_links_find_cached(matcher->art, pictures, surface, lines);
  }
}

static void link_span(const IbCelMatcher *matcher, IbPaintedSpan *span) {
  g_autoptr(GPtrArray) lines = lines_for(span, NULL);
  IbWholeKeys whole = {
      matcher,
      span,
      {ib_art_key_at(matcher->art, span->keys.first), ib_art_key_at(matcher->art, span->keys.last)},
      surface_of(matcher, ib_span_match(span, 0)),
      lines};
  if (ib_whole_keys_match_photos(&whole))
    return;
  link_cels(matcher, span);
  ib_whole_keys_try(&whole);
}

IbPaintedSpan *ib_painted_span_match(const IbCelMatcher *matcher, const IbPaintedSpan *source) {
  IbPaintedSpan *span = new_span(source->keys);
  g_array_append_vals(span->matches, source->matches->data, source->matches->len);
  for (guint m = 0; m < span->matches->len; m++)
    if (ib_span_match(span, m)->links)
      g_ptr_array_ref(ib_span_match(span, m)->links);
  find_constraints(matcher, span);
  link_span(matcher, span);
  return span;
}

GPtrArray *ib_painted_spans_find(const IbCelMatcher *matcher) {
  GPtrArray *spans = g_ptr_array_new_with_free_func((GDestroyNotify)ib_painted_span_free);
  g_autoptr(GArray) cels = ib_cel_spans_find(matcher->art);
  for (guint i = 0; i < cels->len; i++) {
    const IbCelSpan *cel = &g_array_index(cels, IbCelSpan, i);
    IbCelMatch match = {.cels = {cel->cels[0], cel->cels[1]}};
    g_array_append_val(span_for(spans, cel->keys)->matches, match);
  }
  for (guint i = 0; i < spans->len; i++) {
    IbPaintedSpan *span = spans->pdata[i];
    for (guint m = 0; m < span->matches->len; m++)
      bend_if_copied(matcher, span, ib_span_match(span, m));
  }

  /* A hold shows its first key throughout, so it needs no matching. */
  for (guint i = spans->len; i-- > 0;) {
    IbSpan keys = ((IbPaintedSpan *)spans->pdata[i])->keys;
    if (ib_span_is_direct(matcher->art, keys) &&
        ib_art_key(matcher->art, keys.first)->gap.easing == IB_EASING_HOLD)
      g_ptr_array_remove_index(spans, i);
  }
  return spans;
}
