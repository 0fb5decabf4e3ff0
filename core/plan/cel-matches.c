/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-matches.h"

#include "core/plan/link-cache.h"
#include "core/geom/strain.h"
#include "core/pixels/objects/intent.h"
#include "core/system/threads.h"

/* Pixels by which the maps of a group's children may differ when the group moved as one. */
#define SAME_MAP 1.5f

/* The share of its reach by which a child's centre may then be off, as the canvas may cut it. */
#define SAME_PLACE 0.3f

typedef struct {
  const IbScene *scene;
  GHashTable *bent;
  const GPtrArray *legs; /* IbLeg */
} Finder;

static void clear_match(gpointer match) {
  g_clear_pointer(&((IbMatch *)match)->links, g_ptr_array_unref);
}

static void free_leg(gpointer data) {
  IbLeg *leg = data;
  g_array_unref(leg->matches);
  g_clear_pointer(&leg->steering, ib_steering_free);
  g_free(leg);
}

static IbMatch *match_at(const IbLeg *leg, guint index) {
  return &g_array_index(leg->matches, IbMatch, index);
}

static IbLeg *leg_for(GPtrArray *legs, const IbCelSpan *span) {
  for (guint i = legs->len; i-- > 0;) {
    IbLeg *leg = legs->pdata[i];
    if (leg->first == span->first && leg->last == span->last)
      return leg;
  }
  IbLeg *leg = g_new(IbLeg, 1);
  *leg = (IbLeg){.first = span->first,
                 .last = span->last,
                 .matches = g_array_new(FALSE, FALSE, sizeof(IbMatch))};
  g_array_set_clear_func(leg->matches, clear_match);
  g_ptr_array_add(legs, leg);
  return leg;
}

static IbPixels *pixels_of(const Finder *finder, const IbCel *cel) {
  IbPixels *bent = g_hash_table_lookup(finder->bent, cel);
  return bent || !cel ? bent : cel->picture.pixels;
}

static IbSurface surface_of(const Finder *finder, const IbMatch *match) {
  IbSurface surface = {.canvas = finder->scene->snapshot->canvas};
  for (int side = 0; side < 2 && surface.ground.a == 0; side++)
    if (match->cels[side])
      surface.ground = match->cels[side]->ground;
  return surface;
}

