/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/intent.h"

#include "core/geom/strain.h"

/* More objects than this do not keep their arrangement by chance. */
#define MAX_BY_CHANCE 4

/* An ib_affine_effort() above this, in radians, is a flip or a half turn. */
#define REVERSAL 2.9f

/* How far a guide may end from where the copy's map takes it. Within the first share of its own
 * radius it confirms the copy, and beyond the second share of the object's radius it refutes it.
 * SLACK adds some pixels for an unsteady hand. */
#define CONFIRM_TOLERANCE 0.3f
#define REFUTE_TOLERANCE 0.35f
#define SLACK 3

/* A line has less paint than this many times the square of its radius of gyration. It is flipped
 * about its own length if this share of its spread keeps its direction. */
#define LINE_MASS 2.8f
#define LENGTHWISE 0.5f

typedef enum {
  REFUTED,
  ALLOWED,
  CONFIRMED,
} Verdict;

static IbFit fit_line(const IbGuideLine *line, IbAffine map) {
  IbFit fit = {0};
  for (const IbGuide *g = (IbGuide *)line->data; g < (IbGuide *)line->data + line->len; g++)
    ib_fit_add(&fit, ib_affine_apply(map, g->from), g->to, 1);
  return fit;
}

static Verdict check_guides(const GPtrArray *lines, IbAffine map, float radius) {
  Verdict verdict = lines->len > 0 ? CONFIRMED : ALLOWED;
  for (guint i = 0; i < lines->len; i++) {
    IbFit fit = fit_line(lines->pdata[i], map);
    if (ib_distance(ib_fit_centre(&fit, 0), ib_fit_centre(&fit, 1)) >
        REFUTE_TOLERANCE * radius + SLACK)
      return REFUTED;
    if (ib_fit_error(&fit, ib_similarity_identity()) >
        CONFIRM_TOLERANCE * ib_fit_radius(&fit) + SLACK)
      verdict = ALLOWED;
  }
  return verdict;
}

static IbObject *island_near(const IbObject *object, IbPoint point) {
  IbIsland *nearest = NULL;
  for (guint i = 0; i < object->islands->len; i++) {
    IbIsland *island = object->islands->pdata[i];
    if (!nearest || ib_distance(ib_moments_centre(&island->moments), point) <
                        ib_distance(ib_moments_centre(&nearest->moments), point))
      nearest = island;
  }
  IbObject *alone = ib_object_new(object->source, object->surface);
  ib_object_add(alone, nearest);
  return alone;
}

gboolean ib_could_be_chance(guint n_objects, IbAffine map) {
  float effort = ib_affine_effort(map);
  return n_objects > 1 && effort >= IB_NO_EFFORT &&
         n_objects <= (effort > REVERSAL ? MAX_BY_CHANCE : 2);
}

/* Whether the islands' own shapes bear the map out. Two balls that swap places are a mirror image
 * of what they were, but were not flipped. */
static gboolean shapes_confirm(IbObject *const objects[2], IbAffine map) {
  const GPtrArray *islands = objects[0]->islands;
  if (!ib_could_be_chance(islands->len, map))
    return TRUE;
  for (guint i = 0; i < islands->len; i++) {
    IbPoint centre = ib_moments_centre(&((IbIsland *)islands->pdata[i])->moments);
    g_autoptr(IbObject) from = island_near(objects[0], centre);
    g_autoptr(IbObject) to = island_near(objects[1], ib_affine_apply(map, centre));
    IbCopy own;
    if (!ib_copy_find((IbObject *[]){from, to}, NULL, &own) ||
        ib_affine_effort(own.map) >= IB_NO_EFFORT)
      return TRUE;
  }
  return FALSE;
}

/* Whether a flipped copy fits as well when it is turned instead, as a symmetric drawing does. */
static gboolean find_turned(IbObject *const objects[2], const IbCopy *flipped, float turn,
                            IbCopy *turned) {
  if (ib_affine_area(flipped->map) >= 0)
    return FALSE;
  IbPoint centre = ib_moments_centre(&objects[0]->moments);
  IbAffine guess = ib_affine_of(ib_similarity_through(
      ib_polar(ib_affine_zoom(flipped->map), turn), centre, ib_affine_apply(flipped->map, centre)));
  return ib_copy_find_near(objects, guess, turned) && turned->tinted == flipped->tinted;
}

/* If a drawing fits when it is turned as its route turns, that is what the artist did. */
static void prefer_turn_to_flip(IbObject *const objects[2], float turn, IbCopy *copy) {
  IbCopy turned;
  if (fabsf(turn) >= IB_NO_EFFORT && find_turned(objects, copy, turn, &turned))
    *copy = turned;
}

/* A frown is the mirror image of a smile, but bends into it. Flipped, it would thin to nothing. A
 * line whose two ends differ, such as an axe or a cane, is a solid thing. */
static gboolean is_bent_line(IbObject *const objects[2], const IbCopy *copy) {
  const IbObject *object = objects[0];
  IbAffine map = copy->map;
  IbCopy turned;
  float spread = glm_pow2(ib_moments_radius(&object->moments));
  IbAffine axes = ib_moments_frame(&object->moments);
  float kept =
      ib_dot(ib_affine_vector(map, axes.x), axes.x) + ib_dot(ib_affine_vector(map, axes.y), axes.y);
  return object->islands->len == 1 && object->moments.mass < LINE_MASS * spread &&
         kept > LENGTHWISE * ib_affine_zoom(map) * spread &&
         find_turned(objects, copy, G_PI, &turned);
}

gboolean ib_copy_find_intended(const IbMatchState *state, IbObject *const objects[2],
                               IbCopy *copy) {
  if (ib_match_state_guides_forbid(state, objects))
    return FALSE;
  g_autoptr(GPtrArray) lines = ib_match_state_lines_on(state, objects[0]);
  IbFit all = {0};
  for (guint i = 0; i < lines->len; i++) {
    IbFit fit = fit_line(lines->pdata[i], ib_affine_identity());
    ib_fit_merge(&all, &fit, fit.weight);
  }
  IbAffine hint = ib_affine_through(ib_affine_of(ib_fit_solve(&all, ib_point(1, 0), 1)),
                                    ib_moments_centre(&objects[0]->moments),
                                    ib_moments_centre(&objects[1]->moments));
  if (!ib_copy_find(objects, lines->len > 0 ? &hint : NULL, copy))
    return FALSE;
  if (lines->len == 0)
    prefer_turn_to_flip(objects, state->surface.route_turn, copy);
  Verdict verdict = check_guides(lines, copy->map, ib_moments_radius(&objects[1]->moments));
  return verdict == CONFIRMED ||
         (verdict == ALLOWED && !is_bent_line(objects, copy) && shapes_confirm(objects, copy->map));
}
