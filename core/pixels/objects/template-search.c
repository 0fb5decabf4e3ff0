/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/template-search.h"

#include "core/geom/order.h"
#include "core/geom/strain.h"
#include "core/pixels/objects/patch.h"
#include "core/render/cubic.h"

/* Cells across the thumbnail, were it square. Every second one is a sample. */
#define THUMBNAIL 14
#define MOST_SAMPLES 96

/* Steps that move the thumbnail's rim by about a cell. */
#define ANGLES 32
#define ZOOM_STEP 1.15f
#define ZOOM_STEPS 12

/* The other picture is at least this many thumbnails across, and at most that many. */
#define LEAST_ROOM 0.6f
#define MOST_ROOM 5.5f

/* Shares of the thumbnail's variance: the cost of a sample that falls past a cut, and the error
 * past which a place is given up. */
#define UNKNOWN_COST 0.3f
#define MOST_ERROR 0.45f

/* The share by which a radian of effort, or a doubling in size, counts against a guess. */
#define PREJUDICE 0.1f

#define MOST_GUESSES 8

typedef struct {
  IbPoint arm; /* from the middle, in cells */
  IbColor color;
  float rarity;
} Sample;

typedef struct {
  IbPoint middle;
  float cell, reach; /* pixels to a cell; cells to the furthest sample */
  guint n;
  Sample samples[MOST_SAMPLES]; /* rarest first, so that a wrong place is soon given up */
  float variance;
} Thumbnail;

typedef struct {
  IbAffine map;
  float error;
} Guess;

/* The best so far, best first. */
typedef struct {
  Guess guesses[MOST_GUESSES];
  gboolean reversed; /* the thumbnail is of the second picture */
} Shortlist;

static IbAffine grid_of(float cell, IbPoint origin) {
  return (IbAffine){ib_point(cell, 0), ib_point(0, cell), origin};
}

static int compare_rarity(const void *a, const void *b) {
  return IB_COMPARE(((const Sample *)b)->rarity, ((const Sample *)a)->rarity);
}

static void rank_samples(Thumbnail *thumbnail) {
  IbColor mean = {0};
  for (guint i = 0; i < thumbnail->n; i++)
    mean = ib_color_mix(mean, thumbnail->samples[i].color, 1.0f / (i + 1));
  for (Sample *s = thumbnail->samples; s < thumbnail->samples + thumbnail->n; s++) {
    s->rarity = ib_color_miss2(s->color, mean);
    thumbnail->variance += s->rarity / thumbnail->n;
    thumbnail->reach = MAX(thumbnail->reach, ib_norm(s->arm));
  }
  qsort(thumbnail->samples, thumbnail->n, sizeof(Sample), compare_rarity);
}

static Thumbnail make_thumbnail(const IbTexture *texture) {
  IbRect rect = texture->pixels->rect;
  Thumbnail thumbnail = {
      .middle = ib_rect_centre(rect),
      .cell = MAX(sqrtf(ib_rect_area(rect)), MAX(rect.width, rect.height) / 2.5f) / THUMBNAIL};
  int across = (int)(rect.width / thumbnail.cell / 2) + 2,
      down = (int)(rect.height / thumbnail.cell / 2) + 2;
  IbAffine grid = ib_affine_through(grid_of(thumbnail.cell, thumbnail.middle), ib_point(0.5f, 0.5f),
                                    thumbnail.middle);
  g_autoptr(IbRaster) plate = ib_image_patch_new(
      texture, grid, (IbRect){-across, -down, 2 * across + 1, 2 * down + 1}, FALSE);
  for (int y = 1 - down; y < down; y += 2)
    for (int x = 1 - across; x < across && thumbnail.n < MOST_SAMPLES; x += 2)
      if (ib_texture_depth(texture, ib_step(thumbnail.middle, ib_point(x, y), thumbnail.cell)) >
          thumbnail.cell / 2)
        thumbnail.samples[thumbnail.n++] = (Sample){ib_point(x, y), *ib_raster_at(plate, x, y), 0};
  rank_samples(&thumbnail);
  return thumbnail;
}

