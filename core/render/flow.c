/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/flow.h"

#include "core/render/flow-picture.h"
#include "core/render/posed-lattice.h"
#include "core/render/sampler.h"

/* Pixels drawn at a time: few enough to stay in the cache. */
#define TILE_WIDTH 256
#define TILE_HEIGHT 48

/* Pixels sampled at a time. */
#define CHUNK 64

/* Pixels mixed at a time, which is a multiple of IB_CELL. */
#define SPAN 64

/* The slope from which a cell's pixels no longer line up with the frame's. */
#define TURNED 0.1f

/* One key, warped, in one tile of the frame. */
typedef struct {
  IbPosedLattice *posed; /* or NULL */
  IbSampler sampler;
  GPtrArray *cells; /* IbCell: those that reach the tile's rows, from back to front */
  IbRect tile;
  IbColor *colors;      /* transparent, except where drawn */
  float *weights;       /* in the cross-fade; valid where a pixel has colour */
  guint8 *drawn;        /* for each IB_CELL pixels of each row */
  float even_weight;    /* of the cell that is being drawn, or 0 if its vertices' weights differ */
  gboolean is_weighted; /* some cell in the tile has a weight other than 1 */
} Layer;

static int cells_in(int width) {
  return (width + IB_CELL - 1) / IB_CELL;
}

/* Adds paint to a pixel that has some. */
static void overlap(Layer *layer, gsize pixel, IbColor color, float weight) {
  IbColor *under = &layer->colors[pixel];
  float *under_weight = &layer->weights[pixel];
  gboolean is_behind = ib_weight_goes_behind(weight, *under_weight);
  IbColor top = is_behind ? *under : color;
  *under = ib_color_over(top, is_behind ? color : *under);
  *under_weight = is_behind ? ib_mix(weight, *under_weight, top.a / under->a)
                            : ib_mix(*under_weight, weight, top.a / under->a);
}

static void draw_run(const IbCellRun *run, gpointer data) {
  Layer *layer = data;
  const IbLattice *lattice = layer->posed->lattice;
  IbPoint corner = ib_lattice_vertex(lattice, run->cell->vertices[0])->source;
  gsize pixel = ib_rect_index(layer->tile, run->x, run->y);
  layer->sampler.turned = fabsf(run->step.y) > TURNED * fabsf(run->step.x);
  for (int done = 0; done < run->n; done += CHUNK) {
    IbColor colors[CHUNK];
    int n = MIN(run->n - done, CHUNK);
    IbPoint within = ib_step(run->start, run->step, done);
    ib_sample_row(&layer->sampler, ib_step(corner, within, lattice->cell_size),
                  ib_scale(run->step, lattice->cell_size), n, colors);
    IbColor *under = layer->colors + pixel;
    float *weights = layer->weights + pixel, even_weight = layer->even_weight;
    for (int i = 0; i < n; i++) {
      float weight = even_weight > 0 ? even_weight
                                     : ib_posed_lattice_weight(layer->posed, run->cell,
                                                               ib_step(within, run->step, i));
      if (under[i].a <= 0) {
        under[i] = colors[i];
        weights[i] = weight;
      } else if (colors[i].a > 0) {
        overlap(layer, pixel + i, colors[i], weight);
      }
    }
    pixel += n;
  }
  int from = (run->x - layer->tile.x) / IB_CELL;
  guint8 *drawn = layer->drawn + (gsize)(run->y - layer->tile.y) * cells_in(layer->tile.width);
  for (int cell = from; cell < cells_in(run->x - layer->tile.x + run->n); cell++)
    drawn[cell] = TRUE;
}

/* Sets `cells` to those that reach the rows of the band. */
static void list_cells(Layer *layer, IbRect band) {
  const IbPosedLattice *posed = layer->posed;
  g_ptr_array_set_size(layer->cells, 0);
  for (guint i = 0; posed && i < posed->lattice->cells->len; i++)
    if (posed->rows[i].y >= band.y && posed->rows[i].x <= band.y + band.height)
      g_ptr_array_add(layer->cells, (gpointer)ib_lattice_cell(posed->lattice, i));
}

static gboolean reaches_tile(const Layer *layer, const IbCell *cell) {
  gboolean is_left = TRUE, is_right = TRUE;
  for (int k = 0; k < 4; k++) {
    float x = layer->posed->positions[cell->vertices[k]].x;
    is_left &= x < layer->tile.x;
    is_right &= x > layer->tile.x + layer->tile.width;
  }
  return !is_left && !is_right;
}

static void draw_cell(Layer *layer, const IbCell *cell) {
  layer->even_weight = ib_posed_lattice_even_weight(layer->posed, cell);
  layer->is_weighted |= layer->even_weight != 1;

  /* Clear of a cropped side, the sampler need not look for it. */
  const IbLattice *lattice = layer->posed->lattice;
  IbPoint corner = ib_lattice_vertex(lattice, cell->vertices[0])->source;
  layer->sampler.clamps_to_edge = ib_texture_depth(layer->sampler.texture, corner) >
                                  lattice->cell_size + 1 / layer->sampler.zoom;
  ib_cell_scan(cell, layer->posed->positions, layer->posed->is_mirrored, layer->tile, draw_run,
               layer);
}

