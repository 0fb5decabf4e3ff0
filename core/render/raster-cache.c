/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/raster-cache.h"

#include "core/model/flow.h"
#include "core/model/limits.h"
#include "core/render/compositor.h"
#include "core/render/paint-ops.h"
#include "core/render/posed-lattice.h"

/* The most pixels that are kept in all, which take 64 MB, and for one drawing. */
#define BUDGET 4000000
#define LARGEST 500000

/* Shifts are rounded to this many steps in a pixel. */
#define SUBPIXELS 4

/* Pixels by which a filter may reach past what it draws. */
#define MARGIN 4

typedef struct {
  IbDigest digest;
  IbRect bounds; /* where it lies before its whole shift */
  IbCanvas *canvas;
} Raster;

struct IbRasterCache {
  GMutex lock;
  GHashTable *rasters; /* from a digest to its Raster, which stays until the cache is freed */
  gsize area;
  guint made;
};

static void free_raster(Raster *raster) {
  ib_canvas_free(raster->canvas);
  g_free(raster);
}

IbRasterCache *ib_raster_cache_new(void) {
  IbRasterCache *cache = g_new0(IbRasterCache, 1);
  g_mutex_init(&cache->lock);
  cache->rasters =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)free_raster);
  return cache;
}

void ib_raster_cache_free(IbRasterCache *cache) {
  g_hash_table_unref(cache->rasters);
  g_mutex_clear(&cache->lock);
  g_free(cache);
}

guint ib_raster_cache_count_made(IbRasterCache *cache) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  return cache->made;
}

static gboolean is_worth_keeping(const IbDrawing *drawing) {
  gboolean is_costly = drawing->figures[0].warps->len + drawing->figures[1].warps->len > 0;
  for (guint i = 0; i < drawing->strokes->len; i++)
    is_costly |= !ib_drawing_stroke(drawing, i)->hidden;
  for (guint i = 0; i < drawing->sprites->len; i++) {
    const IbSprite *sprite = &g_array_index(drawing->sprites, IbSprite, i);
    if (ib_sprite_is_unbounded(sprite))
      return FALSE;
    is_costly |= sprite->flow != NULL;
  }
  return is_costly && !ib_drawing_needs_backdrop(drawing) && !drawing->filters && !drawing->mask;
}

static IbRect sprite_bounds(const IbSprite *sprite, int side) {
  const IbSpriteSource *source = &sprite->sources[side];
  if (!sprite->flow)
    return source->texture
               ? ib_affine_bounds(source->transform,
                                  ib_rect_grow(source->texture->pixels->rect, MARGIN), 0)
               : (IbRect){0};
  if (!sprite->flow->lattices[side])
    return (IbRect){0};
  IbPosedLattice *posed = ib_posed_lattice_new(sprite, side);
  IbRect bounds = ib_rect_around(posed->positions, posed->lattice->vertices->len,
                                 sprite->flow->grids[side].size);
  ib_posed_lattice_free(posed);
  return bounds;
}

static IbRect find_bounds(const IbDrawing *drawing) {
  IbRect bounds = {0};
  g_autoptr(GArray) ops = ib_paint_ops_list(drawing);
  for (guint i = 0; i < ops->len; i++)
    bounds = ib_rect_union(bounds, g_array_index(ops, IbPaintOp, i).bounds);
  for (int side = 0; side < 2; side++) {
    for (guint i = 0; i < drawing->sprites->len; i++)
      bounds =
          ib_rect_union(bounds, sprite_bounds(&g_array_index(drawing->sprites, IbSprite, i), side));
    for (guint i = 0; i < drawing->figures[side].warps->len; i++) {
      const IbWarp *warp = &g_array_index(drawing->figures[side].warps, IbWarp, i);
      IbRect own = ib_rect_around(warp->vertices, warp->textured->mesh->vertices->len, 1);
      bounds = ib_rect_union(bounds, ib_affine_bounds(warp->transform, own, 0));
    }
  }
  return ib_rect_grow(bounds, MARGIN);
}

/* NULL if the drawing is too large. */
static Raster *make_raster(const IbDrawing *drawing, IbAffine transform, IbDigest digest) {
  IbDrawing placed = *drawing;
  placed.transform = transform;
  placed.fade = 1;
  g_autoptr(IbDrawing) viewed = ib_drawing_viewed(&placed, ib_affine_identity());
  IbRect bounds = find_bounds(viewed);
  if (ib_rect_is_empty(bounds) || ib_rect_area(bounds) > LARGEST)
    return NULL;

  Raster *raster = g_new(Raster, 1);
  *raster =
      (Raster){digest, bounds, ib_canvas_new((IbRect){0, 0, bounds.width, bounds.height}, NULL)};
  g_auto(IbCompositor) compositor = {.canvas = raster->canvas};
  ib_compositor_draw(&compositor, viewed, ib_affine_shift(ib_point(-bounds.x, -bounds.y)),
                     raster->canvas->rect);
  return raster;
}

static const Raster *find_raster(IbRasterCache *cache, IbDigest digest) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  return g_hash_table_lookup(cache->rasters, &digest);
}

/* Takes over the raster. Another thread may have made the same one meanwhile. */
static void keep_raster(IbRasterCache *cache, Raster *raster) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  cache->made++;
  if (cache->area + ib_rect_area(raster->bounds) > BUDGET ||
      g_hash_table_contains(cache->rasters, &raster->digest)) {
    free_raster(raster);
    return;
  }
  cache->area += ib_rect_area(raster->bounds);
  g_hash_table_insert(cache->rasters, &raster->digest, raster);
}

gboolean ib_raster_cache_draw(IbRasterCache *cache, const IbDrawing *drawing, IbCanvas *canvas) {
  IbAffine transform = drawing->transform;
  if (!is_worth_keeping(drawing) || !(ib_norm(transform.shift) < IB_MAX_COORDINATE))
    return FALSE;
  int whole[2];
  for (int axis = 0; axis < 2; axis++) {
    float shift = roundf(transform.shift.raw[axis] * SUBPIXELS) / SUBPIXELS;
    whole[axis] = (int)floorf(shift);
    /* The fraction is never negative, but may be -0, which would give another digest than 0. */
    transform.shift.raw[axis] = fabsf(shift - whole[axis]);
  }
  IbDigest digest = drawing->repeat;
  IB_DIGEST_ADD(digest, transform);

  const Raster *raster = find_raster(cache, digest);
  Raster *made = raster ? NULL : make_raster(drawing, transform, digest);
  raster = raster ? raster : made;
  if (!raster)
    return FALSE;
  ib_canvas_merge_at(canvas, raster->canvas, raster->bounds.x + whole[0],
                     raster->bounds.y + whole[1], drawing->fade);
  if (made)
    keep_raster(cache, made);
  return TRUE;
}
