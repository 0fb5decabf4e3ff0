/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/repainting.h"

#include "core/geom/point-tree.h"
#include "core/pixels/flow/flow.h"
#include "core/render/warp.h"

/* A vertex of a mesh follows this many of the nearest vertices of the flow's lattice. */
#define NEIGHBOURS 4

/* Art is cross-faded only if less than this share of it has no match. */
#define MOST_UNMATCHED 0.02f

/* A pose may stretch the bounds of the second art this many times the first's, in area. */
#define MOST_STRETCH 16

static IbRect bounds_of(const IbFigure *figure) {
  IbRect bounds = {0};
  for (guint i = 0; i < figure->warps->len; i++) {
    const IbWarp *warp = &g_array_index(figure->warps, IbWarp, i);
    bounds = ib_rect_union(
        bounds, ib_affine_bounds(
                    warp->transform,
                    ib_rect_around(warp->vertices, warp->textured->mesh->vertices->len, 1), 1));
  }
  return bounds;
}

static IbTexture *render(const IbFigure *figure) {
  IbRect bounds = bounds_of(figure);
  g_autoptr(IbCanvas) canvas = ib_canvas_new((IbRect){0, 0, bounds.width, bounds.height}, NULL);
  for (guint i = 0; i < figure->warps->len; i++) {
    IbWarp warp = g_array_index(figure->warps, IbWarp, i);
    warp.transform =
        ib_affine_then(warp.transform, ib_affine_shift(ib_point(-bounds.x, -bounds.y)));
    ib_render_warp(&warp, FALSE, canvas);
  }
  return ib_canvas_to_texture(canvas, bounds.x, bounds.y, 0);
}

/* Renders both arts in one pose. FALSE if either would be empty, or far too large. */
static gboolean render_arts(const IbBoundPixels *const bound[2], const IbSkin *const skins[2],
                            IbTexture **first, IbTexture **second) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  for (int side = 0; side < 2; side++)
    ib_bound_pixels_pose(bound[side], skins[side], NULL, 0, &drawing->figures[side]);
  if (ib_rect_area(bounds_of(&drawing->figures[1])) >
      MOST_STRETCH * ib_rect_area(bounds_of(&drawing->figures[0])))
    return FALSE;
  *first = render(&drawing->figures[0]);
  *second = render(&drawing->figures[1]);
  return *first && *second;
}

/* Whether the two have the same silhouette, as when only the colours were changed. */
static gboolean have_same_shape(const IbPixels *first, const IbPixels *second) {
  IbRect area = ib_rect_union(first->rect, second->rect);
  double all = 0, apart = 0;
  for (IbRect row = {area.x, area.y, area.width, 1}; row.y < area.y + area.height; row.y++) {
    g_autofree IbColor *a = ib_pixels_colors(first, row), *b = ib_pixels_colors(second, row);
    for (int x = 0; x < row.width; x++) {
      all += MAX(a[x].a, b[x].a);
      apart += fabsf(a[x].a - b[x].a);
    }
  }
  return apart < MOST_UNMATCHED * all;
}

static IbPointTree *index_lattice(const IbLattice *lattice) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint i = 0; i < lattice->vertices->len; i++)
    g_array_append_vals(points, &(IbTreePoint){ib_lattice_vertex(lattice, i)->source, i}, 1);
  return ib_point_tree_new(points);
}

static IbPoint displacement_at(const IbFlow *flow, int side, const IbPointTree *tree,
                               IbPoint point) {
  guint ids[NEIGHBOURS], n = ib_point_tree_nearest(tree, point, G_MAXFLOAT, NEIGHBOURS, ids);
  IbPoint sum = ib_point(0, 0);
  float total = 0;
  for (guint i = 0; i < n; i++) {
    const IbLatticeVertex *vertex = ib_lattice_vertex(flow->lattices[side], ids[i]);
    float weight = 1 / (1 + ib_distance2(vertex->source, point));
    sum = ib_step(sum,
                  ib_sub(ib_vertex_in_other_key(vertex, side, flow->global_motion), vertex->source),
                  weight);
    total += weight;
  }
  return n > 0 ? ib_scale(sum, 1 / total) : sum;
}

/* `skin` leads from the art's rest pose to the one in which the flow was found, and `back` returns.
 */
static GPtrArray *find_offsets(const IbFlow *flow, int side, const IbBoundPixels *bound,
                               const IbSkin *skin, const IbSkin *back) {
  g_autoptr(IbPointTree) tree = index_lattice(flow->lattices[side]);
  GPtrArray *offsets = ib_bound_pixels_vertices(bound, skin);
  for (guint m = 0; m < bound->meshes->len; m++) {
    const IbSkinnedMesh *skinned = ib_bound_pixels_mesh(bound, m);
    IbPoint *points = offsets->pdata[m];
    for (guint i = 0; i < skinned->textured->mesh->vertices->len; i++) {
      IbPoint target = ib_add(points[i], displacement_at(flow, side, tree, points[i]));
      points[i] = ib_sub(ib_skin_point(back, &skinned->weights[i], target),
                         ib_skin_point(back, &skinned->weights[i], points[i]));
    }
  }
  return offsets;
}

static float unmatched_share(const IbLattice *lattice) {
  float sum = 0;
  for (guint i = 0; i < lattice->vertices->len; i++)
    sum += ib_lattice_vertex(lattice, i)->unmatched;
  return sum / MAX(lattice->vertices->len, 1);
}

IbRepainting *ib_repainting_new(const IbBoundPixels *const bound[2], const IbSkin *const skins[2],
                                const IbSkin *back) {
  IbRepainting *repainting = g_new(IbRepainting, 1);
  *repainting = (IbRepainting){.cuts = TRUE};
  g_autoptr(IbTexture) first = NULL;
  g_autoptr(IbTexture) second = NULL;
  if (!render_arts(bound, skins, &first, &second))
    return repainting;
  repainting->cuts = !have_same_shape(first->pixels, second->pixels);
  g_autoptr(IbFlow) flow =
      ib_flow_new_near((const IbTexture *[]){first, second}, ib_affine_identity());
  if (!ib_flow_is_reliable(flow) || flow->dissolves || !flow->lattices[1])
    return repainting;
  repainting->offsets[0] = find_offsets(flow, 0, bound[0], skins[0], skins[0]);
  repainting->offsets[1] = find_offsets(flow, 1, bound[1], skins[1], back);
  repainting->cuts =
      flow->conflict + unmatched_share(flow->lattices[0]) + unmatched_share(flow->lattices[1]) >
      MOST_UNMATCHED;
  return repainting;
}

void ib_repainting_free(IbRepainting *repainting) {
  g_clear_pointer(&repainting->offsets[0], g_ptr_array_unref);
  g_clear_pointer(&repainting->offsets[1], g_ptr_array_unref);
  g_free(repainting);
}
