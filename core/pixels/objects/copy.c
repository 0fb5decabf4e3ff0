/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/copy.h"

#include <string.h>

#include "core/geom/strain.h"
#include "core/pixels/objects/image-alignment.h"
#include "core/pixels/objects/rotation-search.h"
#include "core/pixels/objects/template-search.h"

/* The number of cells on which a guess is refined at each stage, and on which it is finally
 * checked. */
static const int stage_cells[] = {300, 2500, 20000};
#define CHECKED_CELLS 400000

/* The errors at which a guess is rejected during refinement, and at the final check. */
#define COARSE_ERROR 0.25f
#define MAX_ERROR 0.08f

/* The errors that noise explains in a shifted copy, and that the best resampling leaves in any. A
 * copy with more must have less than CLEAR_WIN of the error that a shift leaves. */
#define SHIFTED_ERROR 0.02f
#define RESAMPLED_ERROR 0.005f
#define CLEAR_WIN 0.15f

/* On fewer cells than this, the error must be smaller in proportion, since with enough turning and
 * squashing any two small blobs look alike. */
#define ENOUGH_CELLS 300

/* The number of outlying cells that a copy may have, which allows for a stray pixel. */
#define MAX_OUTLIERS 2

/* The share of the smaller object that must be visible in both pictures, and the least sum of
 * squared gradients there. Without gradients, flat colour would match anywhere. */
#define MIN_OVERLAP 0.2f
#define MIN_EDGES 0.05f

/* The same share for a flip. Any row of tiles is its own mirror image about some line near its end.
 */
#define MIN_FLIPPED_OVERLAP 0.7f

/* The share of one picture's detail, in the direction of the motion, that must be visible in both.
 * Two pictures of a horizon match under any pan that leaves their figures out of each other's view.
 */
#define MIN_SHARED_DETAIL 0.1

/* A simpler map is preferred unless its error is worse by more than this factor plus this
 * amount. */
#define SIMPLER_FACTOR 1.15f
#define SIMPLER_SLACK 3e-4f

/* A change in total or peak alpha below the first is put down to resampling. A mark on paper whose
 * contrast changes by more than the second was recoloured. */
#define SAME_GAIN 0.05f
#define MIN_PALING 0.1f

/* Objects whose mean colours are this near were not recoloured. */
#define SAME_COLOR 0.01f

/* The most ib_affine_effort() of a recoloured copy that fills the canvas. */
#define MAX_TINTED_EFFORT 0.3f

/* Text that is set in another size has each letter up to a pixel or two from where scaling would
 * put it. So several islands that are scaled but not rotated are checked on cells this many pixels
 * wide. */
#define TEXT_CELL 2.5f
#define TEXT_ZOOM 0.02f
#define TEXT_EFFORT 0.2f
#define TEXT_LETTERS 3

/* GIMP's resampling filters differ in the finest detail. So an object that is rotated or scaled by
 * this much, in radians or as a logarithm, is checked on cells this many pixels wide. */
#define RESAMPLED 0.15f
#define RESAMPLED_CELL 1.7f

/* Two guesses are duplicates if they differ by less than this share of the object's size. */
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

/* The map nearest to `map` that has only those degrees of freedom, apart from a flip or quarter
 * turns. */
static IbAffine constrain(IbAffine map, IbFreedom freedom, IbPoint centre) {
  IbStrain strain = ib_strain_of(map);
  float angle = freedom & IB_FREE_TURN ? strain.angle : roundf(strain.angle / G_PI_2) * G_PI_2;
  IbPoint sizes = ib_point(strain.squash.x.x, strain.squash.y.y);
  if (!(freedom & IB_FREE_SQUASH))
    sizes = ib_point(copysignf(1, sizes.x), copysignf(1, sizes.y));
  IbPoint turn = ib_polar(freedom & IB_FREE_SCALE ? strain.scale : 1, angle);
  IbAffine simpler = {.x = ib_scale(turn, sizes.x), .y = ib_scale(ib_perpendicular(turn), sizes.y)};
  return ib_affine_through(simpler, centre, ib_affine_apply(map, centre));
}

