/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/contacts.h"

#include "core/geom/order.h"
#include "core/strokes/match/descriptor.h"

/* A junction slides along its host only if that way is less than so many times the straight one,
 * and this share of the host. Otherwise it has jumped, as from one side of a thin shape to the
 * other. */
#define MOST_DETOUR 1.5f
#define MOST_SLIDE 0.75f

/* Outlines are joined where they have slipped by less than this share of the smaller's radius. */
#define MOST_SLIP 0.5f

/* A stroke is joined to at most so many outlines, among so many on each side of it in the stack. */
#define MOST_HOSTS 4
#define STACK_REACH 128

/* What is needed of a morph again and again. */
typedef struct {
  guint index;
  const IbMorph *morph;
  IbLine *lines[2];
  IbRect bounds[2];
  IbSimilarity motion;
  IbPoint centre;
  float radius;
} Body;

static Body body_of(const GPtrArray *morphs, guint index, float reach) {
  const IbMorph *morph = morphs->pdata[index];
  IbFit fit = ib_morph_fit(morph);
  Body body = {index, morph, .motion = ib_fit_solve(&fit, ib_point(1, 0), 0),
               .centre = ib_fit_centre(&fit, 0), .radius = ib_fit_radius(&fit)};
  for (int side = 0; side < 2; side++) {
    body.lines[side] = ib_morph_line(morph, side);
    body.bounds[side] = ib_line_bounds(body.lines[side], reach);
  }
  return body;
}

static float turn_at(const IbMorph *morph, double along) {
  return morph->frame.angle + morph->points[ib_bracket(morph->along, morph->n, along)].turn;
}

/* Attaches a point, which is given in both keys, at those places along the body. */
static IbAttachment attach(const Body *body, const IbPoint at[2], double first, double second) {
  IbAttachment attachment = {
      (int)body->index, {first, second}, .turn = turn_at(body->morph, first)};
  for (int side = 0; side < 2; side++)
    attachment.offset[side] =
        ib_sub(at[side], ib_morph_point(body->morph, attachment.along[side]).at[side]);
  return attachment;
}

static IbAttachment attach_nearest(const Body *body, const IbPoint at[2], int side) {
  double along = 0;
  ib_morph_nearest(body->morph, side, at[side], &along);
  return attach(body, at, along, along);
}

/* Where the body takes a point of one key in the other, going by its nearest point. */
static IbPoint carry(const Body *body, int side, IbPoint point) {
  double along = 0;
  ib_morph_nearest(body->morph, side, point, &along);
  IbMorphPoint nearest = ib_morph_point(body->morph, along);
  IbPoint turn = body->morph->blend == IB_MORPH_BENDING
                     ? ib_polar(ib_norm(body->motion.turn), turn_at(body->morph, along))
                     : body->motion.turn;
  IbPoint offset = ib_sub(point, nearest.at[side]);
  return ib_add(nearest.at[!side], side ? ib_div(offset, turn) : ib_mul(offset, turn));
}

static float weight_for(float slip) {
  return 1 / (1 + glm_pow2(slip / IB_SAME_POSITION));
}

/* Adds a junction if the end is within reach of the host in each key that it is in. */
static gboolean try_junction(const Body *body, int end, const Body *host, float reach,
                             GArray *contacts) {
  const IbMorph *own = body->morph, *other = host->morph;
  IbPoint at[2] = {body->lines[0]->points[end * (own->n - 1)],
                   body->lines[1]->points[end * (own->n - 1)]};
  double along[2] = {0, 0};
  if (own == other || (own->partners.is_enclosed && other->still))
    return FALSE;
  for (int side = 0; side < 2; side++)
    if (own->partners.strokes[side] &&
        (!other->partners.strokes[side] ||
         ib_morph_nearest(other, side, at[side], &along[side]) > reach))
      return FALSE;
  IbContact contact = {.own = attach(body, at, end, end), .is_junction = TRUE};
  for (int side = 0; side < 2; side++)
    if (!own->partners.strokes[side]) {
      along[side] = along[!side];
      at[side] = carry(host, !side, at[!side]);
    }

  double slide =
      ib_morph_is_closed(other) ? remainder(along[1] - along[0], 1) : along[1] - along[0];
  float slip =
      ib_distance(ib_morph_point(other, along[0]).at[1], ib_morph_point(other, along[1]).at[1]);
  gboolean slides = fabs(slide) * other->length < MOST_DETOUR * slip && fabs(slide) < MOST_SLIDE;
  contact.host = attach(host, at, along[0], along[0] + slides * slide);
  /* A hand goes with the end of its arm, wherever on it that touches. */
  contact.weight = weight_for(
      ib_stroke_is_loop(ib_morph_stroke(other)) && host->radius < body->radius ? 0 : slip);
  g_array_append_val(contacts, contact);
  return TRUE;
}

