/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/relaxation.h"

#include "core/rig/cage.h"
#include "core/rig/slack.h"

/* The cells along the side of a square that has the area of the art. */
#define CELLS_ACROSS 28

/* The pairs of local and global steps. */
#define STEPS 10

/* Stiffnesses, where a cell's own is 1. The ties are for a cell's area of art: with no slack, on a
 * bone, and at least. The weld is for a cell's length of seam. */
#define TAUT_TIE 30
#define BONE_TIE 1.5f
#define LEAST_TIE 1e-4f
#define WELD 100

/* A limb's bone does not hold the art along this share of it, and holds it ever more from there to
 * its end. The limb then curves into the hips, and does not crease at its joint. */
#define FREE_START 0.15f

/* Art with less slack than this goes back to its skinned place. */
#define LEAST_SLACK 0.3f

/* A vertex is left as it was skinned if it would move by less than this many pixels. */
#define UNSEEN 0.02f

/* A vertex in the cage. */
typedef struct {
  guint mesh, vertex;
  IbTerm tie;
  float share; /* of the way from its skinned place to the cage's */
  int leg;     /* the bone that it is tied to in place of that, or -1 */
} Follower;

struct IbRelaxation {
  IbCage *cage;
  IbSkyline *skyline;
  GArray *followers; /* Follower */
};

static const int edges[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};

static IbTerm edge_term(const IbCageCell *cell, int edge) {
  return (IbTerm){
      2, {cell->nodes[edges[edge][0]], cell->nodes[edges[edge][1]]}, {-1, 1}, cell->fill / 2};
}

static float side_of_square(const IbMesh *mesh) {
  return mesh->square * mesh->pixel_size;
}

/* What a relaxation is made from. */
typedef struct {
  const IbBinder *binder;
  const IbSkinnedMesh *meshes;
  const GPtrArray *slacks;
  guint trunk;
} Piece;

/* From 0 to 1: how firmly its bone holds a point of the art that lies in a cell. */
static float hold_of_bone(const Piece *piece, guint bone, const IbCageCell *cell, IbPoint point) {
  const IbSkeleton *skeleton = ib_poses_skeleton(piece->binder->poses);
  guint chain = skeleton->links[bone].chain;
  const IbBone *own = &piece->binder->rest[bone],
               *first = &piece->binder->rest[skeleton->first_bone[chain]];
  if (ib_segment_distance(point, own->head, own->tail) > cell->side)
    return 0;
  return chain == piece->trunk
             ? 1
             : ib_ramp(FREE_START, 1, ib_distance(point, first->head) / ib_bone_length(first));
}

/* The bone of a leg that lies under a point of the body's cloth, on its way to the hem; or -1. The
 * cloth goes where that does, or the leg would come out through its side. */
static int find_leg_under(const Piece *piece, IbPoint point, float reach) {
  const IbSkeleton *skeleton = ib_poses_skeleton(piece->binder->poses);
  for (guint m = 1; m < piece->slacks->len; m++) {
    IbAttachment own = piece->meshes[m].attachment;
    for (guint b = skeleton->first_bone[skeleton->links[own.bones[0]].chain];
         own.join == IB_LIMB_HEM && b <= own.bones[0]; b++) {
      const IbBone *bone = &piece->binder->rest[b];
      if (ib_segment_distance(point, bone->head, b == own.bones[0] ? own.root.head : bone->tail) <
          reach)
        return (int)b;
    }
  }
  return -1;
}

static void add_followers(IbRelaxation *relaxation, const Piece *piece, guint index,
                          GArray *terms) {
  const IbSkinnedMesh *skinned = &piece->meshes[index];
  const IbMesh *mesh = skinned->textured->mesh;
  const float *slack = piece->slacks->pdata[index];
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const IbCageCell *cell = ib_cage_cell_of(relaxation->cage, index, i);
    if (!cell)
      continue;
    IbPoint point = g_array_index(mesh->vertices, IbPoint, i);
    int leg = index == 0 && slack[i] > 0 ? find_leg_under(piece, point, cell->side) : -1;
    float taut = 1 - slack[i], size = side_of_square(mesh) / cell->side,
          hold =
              hold_of_bone(piece, leg < 0 ? skinned->weights[i].bones[0] : (guint)leg, cell, point),
          tie = LEAST_TIE + taut * taut * taut / (slack[i] + 1.0f / TAUT_TIE) +
                (leg < 0 ? BONE_TIE : TAUT_TIE) * hold;
    Follower follower = {index,
                         i,
                         {.stiffness = size * size * tie},
                         ib_ramp(0, LEAST_SLACK, slack[i]),
                         hold > 0 ? leg : -1};
    ib_cage_cell_interpolate(cell, point, 1, &follower.tie);
    g_array_append_val(relaxation->followers, follower);
    g_array_append_val(terms, follower.tie);
  }
}

static void add_welds(const IbCage *cage, const IbSkinnedMesh *meshes, guint index, GArray *terms) {
  const IbMesh *limb = meshes[index].textured->mesh, *body = meshes->textured->mesh;
  for (guint i = 0; meshes[index].welds && i < meshes[index].welds->len; i++) {
    IbWeld weld = g_array_index(meshes[index].welds, IbWeld, i);
    const IbPatch *patch = ib_mesh_patch(limb, weld.patch);
    const IbCageCell *own = ib_cage_cell_of(cage, index, patch->corners[0]),
                     *other =
                         ib_cage_cell_of(cage, 0, ib_mesh_patch(body, weld.body_patch)->corners[0]);
    if (!own || !other)
      continue;
    IbTerm term = {.stiffness = WELD * side_of_square(limb) / own->side};
    ib_cage_cell_interpolate(own, patch->centre, 1, &term);
    ib_cage_cell_interpolate(other, patch->centre, -1, &term);
    g_array_append_val(terms, term);
  }
}

