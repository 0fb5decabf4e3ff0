/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/substitution.h"

#include "core/art/registration.h"

/* Strokes are compared at this many points. */
#define STROKE_SAMPLES 8

/* The share of the art that a small change leaves as it was, and that a resampled copy matches in.
 */
#define MOSTLY_SAME 0.5f
#define SAME_COPY 0.8f

/* Art that is mostly where it was has only moved if that explains this share of the difference. */
#define BETTER_MAP 0.6f

/* Scores that differ by less than this are equal. */
#define NOISE 0.02f

/* What it costs a map, beside unlike art, to leave the bones off by the size of the figure. */
#define BONES_COST 0.2f

/* As shares of the figure's size: how far a bone goes before it has moved, and how far to each side
 * of it the art is looked at. */
#define MOVED 0.015f
#define BESIDE_BONE 0.06f

/* The points at which it is looked at: along a bone, and on each side of it. */
#define ALONG 10
#define ACROSS 7

/* Art has changed where its misfit is this much. Elsewhere it counts for the second share. */
#define CHANGED 0.15f
#define UNCHANGED_WEIGHT 0.1f

/* A limb was redrawn only if this share of the change round it makes the place where its bone went
 * look like it. */
#define ARRIVED 0.03f

/* A mean misfit round the bones that is less than this comes from resampling. */
#define NO_CHANGE 0.001f

static gboolean is_same_stroke(const IbStroke *a, const IbStroke *b) {
  if (a->line->n != b->line->n || a->line->closed != b->line->closed ||
      !ib_style_equal(&a->style, &b->style))
    return FALSE;
  for (guint p = 0; p < a->line->n; p++)
    if (ib_distance(a->line->points[p], b->line->points[p]) > IB_FLATNESS)
      return FALSE;
  return TRUE;
}

gboolean ib_strokes_are_same(const GPtrArray *a, const GPtrArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!is_same_stroke(a->pdata[i], b->pdata[i]))
      return FALSE;
  return a->len == b->len;
}

/* The share of the strokes of `from`, by length, that `to` has in the same place. */
static float share_of_strokes(const IbKeyArt *from, const IbKeyArt *to) {
  double all = 0, same = 0;
  for (guint i = 0; i < from->strokes->len; i++) {
    const IbMeasure *own = ((IbStroke *)from->strokes->pdata[i])->measure;
    gboolean found = FALSE;
    for (guint j = 0; !found && j < to->strokes->len; j++) {
      const IbMeasure *other =
          ((IbStroke *)to->strokes->pdata[(i + j) % to->strokes->len])->measure;
      found = TRUE;
      for (int k = 0; found && k < STROKE_SAMPLES; k++) {
        double u = k / (STROKE_SAMPLES - 1.0);
        found = ib_distance(ib_measure_point(own, u), ib_measure_point(other, u)) < 1;
      }
    }
    all += own->length;
    same += found ? own->length : 0;
  }
  return all > 0 ? same / all : 0;
}

static gboolean share_a_piece(const IbKeyArt *a, const IbKeyArt *b) {
  for (guint i = 0; i < a->pieces->len; i++)
    for (guint j = 0; j < b->pieces->len; j++)
      if (ib_pixels_equal(ib_key_art_piece(a, i)->picture.pixels,
                          ib_key_art_piece(b, j)->picture.pixels))
        return TRUE;
  return FALSE;
}

/* `still` registers the two keys where they lie. */
static gboolean is_mostly_unchanged(const IbKeyArt *a, const IbKeyArt *b, IbKeyRegistration still) {
  if (a->draws_strokes)
    return MIN(share_of_strokes(a, b), share_of_strokes(b, a)) >= MOSTLY_SAME;
  return still.paint >= MOSTLY_SAME;
}

/* Two arts, and the poses that the later one may have been drawn on. */
typedef struct {
  const IbKeyThumbnail *from, *to;
  const IbPath *rest, *own; /* either may be NULL */
  IbAffine rest_map;        /* takes `rest` to where the earlier art was drawn on it */
} Pair;

/* The mean distance from the rest pose's anchors to the key's own under a map between the arts, as
 * a share of the figure's size. */
