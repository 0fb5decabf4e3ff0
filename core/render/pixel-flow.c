/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/pixel-flow.h"

#include "core/render/posed-lattice.h"
#include "core/synthesis/shift-map.h"
#include "core/synthesis/synthesis.h"

/* A picture of more pixels than this is only rounded to the nearest, as its steps hardly show. */
#define MAX_REDRAWN 250000

/* One key's lattice, as it is scanned into a shift map. */
typedef struct {
  IbShiftMap *map;
  IbPosedLattice *posed; /* its positions are in the map's pixels */
  IbAffine to_grid;      /* from the key's pixels */
  int key;
} Scan;

static gboolean has_paint(const IbShiftMap *map, IbShift shift, int x, int y) {
  return map->exemplar->shades[ib_shift_map_source(map, shift, x, y)] > 0;
}

/* The clear margin of a part does not hide what lies behind it. */
static void map_run(const IbCellRun *run, gpointer data) {
  const Scan *scan = data;
  const IbLattice *lattice = scan->posed->lattice;
  IbPoint corner = ib_lattice_vertex(lattice, run->cell->vertices[0])->source;
  for (int x = run->x, y = run->y; x < run->x + run->n; x++) {
    IbPoint source =
        ib_step(corner, ib_step(run->start, run->step, x - run->x), lattice->cell_size);
    IbShift shift = {ib_sub(ib_affine_apply(scan->to_grid, source), ib_point(x + 0.5f, y + 0.5f)),
                     scan->key, TRUE},
            *behind = &scan->map->shifts[ib_rect_index(scan->map->rect, x, y)];
    if (has_paint(scan->map, shift, x, y) || !has_paint(scan->map, *behind, x, y))
      *behind = shift;
  }
}

/* A key that is not shown gives only what the canvas has cropped from the one that is. */
static void map_key(Scan *scan, gboolean is_shown) {
  const IbLattice *lattice = scan->posed->lattice;
  for (guint i = 0; i < lattice->cells->len; i++) {
    const IbCell *cell = ib_lattice_cell(lattice, i);
    gboolean is_cropped = FALSE;
    for (int k = 0; k < 4; k++)
      is_cropped |= ib_lattice_vertex(lattice, cell->vertices[k])->cut_depth < -1;
    if (is_shown || is_cropped)
      ib_cell_scan(cell, scan->posed->positions, scan->posed->is_mirrored, scan->map->rect, map_run,
                   scan);
  }
}

static Scan scan_of(const IbSprite *sprite, int key, IbAffine from_frame) {
  IbPosedLattice *posed = ib_posed_lattice_new(sprite, key);
  for (guint i = 0; i < posed->lattice->vertices->len; i++)
    posed->positions[i] = ib_affine_apply(from_frame, posed->positions[i]);
  posed->is_mirrored = ib_affine_area(sprite->motion) < 0;
  return (Scan){NULL, posed, ib_affine_invert(ib_pixel_grid_map(sprite->flow->grids[key])), key};
}

/* Returns NULL if the warp misses the frame. Nothing may show through a whole picture, so that
 * stays in place where no cell reaches. */
static IbShiftMap *map_sprite(const IbSprite *sprite, const IbExemplar *exemplar, int shown,
                              IbRect frame, IbAffine from_frame) {
  const IbFlow *flow = sprite->flow;
  int keys = flow->lattices[1] ? 2 : 1;
  Scan scans[2];
  IbRect rect = {0};
  for (int key = 0; key < keys; key++) {
    scans[key] = scan_of(sprite, key, from_frame);
    rect = ib_rect_union(rect, ib_rect_around(scans[key].posed->positions,
                                              flow->lattices[key]->vertices->len, IB_PATCH_RADIUS));
  }
  rect = ib_rect_intersect(rect, ib_affine_bounds(from_frame, frame, 2 * IB_PATCH_RADIUS));
  IbShiftMap *map =
      ib_rect_is_empty(rect) ? NULL : ib_shift_map_new(exemplar, rect, flow->fills_canvas);
  for (gsize i = 0; map && flow->fills_canvas && i < ib_rect_area(rect); i++)
    map->shifts[i] = (IbShift){.key = shown, .is_reached = TRUE};
  for (int i = keys - 1; i >= 0; i--) {
    Scan *scan = &scans[shown ^ i];
    scan->map = map;
    if (map)
      map_key(scan, scan->key == shown);
    ib_posed_lattice_free(scan->posed);
  }
  return map;
}

static guint *choose_sources(IbExemplar *exemplar, IbShiftMap *map) {
  if (ib_rect_area(map->rect) > MAX_REDRAWN)
    return ib_shift_map_sources(map);
  g_autoptr(IbRaster) guide = ib_shift_map_filter(map);
  ib_shift_map_round(map);
  guint *sources = ib_shift_map_sources(map);
  ib_exemplar_index(exemplar);
  ib_synthesize(exemplar, guide, sources);
  return sources;
}

IbPixels *ib_pixel_flow_draw(const IbSprite *sprite, IbRect frame, IbAffine *place) {
  const IbFlow *flow = sprite->flow;
  const IbPixels *keys[] = {sprite->sources[0].texture->pixels,
                            flow->lattices[1] ? sprite->sources[1].texture->pixels : NULL};
  int shown = keys[1] && sprite->t >= flow->cut_time;
  IbAffine view = ib_affine_then(ib_affine_invert(sprite->motion), sprite->sources[0].transform);
  *place = ib_affine_then(ib_pixel_grid_map(flow->grids[shown]), view);
  if (ib_affine_zoom(*place) < 1e-4f)
    return NULL;

  g_autoptr(IbExemplar) exemplar = ib_exemplar_new(keys, flow->grids);
  g_autoptr(IbShiftMap) map = map_sprite(sprite, exemplar, shown, frame, ib_affine_invert(*place));
  if (!map)
    return NULL;
  g_autofree guint *sources = choose_sources(exemplar, map);
  IbRect rect = map->rect;
  IbPixels *picture = ib_pixels_new(rect, keys[shown]->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = 0; y < rect.height; y++) {
    for (int x = 0; x < rect.width; x++)
      row[x] = exemplar->atlas->colors[sources[(gsize)y * rect.width + x]];
    ib_pixels_set(picture, rect.x, rect.y + y, rect.width, row);
  }
  return picture;
}
