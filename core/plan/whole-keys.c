/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/whole-keys.h"

#include "core/geom/strain.h"
#include "core/pixels/objects/intent.h"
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

static gboolean only_shifts(const IbPaintedSpan *span) {
  for (guint m = 0; m < span->matches->len; m++) {
    const GPtrArray *links = ib_span_match(span, m)->links;
    if (!links || links->len != 1 || ((IbLink *)links->pdata[0])->kind != IB_LINK_COPY ||
        ib_affine_effort(((IbLink *)links->pdata[0])->copy.map) >= IB_NO_EFFORT)
      return FALSE;
  }
  return TRUE;
}

/* Whether the map takes each object that has been found to where its own link does. */
static gboolean agrees_with_links(const IbPaintedSpan *span, IbAffine map) {
  for (guint m = 0; m < span->matches->len; m++)
    for (guint i = 0; ib_span_match(span, m)->links && i < ib_span_match(span, m)->links->len;
         i++) {
      const IbLink *link = ib_span_match(span, m)->links->pdata[i];
      if (link->kind == IB_LINK_COPY &&
          ib_distance(ib_affine_apply(map, link->ends[0].centre), link->ends[1].centre) >
              MAP_TOLERANCE + CENTRE_TOLERANCE * link->ends[1].reach)
        return FALSE;
    }
  return TRUE;
}

static gboolean moves_as_one(const IbPaintedSpan *span) {
  const IbLink *first = ib_span_match(span, 0)->links->pdata[0];
  for (guint m = 0; m < span->matches->len; m++)
    for (guint i = 0; i < ib_span_match(span, m)->links->len; i++) {
      const IbLink *link = ib_span_match(span, m)->links->pdata[i];
      if (link->kind != IB_LINK_COPY ||
          ib_affine_distance(link->copy.map, first->copy.map, link->ends[0].texture->pixels->rect) >
              MAP_TOLERANCE)
        return FALSE;
    }
  return TRUE;
}

static IbRect canvas_of(const IbWholeKeys *whole) {
  return whole->matcher->art->snapshot->canvas;
}

static gboolean have_pictures(const IbWholeKeys *whole) {
  for (const IbKeyArt *const *key = whole->keys; key < whole->keys + 2; key++)
    if (!ib_span_is_direct(whole->matcher->art, whole->span->keys) ||
        !ib_key_art_picture_is_cels(*key) || (*key)->cels->len != whole->span->matches->len ||
        ib_key_art_is_bent(*key, whole->matcher->bent))
      return FALSE;
  return TRUE;
}

static const IbPixels *bottom_cel(const IbKeyArt *key) {
  return g_array_index(key->cels, IbCel, 0).picture.pixels;
}

static gboolean has_shaded_paper(const IbKeyArt *key) {
  return !ib_pixels_are_blank(key->paper.pixels);
}

/* Takes over the links. */
static void replace_matches(const IbWholeKeys *whole, GPtrArray *links) {
  IbPaintedSpan *span = whole->span;
  IbCelMatch match = {{&span->wholes[0], &span->wholes[1]}, links};
  for (int side = 0; side < 2; side++)
    span->wholes[side] = (IbCel){.picture = whole->keys[side]->picture,
                                 .depth = g_array_index(whole->keys[side]->cels, IbCel, 0).depth};
  span->is_whole = TRUE;
  g_array_append_val(g_array_set_size(span->matches, 0), match);
}

/* Returns whether one picture is a transformed copy of the other, by a map that the cels bear out.
 */
static gboolean match_as_copy(const IbWholeKeys *whole) {
  g_autoptr(GPtrArray) links = ib_links_find_whole_cached(
      whole->matcher->art,
      (IbPixels *[]){whole->keys[0]->picture.pixels, whole->keys[1]->picture.pixels},
      (IbSurface){.canvas = canvas_of(whole)}, whole->lines);
  if (!links)
    return FALSE;
  const IbPaintedSpan *span = whole->span;
  IbAffine map = ((IbLink *)links->pdata[0])->copy.map;
  /* Some shear always lays one shaded paper on another, and leaves their marks out of view. */
  if ((has_shaded_paper(whole->keys[0]) && ib_affine_effort(map) > IB_NO_EFFORT) ||
      !agrees_with_links(span, map) ||
      (only_shifts(span) && ib_could_be_chance(span->matches->len, map)))
    return FALSE;
  replace_matches(whole, g_steal_pointer(&links));
  return TRUE;
}

/* Returns whether the pictures are shots of one scene. If there are `rival` links of the cels, the
 * shots must also have no flaw, and clearly beat them. */
static gboolean match_as_shots(const IbWholeKeys *whole, const GPtrArray *rival) {
  if (whole->span->matches->len > 1)
    return FALSE;
  IbSurface surface = whole->surface;
  surface.ground = (IbColor){0};
  g_autoptr(GPtrArray) links = ib_links_find_as_shots_cached(
      whole->matcher->art,
      (IbPixels *[]){whole->keys[0]->picture.pixels, whole->keys[1]->picture.pixels}, surface,
      whole->lines);
  if (links->len == 0 || (rival && (ib_links_are_flawed(links) ||
                                    ib_links_cost(links) >= CLEAR_WIN * ib_links_cost(rival))))
    return FALSE;
  replace_matches(whole, g_steal_pointer(&links));
  return TRUE;
}

/* A photograph's sky can be mistaken for paper. That is then shaded, and has a large cel on it that
 * runs from one edge of the canvas to the other. */
static gboolean could_be_photo(const IbKeyArt *key, IbRect canvas) {
  IbRect land = ib_rect_intersect(bottom_cel(key)->rect, canvas);
  if ((land.width < canvas.width && land.height < canvas.height) || !has_shaded_paper(key))
    return FALSE;
  int covered = 0;
  for (int i = 0; i < PROBES * PROBES; i++)
    covered += ib_pixels_color(bottom_cel(key), canvas.x + canvas.width * (i % PROBES) / PROBES,
                               canvas.y + canvas.height * (i / PROBES) / PROBES)
                   .a > 0;
  return covered > MIN_LAND * PROBES * PROBES;
}

gboolean ib_whole_keys_match_photos(const IbWholeKeys *whole) {
  const IbKeyArt *from = whole->keys[0], *to = whole->keys[1];
  return have_pictures(whole) &&
         (!from->paper.pixels != !to->paper.pixels || could_be_photo(from, canvas_of(whole)) ||
          could_be_photo(to, canvas_of(whole))) &&
         match_as_shots(whole, NULL);
}

void ib_whole_keys_try(const IbWholeKeys *whole) {
  if (!have_pictures(whole))
    return;
  const IbKeyArt *from = whole->keys[0], *to = whole->keys[1];
  const GPtrArray *links = ib_span_match(whole->span, 0)->links;
  /* Children that fade would show through each other, and a symmetric one hides their rotation.
   * Cels that are cut from shaded paper, as from a studio backdrop, are not quite copies. */
  gboolean could_be_copy =
      whole->span->matches->len > 1
          ? MIN(from->picture.opacity, to->picture.opacity) < 1 || !moves_as_one(whole->span)
          : has_shaded_paper(from) && !moves_as_one(whole->span);
  if (could_be_copy && match_as_copy(whole))
    return;
  /* A cel that covers the canvas has been tried as a shot already. */
  if (ib_links_are_flawed(links) && !ib_pixels_cover(bottom_cel(from), canvas_of(whole)))
    match_as_shots(whole, links);
}
