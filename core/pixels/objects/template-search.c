/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/template-search.h"

#include "core/geom/order.h"
#include "core/geom/strain.h"
#include "core/pixels/objects/patch.h"
#include "core/render/cubic.h"

/* Cells across a square template. Every second cell is a sample. */
#define TEMPLATE_CELLS 14
#define MAX_SAMPLES 96

/* Steps of angle and zoom that move the template's edge by about one cell. */
#define ANGLES 32
#define ZOOM_STEP 1.15f
#define ZOOM_STEPS 12

/* The least and greatest size of the other picture, in widths of the template. */
#define MIN_SIZE_RATIO 0.6f
#define MAX_SIZE_RATIO 5.5f

/* As shares of the template's variance: the cost of a sample that falls past a cut, and the error
 * at which a position is rejected. */
#define UNKNOWN_COST 0.3f
#define MAX_ERROR 0.45f

/* The share that a radian of ib_affine_effort(), or a doubling in size, adds to a guess's error. */
#define EFFORT_PENALTY 0.1f

#define MAX_GUESSES 8

typedef struct {
  IbPoint offset; /* from the middle, in cells */
  IbColor color;
  float deviation;
} Sample;

typedef struct {
  IbPoint middle;
  float cell, reach; /* pixels to a cell; cells to the furthest sample */
  guint n;
  Sample samples[MAX_SAMPLES]; /* most distinctive first, so that a wrong position fails early */
  float variance;
} Template;

typedef struct {
  IbAffine map;
  float error;
} Guess;

/* The best so far, best first. */
typedef struct {
  Guess guesses[MAX_GUESSES];
  gboolean reversed; /* the template is from the second picture */
} Shortlist;

static IbAffine grid_of(float cell, IbPoint origin) {
  return (IbAffine){ib_point(cell, 0), ib_point(0, cell), origin};
}

static int compare_deviations(const void *a, const void *b) {
  return IB_COMPARE(((const Sample *)b)->deviation, ((const Sample *)a)->deviation);
}

static void rank_samples(Template *pattern) {
  IbColor mean = {0};
  for (guint i = 0; i < pattern->n; i++)
    mean = ib_color_mix(mean, pattern->samples[i].color, 1.0f / (i + 1));
  for (Sample *s = pattern->samples; s < pattern->samples + pattern->n; s++) {
    s->deviation = ib_color_miss2(s->color, mean);
    pattern->variance += s->deviation / pattern->n;
    pattern->reach = MAX(pattern->reach, ib_norm(s->offset));
  }
  qsort(pattern->samples, pattern->n, sizeof(Sample), compare_deviations);
}

static Template make_template(const IbTexture *texture) {
  IbRect rect = texture->pixels->rect;
  Template pattern = {.middle = ib_rect_centre(rect),
                      .cell = MAX(sqrtf(ib_rect_area(rect)), MAX(rect.width, rect.height) / 2.5f) /
                              TEMPLATE_CELLS};
  int across = (int)(rect.width / pattern.cell / 2) + 2,
      down = (int)(rect.height / pattern.cell / 2) + 2;
  IbAffine grid = ib_affine_through(grid_of(pattern.cell, pattern.middle), ib_point(0.5f, 0.5f),
                                    pattern.middle);
  g_autoptr(IbRaster) patch = ib_image_patch_new(
      texture, grid, (IbRect){-across, -down, 2 * across + 1, 2 * down + 1}, FALSE);
  for (int y = 1 - down; y < down; y += 2)
    for (int x = 1 - across; x < across && pattern.n < MAX_SAMPLES; x += 2)
      if (ib_texture_depth(texture, ib_step(pattern.middle, ib_point(x, y), pattern.cell)) >
          pattern.cell / 2)
        pattern.samples[pattern.n++] = (Sample){ib_point(x, y), *ib_raster_at(patch, x, y), 0};
  rank_samples(&pattern);
  return pattern;
}

/* Returns the least error and sets its `position`, in cells. Returns `limit` if no error is below
 * that. */
