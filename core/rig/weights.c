/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/weights.h"

#include "core/geom/heap.h"

/* A joint blends over this many of its limb's radii each way, so that the inside of a bend does not
 * fold until it is well past a right angle. The width is limited to the second fraction of the
 * longer bone. */
#define JOINT_RADII 1.5f
#define JOINT_FRACTION 0.5f

/* Two bones that start together blend over less, so that a thigh does not pull in the waist. */
#define SIBLING_RADII 0.9f

/* Regions that touch away from a joint blend over only this many radii, so that they drag little of
 * each other. */
#define TOUCH_RADII 0.3f

/* The passes of averaging with neighbouring patches, which smooth away the steps of the grid. */
#define SMOOTHING_PASSES 6

/* The fraction of a dab's radius that is at full strength. */
#define DAB_CORE 0.6f

/* The nearest point on the border of a bone's region, and the width of the blend there in pixels. A
 * width of 0 marks a patch that has not been reached. */
typedef struct {
  IbPoint border;
  float blend_width;
  double ratio;    /* the distance to that point, over the width */
  guint chains[2]; /* of the bones on its two sides */
  int rigid; /* the one of them that stays rigid, so that the other has all the blend; or -1 */
} BorderDistance;

typedef struct {
  const IbBoneRegions *piece;
  BorderDistance *distances;
  GArray *heap, *reached;
} Blender;

/* Keeps the influences sorted, and drops the weakest if there are too many. */
static void add_weight(IbWeights *weights, guint bone, float weight) {
  int slot = 0;
  while (slot < IB_INFLUENCES - 1 && weights->bones[slot] != bone && weights->weights[slot] > 0)
    slot++;
  if (weights->bones[slot] == bone)
    weight += weights->weights[slot];
  else if (weight <= weights->weights[slot])
    return;
  for (; slot > 0 && weights->weights[slot - 1] < weight; slot--) {
    weights->bones[slot] = weights->bones[slot - 1];
    weights->weights[slot] = weights->weights[slot - 1];
  }
  weights->bones[slot] = (guint16)bone;
  weights->weights[slot] = weight;
}

static void add_weights(IbWeights *sum, const IbWeights *weights, float factor) {
  for (int i = 0; i < IB_INFLUENCES && weights->weights[i] > 0; i++)
    add_weight(sum, weights->bones[i], factor * weights->weights[i]);
}

static void normalise(IbWeights *weights) {
  float total = 0;
  for (int i = 0; i < IB_INFLUENCES; i++)
    total += weights->weights[i];
  for (int i = 0; total > 0 && i < IB_INFLUENCES; i++)
    weights->weights[i] /= total;
}

/* Sets the joint between two bones, and returns whether they have one. A limb that is a root, as
 * one with no collar bone is, is joined where it starts to whatever its art meets there. */
static gboolean find_joint(const IbBoneRegions *piece, IbPoint border, guint a, guint b,
                           IbPoint *joint) {
  const IbBone *rest = piece->rest;
  gboolean are_siblings = rest[a].parent == rest[b].parent;
  gboolean is_inner = rest[a].parent == (int)b || rest[b].parent == (int)a;
  gboolean starts_at_a = is_inner ? rest[a].parent == (int)b
                         : are_siblings
                             ? ib_distance(border, rest[a].head) < ib_distance(border, rest[b].head)
                             : rest[a].parent < 0;
  *joint = rest[starts_at_a ? a : b].head;
  return is_inner || are_siblings || MIN(rest[a].parent, rest[b].parent) < 0;
}

static float blend_width_at(const IbBoneRegions *piece, IbPoint border, guint a, guint b) {
  const IbBone *rest = piece->rest;
  float length = MAX(ib_bone_length(&rest[a]), ib_bone_length(&rest[b]));
  float radius =
      MIN(ib_bone_fit_half_width(&piece->fits[a]), ib_bone_fit_half_width(&piece->fits[b]));
  float blend_width = TOUCH_RADII * radius;
  IbPoint joint;
  if (find_joint(piece, border, a, b, &joint)) {
    gboolean are_siblings = rest[a].parent != (int)b && rest[b].parent != (int)a;
    float wide =
        MIN((are_siblings ? SIBLING_RADII : JOINT_RADII) * radius, JOINT_FRACTION * length);
    blend_width =
        ib_mix(wide, MIN(blend_width, wide),
               ib_ramp(JOINT_RADII, 2 * JOINT_RADII, ib_distance(border, joint) / radius));
  }
  if (piece->fits[a].is_draped || piece->fits[b].is_draped)
    blend_width = MAX(blend_width, SIBLING_RADII * radius);
  /* Art that spans two limbs stretches from one bone to the other, and a skirt from edge to edge.
   */
  if (piece->skeleton->links[a].chain != piece->skeleton->links[b].chain &&
      ib_bones_run_together(&rest[a], &rest[b])) {
    float span = MIN(ib_segment_distance(border, rest[a].head, rest[a].tail),
                     ib_segment_distance(border, rest[b].head, rest[b].tail));
    gboolean is_cloth = piece->fits[a].is_draped && piece->fits[b].is_draped;
    blend_width = MAX(blend_width, is_cloth ? span + radius : MIN(span, JOINT_RADII * radius));
  }
  return MAX(blend_width, 1.5f * piece->mesh->square * piece->mesh->pixel_size);
}

