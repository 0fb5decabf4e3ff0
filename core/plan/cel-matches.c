/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-matches.h"

#include "core/geom/strain.h"
#include "core/motion/route.h"
#include "core/pixels/objects/intent.h"
#include "core/plan/cel-spans.h"
#include "core/plan/link-cache.h"

/* Pixels by which the maps of a layer group's children may differ if the group moved as one. */
#define MAP_TOLERANCE 1.5f

/* The further error allowed in a child's centre, as a share of its reach, since the canvas may have
 * cropped it. */
#define CENTRE_TOLERANCE 0.3f

/* The land of a photograph covers this share of the canvas, which is measured at so many points
 * along each side. */
#define MIN_LAND 0.2f
#define PROBES 24

/* Whole pictures replace cels if they leave less than this share of their ib_link_cost(). */
#define CLEAR_WIN 0.5f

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

static IbCelMatch *match_at(const IbPaintedSpan *span, guint index) {
  return &g_array_index(span->matches, IbCelMatch, index);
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
                              match->cels[side]->picture.blend == IB_BLEND_MULTIPLY);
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
    const IbCelMatch *nearest = match_at(span, 0);
    for (guint other = 1; match && other < span->matches->len; other++)
      if (distance_to(lines->pdata[i], match_at(span, other)) <
          distance_to(lines->pdata[i], nearest))
        nearest = match_at(span, other);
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

gboolean ib_key_art_is_bent(const IbKeyArt *key, GHashTable *bent) {
  for (guint i = 0; i < key->cels->len; i++)
    if (g_hash_table_contains(bent, &g_array_index(key->cels, IbCel, i)))
      return TRUE;
  return FALSE;
}

static const IbKeyArt *key_of(const IbCelMatcher *matcher, const IbPaintedSpan *span, int side) {
  return ib_art_key_at(matcher->art, side ? span->keys.last : span->keys.first);
}

static gboolean only_shifts(const IbPaintedSpan *span) {
  for (guint m = 0; m < span->matches->len; m++) {
    const GPtrArray *links = match_at(span, m)->links;
    if (!links || links->len != 1 || ((IbLink *)links->pdata[0])->kind != IB_LINK_COPY ||
        ib_affine_effort(((IbLink *)links->pdata[0])->copy.map) >= IB_NO_EFFORT)
      return FALSE;
  }
  return TRUE;
}

/* Whether the map takes each object that has been found to where its own link does. */
static gboolean agrees_with_links(const IbPaintedSpan *span, IbAffine map) {
  for (guint m = 0; m < span->matches->len; m++)
    for (guint i = 0; match_at(span, m)->links && i < match_at(span, m)->links->len; i++) {
      const IbLink *link = match_at(span, m)->links->pdata[i];
      if (link->kind == IB_LINK_COPY &&
          ib_distance(ib_affine_apply(map, link->ends[0].centre), link->ends[1].centre) >
              MAP_TOLERANCE + CENTRE_TOLERANCE * link->ends[1].reach)
        return FALSE;
    }
  return TRUE;
}

static gboolean has_whole_pictures(const IbCelMatcher *matcher, const IbPaintedSpan *span) {
  for (int side = 0; side < 2; side++) {
    const IbKeyArt *key = key_of(matcher, span, side);
    if (!ib_span_is_direct(matcher->art, span->keys) || !ib_key_art_picture_is_cels(key) ||
        key->cels->len != span->matches->len || ib_key_art_is_bent(key, matcher->bent))
      return FALSE;
  }
  return TRUE;
}

/* Replaces the span's matches by one of the keys' whole pictures, which takes over the links. */
static void set_whole(const IbCelMatcher *matcher, IbPaintedSpan *span, GPtrArray *links) {
  IbCelMatch whole = {{&span->wholes[0], &span->wholes[1]}, links};
  for (int side = 0; side < 2; side++) {
    const IbKeyArt *key = key_of(matcher, span, side);
    span->wholes[side] =
        (IbCel){.picture = key->picture, .depth = g_array_index(key->cels, IbCel, 0).depth};
  }
  span->is_whole = TRUE;
  g_array_append_val(g_array_set_size(span->matches, 0), whole);
}

/* If one key's whole picture is a transformed copy of the other's, replaces the span's matches with
 * that one, and returns TRUE. */
static gboolean match_as_copy(const IbCelMatcher *matcher, IbPaintedSpan *span) {
  g_autoptr(GPtrArray) lines = lines_for(span, NULL);
  g_autoptr(GPtrArray) links =
      ib_links_find_whole_cached(matcher->art,
                                 (IbPixels *[]){key_of(matcher, span, 0)->picture.pixels,
                                                key_of(matcher, span, 1)->picture.pixels},
                                 (IbSurface){.canvas = matcher->art->snapshot->canvas}, lines);
  if (!links)
    return FALSE;
  IbAffine map = ((IbLink *)links->pdata[0])->copy.map;
  if (!agrees_with_links(span, map) ||
      (only_shifts(span) && ib_could_be_chance(span->matches->len, map)))
    return FALSE;
  set_whole(matcher, span, g_steal_pointer(&links));
  return TRUE;
}

static float cost_of(const GPtrArray *links) {
  float cost = 0;
  for (guint i = 0; i < links->len; i++)
    cost += ib_link_cost(links->pdata[i]);
  return cost;
}