static float search_positions(const Template *pattern, const IbRaster *patch, IbRect positions,
                              IbAffine rotation, float limit, IbPoint *position) {
  gssize offsets[MAX_SAMPLES];
  for (guint i = 0; i < pattern->n; i++) {
    IbPoint offset = ib_affine_vector(rotation, pattern->samples[i].offset);
    offsets[i] = lroundf(offset.y) * patch->rect.width + lroundf(offset.x);
  }
  float unknown = UNKNOWN_COST * pattern->variance, whole = pattern->variance * pattern->n;
  for (int y = positions.y; y < positions.y + positions.height; y++)
    for (int x = positions.x; x < positions.x + positions.width; x++) {
      const IbColor *middle = ib_raster_at(patch, x, y);
      float sum = 0, most = limit * whole;
      for (guint i = 0; i < pattern->n && sum < most; i++) {
        float error = glms_vec4_distance2(ib_color_load(middle + offsets[i]),
                                          ib_color_load(&pattern->samples[i].color));
        sum += isnan(error) ? unknown : error;
      }
      if (sum < most) {
        limit = sum / whole;
        *position = ib_point(x + 0.5f, y + 0.5f);
      }
    }
  return limit;
}

static void add_to_shortlist(Shortlist *list, Guess guess) {
  if (list->reversed)
    guess.map = ib_affine_invert(guess.map);
  int at = MAX_GUESSES - 1;
  for (; at > 0 && list->guesses[at - 1].error > guess.error; at--)
    list->guesses[at] = list->guesses[at - 1];
  list->guesses[at] = guess;
}

static void search_angles(const Template *pattern, const IbTexture *other, float zoom,
                          Shortlist *list) {
  IbRect rect = other->pixels->rect;
  IbAffine grid = grid_of(pattern->cell * zoom, ib_point(rect.x, rect.y));
  IbRect positions = {0, 0, (int)ceilf(rect.width / grid.x.x), (int)ceilf(rect.height / grid.x.x)};
  g_autoptr(IbRaster) patch =
      ib_image_patch_new(other, grid, ib_rect_grow(positions, (int)pattern->reach + 2), FALSE);
  for (int y = patch->rect.y; other->cuts && y < patch->rect.y + patch->rect.height; y++)
    for (int x = patch->rect.x; x < patch->rect.x + patch->rect.width; x++)
      if (ib_texture_depth(other, ib_affine_apply(grid, ib_point(x + 0.5f, y + 0.5f))) < 0)
        ib_raster_at(patch, x, y)->a = NAN;

  for (int i = 0; i < 2 * ANGLES; i++) {
    IbPoint x = ib_polar(1, 2 * IB_PI * i / ANGLES), position = ib_point(0, 0);
    IbAffine rotation = {.x = x, .y = ib_scale(ib_perpendicular(x), i < ANGLES ? 1 : -1)};
    float penalty = 1 + EFFORT_PENALTY * (ib_affine_effort(rotation) + fabsf(log2f(zoom))),
          limit = list->guesses[MAX_GUESSES - 1].error / penalty,
          error = search_positions(pattern, patch, positions, rotation, limit, &position);
    IbAffine map = {.x = ib_scale(rotation.x, zoom), .y = ib_scale(rotation.y, zoom)};
    if (error < limit)
      add_to_shortlist(
          list, (Guess){ib_affine_through(map, pattern->middle, ib_affine_apply(grid, position)),
                        error * penalty});
  }
}

static void search_zooms(const IbTexture *texture, const IbTexture *other, Shortlist *list) {
  Template pattern = make_template(texture);
  float size_ratio = sqrtf(ib_rect_area(other->pixels->rect)) / (TEMPLATE_CELLS * pattern.cell);
  /* Starting from the likeliest size tightens the limit early, which makes the rest quick. */
  for (int i = 0; pattern.variance > 0 && i <= 2 * ZOOM_STEPS; i++) {
    int steps = i % 2 ? -(i + 1) / 2 : i / 2;
    float zoom = powf(ZOOM_STEP, steps);
    if (size_ratio / zoom >= MIN_SIZE_RATIO &&
        size_ratio / zoom <= (steps == 0 ? 3 : 1) * MAX_SIZE_RATIO)
      search_angles(&pattern, other, zoom, list);
  }
}

void ib_template_search(const IbTexture *const textures[2], GArray *guesses) {
  for (int side = 0; side < 2; side++) {
    Shortlist list = {.reversed = side};
    for (int i = 0; i < MAX_GUESSES; i++)
      list.guesses[i].error = MAX_ERROR;
    if (textures[side]->cuts)
      search_zooms(textures[side], textures[!side], &list);
    for (int i = 0; i < MAX_GUESSES && list.guesses[i].error < MAX_ERROR; i++)
      g_array_append_val(guesses, list.guesses[i].map);
  }
}