/* Tries maps with fewer degrees of freedom. Artists mostly use simple transforms, and these must be
 * recovered exactly, or text would shimmer. */
static void simplify(IbImageAlignment *alignment, IbPoint centre, int cells) {
  static const IbFreedom freedoms[] = {
      IB_FREE_SHIFT, IB_FREE_SHIFT | IB_FREE_SCALE, IB_FREE_SHIFT | IB_FREE_TURN,
      IB_FREE_SHIFT | IB_FREE_SCALE | IB_FREE_TURN, IB_FREE_SHIFT | IB_FREE_SCALE | IB_FREE_SQUASH};
  float allowed = SIMPLER_FACTOR * alignment->comparison.error + SIMPLER_SLACK;
  IbRect rect = alignment->textures[0]->pixels->rect;
  for (guint i = 0; i < G_N_ELEMENTS(freedoms); i++) {
    IbImageAlignment simpler = *alignment;
    simpler.map = constrain(alignment->map, freedoms[i], centre);
    if (ib_affine_distance(simpler.map, alignment->map, rect) >
        0.1f * MAX(rect.width, rect.height) * ib_affine_zoom(simpler.map))
      continue;
    ib_image_alignment_refine(&simpler, freedoms[i], cells);
    if (simpler.comparison.error > allowed)
      continue;
    *alignment = simpler;
    simpler.map.shift = ib_point(roundf(simpler.map.shift.x), roundf(simpler.map.shift.y));
    if (i == 0 && ib_distance(simpler.map.shift, alignment->map.shift) < 0.1f * simpler.cell)
      *alignment = simpler;
    return;
  }
}

/* The alpha that an opaque pixel of the object has in a patch. */
static float contrast_of(IbObject *object) {
  return ib_image_patch_color(ib_object_texture(object), ib_moments_color(&object->moments)).a;
}

static gboolean overlaps_enough(const IbImageAlignment *alignment, IbObject *const objects[2]) {
  double seen = alignment->comparison.mass * alignment->cell * alignment->cell,
         lesser = MIN(contrast_of(objects[0]) * objects[0]->moments.mass,
                      contrast_of(objects[1]) * objects[1]->moments.mass /
                          fabsf(ib_affine_area(alignment->map)));
  return seen >=
             (ib_affine_area(alignment->map) < 0 ? MIN_FLIPPED_OVERLAP : MIN_OVERLAP) * lesser &&
         alignment->comparison.edges >= MIN_EDGES;
}

static float min_cell_for(IbAffine map, IbObject *const objects[2]) {
  float growth = fabsf(logf(ib_affine_zoom(map))), effort = ib_affine_effort(map);
  if (MIN(objects[0]->islands->len, objects[1]->islands->len) >= TEXT_LETTERS &&
      growth > TEXT_ZOOM && effort < TEXT_EFFORT)
    return TEXT_CELL;
  return growth + effort > RESAMPLED ? RESAMPLED_CELL : 1;
}

/* Two drawings of a small figure fit about as well upright as they do turned, flipped or squashed.
 * A true copy fits far better under its map, when both are compared on the same cells. */
