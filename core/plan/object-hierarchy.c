/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/object-hierarchy.h"

#include "core/geom/order.h"

/* Objects move rigidly together if their maps agree to within a pixel plus this share of the
 * distance between them. A small object's rotation cannot be measured more exactly. */
#define RIGID 0.02f

/* The least relative rotation, in radians, that counts as evidence of a joint. */
#define LEAST_BEND 0.05f

/* Pixels by which a joint may lie outside the bounds of the objects that it joins. */
#define JOINT_REACH 4

static const IbLinkEnd *body_of(const IbObjectNode *node) {
  return ib_link_body(node->link);
}

static IbRect rect_of(const IbObjectNode *node) {
  return body_of(node)->texture->pixels->rect;
}

static int compare_masses(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(body_of(b)->mass, body_of(a)->mass);
}

/* The node's motion with its parent's factored out. */
static IbAffine relative_map(const IbObjectNode *node, const IbObjectNode *parent) {
  return ib_affine_then(node->link->copy.map, ib_affine_invert(parent->link->copy.map));
}

static gboolean is_fixed_to(const IbObjectNode *node, const IbObjectNode *parent) {
  float distance = ib_distance(ib_link_start(node->link), ib_link_start(parent->link));
  float tolerance =
      ib_link_stays(node->link) != ib_link_stays(parent->link) ? 0 : 1 + RIGID * distance;
  return ib_affine_distance(node->link->copy.map, parent->link->copy.map, rect_of(node)) <
         tolerance;
}

/* Whether it turns about a point that both have, as a cut-out arm does at the shoulder. */
static gboolean is_hinged_to(const IbObjectNode *node, const IbObjectNode *parent) {
  IbSimilarityTween similarity =
      ib_affine_tween_new(relative_map(node, parent), ib_link_start(node->link),
                          body_of(node)->reach, IB_TWEEN_ARCS)
          .similarity;
  if (!similarity.pivots || fabsf(similarity.angle) < LEAST_BEND || ib_link_stays(parent->link))
    return FALSE;
  int x = (int)similarity.pivot.x, y = (int)similarity.pivot.y;
  return ib_rect_has(ib_rect_grow(rect_of(node), JOINT_REACH), x, y) &&
         ib_rect_has(ib_rect_grow(rect_of(parent), JOINT_REACH), x, y);
}

/* The first `n_ordered` nodes have their parents. Finds the children of `parent` among the rest,
 * moves them to just after those, and returns the new count. */
static guint attach_children(IbObjectHierarchy *hierarchy, guint parent, guint n_ordered) {
  for (guint i = n_ordered; i < hierarchy->nodes->len; i++) {
    IbObjectNode node = *ib_hierarchy_node(hierarchy, i);
    const IbObjectNode *candidate = ib_hierarchy_node(hierarchy, parent);
    if (is_fixed_to(&node, candidate) || is_hinged_to(&node, candidate)) {
      node.parent = (int)parent;
      g_array_remove_index(hierarchy->nodes, i);
      g_array_insert_val(hierarchy->nodes, n_ordered++, node);
    }
  }
  return n_ordered;
}

/* Grows each tree breadth first, from the largest object that is not yet in one. */
static void find_parents(IbObjectHierarchy *hierarchy) {
  g_array_sort(hierarchy->nodes, compare_masses);
  for (guint i = 0, n_ordered = 0; i < hierarchy->nodes->len; i++) {
    if (i == n_ordered)
      ib_hierarchy_node(hierarchy, n_ordered++)->parent = -1;
    n_ordered = attach_children(hierarchy, i, n_ordered);
  }
}

static gboolean is_in_rigid_group(const IbObjectHierarchy *hierarchy, guint index, guint root) {
  const IbObjectNode *node = ib_hierarchy_node(hierarchy, index);
  return index == root ||
         (node->parent == (int)root && is_fixed_to(node, ib_hierarchy_node(hierarchy, root)));
}

static IbTweenManner manner_of(const IbTrackArt *art, const IbObjectNode *node) {
  if (art->settings.motion == IB_MOTION_STRAIGHT)
    return IB_TWEEN_STRAIGHT;
  const IbLinkEnd *ends = node->link->ends;
  return ends[0].fills_canvas || ends[1].fills_canvas ? IB_TWEEN_ZOOMS : IB_TWEEN_ARCS;
}

static void set_tween(IbObjectHierarchy *hierarchy, guint root, const IbTrackArt *art) {
  IbObjectNode *node = ib_hierarchy_node(hierarchy, root);
  IbPoint centre = ib_point(0, 0);
  float mass = 0, reach = 0;
  for (guint i = root; i < hierarchy->nodes->len; i++)
    if (is_in_rigid_group(hierarchy, i, root)) {
      const IbLink *link = ib_hierarchy_node(hierarchy, i)->link;
      mass += ib_link_body(link)->mass;
      centre = ib_lerp(centre, ib_link_start(link), ib_link_body(link)->mass / mass);
    }
  for (guint i = root; i < hierarchy->nodes->len; i++)
    if (is_in_rigid_group(hierarchy, i, root)) {
      const IbLink *link = ib_hierarchy_node(hierarchy, i)->link;
      reach = MAX(reach, ib_distance(centre, ib_link_start(link)) + ib_link_body(link)->reach);
    }
  IbAffine map = node->parent < 0 ? node->link->copy.map
                                  : relative_map(node, ib_hierarchy_node(hierarchy, node->parent));
  node->tween = ib_affine_tween_new(map, centre, reach, manner_of(art, node));
}

