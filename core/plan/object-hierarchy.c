/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/object-hierarchy.h"

#include "core/geom/order.h"

/* Objects move as one if their maps agree to within a pixel and this share of the way between
 * them: a small thing's turn is not known better. */
#define RIGID 0.02f

/* Radians. A lesser turn against its neighbour is no sign of a joint. */
#define LEAST_BEND 0.05f

/* Pixels by which a joint may lie outside the things that it joins. */
#define JOINT_REACH 4

static const IbLinkEnd *body_of(const IbMover *mover) {
  return ib_link_body(mover->link);
}

static IbRect rect_of(const IbMover *mover) {
  return body_of(mover)->texture->pixels->rect;
}

static int compare_masses(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(body_of(b)->mass, body_of(a)->mass);
}

/* What the mover does before its parent carries it. */
static IbAffine relative_map(const IbMover *mover, const IbMover *parent) {
  return ib_affine_then(mover->link->copy.map, ib_affine_invert(parent->link->copy.map));
}

static gboolean is_fixed_to(const IbMover *mover, const IbMover *parent) {
  float way = ib_distance(ib_link_start(mover->link), ib_link_start(parent->link));
  float slack = ib_link_stays(mover->link) != ib_link_stays(parent->link) ? 0 : 1 + RIGID * way;
  return ib_affine_distance(mover->link->copy.map, parent->link->copy.map, rect_of(mover)) < slack;
}

/* Whether it turns about a point that both have, as a cut-out arm does at the shoulder. */
static gboolean is_hinged_to(const IbMover *mover, const IbMover *parent) {
  IbSwing swing = ib_glide_new(relative_map(mover, parent), ib_link_start(mover->link),
                               body_of(mover)->reach, IB_GLIDE_ARCS)
                      .swing;
  if (!swing.pivots || fabsf(swing.angle) < LEAST_BEND || ib_link_stays(parent->link))
    return FALSE;
  int x = (int)swing.pivot.x, y = (int)swing.pivot.y;
  return ib_rect_has(ib_rect_grow(rect_of(mover), JOINT_REACH), x, y) &&
         ib_rect_has(ib_rect_grow(rect_of(parent), JOINT_REACH), x, y);
}

/* Moves those from `placed` on that the parent carries to just there. Returns the new `placed`. */
static guint adopt(IbTroupe *troupe, guint parent, guint placed) {
  for (guint i = placed; i < troupe->movers->len; i++) {
    IbMover mover = *ib_troupe_mover(troupe, i);
    const IbMover *carrier = ib_troupe_mover(troupe, parent);
    if (is_fixed_to(&mover, carrier) || is_hinged_to(&mover, carrier)) {
      mover.parent = (int)parent;
      g_array_remove_index(troupe->movers, i);
      g_array_insert_val(troupe->movers, placed++, mover);
    }
  }
  return placed;
}

static void find_parents(IbTroupe *troupe) {
  g_array_sort(troupe->movers, compare_masses);
  for (guint i = 0, placed = 0; i < troupe->movers->len; i++) {
    if (i == placed)
      ib_troupe_mover(troupe, placed++)->parent = -1;
    placed = adopt(troupe, i, placed);
  }
}

static gboolean is_with(const IbTroupe *troupe, guint index, guint leader) {
  const IbMover *mover = ib_troupe_mover(troupe, index);
  return index == leader ||
         (mover->parent == (int)leader && is_fixed_to(mover, ib_troupe_mover(troupe, leader)));
}

static IbGlideManner manner_of(const IbScene *scene, const IbMover *mover) {
  if (scene->settings.motion == IB_MOTION_STRAIGHT)
    return IB_GLIDE_STRAIGHT;
  const IbLinkEnd *ends = mover->link->ends;
  return ends[0].fills_canvas || ends[1].fills_canvas ? IB_GLIDE_ZOOMS : IB_GLIDE_ARCS;
}

