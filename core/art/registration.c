/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/registration.h"

#include "core/geom/order.h"

/* The rotations that are tried, and the most guesses that are refined. */
#define ANGLES 36
#define GUESSES 4

/* The overlap in shape that a guess needs to be refined, and to be returned. */
#define PROMISING 0.45f
#define ALIKE 0.75f

/* A guess is not refined if it is this much less alike than the best. */
#define OUTDONE 0.1f

/* The first step of the refinement, in standard deviations of the shape, and how often it is
 * halved. */
#define FIRST_STEP 0.04f
#define HALVINGS 4

/* Paint has kept its colour within this colour distance. */
#define SAME_COLOR 0.2f

/* The ratios of a map's greatest stretch to its least: within which it keeps proportions, and
 * beyond which it makes another drawing. */
#define SAME_PROPORTIONS 1.04f
#define MOST_SQUASH 1.7f

/* A scale or a sine that is this near to a whole number is taken to be whole. */
#define ROUNDING 0.012f

static gboolean is_same_color(IbColor a, IbColor b) {
  return ib_color_max_norm(ib_color_sub(ib_color_scale(a, b.a), ib_color_scale(b, a.a))) <
         SAME_COLOR * a.a * b.a;
}

static float squash_of(IbAffine map) {
  float turned = ib_norm(ib_sub(map.x, ib_perpendicular(map.y)));
  float flipped = ib_norm(ib_add(map.x, ib_perpendicular(map.y)));
  return (turned + flipped) / MAX(fabsf(turned - flipped), 1e-6f);
}

/* Every other cell is looked at, like the black squares of a chessboard. */
IbKeyRegistration ib_key_registration_under(const IbKeyThumbnail *from, const IbKeyThumbnail *to,
                                            IbAffine map) {
  IbRect grid = from->raster->rect;
  float shape = 0, paint = 0;
  for (int y = 0; y < grid.height; y++)
    for (int x = y % 2; x < grid.width; x += 2) {
      IbColor own = *ib_raster_at(from->raster, x, y);
      if (own.a <= 0)
        continue;
      IbPoint point = ib_step(from->origin, ib_point(x + 0.5f, y + 0.5f), from->cell);
      IbColor other = ib_key_thumbnail_at(to, ib_affine_apply(map, point));
      shape += MIN(own.a, other.a);
      paint += is_same_color(own, other) ? MIN(own.a, other.a) : 0;
    }
  float zoom = fabsf(ib_affine_area(map)), unit = 2 * from->cell * from->cell * zoom;
  float either = MAX(from->area * zoom + to->area - shape * unit, to->area);
  return (IbKeyRegistration){map, MIN(shape * unit / either, 1), MIN(paint * unit / either, 1),
                             squash_of(map) > SAME_PROPORTIONS};
}

/* A pattern search, which mends what a missing or added part does to the moments. */
static IbKeyRegistration refine(const IbKeyThumbnail *from, const IbKeyThumbnail *to,
                                IbKeyRegistration best) {
  IbAffine normalize = ib_affine_invert(from->frame);
  for (int halvings = 0, tries = 0; halvings < HALVINGS && tries < 8 * HALVINGS; tries++) {
    float before = best.shape;
    for (int i = 0; i < 12; i++) {
      float step = ldexpf(i % 2 ? -FIRST_STEP : FIRST_STEP, -halvings);
      IbAffine nudge = ib_affine_identity();
      IbPoint *column = (IbPoint *[]){&nudge.shift, &nudge.x, &nudge.y}[i / 4];
      *column = ib_add(*column, i % 4 < 2 ? ib_point(step, 0) : ib_point(0, step));
      nudge = ib_affine_then(ib_affine_then(normalize, nudge), from->frame);
      IbKeyRegistration next = ib_key_registration_under(from, to, ib_affine_then(nudge, best.map));
      best = next.shape > best.shape ? next : best;
    }
    halvings += best.shape < before + 1e-3f;
  }
  return best;
}

static float round_if_near(float value) {
  return fabsf(value - roundf(value)) < ROUNDING ? roundf(value) : value;
}

/* Takes out what is only an error of measurement, and keeps the image of `centre`. */
static IbAffine simplify(IbAffine map, IbPoint centre) {
  if (squash_of(map) > SAME_PROPORTIONS)
    return map;
  float side = copysignf(1, ib_affine_area(map));
  IbPoint turn = ib_lerp(map.x, ib_scale(ib_perpendicular(map.y), -side), 0.5f);
  turn = ib_point(round_if_near(turn.x), round_if_near(turn.y));
  return ib_affine_through((IbAffine){.x = turn, .y = ib_scale(ib_perpendicular(turn), side)},
                           centre, ib_affine_apply(map, centre));
}

/* Once two copies are normalised by their second moments, they differ only by a rotation and a
 * flip. This appends the rotations that are better than those beside them. */
static void guess(const IbKeyThumbnail *from, const IbKeyThumbnail *to, float side,
                  GArray *guesses) {
  IbKeyRegistration all[ANGLES];
  for (int i = 0; i < ANGLES; i++) {
    IbPoint turn = ib_polar(1, 2 * G_PI * i / ANGLES);
    IbAffine map = {.x = turn, .y = ib_scale(ib_perpendicular(turn), side)};
    map = ib_affine_then(ib_affine_then(ib_affine_invert(from->frame), map), to->frame);
    all[i] = squash_of(map) < MOST_SQUASH ? ib_key_registration_under(from, to, map)
                                          : (IbKeyRegistration){0};
  }
  for (int i = 0; i < ANGLES; i++)
    if (all[i].shape > PROMISING && all[i].shape >= all[(i + 1) % ANGLES].shape &&
        all[i].shape >= all[(i + ANGLES - 1) % ANGLES].shape)
      g_array_append_val(guesses, all[i]);
}

static int compare_registrations(gconstpointer a, gconstpointer b) {
  const IbKeyRegistration *first = a, *second = b;
  float difference = second->shape + second->paint - first->shape - first->paint;
  return IB_COMPARE(difference, 0);
}

GArray *ib_find_key_registrations(const IbKeyThumbnail *from, const IbKeyThumbnail *to) {
  g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(IbKeyRegistration));
  guess(from, to, 1, guesses);
  guess(from, to, -1, guesses);
  g_array_sort(guesses, compare_registrations);

  GArray *found = g_array_new(FALSE, FALSE, sizeof(IbKeyRegistration));
  for (guint i = 0; i < MIN(guesses->len, GUESSES); i++) {
    IbKeyRegistration own = g_array_index(guesses, IbKeyRegistration, i);
    if (own.shape < g_array_index(guesses, IbKeyRegistration, 0).shape - OUTDONE)
      continue;
    own =
        ib_key_registration_under(from, to, simplify(refine(from, to, own).map, from->frame.shift));
    if (own.shape > ALIKE && squash_of(own.map) < MOST_SQUASH)
      g_array_append_val(found, own);
  }
  return found;
}
