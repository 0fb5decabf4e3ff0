/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/copy.h"

#include <string.h>

#include "core/geom/strain.h"
#include "core/pixels/objects/overlay.h"
#include "core/pixels/objects/rotation-search.h"
#include "core/pixels/objects/template-search.h"

/* Cells on which a guess is refined, in turn, and on which it is checked in the end. */
static const int stages[] = {300, 2500, 20000};
#define CHECKED_CELLS 400000

/* The misfit past which a guess is given up at a stage, and at the check. */
#define ROUGH_MISFIT 0.25f
#define MOST_MISFIT 0.08f

/* Odd cells that a copy may have: a stray pixel. */
#define MOST_ODD 2

/* The share of the lesser picture that must be seen in both, and the squared slopes in that part,
 * without which flat colour would match anywhere. */
#define LEAST_OVERLAP 0.2f
#define LEAST_EDGES 0.05f

/* A plainer map is taken if its misfit is no worse than by this factor and this much. */
#define PLAIN_FACTOR 1.15f
#define PLAIN_SLACK 3e-4f

/* A change in alpha that is this small, on the whole or at its peak, is the work of resampling. */
#define SAME_GAIN 0.05f
#define PALER 0.1f

/* Objects whose mean colours are this near were not recoloured. */
#define SAME_COLOR 0.01f

/* Type that is set in another size has each letter up to a pixel or two from where scaling would
 * put it. So several marks that grow, and do not turn, are checked on cells this many pixels wide.
 */
#define TYPE_CELL 2.5f
#define TYPE_ZOOM 0.02f
#define TYPE_EFFORT 0.2f
#define TYPE_LETTERS 3

/* Each of GIMP's filters makes something else of the finest grain. So what is turned or scaled by
 * this much, in radians or as a logarithm, is checked on cells this many pixels wide. */
#define RESAMPLED 0.15f
#define RESAMPLED_CELL 1.7f

/* The share of an object's size within which two guesses come to the same. */
#define SAME_GUESS 0.04f

gboolean ib_copy_find_exact(IbObject *const objects[2], IbCopy *copy) {
  IbRect from = objects[0]->rect, to = objects[1]->rect;
  if (from.width != to.width || from.height != to.height)
    return FALSE;
  const IbPixels *first = ib_object_texture(objects[0])->pixels,
                 *second = ib_object_texture(objects[1])->pixels;
  *copy = (IbCopy){
      .map = ib_affine_shift(ib_point(to.x - from.x, to.y - from.y)), .gain = 1, .detail = 1};
  return first->format == second->format &&
         memcmp(first->data, second->data, ib_rect_area(from) * first->pixel_size) == 0;
}

/* The map nearest to `map` that has only those freedoms, apart from a flip or quarter turns. */
static IbAffine restrain(IbAffine map, IbFreedom freedom, IbPoint centre) {
  IbStrain strain = ib_strain_of(map);
  float angle = freedom & IB_FREE_TURN ? strain.angle : roundf(strain.angle / G_PI_2) * G_PI_2;
  IbPoint sizes = ib_point(strain.squash.x.x, strain.squash.y.y);
  if (!(freedom & IB_FREE_SQUASH))
    sizes = ib_point(copysignf(1, sizes.x), copysignf(1, sizes.y));
  IbPoint turn = ib_polar(freedom & IB_FREE_SCALE ? strain.scale : 1, angle);
  IbAffine plain = {.x = ib_scale(turn, sizes.x), .y = ib_scale(ib_perpendicular(turn), sizes.y)};
  return ib_affine_through(plain, centre, ib_affine_apply(map, centre));
}