static gboolean is_convincing(const IbImageAlignment *alignment, const IbObject *object,
                              int cells) {
  IbImageAlignment upright = *alignment;
  IbPoint centre = ib_moments_centre(&object->moments);
  upright.map = ib_affine_shift(ib_sub(ib_affine_apply(alignment->map, centre), centre));
  float error = alignment->comparison.error,
        evidence = object->moments.mass / glm_pow2(alignment->cell) / ENOUGH_CELLS;
  if (ib_affine_distance(upright.map, alignment->map, object->rect) < 0.5f)
    return error < SHIFTED_ERROR;
  if (error >= MAX_ERROR * MIN(evidence, 1))
    return FALSE;
  gboolean is_flipped = ib_affine_area(alignment->map) < 0;
  if (error < RESAMPLED_ERROR && !is_flipped)
    return TRUE;
  upright.min_cell = alignment->cell;
  ib_image_alignment_refine(&upright, IB_FREE_SHIFT, cells);
  /* A symmetric figure that only noise tells from its mirror image was not flipped. */
  if (is_flipped && upright.comparison.error < SHIFTED_ERROR)
    return FALSE;
  return error < MAX(CLEAR_WIN * upright.comparison.error, RESAMPLED_ERROR);
}

/* Refines the guess, and returns whether it is a copy. It gives up once the map's
 * ib_affine_effort() reaches `effort`. */
static gboolean verify(IbImageAlignment *alignment, IbObject *const objects[2], float effort) {
  int cells = 0;
  gboolean is_finest = FALSE;
  for (guint i = 0; !is_finest && i < G_N_ELEMENTS(stage_cells); i++) {
    cells = stage_cells[i];
    alignment->min_cell = min_cell_for(alignment->map, objects);
    is_finest = ib_image_alignment_refine(alignment, IB_FREE_ALL, cells);
    if (!(alignment->comparison.error < COARSE_ERROR) || !overlaps_enough(alignment, objects) ||
        alignment->comparison.outliers > 4 * MAX_OUTLIERS ||
        ib_affine_effort(alignment->map) >= effort)
      return FALSE;
  }
  simplify(alignment, ib_moments_centre(&objects[0]->moments), cells);
  ib_image_alignment_measure(alignment, CHECKED_CELLS);
  return alignment->comparison.outliers <= MAX_OUTLIERS &&
         is_convincing(alignment, objects[0], cells);
}

static gboolean repeats_earlier(const GArray *guesses, guint index, IbRect rect) {
  const IbAffine *maps = (IbAffine *)guesses->data;
  float reach = SAME_GUESS * MAX(rect.width, rect.height) * ib_affine_zoom(maps[index]);
  for (guint i = 0; i < index; i++)
    if (ib_affine_distance(maps[i], maps[index], rect) < reach)
      return TRUE;
  return FALSE;
}

/* Sets `best` to the simplest guess that is verified, and returns whether there is one. Empties
 * `guesses`. */
static gboolean try_guesses(IbObject *const objects[2], GArray *guesses, IbImageAlignment *best) {
  float effort = G_MAXFLOAT;
  for (guint i = 0; i < guesses->len; i++) {
    IbImageAlignment alignment = *best;
    alignment.map = g_array_index(guesses, IbAffine, i);

    if (ib_affine_effort(alignment.map) < effort &&
        !repeats_earlier(guesses, i, objects[0]->rect) && verify(&alignment, objects, effort)) {
      *best = alignment;
      /* Guesses within one search step of this would only converge to the same map. */
      effort = ib_affine_effort(alignment.map) - 0.3f;
    }
  }
  g_array_set_size(guesses, 0);
  return effort < G_MAXFLOAT;
}

static gboolean search(IbObject *const objects[2], const IbAffine *hint, gboolean looks_further,
                       IbImageAlignment *alignment) {
  g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(IbAffine));
  gboolean is_cut = alignment->textures[0]->cuts || alignment->textures[1]->cuts;
  if (hint)
    g_array_append_val(guesses, *hint);
  else if (is_cut)
    g_array_append_val(guesses, alignment->map);
  if (try_guesses(objects, guesses, alignment))
    return TRUE;
  if (!looks_further)
    return FALSE;

  ib_rotation_search(objects, alignment->may_tint, guesses);
  if (is_cut && !alignment->may_tint)
    ib_template_search(alignment->textures, guesses);
  return try_guesses(objects, guesses, alignment);
}

