/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/mesh.h"

#include "core/geom/fringe.h"
#include "core/geom/sets.h"

/* Art of any size is about this many squares across, so that an elbow has several. A label is a
 * byte, which limits a square's side to 16 pixels. */
#define SQUARES_ACROSS 90
#define MIN_SQUARE 2
#define MAX_SQUARE 16
G_STATIC_ASSERT(IB_FRINGE + MAX_SQUARE <= IB_MESH_MARGIN);

/* Two patches that are next to each other: `to` is to the right, below, or in the same square. */
typedef struct {
  guint from, to;
  gboolean joined;
} Border;

static int choose_square(const IbCoverage *alpha) {
  gsize visible = 0;
  for (gsize i = 0; i < (gsize)alpha->stride * alpha->rect.height; i++)
    visible += alpha->data[i] > 0;
  /* Air has patches too, so sparse art on a large layer needs larger squares. */
  int side = (int)lround(sqrt(MAX(visible, ib_rect_area(alpha->rect) / 4)) / SQUARES_ACROSS);
  return CLAMP(side, MIN_SQUARE, MAX_SQUARE);
}

static guint patch_at(const IbMesh *mesh, int x, int y) {
  gsize square = (gsize)((y - mesh->rect.y) / mesh->square) * (mesh->rect.width / mesh->square) +
                 (x - mesh->rect.x) / mesh->square;
  return mesh->first_patch[square] + mesh->labels[ib_rect_index(mesh->rect, x, y)];
}

static void add_patch(IbMesh *mesh, IbRect square, guint label, gboolean is_air) {
  IbPoint centre = ib_rect_centre(square);
  IbPatch patch = {.x = square.x,
                   .y = square.y,
                   .label = (guint8)label,
                   .is_air = is_air,
                   .centre = ib_scale(centre, mesh->pixel_size)};
  g_array_append_val(mesh->patches, patch);
}

static gboolean is_uniform(const IbFringe *fringe, IbRect square) {
  struct IbLean first = fringe->leans[ib_rect_index(fringe->rect, square.x, square.y)];
  for (int y = square.y; y < square.y + square.height; y++) {
    const struct IbLean *row = fringe->leans + ib_rect_index(fringe->rect, square.x, y);
    int differences = 0;
    for (int i = 0; i < square.width; i++)
      differences |= (row[i].x ^ first.x) | (row[i].y ^ first.y);
    if (differences)
      return FALSE;
  }
  return TRUE;
}

static void divide_square(IbMesh *mesh, const IbFringe *fringe, IbRect square) {
  int side = mesh->square;
  g_autofree guint *sets = ib_sets_new(side * side);
  for (int i = 0; i < side * side; i++) {
    gsize pixel = ib_rect_index(mesh->rect, square.x + i % side, square.y + i / side);
    if (i % side + 1 < side && ib_fringe_joins(fringe, pixel, 1, 0))
      ib_sets_join(sets, i, i + 1);
    if (i / side + 1 < side && ib_fringe_joins(fringe, pixel, 0, 1))
      ib_sets_join(sets, i, i + side);
  }

  guint first = mesh->patches->len, art_patches = 0;
  guint8 labels[MAX_SQUARE * MAX_SQUARE] = {0};
  for (int i = 0; i < side * side; i++) {
    gsize pixel = ib_rect_index(mesh->rect, square.x + i % side, square.y + i / side);
    guint set = ib_sets_find(sets, i);
    if (set == (guint)i) {
      labels[set] = (guint8)(mesh->patches->len - first);
      add_patch(mesh, square, labels[set], ib_fringe_is_air(fringe, pixel));
      art_patches += !ib_fringe_is_air(fringe, pixel);
    }
    mesh->labels[pixel] = labels[set];
  }
  for (guint i = first; i < mesh->patches->len; i++)
    g_array_index(mesh->patches, IbPatch, i).shares = art_patches > 1;
}

static void add_border(const IbMesh *mesh, const IbFringe *fringe, int x, int y, int dx,
                       GArray *borders) {
  Border border = {patch_at(mesh, x, y), patch_at(mesh, x + dx, y + !dx),
                   ib_fringe_joins(fringe, ib_rect_index(mesh->rect, x, y), dx, !dx)};
  /* A border is found again at each of its pixels. Checking the last few entries drops most of the
   * duplicates. */
  for (guint i = borders->len; i > 0 && i + 4 > borders->len; i--) {
    const Border *listed = &g_array_index(borders, Border, i - 1);
    if (listed->from == border.from && listed->to == border.to && listed->joined == border.joined)
      return;
  }
  if (border.from != border.to)
    g_array_append_val(borders, border);
}