IbRelaxation *ib_relaxation_new(const IbBinder *binder, const IbSkinnedMesh *meshes, guint n,
                                guint trunk) {
  g_autoptr(GPtrArray) slacks = ib_find_slack(binder, meshes, n, trunk);
  if (!slacks)
    return NULL;
  g_autofree const IbMesh **own = g_new(const IbMesh *, n);
  float area = 0;
  for (guint m = 0; m < n; m++) {
    own[m] = meshes[m].textured->mesh;
    area += own[m]->vertices->len * powf(side_of_square(own[m]), 2);
  }
  IbCage *cage = ib_cage_new(own, (const float **)slacks->pdata, n, sqrtf(area) / CELLS_ACROSS);
  IbRelaxation *relaxation = g_new(IbRelaxation, 1);
  *relaxation = (IbRelaxation){cage, NULL, g_array_new(FALSE, FALSE, sizeof(Follower))};
  g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(IbTerm));
  for (guint i = 0; i < 4 * cage->cells->len; i++) {
    IbTerm term = edge_term(&g_array_index(cage->cells, IbCageCell, i / 4), (int)(i % 4));
    g_array_append_val(terms, term);
  }
  for (guint m = 0; m < n; m++) {
    add_followers(relaxation, &(Piece){binder, meshes, slacks, trunk}, m, terms);
    add_welds(cage, meshes, m, terms);
  }
  relaxation->skyline = ib_skyline_new(cage->n_nodes, terms);
  return relaxation;
}

void ib_relaxation_free(IbRelaxation *relaxation) {
  ib_cage_free(relaxation->cage);
  ib_skyline_free(relaxation->skyline);
  g_array_unref(relaxation->followers);
  g_free(relaxation);
}

/* The sides of a cell once the bones have scaled, stretched and turned it. */
typedef struct {
  IbPoint across, down;
} Shape;

static Shape shape_of(const IbCageCell *cell, const IbSkinnedMesh *skinned, const IbSkin *skin) {
  IbAffine map =
      ib_skin_local_map(skin, &skinned->weights[cell->vertex],
                        g_array_index(skinned->textured->mesh->vertices, IbPoint, cell->vertex));
  return (Shape){ib_scale(map.x, cell->side), ib_scale(map.y, cell->side)};
}

/* The local step: the shape, turned to lie as near to the cell's nodes as it can. */
static Shape fit_shape(Shape shape, const IbCageCell *cell, const IbPoint *nodes) {
  const guint *at = cell->nodes;
  IbPoint across =
              ib_lerp(ib_sub(nodes[at[1]], nodes[at[0]]), ib_sub(nodes[at[3]], nodes[at[2]]), 0.5f),
          down =
              ib_lerp(ib_sub(nodes[at[2]], nodes[at[0]]), ib_sub(nodes[at[3]], nodes[at[1]]), 0.5f);
  IbPoint turn = ib_unit(ib_point(ib_dot(shape.across, across) + ib_dot(shape.down, down),
                                  ib_cross(shape.across, across) + ib_cross(shape.down, down)));
  return (Shape){ib_mul(shape.across, turn), ib_mul(shape.down, turn)};
}

void ib_relax(const IbRelaxation *relaxation, const IbSkinnedMesh *meshes, IbSkin *const *skins,
              IbPoint *const *posed) {
  const IbCageCell *cells = (IbCageCell *)relaxation->cage->cells->data;
  const Follower *followers = (Follower *)relaxation->followers->data;
  guint n = relaxation->cage->n_nodes, n_cells = relaxation->cage->cells->len;
  if (n_cells == 0)
    return;
  /* Positions are taken from a point of the figure, so that none is lost to rounding. */
  IbPoint origin = posed[followers->mesh][followers->vertex];
  g_autofree IbPoint *ties = g_new0(IbPoint, n), *nodes = NULL;
  for (const Follower *own = followers; own < followers + relaxation->followers->len; own++) {
    IbPoint goal = own->leg < 0 ? posed[own->mesh][own->vertex]
                                : ib_skin_point_by(skins[0], own->leg,
                                                   g_array_index(meshes->textured->mesh->vertices,
                                                                 IbPoint, own->vertex));
    ib_term_pull(&own->tie, ib_sub(goal, origin), ties);
  }
  g_autofree Shape *shapes = g_new(Shape, n_cells);
  for (guint i = 0; i < n_cells; i++)
    shapes[i] = shape_of(&cells[i], &meshes[cells[i].mesh], skins[cells[i].mesh]);
  for (int step = 0; step < STEPS; step++) {
    IbPoint *next = g_memdup2(ties, n * sizeof *ties);
    for (guint i = 0; i < n_cells; i++) {
      Shape shape = nodes ? fit_shape(shapes[i], &cells[i], nodes) : shapes[i];
      for (int edge = 0; edge < 4; edge++) {
        IbTerm term = edge_term(&cells[i], edge);
        ib_term_pull(&term, edge < 2 ? shape.across : shape.down, next);
      }
    }
    ib_skyline_solve(relaxation->skyline, next);
    g_free(nodes);
    nodes = next;
  }
  for (const Follower *own = followers; own < followers + relaxation->followers->len; own++) {
    IbPoint *point = &posed[own->mesh][own->vertex],
            goal = ib_add(origin, ib_term_value(&own->tie, nodes));
    if (ib_distance2(*point, goal) > UNSEEN * UNSEEN)
      *point = ib_lerp(*point, goal, own->share);
  }
}