/* Sums of squared gradients in one picture. */
typedef struct {
  /* Over the part that the other shows too. Enlarging leaves it unchanged, while reducing or
   * rotating loses some. */
  double shared;
  /* Only in the direction in which the map moves each pixel: over that part, and over all. */
  double shared_along, along;
} Detail;

static Detail measure_detail(const IbTexture *texture, const IbTexture *other, IbAffine to_other) {
  const IbRaster *raster = ib_texture_level(texture, 0);
  IbRect rect = ib_rect_grow(texture->pixels->rect, 1);
  int stride = 1 + (int)(ib_rect_area(rect) / CHECKED_CELLS);
  Detail detail = {1e-6, 1e-6, 1e-6};
  for (int y = rect.y; y < rect.y + rect.height; y += stride)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbPoint there = ib_affine_apply(to_other, ib_point(x, y)),
              move = ib_sub(there, ib_point(x, y));
      IbColor here = ib_color_as_seen(*ib_raster_at(raster, x, y)),
              across = ib_color_sub(ib_color_as_seen(*ib_raster_at(raster, x + 1, y)), here),
              down = ib_color_sub(ib_color_as_seen(*ib_raster_at(raster, x, y + 1)), here),
              change = ib_color_add(ib_color_scale(across, move.x), ib_color_scale(down, move.y));
      float along = ib_color_dot(change, change) / (1 + ib_dot(move, move));
      detail.along += along;
      if (ib_texture_depth(other, there) <= 2)
        continue;
      detail.shared += stride * (ib_color_dot(across, across) + ib_color_dot(down, down));
      detail.shared_along += along;
    }
  return detail;
}

/* Any gradient is a recoloured copy of any other, once it is turned or squashed to suit. */
static gboolean is_chance_tint(const IbImageAlignment *alignment) {
  return alignment->may_tint && ib_affine_effort(alignment->map) > MAX_TINTED_EFFORT &&
         (alignment->textures[0]->cuts & alignment->textures[1]->cuts) == IB_CUT_ALL;
}

static gboolean find(IbObject *const objects[2], const IbAffine *hint, gboolean looks_further,
                     IbCopy *copy) {
  const IbTexture *first = ib_object_texture(objects[0]), *second = ib_object_texture(objects[1]);
  IbImageAlignment alignment = {.textures = {first, second}, .map = ib_affine_identity()};
  if (!search(objects, hint, looks_further, &alignment)) {
    alignment.may_tint = TRUE;
    if (ib_color_distance(ib_moments_color(&objects[0]->moments),
                          ib_moments_color(&objects[1]->moments)) < SAME_COLOR ||
        !search(objects, hint, looks_further, &alignment) || is_chance_tint(&alignment))
      return FALSE;
  }
  Detail from = measure_detail(first, second, alignment.map),
         to = measure_detail(second, first, ib_affine_invert(alignment.map));
  if (MAX(from.shared_along / from.along, to.shared_along / to.along) < MIN_SHARED_DETAIL)
    return FALSE;

  float peaks = objects[1]->moments.peak / objects[0]->moments.peak;
  gboolean fades = MIN(fabsf(alignment.gain - 1), fabsf(peaks - 1)) >= SAME_GAIN;
  /* A mark on paper stays opaque as it pales. */
  gboolean pales = first->ground.a > 0 && fabsf(alignment.gain - 1) > MIN_PALING;
  *copy = (IbCopy){.map = alignment.map,
                   .gain = fades && first->ground.a == 0 ? alignment.gain : 1,
                   .tinted = alignment.may_tint || pales,
                   .detail = to.shared / from.shared};
  return TRUE;
}

gboolean ib_copy_find(IbObject *const objects[2], const IbAffine *hint, IbCopy *copy) {
  return (!hint && ib_copy_find_exact(objects, copy)) || find(objects, hint, TRUE, copy);
}

gboolean ib_copy_find_near(IbObject *const objects[2], IbAffine map, IbCopy *copy) {
  return find(objects, &map, FALSE, copy);
}