/* Two uniform squares meet in the same way all along, so one pixel shows their border. */
static void find_borders(const IbMesh *mesh, const IbFringe *fringe, const gboolean *uniform,
                         int square, GArray *borders) {
  const IbPatch *first = ib_mesh_patch(mesh, mesh->first_patch[square]);
  gboolean divided = mesh->first_patch[square + 1] > mesh->first_patch[square] + 1;
  int side = mesh->square, right = mesh->rect.x + mesh->rect.width,
      bottom = mesh->rect.y + mesh->rect.height;
  int columns = mesh->rect.width / side;
  int down = uniform[square] && first->x + side < right && uniform[square + 1] ? 1 : side;
  int along = uniform[square] && first->y + side < bottom && uniform[square + columns] ? 1 : side;
  for (int across = divided ? 0 : side - 1; across < side; across++) {
    for (int i = 0; i < down && first->x + across + 1 < right; i++)
      add_border(mesh, fringe, first->x + across, first->y + i, 1, borders);
    for (int i = 0; i < along && first->y + across + 1 < bottom; i++)
      add_border(mesh, fringe, first->x + i, first->y + across, 0, borders);
  }
}

static void make_passages(IbMesh *mesh, const GArray *list) {
  const Border *borders = (Border *)list->data;
  guint n = mesh->patches->len;
  g_autofree guint *filled = g_new0(guint, n);
  mesh->first_passage = g_new0(guint, n + 1);
  for (guint i = 0; i < list->len; i++) {
    mesh->first_passage[borders[i].from + 1]++;
    mesh->first_passage[borders[i].to + 1]++;
  }
  for (guint i = 0; i < n; i++)
    mesh->first_passage[i + 1] += mesh->first_passage[i];

  mesh->passages = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(IbPassage)), 2 * list->len);
  IbPassage *passages = (IbPassage *)mesh->passages->data;
  for (const Border *b = borders; b < borders + list->len; b++) {
    passages[mesh->first_passage[b->from] + filled[b->from]++] = (IbPassage){b->to, b->joined};
    passages[mesh->first_passage[b->to] + filled[b->to]++] = (IbPassage){b->from, b->joined};
  }
}

/* Returns disjoint sets of the patches' corners (four to a patch), one set for each vertex. */
static guint *join_corners(const IbMesh *mesh) {
  guint *same = ib_sets_new(4 * mesh->patches->len);
  for (guint from = 0; from < mesh->patches->len; from++)
    for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++) {
      IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
      if (!passage.joined || passage.patch < from || ib_mesh_patch(mesh, from)->is_air)
        continue;
      guint far = ib_mesh_patch(mesh, passage.patch)->x > ib_mesh_patch(mesh, from)->x ? 1 : 2;
      ib_sets_join(same, 4 * from + far, 4 * passage.patch);
      ib_sets_join(same, 4 * from + 3, 4 * passage.patch + 3 - far);
    }
  return same;
}

/* Makes the vertices and the patches' corners from the passages that are joined. */
static void make_vertices(IbMesh *mesh) {
  IbPatch *patches = (IbPatch *)mesh->patches->data;
  g_autofree guint *same = join_corners(mesh);
  for (guint i = 0; i < 4 * mesh->patches->len; i++) {
    IbPatch *patch = &patches[i / 4];
    guint first = ib_sets_find(same, i);
    patch->corners[i % 4] = first < i ? patches[first / 4].corners[first % 4] : mesh->vertices->len;
    IbPoint corner = ib_scale(
        ib_point(patch->x + (i & 1 ? mesh->square : 0), patch->y + (i & 2 ? mesh->square : 0)),
        mesh->pixel_size);
    if (first == i && !patch->is_air)
      g_array_append_val(mesh->vertices, corner);
  }
}