/* An end of an unmatched line takes only one host, preferably a paired one, so that it cannot tie
 * together two strokes that move apart. */
static void find_junctions(const Body *bodies, const GPtrArray *morphs, float reach,
                           GArray *contacts) {
  IbLineIndex *indices[2] = {NULL, NULL};
  for (const Body *body = bodies; body < bodies + morphs->len; body++) {
    const IbMorph *morph = body->morph;
    gboolean is_paired = ib_morph_is_paired(morph);
    int side = !morph->partners.strokes[0];
    for (int end = 0; end < 2 && !ib_morph_is_closed(morph) && !(is_paired && morph->still);
         end++) {
      if (!indices[side])
        indices[side] = ib_morphs_index(morphs, side, reach);
      guint near[IB_MOST_NEAR_LINES],
          count = ib_line_index_near(indices[side], body->lines[side]->points[end * (morph->n - 1)],
                                     near);
      for (guint i = 0; i < (is_paired ? count : 2 * count); i++)
        if (ib_morph_is_paired(bodies[near[i % count]].morph) == (i < count) &&
            try_junction(body, end, &bodies[near[i % count]], reach, contacts) && !is_paired)
          break;
    }
  }
  g_clear_pointer(&indices[0], ib_line_index_free);
  g_clear_pointer(&indices[1], ib_line_index_free);
}

/* Holds each end of a line that stays where it is, and the point of an outline that moves least if
 * that does. */
static void find_pins(const Body *body, GArray *contacts) {
  const IbMorph *morph = body->morph;
  guint stillest = 0;
  for (guint i = 1; i < morph->n; i++)
    if (ib_distance2(morph->points[i].at[0], morph->points[i].at[1]) <
        ib_distance2(morph->points[stillest].at[0], morph->points[stillest].at[1]))
      stillest = i;
  gboolean is_closed = ib_morph_is_closed(morph);
  for (int end = 0; end < (is_closed ? morph->blend == IB_MORPH_BENDING : 2); end++) {
    guint i = is_closed ? stillest : end * (morph->n - 1);
    const IbPoint *at = morph->points[i].at;
    IbContact contact = {attach(body, at, morph->along[i], morph->along[i]),
                         {.morph = -1, .offset = {at[0], at[1]}},
                         1,
                         !is_closed};
    if (ib_distance(at[0], at[1]) < IB_SAME_POSITION)
      g_array_append_val(contacts, contact);
  }
}

static gboolean covers(const Body *host, int side, IbPoint point, float reach) {
  double along;
  return ib_line_contains(host->lines[side], point) ||
         ib_morph_nearest(host->morph, side, point, &along) <= reach;
}

static IbPoint predict(const Body *body, IbPoint point) {
  return body->morph->blend == IB_MORPH_BENDING ? carry(body, 0, point)
                                                : ib_similarity_apply(body->motion, point);
}

/* Looks for the joint among points on the body's line and on the way in to its centre. */
static gboolean try_overlap(const Body *body, const Body *host, float reach, GArray *contacts) {
  float least = MOST_SLIP * body->radius + reach;
  IbPoint joint[2];
  gboolean is_found = FALSE;
  for (int i = 0; i < IB_SAMPLES; i++) {
    IbPoint edge = ib_morph_point(body->morph, i / (IB_SAMPLES - 1.0)).at[0];
    for (int depth = 0; depth < (ib_morph_is_closed(body->morph) ? IB_SAMPLES / 2 : 1); depth++) {
      IbPoint from = ib_lerp(edge, body->centre, 2.0f * depth / IB_SAMPLES),
              to = predict(body, from);
      float slip = ib_distance(to, predict(host, from));
      if (slip < least - IB_FLATNESS && covers(host, 0, from, reach) &&
          covers(host, 1, to, reach)) {
        least = slip;
        joint[0] = from;
        joint[1] = to;
        is_found = TRUE;
      }
    }
  }
  if (!is_found)
    return FALSE;
  IbContact contact = {attach_nearest(body, joint, 0), attach_nearest(host, joint, 0),
                       weight_for(least), FALSE};
  g_array_append_val(contacts, contact);
  return TRUE;
}