/* Whether a bone ends a chain, as that of a head or a hand does. */
static gboolean is_extremity(const IbBoneRegions *piece, guint bone) {
  const IbBoneLink *link = &piece->skeleton->links[bone];
  return link->children == 0 && bone > piece->skeleton->first_bone[link->chain] &&
         !piece->fits[bone].is_draped;
}

/* A face or a hand shows any bend, and so is not bent by another chain that its art touches. */
static int find_rigid_side(const IbBoneRegions *piece, guint a, guint b) {
  if (piece->skeleton->links[a].chain == piece->skeleton->links[b].chain ||
      is_extremity(piece, a) == is_extremity(piece, b))
    return -1;
  return (int)(is_extremity(piece, a) ? a : b);
}

static void relax(Blender *blender, guint patch, BorderDistance candidate) {
  BorderDistance *known = &blender->distances[patch];
  candidate.ratio =
      ib_distance(ib_mesh_patch(blender->piece->mesh, patch)->centre, candidate.border) /
      candidate.blend_width;
  /* The wide blend of a neck must not reach down an arm. */
  guint chain = blender->piece->skeleton->links[blender->piece->owners[patch]].chain;
  if (chain != candidate.chains[0] && chain != candidate.chains[1])
    return;
  if (candidate.rigid >= 0 && chain == blender->piece->skeleton->links[candidate.rigid].chain)
    return;
  if (candidate.ratio >= 1 || (known->blend_width > 0 && known->ratio <= candidate.ratio))
    return;
  if (known->blend_width == 0)
    g_array_append_val(blender->reached, patch);
  *known = candidate;
  ib_heap_push(blender->heap, candidate.ratio, patch);
}

static void seed_borders(Blender *blender, guint patch) {
  const IbBoneLink *links = blender->piece->skeleton->links;
  const IbMesh *mesh = blender->piece->mesh;
  for (guint i = mesh->first_passage[patch]; i < mesh->first_passage[patch + 1]; i++) {
    IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
    guint own = blender->piece->owners[patch], other = blender->piece->owners[passage.patch];
    if (!passage.joined || own == other)
      continue;
    IbPoint border = ib_lerp(ib_mesh_patch(mesh, patch)->centre,
                             ib_mesh_patch(mesh, passage.patch)->centre, 0.5f);
    BorderDistance seed = {border, blend_width_at(blender->piece, border, own, other),
                           .chains = {links[own].chain, links[other].chain},
                           .rigid = find_rigid_side(blender->piece, own, other)};
    relax(blender, seed.rigid == (int)own ? passage.patch : patch, seed);
  }
}

/* Propagates the nearest border to both sides of it, through connected art only. */
static void spread(Blender *blender) {
  const IbMesh *mesh = blender->piece->mesh;
  while (blender->heap->len > 0) {
    IbHeapItem next = ib_heap_pop(blender->heap);
    for (guint i = mesh->first_passage[next.value];
         next.key == blender->distances[next.value].ratio &&
         i < mesh->first_passage[next.value + 1];
         i++) {
      IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
      if (passage.joined)
        relax(blender, passage.patch, blender->distances[next.value]);
    }
  }
}

static void blend_bone(Blender *blender, guint bone, const GArray *region, IbWeights *weights) {
  for (guint i = 0; i < region->len; i++)
    seed_borders(blender, g_array_index(region, guint, i));
  spread(blender);

  for (guint i = 0; i < region->len; i++)
    if (blender->distances[g_array_index(region, guint, i)].blend_width == 0)
      add_weight(&weights[g_array_index(region, guint, i)], bone, 1);
  for (guint i = 0; i < blender->reached->len; i++) {
    guint patch = g_array_index(blender->reached, guint, i);
    BorderDistance distance = blender->distances[patch];
    float inside = blender->piece->owners[patch] == bone ? distance.ratio : -distance.ratio;
    float start = distance.rigid < 0 || distance.rigid == (int)bone ? -1 : 0,
          end = distance.rigid == (int)bone ? 0 : 1;
    add_weight(&weights[patch], bone, ib_ramp(start, end, inside));
    blender->distances[patch].blend_width = 0;
  }
  g_array_set_size(blender->reached, 0);
}