/* Each cell is drawn while the next one's pixels load. */
static void draw_layer(Layer *layer) {
  const IbCell *pending = NULL;
  layer->is_weighted = FALSE;
  for (guint i = 0; layer->posed && i < layer->cells->len; i++) {
    const IbCell *cell = layer->cells->pdata[i];
    const IbLattice *lattice = layer->posed->lattice;
    if (!reaches_tile(layer, cell))
      continue;
    ib_sampler_prefetch(&layer->sampler, ib_lattice_vertex(lattice, cell->vertices[0])->source,
                        lattice->cell_size);
    if (pending)
      draw_cell(layer, pending);
    pending = cell;
  }
  if (pending)
    draw_cell(layer, pending);
}

/* The second key's weight over the first's. Where only one has paint, the other's empty pixel has
 * the opposite preference. */
static inline float odds_at(const Layer layers[2], gsize pixel) {
  float first = layers[0].weights[pixel], second = layers[1].weights[pixel];
  if (layers[0].colors[pixel].a > 0)
    return layers[1].colors[pixel].a > 0 ? second / first : 1 / (first * first);
  return layers[1].colors[pixel].a > 0 ? second * second : 1;
}

/* Mixes `n` pixels of the layers, from `first`, and leaves them transparent. */
static void mix_and_clear(Layer layers[2], float t, gsize first, int n, IbColor *mix) {
  IbColor *a = layers[0].colors + first, *b = layers[1].colors + first;
  gboolean is_weighted = layers[0].is_weighted || layers[1].is_weighted;
  for (int i = 0; i < n; i++) {
    float share = t;
    if (is_weighted) {
      float odds = odds_at(layers, first + i);
      share = t * odds / (1 - t + t * odds);
    }
    mix[i] = ib_vector_color(ib_color_vector(a + i) * (1 - share) + ib_color_vector(b + i) * share);
    a[i] = b[i] = (IbColor){0};
  }
}

static void composite_row(const IbSprite *sprite, Layer layers[2], int y, IbCanvas *canvas) {
  IbRect tile = layers[0].tile;
  float t = layers[1].posed ? ib_clamp01(sprite->t) : 0,
        opacity = sprite->sources[0].opacity + sprite->sources[1].opacity;
  guint8 *drawn = layers[0].drawn + (gsize)(y - tile.y) * cells_in(tile.width);
  for (int x = 0, n; x < tile.width; x += n) {
    guint8 is_drawn = drawn[x / IB_CELL];
    for (n = 0; x + n < tile.width && n < SPAN && drawn[(x + n) / IB_CELL] == is_drawn;
         n += IB_CELL)
      drawn[(x + n) / IB_CELL] = FALSE;
    n = MIN(n, tile.width - x);
    if (!is_drawn)
      continue;
    IbColor mix[SPAN];
    mix_and_clear(layers, t, ib_rect_index(tile, tile.x + x, y), n, mix);
    ib_blend_row(mix, opacity, sprite->blend, (IbRect){tile.x + x, y, n, 1},
                 ib_canvas_touch(canvas, tile.x + x, y, n));
  }
}

static void draw_tiles(const IbSprite *sprite, Layer layers[2], IbRect rect, IbCanvas *canvas) {
  gsize area = (gsize)MIN(rect.width, TILE_WIDTH) * TILE_HEIGHT;
  g_autofree IbColor *colors = g_new0(IbColor, 2 * area);
  g_autofree float *weights = g_new0(float, 2 * area);
  guint8 drawn[TILE_WIDTH / IB_CELL * TILE_HEIGHT] = {0};
  g_autoptr(GPtrArray) first = g_ptr_array_new();
  g_autoptr(GPtrArray) second = g_ptr_array_new();
  for (int side = 0; side < 2; side++)
    layers[side] = (Layer){layers[side].posed,    layers[side].sampler,
                           side ? second : first, .colors = colors + side * area,
                           weights + side * area, drawn};

  for (int top = rect.y; top < rect.y + rect.height; top += TILE_HEIGHT)
    for (int left = rect.x; left < rect.x + rect.width; left += TILE_WIDTH) {
      IbRect tile = ib_rect_intersect(rect, (IbRect){left, top, TILE_WIDTH, TILE_HEIGHT});
      for (Layer *layer = layers; layer < layers + 2; layer++) {
        if (left == rect.x)
          list_cells(layer, tile);
        layer->tile = tile;
        draw_layer(layer);
      }
      for (int y = top; y < top + tile.height; y++)
        composite_row(sprite, layers, y, canvas);
    }
}

void ib_render_flow(const IbSprite *sprite, IbCanvas *canvas) {
  const IbFlow *flow = sprite->flow;
  if (flow->fills_canvas) {
    ib_render_picture_flow(sprite, canvas);
    return;
  }

  Layer layers[2] = {0};
  IbRect rect = {0};
  for (int side = 0; side < 2 && flow->lattices[side]; side++) {
    const IbSpriteSource *source = &sprite->sources[side];
    IbPosedLattice *posed = layers[side].posed = ib_posed_lattice_new(sprite, side);
    layers[side].sampler = ib_sampler_new(source->texture, source->transform, FALSE);
    rect = ib_rect_union(rect, ib_rect_around(posed->positions, posed->lattice->vertices->len, 1));
  }
  rect = ib_rect_intersect(rect, canvas->rect);
  if (!ib_rect_is_empty(rect))
    draw_tiles(sprite, layers, rect, canvas);
  ib_posed_lattice_free(layers[0].posed);
  ib_posed_lattice_free(layers[1].posed);
}
