/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/bound-strokes.h"

#include "core/model/dash-tween.h"
#include "core/rig/piece-bones.h"
/* The longest side in pixels of the mask that a part is rasterised into. A larger part is scaled
 * down. */
#define MAX_SIDE 1200

/* The spacing of a line's points, in pixels of that mask: short enough for any elbow. */
#define STEP 2

typedef struct {
  IbLine *line;
  guint piece;
  guint *patches;  /* of each point */
  float *pressure; /* likewise, or NULL */
} BoundLine;

struct IbBoundStrokes {
  const GPtrArray *strokes;
  BoundLine *lines;
  GPtrArray *parts, *meshes, *fits, *weights; /* GQuark, IbMesh and two arrays, for each piece */
  guint n_bones;
};

static IbLine *subdivide(const IbLine *line, float step) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  for (guint i = 0; i < line->n; i++) {
    IbPoint from = line->points[i],
            to = i < ib_line_edges(line) ? ib_line_point(line, i + 1) : from;
    guint steps = (guint)(ib_distance(from, to) / step) + 1;
    for (guint k = 0; k < steps; k++) {
      IbPoint point = ib_lerp(from, to, (float)k / steps);
      g_array_append_val(points, point);
    }
  }
  return ib_line_new((IbPoint *)points->data, points->len, line->closed);
}

/* Lines are drawn thin, so that only those that really cross are connected. Closed ones are filled,
 * so that a head follows the bone inside it. */
static void draw_ink(IbCoverage *ink, const IbStroke *stroke, float pixel_size) {
  g_autoptr(IbLine) line = ib_line_copy(stroke->line);
  for (guint i = 0; i < line->n; i++)
    line->points[i] = ib_scale(line->points[i], 1 / pixel_size);
  ib_coverage_stroke(ink, line, &(IbPen){.width = 1.5f}, NULL, 1);
  if (line->closed || ib_style_has_fill(&stroke->style))
    ib_coverage_fill(ink, (const IbLine *[]){line}, 1, 1);
}

static IbMesh *mesh_of(const GPtrArray *strokes) {
  IbRect bounds = {0};
  for (guint i = 0; i < strokes->len; i++)
    bounds = ib_rect_union(bounds, ib_line_bounds(((IbStroke *)strokes->pdata[i])->line, 0));
  float pixel_size = MAX((float)MAX(bounds.width, bounds.height) / MAX_SIDE, 1);
  IbPoint corners[] = {
      ib_point(bounds.x / pixel_size, bounds.y / pixel_size),
      ib_point((bounds.x + bounds.width) / pixel_size, (bounds.y + bounds.height) / pixel_size)};

  g_autoptr(IbCoverage) ink = ib_coverage_new(ib_rect_around(corners, 2, 1));
  for (guint i = 0; i < strokes->len; i++)
    draw_ink(ink, strokes->pdata[i], pixel_size);
  return ib_mesh_new(ink, pixel_size);
}

static IbMesh *lookup_mesh(IbCache *cache, const IbKeyArt *key, GQuark part) {
  g_autoptr(GPtrArray) strokes = g_ptr_array_new();
  IbDigest digest = ib_digest_new("mesh of strokes");
  for (guint i = 0; i < key->strokes->len; i++) {
    IbStroke *stroke = key->strokes->pdata[i];
    if (stroke->part != part)
      continue;
    g_ptr_array_add(strokes, stroke);
    digest =
        ib_digest_word(ib_digest_line(digest, stroke->line), ib_style_has_fill(&stroke->style));
  }
  IbMesh *mesh = ib_cache_lookup(cache, digest);
  if (!mesh) {
    mesh = mesh_of(strokes);
    ib_cache_insert(cache, digest, mesh, (GBoxedCopyFunc)ib_mesh_ref,
                    (GDestroyNotify)ib_mesh_unref);
  }
  return mesh;
}

static BoundLine bind_line(const IbMesh *mesh, guint piece, const IbStroke *stroke) {
  BoundLine bound_line = {.line = subdivide(stroke->line, STEP * mesh->pixel_size), .piece = piece};
  g_autoptr(IbMeasure) measure = ib_measure_new(bound_line.line);
  bound_line.patches = g_new(guint, bound_line.line->n);
  bound_line.pressure = stroke->pressure ? g_new(float, bound_line.line->n) : NULL;
  for (guint i = 0; i < bound_line.line->n; i++) {
    g_assert(ib_mesh_has_art(mesh, bound_line.line->points[i]));
    bound_line.patches[i] = ib_mesh_find(mesh, bound_line.line->points[i]);
    if (bound_line.pressure)
      bound_line.pressure[i] = ib_stroke_pressure(stroke, measure->places[i]);
  }
  return bound_line;
}