static float distance_of_bones(const Pair *pair, IbAffine map) {
  if (!pair->rest || !pair->own)
    return 0;
  map = ib_affine_then(pair->rest_map, map);
  float sum = 0;
  guint n = 0;
  for (guint c = 0; c < MIN(pair->rest->curves->len, pair->own->curves->len); c++) {
    const IbCurve *a = pair->rest->curves->pdata[c], *b = pair->own->curves->pdata[c];
    for (guint i = 0; i < MIN(a->n, b->n); i++, n++)
      sum += ib_distance(ib_affine_apply(map, a->nodes[i].anchor), b->nodes[i].anchor);
  }
  return sum / MAX(n, 1) / pair->to->size;
}

static float difference_of(IbKeyRegistration registration) {
  return 1 - (registration.shape + registration.paint) / 2;
}

/* A symmetrical figure matches in several ways, and then its bones decide. */
static float cost_of(const Pair *pair, IbKeyRegistration registration) {
  return difference_of(registration) +
         BONES_COST * MIN(distance_of_bones(pair, registration.map), 0.25f);
}

/* The likeliest map between the arts. A part that was added to a plain shape can look like a
 * stretch, so art that is mostly unchanged is only squashed if its bones are too. */
static IbKeyRegistration choose_map(const Pair *pair, IbKeyRegistration still,
                                    gboolean is_unchanged) {
  IbKeyRegistration best = still;
  g_autoptr(GArray) found = ib_find_key_registrations(pair->from, pair->to);
  for (guint i = 0; i < found->len; i++) {
    IbKeyRegistration own = g_array_index(found, IbKeyRegistration, i);
    gboolean took_bones = distance_of_bones(pair, own.map) < distance_of_bones(pair, still.map);
    if (is_unchanged && own.is_squashed && !took_bones)
      continue;
    float gain = difference_of(still) - difference_of(own);
    gboolean is_better = gain > (is_unchanged ? BETTER_MAP * difference_of(still) : 0) + NOISE;
    gboolean is_symmetry =
        took_bones && gain > -NOISE && own.shape > 1 - 2 * NOISE && ib_affine_area(own.map) < 0;
    if ((is_better || is_symmetry) && cost_of(pair, own) < cost_of(pair, best))
      best = own;
  }
  return best;
}

/* How badly the art of the bones that moved fits if it stayed on the rest pose, and if it went with
 * them. */
typedef struct {
  float weight; /* of all the points that were looked at */
  float stayed, went;
  float change;  /* how much the art differs, where those bones were and where they went */
  float arrival; /* how much more like their art the place where they went has become */
} Misfit;

/* Adds the misfit of the earlier art around a bone. `still` leads to where that lies in the later
 * art if it stayed, and `moved` if it went. If it stayed, nothing new lies where the bone went. */
static void add_misfit(Misfit *misfit, const Pair *pair, const IbPoint bone[2], IbAffine still,
                       IbAffine moved) {
  float length = ib_distance(bone[0], bone[1]);
  IbPoint side =
      ib_scale(ib_perpendicular(ib_sub(bone[1], bone[0])), BESIDE_BONE * pair->from->size / length);
  IbAffine back = ib_affine_invert(still);
  for (int along = 1; along <= ALONG; along++)
    for (int across = 1 - ACROSS; across < ACROSS; across++) {
      float offset = (float)across / ACROSS, weight = length * (1 - fabsf(offset));
      IbPoint point = ib_step(ib_lerp(bone[0], bone[1], (float)along / ALONG), side, offset);
      IbPoint goal = ib_affine_apply(moved, point);
      IbColor drawn = ib_key_thumbnail_at(pair->from, point),
              arrived = ib_key_thumbnail_at(pair->to, goal);
      IbColor left = ib_key_thumbnail_at(pair->to, ib_affine_apply(still, point));
      IbColor covered = ib_key_thumbnail_at(pair->from, ib_affine_apply(back, goal));
      float stayed = ib_key_thumbnail_misfit(drawn, left),
            went = ib_key_thumbnail_misfit(drawn, arrived);
      misfit->stayed += weight * (stayed + MAX(arrived.a - covered.a, 0));
      /* What is unchanged beside a limb is the body behind it, which would not go with it. */
      misfit->went += weight * ib_mix(UNCHANGED_WEIGHT, 1, ib_ramp(0, CHANGED, stayed)) * went;
      misfit->weight += weight;
      misfit->change += weight * (stayed + ib_key_thumbnail_misfit(covered, arrived));
      misfit->arrival += weight * (ib_key_thumbnail_misfit(drawn, covered) - went);
    }
}

