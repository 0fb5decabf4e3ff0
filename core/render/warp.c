/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/warp.h"

/* Places in the cloth are rounded to this many steps a pixel. That makes whole-pixel moves exact,
 * and lets the filter's weights be a table. */
#define PHASE_BITS 8
#define PHASES (1 << PHASE_BITS)

typedef struct {
  IbColor taps[4]; /* each weight in all four channels, ready to multiply */
} Phase;

/* One triangle of a patch. `across` and `down` are the steps in the cloth for a step on the canvas.
 */
typedef struct {
  const IbWarp *warp;
  const IbPatch *patch;
  const Phase *phases;
  IbPoint origin, source, across, down;
} Facet;

/* Catmull-Rom, which keeps a turned picture as sharp as GIMP's cubic interpolation does. */
static const Phase *cubic_phases(void) {
  static Phase table[PHASES];
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    for (int i = 0; i < PHASES; i++) {
      float t = (float)i / PHASES, u = 1 - t;
      float weights[4] = {-t * u * u / 2, u + t * u * (1 - 1.5f * t), t + t * u * (1 - 1.5f * u),
                          -t * t * u / 2};
      for (int k = 0; k < 4; k++)
        table[i].taps[k] = ib_color_scale((IbColor){1, 1, 1, 1}, weights[k]);
    }
    g_once_init_leave(&ready, 1);
  }
  return table;
}

static inline IbColor times(IbColor a, IbColor b) {
  return (IbColor){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline IbColor least(IbColor a, IbColor b) {
  return (IbColor){MIN(a.r, b.r), MIN(a.g, b.g), MIN(a.b, b.b), MIN(a.a, b.a)};
}

static inline IbColor most(IbColor a, IbColor b) {
  return (IbColor){MAX(a.r, b.r), MAX(a.g, b.g), MAX(a.b, b.b), MAX(a.a, b.a)};
}

static inline IbColor filter(const IbColor *four, const Phase *phase) {
  return ib_color_add(ib_color_add(times(four[0], phase->taps[0]), times(four[1], phase->taps[1])),
                      ib_color_add(times(four[2], phase->taps[2]), times(four[3], phase->taps[3])));
}

/* At a place counted in phases from the centre of the cloth's first pixel. The result is kept
 * within the four nearest pixels, since a cubic's overshoot makes dark halos in linear light. */
static inline IbColor sample(const IbCloth *cloth, const Phase *phases, int x, int y) {
  gsize stride = cloth->rect.width;
  const IbColor *above = cloth->colors + (y >> PHASE_BITS) * stride + (x >> PHASE_BITS),
                *below = above + stride;
  const Phase *across = &phases[x & (PHASES - 1)];
  IbColor rows[4] = {filter(above - stride - 1, across), filter(above - 1, across),
                     filter(below - 1, across), filter(below + stride - 1, across)};
  IbColor color = filter(rows, &phases[y & (PHASES - 1)]);
  color = least(color, most(most(above[0], above[1]), most(below[0], below[1])));
  return most(color, least(least(above[0], above[1]), least(below[0], below[1])));
}

static void draw_run(const Facet *facet, int x, int y, int n, IbColor *pixels) {
  const IbCloth *cloth = facet->warp->cloth;
  const IbMesh *mesh = cloth->mesh;
  const IbPatch *patch = facet->patch;
  IbPoint from = ib_sub(ib_point(x + 0.5f, y + 0.5f), facet->origin);
  IbPoint start = ib_step(ib_step(facet->source, facet->across, from.x), facet->down, from.y);
  int left = (patch->x - cloth->rect.x) * PHASES - PHASES / 2,
      top = (patch->y - cloth->rect.y) * PHASES - PHASES / 2;
  float last = mesh->square * PHASES - 1;

  for (int i = 0; i < n; i++) {
    float u = (start.x + i * facet->across.x) * PHASES + 0.5f,
          v = (start.y + i * facet->across.y) * PHASES + 0.5f;
    int within_x = (int)CLAMP(u, 0, last), within_y = (int)CLAMP(v, 0, last);
    if (patch->shares &&
        mesh->labels[ib_rect_index(mesh->rect, patch->x + (within_x >> PHASE_BITS),
                                   patch->y + (within_y >> PHASE_BITS))] != patch->label)
      continue;
    IbColor color = sample(cloth, facet->phases, left + within_x, top + within_y);
    pixels[i] =
        ib_blend(facet->warp->blend, ib_color_scale(color, facet->warp->opacity), pixels[i]);
  }
}

/* The first pixel whose centre lies at or past `value`, within 0 and `end`. */
static int first_pixel(float value, int end) {
  float shifted = CLAMP(value - 0.5f, 0, end);
  int whole = (int)shifted;
  return whole + (whole < shifted);
}

/* Always from the edge's top, so that the two triangles on it get the very same number. */
static float edge_x(IbPoint top, IbPoint bottom, float y) {
  return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
}

static void order_down(IbPoint *a, IbPoint *b) {
  if (a->y > b->y) {
    IbPoint lower = *a;
    *a = *b;
    *b = lower;
  }
}

static void scan(const Facet *facet, IbPoint top, IbPoint middle, IbPoint bottom,
                 IbCanvas *canvas) {
  order_down(&top, &middle);
  order_down(&middle, &bottom);
  order_down(&top, &middle);
  for (int y = first_pixel(top.y, canvas->rect.height),
           end = first_pixel(bottom.y, canvas->rect.height);
       y < end; y++) {
    float row = y + 0.5f, one = edge_x(top, bottom, row);
    float other = row < middle.y ? edge_x(top, middle, row) : edge_x(middle, bottom, row);
    int x = first_pixel(MIN(one, other), canvas->rect.width),
        n = first_pixel(MAX(one, other), canvas->rect.width) - x;
    if (n > 0)
      draw_run(facet, x, y, n, ib_canvas_touch(canvas, x, y, n));
  }
}

/* The half of a patch at its top left corner, for `corner` 0, or at its bottom right, for 3. */
static void draw_half(Facet facet, int corner, IbCanvas *canvas) {
  const IbPoint *moved = facet.warp->vertices;
  const guint *corners = facet.patch->corners;
  IbPoint at = moved[corners[corner]], beside = moved[corners[corner ^ 1]],
          over = moved[corners[corner ^ 2]];
  IbPoint along = ib_sub(beside, at), up = ib_sub(over, at);
  float side = facet.warp->cloth->mesh->square, area = ib_cross(along, up);
  /* What is folded inside out, in the crook of a joint, lies under the art on both sides. */
  if (!(area > 1e-4f))
    return;

  float step = (corner == 0 ? side : -side) / area;
  facet.origin = at;
  facet.source = corner == 0 ? ib_point(0, 0) : ib_point(side, side);
  facet.across = ib_point(step * up.y, -step * along.y);
  facet.down = ib_point(-step * up.x, step * along.x);
  scan(&facet, at, beside, over, canvas);
}

void ib_render_warp(const IbWarp *warp, IbCanvas *canvas) {
  const IbCloth *cloth = warp->cloth;
  Facet facet = {.warp = warp, .phases = cubic_phases()};
  for (guint i = 0; i < cloth->order->len; i++) {
    facet.patch = ib_mesh_patch(cloth->mesh, g_array_index(cloth->order, guint, i));
    draw_half(facet, 0, canvas);
    draw_half(facet, 3, canvas);
  }
}