/* How far a line is from lying on the cels; of two that it lies on, the smaller is nearer. */
static float distance_to(const IbGuideLine *line, const IbMatch *match) {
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

/* The lines that steer one match of the leg, or with no match all of them. */
static GPtrArray *lines_for(const IbLeg *leg, const IbMatch *match) {
  GPtrArray *own = g_ptr_array_new();
  const GPtrArray *lines = leg->steering ? ib_steering_lines(leg->steering) : NULL;
  for (guint i = 0; lines && i < lines->len; i++) {
    const IbMatch *nearest = match_at(leg, 0);
    for (guint other = 1; match && other < leg->matches->len; other++)
      if (distance_to(lines->pdata[i], match_at(leg, other)) <
          distance_to(lines->pdata[i], nearest))
        nearest = match_at(leg, other);
    if (!match || nearest == match)
      g_ptr_array_add(own, lines->pdata[i]);
  }
  return own;
}

/* Where a cel is a copy of the one before and has guides, they say what it looks like. */
static void bend_if_copied(const Finder *finder, const IbLeg *leg, IbMatch *match) {
  g_autoptr(GPtrArray) lines = lines_for(leg, match);
  if (lines->len == 0 || leg->last == finder->scene->keys->len || !match->cels[0] ||
      !match->cels[1] ||
      !ib_pixels_equal(match->cels[0]->picture.pixels, match->cels[1]->picture.pixels))
    return;
  IbPixels *before = pixels_of(finder, match->cels[0]), *after = NULL;
  if (ib_guide_lines_move(lines))
    match->links =
        ib_links_recall_bend(finder->scene, before, surface_of(finder, match), lines, &after);
  else if (before != match->cels[0]->picture.pixels)
    after = ib_pixels_ref(before);
  if (after)
    g_hash_table_insert(finder->bent, (gpointer)match->cels[1], after);
}

gboolean ib_key_is_bent(const IbKey *key, GHashTable *bent) {
  for (guint i = 0; i < key->cels->len; i++)
    if (g_hash_table_contains(bent, &g_array_index(key->cels, IbCel, i)))
      return TRUE;
  return FALSE;
}

static const IbKey *key_of(const Finder *finder, const IbLeg *leg, int side) {
  return ib_scene_key_at(finder->scene, side ? leg->last : leg->first);
}

static gboolean only_shifts(const IbLeg *leg) {
  for (guint m = 0; m < leg->matches->len; m++) {
    const GPtrArray *links = match_at(leg, m)->links;
    if (!links || links->len != 1 || ((IbLink *)links->pdata[0])->kind != IB_LINK_COPY ||
        ib_affine_effort(((IbLink *)links->pdata[0])->copy.map) >= IB_NO_EFFORT)
      return FALSE;
  }
  return TRUE;
}

/* Whether the map takes each object that has been found to where its own link does. */
static gboolean agrees_with_links(const IbLeg *leg, IbAffine map) {
  for (guint m = 0; m < leg->matches->len; m++)
    for (guint i = 0; match_at(leg, m)->links && i < match_at(leg, m)->links->len; i++) {
      const IbLink *link = match_at(leg, m)->links->pdata[i];
      if (link->kind == IB_LINK_COPY &&
          ib_distance(ib_affine_apply(map, link->ends[0].centre), link->ends[1].centre) >
              SAME_MAP + SAME_PLACE * link->ends[1].reach)
        return FALSE;
    }
  return TRUE;
}

/* Makes the keys' pictures the leg's one match, if one is a copy of the other. */
static gboolean take_whole(const Finder *finder, IbLeg *leg) {
  const IbKey *keys[] = {key_of(finder, leg, 0), key_of(finder, leg, 1)};
  for (int side = 0; side < 2; side++)
    if (leg->last != leg->first + 1 || !ib_key_picture_is_cels(keys[side]) ||
        keys[side]->cels->len != leg->matches->len || ib_key_is_bent(keys[side], finder->bent))
      return FALSE;

  g_autoptr(GPtrArray) lines = lines_for(leg, NULL);
  g_autoptr(GPtrArray) links = ib_links_recall_whole(
      finder->scene, (IbPixels *[]){keys[0]->picture.pixels, keys[1]->picture.pixels},
      (IbSurface){.canvas = finder->scene->snapshot->canvas}, lines);
  if (!links)
    return FALSE;
  IbAffine map = ((IbLink *)links->pdata[0])->copy.map;
  if (!agrees_with_links(leg, map) ||
      (only_shifts(leg) && ib_could_be_chance(leg->matches->len, map)))
    return FALSE;
  IbMatch whole = {{&leg->wholes[0], &leg->wholes[1]}, g_steal_pointer(&links)};
  for (int side = 0; side < 2; side++)
    leg->wholes[side] = (IbCel){.picture = keys[side]->picture,
                                .depth = g_array_index(keys[side]->cels, IbCel, 0).depth};
  leg->is_whole = TRUE;
  g_array_append_val(g_array_set_size(leg->matches, 0), whole);
  return TRUE;
}

/* A photo's sky passes for paper, and leaves the land as marks that run from edge to edge. */
static gboolean could_be_photo(const Finder *finder, const IbKey *key) {
  IbRect canvas = finder->scene->snapshot->canvas, land = {0};
  for (guint i = 0; i < key->cels->len; i++)
    land = ib_rect_union(land, g_array_index(key->cels, IbCel, i).picture.pixels->rect);
  land = ib_rect_intersect(land, canvas);
  return (land.width == canvas.width || land.height == canvas.height) &&
         ib_pixels_cover(key->picture.pixels, canvas) &&
         !ib_pixels_cover(g_array_index(key->cels, IbCel, 0).picture.pixels, canvas);
}

static gboolean moves_as_one(const IbLeg *leg) {
  const IbLink *leader = match_at(leg, 0)->links->pdata[0];
  for (guint m = 0; m < leg->matches->len; m++)
    for (guint i = 0; i < match_at(leg, m)->links->len; i++) {
      const IbLink *link = match_at(leg, m)->links->pdata[i];
      if (link->kind != IB_LINK_COPY ||
          ib_affine_distance(link->copy.map, leader->copy.map,
                             link->ends[0].texture->pixels->rect) > SAME_MAP)
        return FALSE;
    }
  return TRUE;
}

static void link_leg(guint index, gpointer data) {
  const Finder *finder = data;
  IbLeg *leg = finder->legs->pdata[index];
  const IbKey *from = key_of(finder, leg, 0), *to = key_of(finder, leg, 1);
  gboolean one_has_paper = !from->paper.pixels != !to->paper.pixels;
  if ((one_has_paper || could_be_photo(finder, from) || could_be_photo(finder, to)) &&
      take_whole(finder, leg))
    return;
  for (guint i = 0; i < leg->matches->len; i++) {
    IbMatch *match = match_at(leg, i);
    g_autoptr(GPtrArray) lines = lines_for(leg, match);
    IbPixels *pictures[] = {pixels_of(finder, match->cels[0]), pixels_of(finder, match->cels[1])};
    if (!match->links)
      match->links = ib_links_recall(finder->scene, pictures, surface_of(finder, match), lines);
  }
  /* A group that fades does so as one, and not with its children showing through each other. One
   * that turns does so as one too, though a child that is symmetric cannot show that it did. */
  if (leg->matches->len > 1 && !from->paper.pixels &&
      (MIN(from->picture.opacity, to->picture.opacity) < 1 || !moves_as_one(leg)))
    take_whole(finder, leg);
}

GPtrArray *ib_legs_find(const IbScene *scene, IbSteering **steerings, GHashTable *bent) {
  GPtrArray *legs = g_ptr_array_new_with_free_func(free_leg);
  g_autoptr(GArray) spans = ib_cel_spans_find(scene);
  for (const IbCelSpan *s = (IbCelSpan *)spans->data; s < (IbCelSpan *)spans->data + spans->len;
       s++)
    g_array_append_val(leg_for(legs, s)->matches, ((IbMatch){.cels = {s->cels[0], s->cels[1]}}));

  Finder finder = {scene, bent, legs};
  for (guint i = 0; i < legs->len; i++) {
    IbLeg *leg = legs->pdata[i];
    if (leg->last == leg->first + 1)
      leg->steering = g_steal_pointer(&steerings[leg->first]);
    for (guint m = 0; m < leg->matches->len; m++)
      bend_if_copied(&finder, leg, match_at(leg, m));
  }

  /* A hold shows its first key all the way, so nothing need be found. */
  for (guint i = legs->len; i-- > 0;) {
    IbLeg *leg = legs->pdata[i];
    if (leg->last == leg->first + 1 &&
        ib_scene_key(scene, leg->first)->gap.easing == IB_EASING_HOLD)
      g_ptr_array_remove_index(legs, i);
  }
  ib_parallel_for(legs->len, link_leg, &finder);
  return legs;
}