IbMesh *ib_mesh_new(const IbCoverage *alpha, float pixel_size) {
  int side = choose_square(alpha);
  IbRect rect = ib_rect_grow(alpha->rect, IB_FRINGE + 1);
  int columns = (rect.width + side - 1) / side, rows = (rect.height + side - 1) / side;
  rect.width = columns * side;
  rect.height = rows * side;
  g_autoptr(IbFringe) fringe = ib_fringe_new(alpha, rect);

  IbMesh *mesh = g_atomic_rc_box_new(IbMesh);
  *mesh = (IbMesh){.rect = rect,
                   .square = side,
                   .pixel_size = pixel_size,
                   .labels = g_malloc0(ib_rect_area(rect)),
                   .first_patch = g_new(guint, (gsize)columns * rows + 1),
                   .patches = g_array_new(FALSE, FALSE, sizeof(IbPatch))};
  g_autofree gboolean *uniform = g_new0(gboolean, (gsize)columns * rows);
  for (int i = 0; i < columns * rows; i++) {
    IbRect square = {rect.x + i % columns * side, rect.y + i / columns * side, side, side};
    mesh->first_patch[i] = mesh->patches->len;
    uniform[i] = is_uniform(fringe, square);
    if (uniform[i])
      add_patch(mesh, square, 0, ib_fringe_is_air(fringe, ib_rect_index(rect, square.x, square.y)));
    else
      divide_square(mesh, fringe, square);
    mesh->first_patch[i + 1] = mesh->patches->len;
  }

  g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(Border));
  for (int i = 0; i < columns * rows; i++)
    find_borders(mesh, fringe, uniform, i, borders);
  make_passages(mesh, borders);
  mesh->vertices = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  make_vertices(mesh);
  return mesh;
}

IbMesh *ib_mesh_ref(IbMesh *mesh) {
  return g_atomic_rc_box_acquire(mesh);
}

IbDigest ib_digest_mesh(IbDigest digest, const IbMesh *mesh) {
  IB_DIGEST_ADD(digest, mesh->rect);
  IB_DIGEST_ADD(digest, mesh->square);
  IB_DIGEST_ADD(digest, mesh->pixel_size);
  for (guint i = 0; i < mesh->patches->len; i++) {
    IB_DIGEST_ADD(digest, ib_mesh_patch(mesh, i)->is_air);
    IB_DIGEST_ADD(digest, ib_mesh_patch(mesh, i)->shade);
  }
  return ib_digest_bytes(ib_digest_array(digest, mesh->passages), mesh->labels,
                         ib_rect_area(mesh->rect));
}

static void clear_mesh(gpointer data) {
  IbMesh *mesh = data;
  g_free(mesh->labels);
  g_free(mesh->first_patch);
  g_free(mesh->first_passage);
  g_array_unref(mesh->patches);
  g_array_unref(mesh->vertices);
  g_array_unref(mesh->passages);
}

void ib_mesh_unref(IbMesh *mesh) {
  g_atomic_rc_box_release_full(mesh, clear_mesh);
}

guint *ib_mesh_components(const IbMesh *mesh) {
  guint n = mesh->patches->len, *sets = ib_sets_new(n);
  for (guint patch = 0; patch < n; patch++)
    for (guint i = mesh->first_passage[patch]; i < mesh->first_passage[patch + 1]; i++)
      if (g_array_index(mesh->passages, IbPassage, i).joined)
        ib_sets_join(sets, patch, g_array_index(mesh->passages, IbPassage, i).patch);
  for (guint patch = 0; patch < n; patch++)
    sets[patch] = ib_sets_find(sets, patch);
  return sets;
}

int ib_mesh_find(const IbMesh *mesh, IbPoint point) {
  int x = (int)floorf(point.x / mesh->pixel_size), y = (int)floorf(point.y / mesh->pixel_size);
  return ib_rect_has(mesh->rect, x, y) ? (int)patch_at(mesh, x, y) : -1;
}

IbPoint ib_mesh_carry(const IbMesh *mesh, guint patch, IbPoint point, const IbPoint *moved) {
  const guint *corners = ib_mesh_patch(mesh, patch)->corners;
  IbPoint within = ib_scale(ib_sub(point, g_array_index(mesh->vertices, IbPoint, corners[0])),
                            1 / (mesh->square * mesh->pixel_size));
  return ib_lerp(ib_lerp(moved[corners[0]], moved[corners[1]], within.x),
                 ib_lerp(moved[corners[2]], moved[corners[3]], within.x), within.y);
}
