/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/flow.h"

#include "core/render/flow-background.h"
#include "core/render/posed-lattice.h"

/* Rows drawn at a time: few enough to stay in the cache. */
#define BAND 32

/* Pixels sampled at a time. */
#define CHUNK 64

/* The slope from which a cell's pixels no longer line up with the frame's. */
#define TURNED 0.1f

/* Where a lattice overlaps itself, paint with less than this share of the other's weight goes
 * behind it. */
#define BEHIND_RATIO 0.125f

/* One key, warped, in one band of the frame. */
typedef struct {
  IbPosedLattice *posed; /* or NULL */
  IbSampler sampler;
  IbRect band;
  IbColor *colors; /* transparent, except where drawn */
  float *weights;  /* in the cross-fade; valid where a pixel has colour */
  guint8 *drawn;   /* for each IB_CELL pixels of each row */
} Layer;

static int cells_in(int width) {
  return (width + IB_CELL - 1) / IB_CELL;
}

static void draw_run(const IbCellRun *run, gpointer data) {
  Layer *layer = data;
  const IbLattice *lattice = layer->posed->lattice;
  const guint *vertices = run->cell->vertices;
  const float *weights = layer->posed->weights;
  IbPoint corner = ib_lattice_vertex(lattice, vertices[0])->source;
  gsize first = ib_rect_index(layer->band, run->x, run->y);
  layer->sampler.turned = fabsf(run->step.y) > TURNED * fabsf(run->step.x);
  IbColor colors[CHUNK];
  for (int i = 0; i < run->n; i++) {
    IbPoint within = ib_step(run->start, run->step, i);
    if (i % CHUNK == 0)
      ib_sample_row(&layer->sampler, ib_step(corner, within, lattice->cell_size),
                    ib_scale(run->step, lattice->cell_size), MIN(run->n - i, CHUNK), colors);
    IbColor color = colors[i % CHUNK], *under = &layer->colors[first + i];
    if (color.a <= 0)
      continue;
    within = glms_vec2_clamp(within, 0, 1);
    float weight = ib_mix(ib_mix(weights[vertices[0]], weights[vertices[1]], within.x),
                          ib_mix(weights[vertices[3]], weights[vertices[2]], within.x), within.y);
    /* Overstretched cells have low weights. They go behind intact ones, whichever is drawn
     * first. */
    gboolean is_behind = under->a > 0 && weight < BEHIND_RATIO * MIN(layer->weights[first + i], 1);
    IbColor top = is_behind ? *under : color;
    float top_weight = is_behind ? layer->weights[first + i] : weight,
          low_weight = under->a > 0 && !is_behind ? layer->weights[first + i] : weight;
    *under = layer->sampler.nearest ? top : ib_color_over(top, is_behind ? color : *under);
    layer->weights[first + i] = ib_mix(low_weight, top_weight, top.a / under->a);
  }
  int from = (run->x - layer->band.x) / IB_CELL;
  memset(layer->drawn + (gsize)(run->y - layer->band.y) * cells_in(layer->band.width) + from, TRUE,
         cells_in(run->x - layer->band.x + run->n) - from);
}

/* Mixes `n` pixels of the layers, from `first`, and leaves them transparent. */
static void mix_and_clear(Layer layers[2], float t, gsize first, int n, IbColor *mix) {
  for (int i = 0; i < n; i++) {
    IbColor a = layers[0].colors[first + i], b = layers[1].colors[first + i];
    float shares[] = {(1 - t) * (a.a > 0 ? layers[0].weights[first + i] : 1),
                      t * (b.a > 0 ? layers[1].weights[first + i] : 1)},
          share = shares[1] / (shares[0] + shares[1]);
    mix[i] = ib_color_mix(a, b, layers[0].sampler.nearest ? share >= 0.5f : share);
  }
  for (int side = 0; side < 2; side++)
    memset(layers[side].colors + first, 0, n * sizeof *mix);
}

static void composite_row(const IbSprite *sprite, Layer layers[2],
                          const IbFlowBackground *background, int y, IbCanvas *canvas) {
  IbRect band = layers[0].band;
  float t = layers[1].posed ? ib_clamp01(sprite->t) : 0,
        opacity = sprite->sources[0].opacity + sprite->sources[1].opacity;
  g_autofree IbColor *behind = background ? g_new(IbColor, band.width) : NULL;
  if (background)
    ib_flow_background_row(background, band.x, y, band.width, behind);

  guint8 *drawn = layers[0].drawn + (gsize)(y - band.y) * cells_in(band.width);
  for (int x = 0; x < band.width; x += IB_CELL, drawn++) {
    if (!*drawn)
      continue;
    *drawn = FALSE;
    int n = MIN(IB_CELL, band.width - x);
    IbColor mix[IB_CELL];
    mix_and_clear(layers, t, ib_rect_index(band, band.x + x, y), n, mix);
    if (background)
      ib_blend_row(mix, 1, IB_BLEND_NORMAL, n, behind + x);
    else
      ib_blend_row(mix, opacity, sprite->blend, n, ib_canvas_touch(canvas, band.x + x, y, n));
  }
  if (background)
    ib_blend_row(behind, opacity, sprite->blend, band.width,
                 ib_canvas_touch(canvas, band.x, y, band.width));
}

static void draw_bands(const IbSprite *sprite, Layer layers[2], const IbFlowBackground *background,
                       IbRect rect, IbCanvas *canvas) {
  gsize area = (gsize)rect.width * BAND;
  g_autofree IbColor *colors = g_new0(IbColor, 2 * area);
  g_autofree float *weights = g_new0(float, 2 * area);
  g_autofree guint8 *drawn = g_new0(guint8, (gsize)cells_in(rect.width) * BAND);
  for (int top = rect.y; top < rect.y + rect.height; top += BAND) {
    IbRect band = ib_rect_intersect(rect, (IbRect){rect.x, top, rect.width, BAND});
    for (int side = 0; side < 2; side++) {
      Layer *layer = &layers[side];
      *layer = (Layer){layer->posed,         layer->sampler,        band,
                       colors + side * area, weights + side * area, drawn};
      if (layer->posed)
        ib_lattice_scan(layer->posed->lattice, layer->posed->positions, band, draw_run, layer);
    }
    for (int y = top; y < top + band.height; y++)
      composite_row(sprite, layers, background, y, canvas);
  }
}

void ib_render_flow(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas) {
  const IbFlow *flow = sprite->flow;
  Layer layers[2] = {0};
  IbRect rect = {0};
  for (int side = 0; side < 2 && flow->lattices[side]; side++) {
    const IbSpriteSource *source = &sprite->sources[side];
    IbPosedLattice *posed = layers[side].posed = ib_posed_lattice_new(sprite, side, pixel_art);
    layers[side].sampler =
        ib_sampler_new(flow->foregrounds[side] ? flow->foregrounds[side] : source->texture,
                       source->transform, pixel_art);
    rect = ib_rect_union(rect, ib_rect_around(posed->positions, posed->lattice->vertices->len, 1));
  }
  IbFlowBackground background;
  if (flow->has_background) {
    ib_flow_background_init(&background, sprite, pixel_art);
    rect = background.bounds;
  }
  rect = ib_rect_intersect(rect, canvas->rect);
  if (!ib_rect_is_empty(rect))
    draw_bands(sprite, layers, flow->has_background ? &background : NULL, rect, canvas);
  ib_posed_lattice_free(layers[0].posed);
  ib_posed_lattice_free(layers[1].posed);
}