/* A hole always goes with its outline, and an unmatched shape with the first that it lies in. */
static gboolean try_inside(const Body *body, const Body *host, GArray *contacts) {
  const IbStroke *const *own = body->morph->partners.strokes, *const *others =
                                                                  host->morph->partners.strokes;
  int side = own[0] == NULL;
  IbPoint at[2] = {body->centre, ib_similarity_apply(body->motion, body->centre)};
  gboolean is_hole =
      own[side]->outline == others[side] && (!own[!side] || own[!side]->outline == others[!side]);
  if (!is_hole && (own[!side] || !ib_line_contains(host->lines[side], at[side])))
    return FALSE;
  IbContact contact = {.own = attach_nearest(body, at, side), .weight = 1};
  if (is_hole && !own[!side])
    at[!side] = carry(host, side, at[side]);
  contact.host = attach_nearest(host, at, side);
  g_array_append_val(contacts, contact);
  return TRUE;
}

static int by_rank(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(ib_morph_stroke(((const Body *)a)->morph)->rank,
                    ib_morph_stroke(((const Body *)b)->morph)->rank);
}

/* A host is a larger outline that is paired, and near enough to overlap. */
static gboolean can_host(const Body *host, const Body *body) {
  const IbMorph *own = body->morph;
  int side = !own->partners.strokes[0];
  gboolean is_larger = host->radius == body->radius ? host < body : host->radius > body->radius;
  gboolean shuns_stills = ib_morph_is_paired(own) ? own->still : own->partners.is_enclosed;
  return is_larger && ib_morph_is_paired(host->morph) && ib_morph_is_closed(host->morph) &&
         !(host->morph->still && shuns_stills) &&
         !ib_rect_is_empty(ib_rect_intersect(body->bounds[side], host->bounds[side]));
}

/* The parts of one limb lie near each other in the stack, so hosts are sought outwards from the
 * stroke's own place in it. `bodies` are in that order. */
static void find_hosts(const Body *bodies, int n, int index, float reach, GArray *contacts) {
  const Body *body = &bodies[index];
  gboolean is_paired = ib_morph_is_paired(body->morph);
  int wanted = is_paired ? MOST_HOSTS : 1;
  for (int step = 1; step <= 2 * STACK_REACH && wanted > 0; step++) {
    int other = index + (step % 2 ? -(step + 1) / 2 : step / 2);
    if (other >= 0 && other < n && can_host(&bodies[other], body))
      wanted -= try_inside(body, &bodies[other], contacts) ||
                (is_paired && try_overlap(body, &bodies[other], reach, contacts));
  }
}

GArray *ib_contacts_find(const GPtrArray *morphs, float reach) {
  GArray *contacts = g_array_new(FALSE, FALSE, sizeof(IbContact));
  g_autofree Body *bodies = g_new(Body, morphs->len + 1);
  gboolean any_turns = FALSE;
  for (guint i = 0; i < morphs->len; i++) {
    bodies[i] = body_of(morphs, i, reach);
    any_turns |= !ib_morph_is_straight(bodies[i].morph);
  }
  find_junctions(bodies, morphs, reach, contacts);
  qsort(bodies, morphs->len, sizeof *bodies, by_rank);
  for (guint i = 0; i < morphs->len; i++) {
    const IbMorph *morph = bodies[i].morph;
    if (ib_morph_is_paired(morph) && !morph->still)
      find_pins(&bodies[i], contacts);
    /* Shapes that all go straight keep their overlaps by themselves. */
    if (ib_morph_is_paired(morph) ? any_turns : ib_morph_is_closed(morph))
      find_hosts(bodies, (int)morphs->len, (int)i, MIN(reach, 2), contacts);
  }
  for (guint i = 0; i < 2 * morphs->len; i++)
    ib_line_free(bodies[i / 2].lines[i % 2]);
  return contacts;
}