/* Artists do plain things, and a map that is plain must come out so, or text would shimmer. */
static void simplify(IbOverlay *overlay, IbPoint centre, int cells) {
  static const IbFreedom freedoms[] = {
      IB_FREE_SHIFT, IB_FREE_SHIFT | IB_FREE_SCALE, IB_FREE_SHIFT | IB_FREE_TURN,
      IB_FREE_SHIFT | IB_FREE_SCALE | IB_FREE_TURN, IB_FREE_SHIFT | IB_FREE_SCALE | IB_FREE_SQUASH};
  float allowed = PLAIN_FACTOR * overlay->comparison.misfit + PLAIN_SLACK;
  IbRect rect = overlay->textures[0]->pixels->rect;
  for (guint i = 0; i < G_N_ELEMENTS(freedoms); i++) {
    IbOverlay plain = *overlay;
    plain.map = restrain(overlay->map, freedoms[i], centre);
    if (ib_affine_distance(plain.map, overlay->map, rect) >
        0.1f * MAX(rect.width, rect.height) * ib_affine_zoom(plain.map))
      continue;
    ib_overlay_refine(&plain, freedoms[i], cells);
    if (plain.comparison.misfit > allowed)
      continue;
    *overlay = plain;
    plain.map.shift = ib_point(roundf(plain.map.shift.x), roundf(plain.map.shift.y));
    if (i == 0 && ib_distance(plain.map.shift, overlay->map.shift) < 0.1f * plain.cell)
      *overlay = plain;
    return;
  }
}

/* What an opaque pixel of it counts for on a plate. */
static float contrast_of(IbObject *object) {
  return ib_texture_as_seen(ib_object_texture(object), ib_moments_color(&object->moments)).a;
}

static gboolean shows_enough(const IbOverlay *overlay, IbObject *const objects[2]) {
  double seen = overlay->comparison.mass * overlay->cell * overlay->cell,
         lesser = MIN(contrast_of(objects[0]) * objects[0]->moments.mass,
                      contrast_of(objects[1]) * objects[1]->moments.mass /
                          fabsf(ib_affine_area(overlay->map)));
  return seen >= LEAST_OVERLAP * lesser && overlay->comparison.edges >= LEAST_EDGES;
}

static float least_cell_for(IbAffine map, IbObject *const objects[2]) {
  float growth = fabsf(logf(ib_affine_zoom(map))), effort = ib_affine_effort(map);
  if (MIN(objects[0]->islands->len, objects[1]->islands->len) >= TYPE_LETTERS &&
      growth > TYPE_ZOOM && effort < TYPE_EFFORT)
    return TYPE_CELL;
  return growth + effort > RESAMPLED ? RESAMPLED_CELL : 1;
}

/* Refines the guess, and returns whether it holds. One that turns out to take `effort` or more is
 * not worth checking. */
static gboolean prove(IbOverlay *overlay, IbObject *const objects[2], float effort) {
  int cells = 0;
  gboolean is_finest = FALSE;
  for (guint i = 0; !is_finest && i < G_N_ELEMENTS(stages); i++) {
    cells = stages[i];
    overlay->least_cell = least_cell_for(overlay->map, objects);
    is_finest = ib_overlay_refine(overlay, IB_FREE_ALL, cells);
    if (!(overlay->comparison.misfit < ROUGH_MISFIT) || !shows_enough(overlay, objects) ||
        ib_affine_effort(overlay->map) >= effort)
      return FALSE;
  }
  if (overlay->comparison.odd > 4 * MOST_ODD)
    return FALSE;
  simplify(overlay, ib_moments_centre(&objects[0]->moments), cells);
  ib_overlay_measure(overlay, CHECKED_CELLS);
  return overlay->comparison.misfit < MOST_MISFIT && overlay->comparison.odd <= MOST_ODD;
}

static gboolean repeats_earlier(const GArray *guesses, guint index, IbRect rect) {
  const IbAffine *maps = (IbAffine *)guesses->data;
  float reach = SAME_GUESS * MAX(rect.width, rect.height) * ib_affine_zoom(maps[index]);
  for (guint i = 0; i < index; i++)
    if (ib_affine_distance(maps[i], maps[index], rect) < reach)
      return TRUE;
  return FALSE;
}

