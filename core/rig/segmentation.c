/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/segmentation.h"

#include "core/geom/heap.h"

/* The cost in pixels of leaving the art, which is more than that of any path within it. */
#define GAP_COST 1e8

/* Each pixel beyond a bone's radius costs this much extra, so that a thin arm does not take the
 * side of the chest that it touches. So does each pixel behind its head, so that a thigh does not
 * take the waist. */
#define BEYOND_RADIUS_COST 4

/* A bone that is covered by art for this fraction of its length is inside a body. Any part of it
 * that is in the air was drawn there by accident, and is not a seed. */
#define INSIDE 0.6f

/* A path along the grid is up to this many times as long as the straight line. */
#define GRID_DETOUR ((float)G_SQRT2)

/* A step from white to black, or back, costs this many typical radii, so that a limb stops at the
 * line drawn round it, or where its colour does. */
#define OUTLINE_RADII 2
/* Each pixel along a black outline costs this much extra, so that an outline follows the art beside
 * it, and not a distant bone that it also surrounds. */
#define ALONG_OUTLINE_COST 12

/* An outline is at least this much darker than the art as a whole. */
#define DARKER 0.12f

/* A smaller change of shade from one patch to the next is shading or grain. */
#define GRAIN 0.04f

typedef struct {
  guint bone, gaps;
  float distance, penalties;
  double cost;
} Label;

typedef struct {
  const IbMesh *mesh;
  const IbBone *bones;
  const IbBoneFit *fits;
  Label *labels;
  GArray *heap;
  float edge_penalty, typical_shade;
} Search;

/* The distance is raised to the straight-line distance, which no path can beat. That makes it exact
 * wherever the patch has a clear line to its bone. */
static void relax(Search *search, guint patch, Label label) {
  /* The cost only grows from here, and most neighbours have a lower one already. */
  if (GAP_COST * label.gaps + label.distance + label.penalties >= search->labels[patch].cost)
    return;
  const IbBone *bone = &search->bones[label.bone];
  label.distance =
      MAX(label.distance,
          ib_segment_distance(ib_mesh_patch(search->mesh, patch)->centre, bone->head, bone->tail));
  float beyond_radius =
      label.gaps > 0 ? 0 : MAX(label.distance - search->fits[label.bone].radius, 0);
  float behind = ib_dot(ib_sub(bone->head, ib_mesh_patch(search->mesh, patch)->centre),
                        ib_unit(ib_bone_vector(bone)));
  label.cost = GAP_COST * label.gaps + label.distance + label.penalties +
               BEYOND_RADIUS_COST * (beyond_radius + MAX(behind, 0));
  if (label.cost < search->labels[patch].cost) {
    search->labels[patch] = label;
    ib_heap_push(search->heap, label.cost, patch);
  }
}

static void seed_along(Search *search, guint index) {
  const IbMesh *mesh = search->mesh;
  const IbBone *bone = &search->bones[index];
  guint steps = (guint)(ib_bone_length(bone) / mesh->pixel_size) + 1;
  /* Visit only the steps that can lie on the grid, since a bone may be far longer than the grid is
   * wide. */
  IbPoint corner = ib_scale(ib_point(mesh->rect.x, mesh->rect.y), mesh->pixel_size);
  guint nearest = (guint)(steps * ib_project(corner, bone->head, bone->tail)),
        span = 2 * (mesh->rect.width + mesh->rect.height);
  for (guint i = nearest - MIN(nearest, span); i < MIN(steps, nearest + span); i++) {
    int patch = ib_mesh_find(mesh, ib_lerp(bone->head, bone->tail, (i + 0.5f) / steps));
    if (patch >= 0 && (!ib_mesh_patch(mesh, patch)->is_air || search->fits[index].covered < INSIDE))
      relax(search, patch, (Label){.bone = index});
  }
}

/* Everything outside the grid is air, so a bone that lies out there is seeded along the grid's
 * border. */
static void seed_border(Search *search, guint index) {
  const IbMesh *mesh = search->mesh;
  IbRect inner = ib_rect_grow(mesh->rect, -mesh->square);
  guint gaps = search->fits[index].covered >= INSIDE;
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    if (patch->is_air && !ib_rect_has(inner, patch->x, patch->y))
      relax(search, i, (Label){.bone = index, .gaps = gaps});
  }
}

static gboolean leaves_grid(const IbMesh *mesh, const IbBone *bone) {
  return ib_mesh_find(mesh, bone->head) < 0 || ib_mesh_find(mesh, bone->tail) < 0;
}

static void relax_neighbours(Search *search, guint from) {
  const IbMesh *mesh = search->mesh;
  const IbPatch *here = ib_mesh_patch(mesh, from);
  for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++) {
    IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
    Label label = search->labels[from];
    const IbPatch *there = ib_mesh_patch(mesh, passage.patch);
    float step = ib_distance(here->centre, there->centre);
    label.distance += step / GRID_DETOUR;
    label.gaps += !passage.joined && !here->is_air;
    if (passage.joined)
      label.penalties +=
          search->edge_penalty * MAX(fabsf(here->shade - there->shade) - GRAIN, 0) +
          ALONG_OUTLINE_COST * step * MAX(there->shade - search->typical_shade - DARKER, 0);
    relax(search, passage.patch, label);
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

static float mean_radius(const IbBoneFit *fits, guint n) {
  float sum = 0;
  guint count = 0;
  for (guint i = 0; i < n; i++) {
    sum += fits[i].moves ? fits[i].radius : 0;
    count += fits[i].moves != 0;
  }
  return sum / MAX(count, 1);
}

/* A loose mark goes whole with the bone that is nearest to any of it, and so is not smeared. */
static guint *list_owners(const IbMesh *mesh, const Label *labels) {
  guint n = mesh->patches->len, *owners = g_new(guint, n);
  g_autofree guint *components = ib_mesh_components(mesh),
                   *nearest = g_memdup2(components, n * sizeof *components);
  for (guint i = 0; i < n; i++)
    if (labels[i].cost < labels[nearest[components[i]]].cost)
      nearest[components[i]] = i;
  for (guint i = 0; i < n; i++) {
    const Label *least = &labels[nearest[components[i]]];
    owners[i] = least->gaps > 0 && !ib_mesh_patch(mesh, i)->is_air ? least->bone : labels[i].bone;
  }
  return owners;
}

guint *ib_segment_by_bones(const IbMesh *mesh, const IbBone *bones, const IbBoneFit *fits,
                           guint n) {
  guint patches = mesh->patches->len;
  g_autofree Label *labels = g_new0(Label, patches);
  g_autoptr(GArray) heap = ib_heap_new();
  Search search = {
      mesh, bones, fits, labels, heap, OUTLINE_RADII * mean_radius(fits, n), mean_shade(mesh)};
  for (guint i = 0; i < patches; i++)
    labels[i].cost = G_MAXDOUBLE;
  for (guint i = 0; i < n; i++) {
    if (fits[i].moves)
      seed_along(&search, i);
    if (fits[i].moves && leaves_grid(mesh, &bones[i]))
      seed_border(&search, i);
  }

  while (heap->len > 0) {
    IbHeapItem next = ib_heap_pop(heap);
    if (next.key == labels[next.value].cost)
      relax_neighbours(&search, next.value);
  }
  return list_owners(mesh, labels);
}