static void bind_parts(IbBoundStrokes *bound, const IbBinder *binder, const IbKeyArt *key) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint n = bound->parts->len;
  bound->n_bones = skeleton->n;
  bound->fits = g_ptr_array_new_with_free_func(g_free);
  bound->weights = g_ptr_array_new_with_free_func(g_free);
  g_autofree IbRigPiece *pieces = g_new(IbRigPiece, n);
  for (guint i = 0; i < n; i++) {
    const IbMesh *mesh = bound->meshes->pdata[i];
    pieces[i] = (IbRigPiece){
        mesh, ib_bone_fits_measure(mesh, binder->rest, skeleton->n),
        ib_binder_attached_bone(binder, key, NULL, GPOINTER_TO_UINT(bound->parts->pdata[i])), NULL};
    g_ptr_array_add(bound->fits, pieces[i].fits);
  }
  ib_choose_piece_bones(pieces, n, skeleton, binder->rest);
  for (guint i = 0; i < n; i++)
    g_ptr_array_add(bound->weights, ib_bind(binder, pieces[i].mesh, pieces[i].fits));
}

IbBoundStrokes *ib_bound_strokes_new(const IbBinder *binder, const IbKeyArt *key) {
  IbBoundStrokes *bound = g_new(IbBoundStrokes, 1);
  *bound =
      (IbBoundStrokes){.strokes = key->strokes,
                       .lines = g_new0(BoundLine, key->strokes->len),
                       .meshes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_mesh_unref)};
  GPtrArray *parts = bound->parts = g_ptr_array_new();
  for (guint i = 0; i < key->strokes->len; i++) {
    const IbStroke *stroke = key->strokes->pdata[i];
    guint piece;
    if (!g_ptr_array_find(parts, GUINT_TO_POINTER(stroke->part), &piece)) {
      piece = parts->len;
      g_ptr_array_add(parts, GUINT_TO_POINTER(stroke->part));
      g_ptr_array_add(bound->meshes, lookup_mesh(binder->cache, key, stroke->part));
    }
    bound->lines[i] = bind_line(bound->meshes->pdata[piece], piece, stroke);
  }
  bind_parts(bound, binder, key);
  return bound;
}

void ib_bound_strokes_free(IbBoundStrokes *bound) {
  for (BoundLine *bound_line = bound->lines; bound_line < bound->lines + bound->strokes->len;
       bound_line++) {
    ib_line_free(bound_line->line);
    g_free(bound_line->patches);
    g_free(bound_line->pressure);
  }
  g_free(bound->lines);
  g_ptr_array_unref(bound->parts);
  g_ptr_array_unref(bound->meshes);
  g_ptr_array_unref(bound->fits);
  g_ptr_array_unref(bound->weights);
  g_free(bound);
}

GPtrArray *ib_bound_strokes_pose(const IbBoundStrokes *bound, const IbSkin *skin) {
  g_autoptr(GPtrArray) moved = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < bound->meshes->len; i++)
    g_ptr_array_add(moved, ib_skin_mesh(skin, bound->meshes->pdata[i], bound->weights->pdata[i]));

  GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint s = 0; s < bound->strokes->len; s++) {
    const BoundLine *bound_line = &bound->lines[s];
    IbLine *line = ib_line_copy(bound_line->line);
    for (guint i = 0; i < line->n; i++)
      line->points[i] =
          ib_mesh_carry(bound->meshes->pdata[bound_line->piece], bound_line->patches[i],
                        line->points[i], moved->pdata[bound_line->piece]);
    g_ptr_array_add(lines, line);
  }
  return lines;
}

void ib_bound_strokes_draw(const IbBoundStrokes *bound, const IbSkin *skin, IbDrawing *drawing) {
  g_autoptr(GPtrArray) lines = ib_bound_strokes_pose(bound, skin);
  for (guint i = 0; i < lines->len; i++) {
    const IbStroke *stroke = bound->strokes->pdata[i];
    IbDrawnStroke drawn = {.from = stroke,
                           .to = stroke,
                           .line = g_steal_pointer(&lines->pdata[i]),
                           .style = stroke->style,
                           .opacity = 1,
                           .depth = stroke->rank,
                           .path = stroke->path,
                           .shape = stroke->shape};
    drawn.style.pen = ib_pen_scaled(&stroke->style.pen, ib_affine_zoom(ib_skin_scaling(skin)));
    drawn.pressure = g_memdup2(bound->lines[i].pressure, drawn.line->n * sizeof(float));
    ib_tween_dashes(&drawn, (const double[2][2]){{0, 1}, {0, 1}}, 0);
    g_array_append_val(drawing->strokes, drawn);
  }
}

void ib_bound_strokes_list_pieces(const IbBoundStrokes *bound, IbPieceFunc list, gpointer data) {
  for (guint i = 0, piece = 0; i < bound->strokes->len; i++)
    if (bound->lines[i].piece == piece)
      list(((IbStroke *)bound->strokes->pdata[i])->path->item.name, bound->fits->pdata[piece++],
           bound->n_bones, data);
}

void ib_bound_strokes_show_weights(const IbBoundStrokes *bound, IbWeightsFunc show, gpointer data) {
  for (guint i = 0; i < bound->meshes->len; i++)
    show(bound->meshes->pdata[i], bound->weights->pdata[i], data);
}