/* Sets `best` to the plainest of the guesses that hold, if any does. */
static gboolean try_guesses(IbObject *const objects[2], GArray *guesses, IbOverlay *best) {
  float effort = G_MAXFLOAT;
  for (guint i = 0; i < guesses->len; i++) {
    IbOverlay overlay = *best;
    overlay.map = g_array_index(guesses, IbAffine, i);

    if (ib_affine_effort(overlay.map) < effort && !repeats_earlier(guesses, i, objects[0]->rect) &&
        prove(&overlay, objects, effort)) {
      *best = overlay;
      /* Guesses within a step of a sweep would only come to the same. */
      effort = ib_affine_effort(overlay.map) - 0.3f;
    }
  }
  g_array_set_size(guesses, 0);
  return effort < G_MAXFLOAT;
}

static gboolean search(IbObject *const objects[2], const IbAffine *hint, IbOverlay *overlay) {
  g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(IbAffine));
  gboolean is_cut = overlay->textures[0]->cuts || overlay->textures[1]->cuts;
  if (hint)
    g_array_append_val(guesses, *hint);
  else if (is_cut)
    g_array_append_val(guesses, overlay->map);
  if (try_guesses(objects, guesses, overlay))
    return TRUE;

  ib_rotation_search(objects, overlay->tints, guesses);
  if (is_cut && !overlay->tints)
    ib_template_search(overlay->textures, guesses);
  return try_guesses(objects, guesses, overlay);
}

/* Squared slopes between pixels, over the part that the other picture has too. Enlarging leaves
 * them as they were, and reducing or turning loses some. */
static double measure_detail(const IbTexture *texture, const IbTexture *other, IbAffine to_other) {
  const IbRaster *raster = ib_texture_levels(texture)->pdata[0];
  IbRect rect = ib_rect_grow(texture->pixels->rect, 1);
  int stride = 1 + (int)(ib_rect_area(rect) / CHECKED_CELLS);
  double sum = 1e-6;
  for (int y = rect.y; y < rect.y + rect.height; y += stride)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbColor here = ib_color_as_seen(*ib_raster_at(raster, x, y)),
              across = ib_color_sub(ib_color_as_seen(*ib_raster_at(raster, x + 1, y)), here),
              down = ib_color_sub(ib_color_as_seen(*ib_raster_at(raster, x, y + 1)), here);
      if (ib_texture_depth(other, ib_affine_apply(to_other, ib_point(x, y))) > 2)
        sum += ib_color_dot(across, across) + ib_color_dot(down, down);
    }
  return sum * stride;
}

gboolean ib_copy_find(IbObject *const objects[2], const IbAffine *hint, IbCopy *copy) {
  if (!hint && ib_copy_find_exact(objects, copy))
    return TRUE;
  const IbTexture *first = ib_object_texture(objects[0]), *second = ib_object_texture(objects[1]);
  IbOverlay overlay = {.textures = {first, second}, .map = ib_affine_identity()};
  if (!search(objects, hint, &overlay)) {
    overlay.tints = TRUE;
    if (ib_color_distance(ib_moments_color(&objects[0]->moments),
                          ib_moments_color(&objects[1]->moments)) < SAME_COLOR ||
        !search(objects, hint, &overlay))
      return FALSE;
  }
  float peaks = objects[1]->moments.peak / objects[0]->moments.peak;
  gboolean fades = MIN(fabsf(overlay.gain - 1), fabsf(peaks - 1)) >= SAME_GAIN;
  /* A mark on paper stays opaque as it pales. */
  gboolean pales = first->ground.a > 0 && fabsf(overlay.gain - 1) > PALER;
  *copy = (IbCopy){.map = overlay.map,
                   .gain = fades && first->ground.a == 0 ? overlay.gain : 1,
                   .tinted = overlay.tints || pales,
                   .detail = measure_detail(second, first, ib_affine_invert(overlay.map)) /
                             measure_detail(first, second, overlay.map)};
  return TRUE;
}