static IbWeights *weigh_patches(const IbBoneRegions *piece) {
  guint n = piece->mesh->patches->len;
  g_autofree BorderDistance *distances = g_new0(BorderDistance, n);
  g_autoptr(GArray) heap = ib_heap_new();
  g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(guint));
  Blender blender = {piece, distances, heap, reached};

  IbWeights *weights = g_new0(IbWeights, n);
  for (guint bone = 0; bone < piece->skeleton->n; bone++) {
    g_array_set_size(region, 0);
    for (guint i = 0; i < n; i++)
      if (piece->owners[i] == bone && !ib_mesh_patch(piece->mesh, i)->is_air)
        g_array_append_val(region, i);
    blend_bone(&blender, bone, region, weights);
  }
  return weights;
}

/* Whether a patch is air, or is on one bone alone with all its neighbours. */
static gboolean is_rigid_round(const IbMesh *mesh, const IbWeights *weights, guint patch) {
  if (weights[patch].weights[0] == 0 || weights[patch].weights[1] > 0)
    return ib_mesh_patch(mesh, patch)->is_air;
  for (guint i = mesh->first_passage[patch]; i < mesh->first_passage[patch + 1]; i++) {
    const IbWeights *other = &weights[g_array_index(mesh->passages, IbPassage, i).patch];
    if (other->weights[1] > 0 || other->bones[0] != weights[patch].bones[0])
      return FALSE;
  }
  return TRUE;
}

static void smooth(const IbMesh *mesh, IbWeights *weights) {
  g_autofree IbWeights *before = g_memdup2(weights, mesh->patches->len * sizeof *weights);
  for (guint patch = 0; patch < mesh->patches->len; patch++) {
    if (is_rigid_round(mesh, before, patch))
      continue;
    for (guint i = mesh->first_passage[patch]; i < mesh->first_passage[patch + 1]; i++) {
      IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
      if (passage.joined)
        add_weights(&weights[patch], &before[passage.patch], 1);
    }
    normalise(&weights[patch]);
  }
}

IbWeights *ib_weights_find(const IbBoneRegions *piece) {
  const IbMesh *mesh = piece->mesh;
  g_autofree IbWeights *of_patches = weigh_patches(piece);
  for (guint i = 0; i < mesh->patches->len; i++)
    normalise(&of_patches[i]);
  for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
    smooth(mesh, of_patches);

  IbWeights *weights = g_new0(IbWeights, mesh->vertices->len);
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    for (int corner = 0; !patch->is_air && corner < 4; corner++)
      add_weights(&weights[patch->corners[corner]], &of_patches[i], 1);
  }
  for (guint i = 0; i < mesh->vertices->len; i++)
    normalise(&weights[i]);
  return weights;
}

static void set_weight(IbWeights *weights, guint bone, guint fallback, float weight,
                       float strength) {
  IbWeights others = {0};
  float own = 0;
  for (int i = 0; i < IB_INFLUENCES && weights->weights[i] > 0; i++)
    if (weights->bones[i] == bone)
      own = weights->weights[i];
    else
      add_weight(&others, weights->bones[i], weights->weights[i]);
  if (others.weights[0] == 0)
    add_weight(&others, fallback, 1);
  normalise(&others);

  own = ib_mix(own, weight, strength);
  *weights = (IbWeights){0};
  add_weights(weights, &others, 1 - own);
  add_weight(weights, bone, own);
  normalise(weights);
}

void ib_weights_dab(IbWeights *weights, const IbMesh *mesh, guint bone, guint fallback,
                    IbPoint centre, float radius, float weight) {
  for (guint i = 0; i < mesh->vertices->len; i++) {
    float distance = ib_distance(g_array_index(mesh->vertices, IbPoint, i), centre);
    if (distance < radius)
      set_weight(&weights[i], bone, fallback, weight,
                 1 - ib_ramp(DAB_CORE * radius, radius, distance));
  }
}

IbWeights ib_weights_at(const IbMesh *mesh, const IbWeights *weights, IbPoint point) {
  IbWeights sum = {0};
  if (!ib_mesh_has_art(mesh, point))
    return sum;
  const guint *corners = ib_mesh_patch(mesh, ib_mesh_find(mesh, point))->corners;
  IbPoint within = ib_scale(ib_sub(point, g_array_index(mesh->vertices, IbPoint, corners[0])),
                            1 / (mesh->square * mesh->pixel_size));
  for (int i = 0; i < 4; i++)
    add_weights(&sum, &weights[corners[i]],
                (i & 1 ? within.x : 1 - within.x) * (i & 2 ? within.y : 1 - within.y));
  normalise(&sum);
  return sum;
}

IbWeights ib_weights_mix(const IbWeights *a, const IbWeights *b, float t) {
  IbWeights sum = {0};
  add_weights(&sum, a, 1 - t);
  add_weights(&sum, b, t);
  normalise(&sum);
  return sum;
}

IbWeights ib_weights_without(const IbWeights *weights, const gboolean *dropped) {
  IbWeights kept = {0};
  for (int i = 0; i < IB_INFLUENCES && weights->weights[i] > 0; i++)
    if (!dropped[weights->bones[i]])
      add_weight(&kept, weights->bones[i], weights->weights[i]);
  normalise(&kept);
  return kept;
}