static void set_glide(IbTroupe *troupe, guint leader, const IbScene *scene) {
  IbMover *mover = ib_troupe_mover(troupe, leader);
  IbPoint centre = ib_point(0, 0);
  float mass = 0, reach = 0;
  for (guint i = leader; i < troupe->movers->len; i++)
    if (is_with(troupe, i, leader)) {
      const IbLink *link = ib_troupe_mover(troupe, i)->link;
      mass += ib_link_body(link)->mass;
      centre = ib_lerp(centre, ib_link_start(link), ib_link_body(link)->mass / mass);
    }
  for (guint i = leader; i < troupe->movers->len; i++)
    if (is_with(troupe, i, leader)) {
      const IbLink *link = ib_troupe_mover(troupe, i)->link;
      reach = MAX(reach, ib_distance(centre, ib_link_start(link)) + ib_link_body(link)->reach);
    }
  IbAffine map = mover->parent < 0 ? mover->link->copy.map
                                   : relative_map(mover, ib_troupe_mover(troupe, mover->parent));
  mover->glide = ib_glide_new(map, centre, reach, manner_of(scene, mover));
}

/* What stays put is scenery, if anything else goes somewhere. So is what only fades. */
static void find_scenery(IbTroupe *troupe) {
  gboolean any_goes = FALSE, any_matches = FALSE;
  for (guint i = 0; i < troupe->movers->len; i++) {
    any_goes |= !ib_link_stays(ib_troupe_mover(troupe, i)->link);
    any_matches |= ib_troupe_mover(troupe, i)->link->kind != IB_LINK_FADE;
  }
  for (guint i = 0; i < troupe->movers->len; i++) {
    IbMover *mover = ib_troupe_mover(troupe, i);
    mover->is_scenery = (any_goes && ib_link_stays(mover->link)) ||
                        (any_matches && mover->link->kind == IB_LINK_FADE && mover->parent < 0);
  }
}

static IbAffine *glide_all(const IbTroupe *troupe, float t) {
  IbAffine *places = g_new(IbAffine, troupe->movers->len);
  IbPoint turn = ib_whole_turns(troupe->turns, t);
  for (guint i = 0; i < troupe->movers->len; i++) {
    const IbMover *mover = ib_troupe_mover(troupe, i);
    const IbSwing *swing = &mover->glide.swing;
    places[i] = ib_glide_at(&mover->glide, t);
    if (mover->parent >= 0) {
      places[i] = ib_affine_then(places[i], places[mover->parent]);
    } else if (troupe->turns != 0 && !mover->is_scenery) {
      gboolean pivots = !troupe->route && ib_swing_leads_turns(swing);
      IbPoint centre = pivots ? swing->pivot : ib_affine_apply(places[i], swing->from);
      places[i] =
          ib_affine_then(places[i], ib_affine_of(ib_similarity_through(turn, centre, centre)));
    }
  }
  return places;
}

static IbPoint find_centre(const IbTroupe *troupe, const IbAffine *places) {
  IbPoint centre = ib_point(0, 0);
  float mass = 0;
  for (guint i = 0; i < troupe->movers->len; i++) {
    const IbLink *link = ib_troupe_mover(troupe, i)->link;
    if (ib_troupe_mover(troupe, i)->is_scenery)
      continue;
    mass += ib_link_body(link)->mass;
    centre = ib_lerp(centre, ib_affine_apply(places[i], ib_link_start(link)),
                     ib_link_body(link)->mass / mass);
  }
  return centre;
}

IbTroupe *ib_troupe_new(const IbScene *scene, const IbKey *key, GArray *movers) {
  IbTroupe *troupe = g_new(IbTroupe, 1);
  *troupe = (IbTroupe){.movers = movers, .turns = key->gap.turns};
  find_parents(troupe);
  find_scenery(troupe);
  for (guint i = 0; i < movers->len; i++)
    set_glide(troupe, i, scene);
  if (key->route) {
    g_autofree IbAffine *start = glide_all(troupe, 0);
    g_autofree IbAffine *end = glide_all(troupe, 1);
    troupe->route = ib_route_new(key->route, find_centre(troupe, start), find_centre(troupe, end));
  }
  return troupe;
}

void ib_troupe_free(IbTroupe *troupe) {
  g_array_unref(troupe->movers);
  g_clear_pointer(&troupe->route, ib_route_free);
  g_free(troupe);
}

IbAffine *ib_troupe_places(const IbTroupe *troupe, float t) {
  IbAffine *places = glide_all(troupe, t);
  if (!troupe->route)
    return places;
  IbPoint detour = ib_sub(ib_route_at(troupe->route, t), find_centre(troupe, places));
  for (guint i = 0; i < troupe->movers->len; i++)
    if (!ib_troupe_mover(troupe, i)->is_scenery)
      places[i].shift = ib_add(places[i].shift, detour);
  return places;
}
