/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/territory.h"

#include "core/geom/heap.h"

/* Pixels: more than any way within the art. */
#define LEAP 1e8

/* Past a bone's radius, each pixel counts this many times more. A thin arm then does not claim the
 * side of the chest that it touches. */
#define STRAYING 4

/* A bone with this much art on it is inside a body, and any air on it is a slip of the hand. */
#define INSIDE 0.6f

/* Steps along a grid add up to as much as this times the straight way. */
#define GRID_DETOUR ((float)G_SQRT2)

/* A step from white to black, or back, costs this many typical radii, so that a limb stops at the
 * line drawn round it, or where its colour does. */
#define OUTLINE_RADII 2
/* A pixel along a black outline counts this many more, so that a line stays with the art beside it
 * and does not go with whatever its far end is drawn round. */
#define ALONG_OUTLINE 12

/* An outline is at least this much darker than the art as a whole. */
#define DARKER 0.12f

/* A smaller change of shade from one patch to the next is shading or grain. */
#define GRAIN 0.04f

typedef struct {
  guint bone, leaps;
  float distance, tolls;
  double cost;
} Claim;

typedef struct {
  const IbMesh *mesh;
  const IbBone *bones;
  const IbGirth *girths;
  Claim *claims;
  GArray *heap;
  float outline_toll, typical_shade;
} Flood;

/* No way is shorter than the straight one, so within sight of its bone a claim is exact. */
static void offer(Flood *flood, guint patch, Claim claim) {
  const IbBone *bone = &flood->bones[claim.bone];
  claim.distance =
      MAX(claim.distance,
          ib_segment_distance(ib_mesh_patch(flood->mesh, patch)->centre, bone->head, bone->tail));
  float strayed = claim.leaps > 0 ? 0 : MAX(claim.distance - flood->girths[claim.bone].radius, 0);
  claim.cost = LEAP * claim.leaps + claim.distance + claim.tolls + STRAYING * strayed;
  if (claim.cost < flood->claims[patch].cost) {
    flood->claims[patch] = claim;
    ib_heap_push(flood->heap, claim.cost, patch);
  }
}

static void seed_along(Flood *flood, guint index) {
  const IbMesh *mesh = flood->mesh;
  const IbBone *bone = &flood->bones[index];
  guint steps = (guint)(ib_bone_length(bone) / mesh->pixel_size) + 1;
  /* Only the steps that can lie on the grid, as a bone may be far longer than that is. */
  IbPoint corner = ib_scale(ib_point(mesh->rect.x, mesh->rect.y), mesh->pixel_size);
  guint nearest = (guint)(steps * ib_project(corner, bone->head, bone->tail)),
        span = 2 * (mesh->rect.width + mesh->rect.height);
  for (guint i = nearest - MIN(nearest, span); i < MIN(steps, nearest + span); i++) {
    int patch = ib_mesh_find(mesh, ib_lerp(bone->head, bone->tail, (i + 0.5f) / steps));
    if (patch >= 0 &&
        (!ib_mesh_patch(mesh, patch)->is_air || flood->girths[index].covered < INSIDE))
      offer(flood, patch, (Claim){.bone = index});
  }
}

/* The air beyond the grid is open, so bones out there come in over its rim. */
static void seed_rim(Flood *flood, guint index) {
  const IbMesh *mesh = flood->mesh;
  IbRect inner = ib_rect_grow(mesh->rect, -mesh->square);
  guint leaps = flood->girths[index].covered >= INSIDE;
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    if (patch->is_air && !ib_rect_has(inner, patch->x, patch->y))
      offer(flood, i, (Claim){.bone = index, .leaps = leaps});
  }
}

static gboolean leaves_grid(const IbMesh *mesh, const IbBone *bone) {
  return ib_mesh_find(mesh, bone->head) < 0 || ib_mesh_find(mesh, bone->tail) < 0;
}

static void spread(Flood *flood, guint from) {
  const IbMesh *mesh = flood->mesh;
  const IbPatch *here = ib_mesh_patch(mesh, from);
  for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++) {
    IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
    Claim claim = flood->claims[from];
    const IbPatch *there = ib_mesh_patch(mesh, passage.patch);
    float step = ib_distance(here->centre, there->centre);
    claim.distance += step / GRID_DETOUR;
    claim.leaps += !passage.joined && !here->is_air;
    if (passage.joined)
      claim.tolls += flood->outline_toll * MAX(fabsf(here->shade - there->shade) - GRAIN, 0) +
                     ALONG_OUTLINE * step * MAX(there->shade - flood->typical_shade - DARKER, 0);
    offer(flood, passage.patch, claim);
  }
}

static float mean_shade(const IbMesh *mesh) {
  float sum = 0;
  guint count = 0;
  for (guint i = 0; i < mesh->patches->len; i++) {
    sum += ib_mesh_patch(mesh, i)->shade;
    count += !ib_mesh_patch(mesh, i)->is_air;
  }
  return sum / MAX(count, 1);
}

guint *ib_territories_find(const IbMesh *mesh, const IbBone *bones, const IbGirth *girths,
                           guint n) {
  guint patches = mesh->patches->len;
  g_autofree Claim *claims = g_new0(Claim, patches);
  g_autoptr(GArray) heap = ib_heap_new();
  Flood flood = {mesh, bones, girths, claims, heap, 0, mean_shade(mesh)};
  for (guint i = 0; i < n; i++)
    flood.outline_toll += OUTLINE_RADII * girths[i].radius / n;
  for (guint i = 0; i < patches; i++)
    claims[i].cost = G_MAXDOUBLE;
  for (guint i = 0; i < n; i++) {
    if (girths[i].moves)
      seed_along(&flood, i);
    if (girths[i].moves && leaves_grid(mesh, &bones[i]))
      seed_rim(&flood, i);
  }

  while (heap->len > 0) {
    IbHeapItem next = ib_heap_pop(heap);
    if (next.key == claims[next.value].cost)
      spread(&flood, next.value);
  }
  guint *owners = g_new(guint, patches);
  for (guint i = 0; i < patches; i++)
    owners[i] = claims[i].bone;
  return owners;
}