/* The ground is scenery. So is an object that stays still if any other moves, unless it is the body
 * of a limb, and one that only fades and has no parent, if any other has a match. */
static void find_scenery(IbObjectHierarchy *hierarchy) {
  gboolean any_moves = FALSE, any_matches = FALSE;
  for (guint i = 0; i < hierarchy->nodes->len; i++) {
    any_moves |= !ib_link_stays(ib_hierarchy_node(hierarchy, i)->link);
    any_matches |= ib_hierarchy_node(hierarchy, i)->link->kind != IB_LINK_FADE;
  }
  for (guint i = 0; i < hierarchy->nodes->len; i++) {
    IbObjectNode *node = ib_hierarchy_node(hierarchy, i);
    node->is_scenery = node->link->rank == IB_GROUND_RANK ||
                       (any_moves && ib_link_stays(node->link) && !node->link->is_layer) ||
                       (any_matches && node->link->kind == IB_LINK_FADE && node->parent < 0);
  }
}

static IbAffine *tween_all(const IbObjectHierarchy *hierarchy, float t) {
  IbAffine *transforms = g_new(IbAffine, hierarchy->nodes->len);
  for (guint i = 0; i < hierarchy->nodes->len; i++) {
    const IbObjectNode *node = ib_hierarchy_node(hierarchy, i);
    const IbSimilarityTween *similarity = &node->tween.similarity;
    transforms[i] = ib_affine_tween_at(&node->tween, t);
    if (node->parent >= 0) {
      transforms[i] = ib_affine_then(transforms[i], transforms[node->parent]);
    } else if (hierarchy->detour.turns != 0 && !node->is_scenery) {
      IbPoint pivot = ib_detour_pivot(&hierarchy->detour, similarity,
                                      ib_affine_apply(transforms[i], similarity->from));
      IbSimilarity turn =
          ib_similarity_through(ib_whole_turns(hierarchy->detour.turns, t), pivot, pivot);
      transforms[i] = ib_affine_then(transforms[i], ib_affine_of(turn));
    }
  }
  return transforms;
}

static IbPoint find_centre(const IbObjectHierarchy *hierarchy, const IbAffine *transforms) {
  IbPoint centre = ib_point(0, 0);
  float mass = 0;
  for (guint i = 0; i < hierarchy->nodes->len; i++) {
    const IbLink *link = ib_hierarchy_node(hierarchy, i)->link;
    if (ib_hierarchy_node(hierarchy, i)->is_scenery)
      continue;
    mass += ib_link_body(link)->mass;
    centre = ib_lerp(centre, ib_affine_apply(transforms[i], ib_link_start(link)),
                     ib_link_body(link)->mass / mass);
  }
  return centre;
}

/* The rotation in radians of the largest object that moves. */
static float find_turn(const IbObjectHierarchy *hierarchy) {
  for (guint i = 0; i < hierarchy->nodes->len; i++)
    if (!ib_hierarchy_node(hierarchy, i)->is_scenery)
      return ib_hierarchy_node(hierarchy, i)->tween.similarity.angle;
  return 0;
}

IbObjectHierarchy *ib_hierarchy_new(const IbTrackArt *art, const IbKeyArt *key, GArray *nodes) {
  IbObjectHierarchy *hierarchy = g_new(IbObjectHierarchy, 1);
  *hierarchy = (IbObjectHierarchy){.nodes = nodes};
  find_parents(hierarchy);
  find_scenery(hierarchy);
  for (guint i = 0; i < nodes->len; i++)
    set_tween(hierarchy, i, art);
  g_autofree IbAffine *start = tween_all(hierarchy, 0);
  g_autofree IbAffine *end = tween_all(hierarchy, 1);
  hierarchy->detour = ib_detour_new(key, find_centre(hierarchy, start), find_centre(hierarchy, end),
                                    find_turn(hierarchy));
  return hierarchy;
}

void ib_hierarchy_free(IbObjectHierarchy *hierarchy) {
  g_array_unref(hierarchy->nodes);
  ib_detour_clear(&hierarchy->detour);
  g_free(hierarchy);
}

IbAffine *ib_hierarchy_transforms(const IbObjectHierarchy *hierarchy, float t) {
  IbAffine *transforms = tween_all(hierarchy, t);
  if (!hierarchy->detour.route)
    return transforms;
  IbPoint centre = find_centre(hierarchy, transforms);
  IbAffine motion =
      ib_affine_of(ib_similarity_through(ib_detour_steering(&hierarchy->detour, t), centre,
                                         ib_detour_position(&hierarchy->detour, t, centre)));
  for (guint i = 0; i < hierarchy->nodes->len; i++)
    if (!ib_hierarchy_node(hierarchy, i)->is_scenery)
      transforms[i] = ib_affine_then(transforms[i], motion);
  return transforms;
}