/* The same for keys that are shots of one scene, if they cost less than `limit` that way. */
static gboolean match_as_shots(const IbCelMatcher *matcher, IbPaintedSpan *span, float limit) {
  if (span->matches->len > 1)
    return FALSE;
  IbSurface surface = surface_of(matcher, match_at(span, 0));
  surface.ground = (IbColor){0};
  g_autoptr(GPtrArray) lines = lines_for(span, NULL);
  g_autoptr(GPtrArray) links =
      ib_links_find_as_shots_cached(matcher->art,
                                    (IbPixels *[]){key_of(matcher, span, 0)->picture.pixels,
                                                   key_of(matcher, span, 1)->picture.pixels},
                                    surface, lines);
  if (links->len == 0 || cost_of(links) >= limit)
    return FALSE;
  set_whole(matcher, span, g_steal_pointer(&links));
  return TRUE;
}

/* A photograph's sky can be mistaken for paper, which then is not flat, and has a cel on it that
 * runs from one edge of the canvas to the other. */
static gboolean could_be_photo(const IbCelMatcher *matcher, const IbKeyArt *key) {
  const IbPixels *cel = g_array_index(key->cels, IbCel, 0).picture.pixels;
  IbRect canvas = matcher->art->snapshot->canvas, land = ib_rect_intersect(cel->rect, canvas);
  if (ib_pixels_are_blank(key->paper.pixels) ||
      (land.width < canvas.width && land.height < canvas.height))
    return FALSE;
  int covered = 0;
  for (int i = 0; i < PROBES * PROBES; i++)
    covered += ib_pixels_color(cel, canvas.x + canvas.width * (i % PROBES) / PROBES,
                               canvas.y + canvas.height * (i / PROBES) / PROBES)
                   .a > 0;
  return covered > MIN_LAND * PROBES * PROBES;
}

static gboolean moves_as_one(const IbPaintedSpan *span) {
  const IbLink *first = match_at(span, 0)->links->pdata[0];
  for (guint m = 0; m < span->matches->len; m++)
    for (guint i = 0; i < match_at(span, m)->links->len; i++) {
      const IbLink *link = match_at(span, m)->links->pdata[i];
      if (link->kind != IB_LINK_COPY ||
          ib_affine_distance(link->copy.map, first->copy.map, link->ends[0].texture->pixels->rect) >
              MAP_TOLERANCE)
        return FALSE;
    }
  return TRUE;
}

/* Whether any of it fades, or has a defect. */
static gboolean is_flawed(const GPtrArray *links) {
  for (guint i = 0; i < links->len; i++) {
    const IbLink *link = links->pdata[i];
    if (link->kind == IB_LINK_FADE || (link->flow && link->flow->defects->len > 0))
      return TRUE;
  }
  return FALSE;
}

static void link_cels(const IbCelMatcher *matcher, IbPaintedSpan *span) {
  for (guint i = 0; i < span->matches->len; i++) {
    IbCelMatch *match = match_at(span, i);
    g_autoptr(GPtrArray) lines = lines_for(span, match);
    IbPixels *pictures[] = {pixels_of(matcher, match->cels[0]), pixels_of(matcher, match->cels[1])};
    IbSurface surface = surface_of(matcher, match);
    surface.route_turn = find_route_turn(key_of(matcher, span, 0), match);
    if (!match->links)
      match->links = ib_links_find_cached(matcher->art, pictures, surface, lines);
  }
}

/* A key was cut into cels on its own, which the pair may show to be wrong: its children moved as
 * one, or its paper and some of its marks are really scenery. So the whole pictures are candidates
 * too. */
static void link_span(const IbCelMatcher *matcher, IbPaintedSpan *span) {
  const IbKeyArt *from = key_of(matcher, span, 0), *to = key_of(matcher, span, 1);
  gboolean may_join = has_whole_pictures(matcher, span);
  if (may_join &&
      (!from->paper.pixels != !to->paper.pixels || could_be_photo(matcher, from) ||
       could_be_photo(matcher, to)) &&
      match_as_shots(matcher, span, G_MAXFLOAT))
    return;
  link_cels(matcher, span);
  if (!may_join)
    return;

  /* Children that fade would show through each other, and a symmetric one hides their rotation.
   * Cels that are cut from shaded paper, as from a studio backdrop, are not quite copies. */
  gboolean could_be_copy =
      span->matches->len > 1
          ? MIN(from->picture.opacity, to->picture.opacity) < 1 || !moves_as_one(span)
          : !ib_pixels_are_blank(from->paper.pixels) && cost_of(match_at(span, 0)->links) > 0;
  if (could_be_copy && match_as_copy(matcher, span))
    return;
  const GPtrArray *links = match_at(span, 0)->links;
  gboolean was_whole = ib_pixels_cover(g_array_index(from->cels, IbCel, 0).picture.pixels,
                                       matcher->art->snapshot->canvas);
  if (!was_whole && is_flawed(links))
    match_as_shots(matcher, span, CLEAR_WIN * cost_of(links));
}

IbPaintedSpan *ib_painted_span_match(const IbCelMatcher *matcher, const IbPaintedSpan *source) {
  IbPaintedSpan *span = new_span(source->keys);
  g_array_append_vals(span->matches, source->matches->data, source->matches->len);
  for (guint m = 0; m < span->matches->len; m++)
    if (match_at(span, m)->links)
      g_ptr_array_ref(match_at(span, m)->links);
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
      bend_if_copied(matcher, span, match_at(span, m));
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