/* The map that takes one bone onto another, and scales what is beside it by `girth`. */
static IbAffine map_bone(const IbPoint from[2], const IbPoint to[2], float girth) {
  IbPoint a = ib_sub(from[1], from[0]), b = ib_sub(to[1], to[0]);
  IbPoint side = ib_scale(ib_perpendicular(b), girth * ib_norm(a) / MAX(ib_norm(b), 1e-3f));
  return ib_affine_then(ib_affine_invert((IbAffine){a, ib_perpendicular(a), from[0]}),
                        (IbAffine){b, side, to[0]});
}

/* Whether the key has a bone there, in any of its chains. */
static gboolean has_bone_at(const Pair *pair, IbPoint head, IbPoint tail) {
  for (guint c = 0; c < pair->own->curves->len; c++) {
    const IbCurve *chain = pair->own->curves->pdata[c];
    for (guint i = 0; i + 1 < chain->n; i++)
      if (MAX(ib_distance(chain->nodes[i].anchor, head),
              ib_distance(chain->nodes[i + 1].anchor, tail)) < MOVED * pair->to->size)
        return TRUE;
  }
  return FALSE;
}

static Misfit measure_misfit(const Pair *pair, IbAffine map) {
  Misfit misfit = {0};
  float girth = ib_affine_signed_zoom(map);
  for (guint c = 0; c < MIN(pair->rest->curves->len, pair->own->curves->len); c++) {
    const IbCurve *a = pair->rest->curves->pdata[c], *b = pair->own->curves->pdata[c];
    for (guint i = 0; i + 1 < MIN(a->n, b->n); i++) {
      IbPoint rest[] = {ib_affine_apply(pair->rest_map, a->nodes[i].anchor),
                        ib_affine_apply(pair->rest_map, a->nodes[i + 1].anchor)};
      IbPoint own[] = {b->nodes[i].anchor, b->nodes[i + 1].anchor};
      if (ib_distance(rest[0], rest[1]) < 0.1f ||
          has_bone_at(pair, ib_affine_apply(map, rest[0]), ib_affine_apply(map, rest[1])))
        continue;
      add_misfit(&misfit, pair, rest, map, map_bone(rest, own, girth));
    }
  }
  return misfit;
}

/* A plain copy is on the rest pose unless its own bones fit it better. Other art is on its own
 * bones unless the rest pose fits better, and the more so the less alike the shapes are. */
static gboolean is_on_rest_pose(const Pair *pair, IbKeyRegistration registration,
                                gboolean is_plain_copy) {
  if (!pair->rest || !pair->own)
    return is_plain_copy && ib_affine_is_identity(registration.map);
  Misfit misfit = measure_misfit(pair, registration.map);
  if (is_plain_copy)
    return misfit.went >= misfit.stayed || misfit.arrival < ARRIVED * misfit.change ||
           misfit.change < NO_CHANGE * misfit.weight;
  return registration.shape > MOSTLY_SAME &&
         misfit.stayed < misfit.went * powf(registration.shape, 2);
}

void ib_try_substitution(IbKeyArt *key, const IbKeyArt *earlier,
                         const IbKeyThumbnail *const thumbnails[2], const IbAffine *known) {
  if (key->draws_strokes != earlier->draws_strokes || !thumbnails[0] || !thumbnails[1])
    return;
  Pair pair = {thumbnails[0], thumbnails[1], earlier->drawn_on->bones, key->bones,
               earlier->drawn_map};
  gboolean shares = share_a_piece(key, earlier);
  IbKeyRegistration still = ib_key_registration_under(pair.from, pair.to, ib_affine_identity());
  gboolean is_in_place = is_mostly_unchanged(key, earlier, still),
           is_unchanged = shares || is_in_place;
  IbKeyRegistration registration = still;
  if (pair.rest && pair.own && known)
    registration = ib_key_registration_under(pair.from, pair.to, *known);
  else if (pair.rest && pair.own && !(shares && is_in_place))
    registration = choose_map(&pair, still, is_unchanged);
  gboolean is_plain_copy = ib_affine_is_identity(registration.map)
                               ? is_unchanged
                               : registration.paint > SAME_COPY && !registration.is_squashed;
  if (is_on_rest_pose(&pair, registration, is_plain_copy)) {
    key->drawn_on = earlier->drawn_on;
    key->drawn_map = ib_affine_then(earlier->drawn_map, registration.map);
  }
}