/* Returns the least error that is under `limit`, and its cell; or the limit. */
static float sweep_places(const Thumbnail *thumbnail, const IbRaster *plate, IbRect places,
                          IbAffine spin, float limit, IbPoint *place) {
  gssize offsets[MOST_SAMPLES];
  for (guint i = 0; i < thumbnail->n; i++) {
    IbPoint arm = ib_affine_vector(spin, thumbnail->samples[i].arm);
    offsets[i] = lroundf(arm.y) * plate->rect.width + lroundf(arm.x);
  }
  float unknown = UNKNOWN_COST * thumbnail->variance, whole = thumbnail->variance * thumbnail->n;
  for (int y = places.y; y < places.y + places.height; y++)
    for (int x = places.x; x < places.x + places.width; x++) {
      const IbColor *middle = ib_raster_at(plate, x, y);
      float sum = 0, most = limit * whole;
      for (guint i = 0; i < thumbnail->n && sum < most; i++) {
        float error = glms_vec4_distance2(ib_color_load(middle + offsets[i]),
                                          ib_color_load(&thumbnail->samples[i].color));
        sum += isnan(error) ? unknown : error;
      }
      if (sum < most) {
        limit = sum / whole;
        *place = ib_point(x + 0.5f, y + 0.5f);
      }
    }
  return limit;
}

static void shortlist(Shortlist *list, Guess guess) {
  if (list->reversed)
    guess.map = ib_affine_invert(guess.map);
  int at = MOST_GUESSES - 1;
  for (; at > 0 && list->guesses[at - 1].error > guess.error; at--)
    list->guesses[at] = list->guesses[at - 1];
  list->guesses[at] = guess;
}

static void sweep_angles(const Thumbnail *thumbnail, const IbTexture *other, float zoom,
                         Shortlist *list) {
  IbRect rect = other->pixels->rect;
  IbAffine grid = grid_of(thumbnail->cell * zoom, ib_point(rect.x, rect.y));
  IbRect places = {0, 0, (int)ceilf(rect.width / grid.x.x), (int)ceilf(rect.height / grid.x.x)};
  g_autoptr(IbRaster) plate =
      ib_image_patch_new(other, grid, ib_rect_grow(places, (int)thumbnail->reach + 2), FALSE);
  for (int y = plate->rect.y; other->cuts && y < plate->rect.y + plate->rect.height; y++)
    for (int x = plate->rect.x; x < plate->rect.x + plate->rect.width; x++)
      if (ib_texture_depth(other, ib_affine_apply(grid, ib_point(x + 0.5f, y + 0.5f))) < 0)
        ib_raster_at(plate, x, y)->a = NAN;

  for (int i = 0; i < 2 * ANGLES; i++) {
    IbPoint x = ib_polar(1, 2 * IB_PI * i / ANGLES), place = ib_point(0, 0);
    IbAffine spin = {.x = x, .y = ib_scale(ib_perpendicular(x), i < ANGLES ? 1 : -1)};
    float prejudice = 1 + PREJUDICE * (ib_affine_effort(spin) + fabsf(log2f(zoom))),
          limit = list->guesses[MOST_GUESSES - 1].error / prejudice,
          error = sweep_places(thumbnail, plate, places, spin, limit, &place);
    IbAffine map = {.x = ib_scale(spin.x, zoom), .y = ib_scale(spin.y, zoom)};
    if (error < limit)
      shortlist(list,
                (Guess){ib_affine_through(map, thumbnail->middle, ib_affine_apply(grid, place)),
                        error * prejudice});
  }
}

static void sweep_zooms(const IbTexture *texture, const IbTexture *other, Shortlist *list) {
  Thumbnail thumbnail = make_thumbnail(texture);
  float room = sqrtf(ib_rect_area(other->pixels->rect)) / (THUMBNAIL * thumbnail.cell);
  /* From the likeliest size outwards, which soon leaves little that is worth a long look. */
  for (int i = 0; thumbnail.variance > 0 && i <= 2 * ZOOM_STEPS; i++) {
    int steps = i % 2 ? -(i + 1) / 2 : i / 2;
    float zoom = powf(ZOOM_STEP, steps);
    if (room / zoom >= LEAST_ROOM && room / zoom <= (steps == 0 ? 3 : 1) * MOST_ROOM)
      sweep_angles(&thumbnail, other, zoom, list);
  }
}

void ib_template_search(const IbTexture *const textures[2], GArray *guesses) {
  for (int side = 0; side < 2; side++) {
    Shortlist list = {.reversed = side};
    for (int i = 0; i < MOST_GUESSES; i++)
      list.guesses[i].error = MOST_ERROR;
    if (textures[side]->cuts)
      sweep_zooms(textures[side], textures[!side], &list);
    for (int i = 0; i < MOST_GUESSES && list.guesses[i].error < MOST_ERROR; i++)
      g_array_append_val(guesses, list.guesses[i].map);
  }
}
