/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/sprite.h"

#include "core/geom/dither.h"
#include "core/render/flow.h"
#include "core/render/pixel-flow.h"
#include "core/render/sampler.h"

/* Pixels of a picture, or of the frame if those are larger, that a filter reaches past its edge. */
#define FILTER_REACH 2

/* Reads one source of a sprite, a row of the frame at a time. */
typedef struct {
  const IbTexture *texture; /* NULL if it does not show */
  IbAffine inverse;         /* from the frame to the picture */
  gboolean keeps_grid;
  IbSampler sampler; /* unless it keeps to the grid */
  float reach;       /* in pixels of the picture */
  float opacity;
  float zoom; /* of `inverse` */
  IbRect bounds;
} Reader;

static IbPoint at_least_a_pixel(IbPoint side, int pixels) {
  return ib_norm(side) * pixels < 1 ? ib_scale(ib_unit(side), 1.0f / pixels) : side;
}

/* Aligns pixel art with the frame's grid. Its corner lands on a whole pixel, or if it is rotated,
 * the pixel in its middle does. */
static IbAffine snap(IbAffine transform, IbRect rect) {
  IbPoint middle = ib_rect_centre(rect);
  IbAffine wide = {.x = at_least_a_pixel(transform.x, rect.width),
                   .y = at_least_a_pixel(transform.y, rect.height)};
  transform = ib_affine_through(wide, middle, ib_affine_apply(transform, middle));
  IbPoint corner = ib_affine_vector(transform, ib_point(rect.width / 2.0f, rect.height / 2.0f));
  gboolean is_upright = fabsf(transform.x.x * transform.x.y) < 1e-3f;
  IbPoint from = is_upright ? corner : ib_point(rect.width / 2.0f, rect.height / 2.0f),
          start = ib_sub(ib_affine_apply(transform, middle), from);
  return ib_affine_through(
      transform, middle,
      ib_add(ib_point(floorf(start.x + 0.499f), floorf(start.y + 0.499f)), from));
}

static Reader reader_for(const IbSpriteSource *source, gboolean pixel_art,
                         gboolean clamps_to_edge) {
  if (!source->texture || source->opacity <= 0 || ib_affine_zoom(source->transform) < 1e-4f)
    return (Reader){0};
  IbRect rect = source->texture->pixels->rect;
  IbAffine transform = pixel_art ? snap(source->transform, rect) : source->transform;
  Reader reader = {.texture = source->texture,
                   .inverse = ib_affine_invert(transform),
                   .keeps_grid = !clamps_to_edge && ib_affine_keeps_grid(transform, rect),
                   .opacity = source->opacity};
  reader.zoom = ib_affine_zoom(reader.inverse);
  if (!reader.keeps_grid) {
    reader.sampler = ib_sampler_new(source->texture, transform, pixel_art);
    reader.sampler.clamps_to_edge = clamps_to_edge;
    reader.reach = FILTER_REACH / MIN(reader.sampler.scale, reader.sampler.zoom);
    reader.reach = MAX(reader.reach, FILTER_REACH);
  }
  reader.bounds = ib_affine_bounds(transform, ib_rect_grow(rect, (int)MIN(reader.reach, 1e6f)), 1);
  return reader;
}

/* Narrows `span` to the steps from `start` that are between `low` and `high`. */
static void clip_span(float start, float step, float low, float high, float span[2]) {
  if (fabsf(step) < 1e-9f) {
    span[1] = start < low || start > high ? -1 : span[1];
    return;
  }
  float first = (low - start) / step, second = (high - start) / step;
  span[0] = MAX(span[0], MIN(first, second));
  span[1] = MIN(span[1], MAX(first, second));
}

static IbPoint source_of(const Reader *reader, int x, int y) {
  return ib_affine_apply(reader->inverse, ib_point(x + 0.5f, y + 0.5f));
}

/* The part of the one-pixel-high `row` that the source reaches. */
static IbRect part_of_row(const Reader *reader, IbRect row) {
  if (!reader->texture)
    return (IbRect){0};
  IbRect rect = reader->texture->pixels->rect;
  IbPoint start = source_of(reader, row.x, row.y);
  float span[] = {0, row.width - 1}, reach = reader->reach;
  clip_span(start.x, reader->inverse.x.x, rect.x - reach, rect.x + rect.width + reach, span);
  clip_span(start.y, reader->inverse.x.y, rect.y - reach, rect.y + rect.height + reach, span);
  if (span[0] > span[1])
    return (IbRect){0};
  int first = (int)ceilf(span[0]);
  return (IbRect){row.x + first, row.y, (int)span[1] + 1 - first, 1};
}

/* Fills `colors`, which cover `row`. */
static void read_row(const Reader *reader, IbRect row, IbColor *colors) {
  IbRect part = reader->sampler.clamps_to_edge ? row : part_of_row(reader, row);
  if (part.width < row.width)
    memset(colors, 0, row.width * sizeof *colors);
  if (ib_rect_is_empty(part))
    return;
  IbPoint start = source_of(reader, part.x, part.y);
  colors += part.x - row.x;
  if (reader->keeps_grid)
    ib_pixels_get(reader->texture->pixels, (int)floorf(start.x), (int)floorf(start.y), part.width,
                  colors);
  else
    ib_sample_row(&reader->sampler, start, reader->inverse.x, part.width, colors);
}

/* How far inside the source's cropped sides a pixel of the frame lies, in pixels of the frame. */
static float depth_in(const Reader *reader, int x, int y) {
  return reader->texture ? ib_texture_depth(reader->texture, source_of(reader, x, y)) / reader->zoom
                         : -G_MAXFLOAT;
}

static float coverage_of(float depth, gboolean pixel_art) {
  float coverage = ib_clamp01(depth + 0.501f);
  return pixel_art ? roundf(coverage) : coverage;
}

/* The share of the other source that fills in for one at those depths. Where neither reaches, they
 * are weighted by nearness, which leaves no crease. */
static float fill_share(float own, float other, gboolean pixel_art) {
  float missing = MAX(0.499f - own, 0), also_missing = MAX(0.499f - other, 0),
        share = missing > 0 ? MIN(missing, 1) * missing / (missing + also_missing) : 0;
  return pixel_art ? roundf(share) : share;
}

/* The weights of the two sources at a pixel, as x and y. */
static IbPoint weights_at(const IbSprite *sprite, const Reader readers[2], gboolean pixel_art,
                          int x, int y) {
  IbPoint both = ib_point(readers[0].opacity, readers[1].opacity);
  if (sprite->join == IB_SOURCES_PATCH)
    return ib_point(both.x, both.y * (1 - coverage_of(depth_in(&readers[0], x, y), pixel_art)));
  if (sprite->join == IB_SOURCES_FILL) {
    float share = fill_share(depth_in(&readers[0], x, y), depth_in(&readers[1], x, y), pixel_art);
    return ib_point(both.x * (1 - share), both.y * share);
  }
  float t = ib_clamp01(sprite->t);
  gboolean dissolves = pixel_art && t > 0 && t < 1;
  return !dissolves                      ? both
         : ib_dither_threshold(x, y) < t ? ib_point(0, both.y / t)
                                         : ib_point(both.x / (1 - t), 0);
}

static gboolean covers_row(const Reader *reader, IbRect row) {
  return depth_in(reader, row.x, row.y) >= 0.5f &&
         depth_in(reader, row.x + row.width - 1, row.y) >= 0.5f;
}

/* Where one source does not reach, gives it the other's colour as it would have shown that. */
static void fill_from_each_other(const IbSprite *sprite, const Reader readers[2],
                                 gboolean pixel_art, IbRect row, IbColor *const colors[2]) {
  for (int i = 0; i < row.width; i++) {
    float depths[] = {depth_in(&readers[0], row.x + i, row.y),
                      depth_in(&readers[1], row.x + i, row.y)};
    IbColor read[] = {colors[0][i], colors[1][i]};
    for (int side = 0; side < 2; side++) {
      float share = fill_share(depths[side], depths[!side], pixel_art);
      if (share > 0)
        colors[side][i] = ib_color_mix(
            read[side],
            pixel_art ? read[!side]
                      : ib_color_transfer_apply(&sprite->transfers[!side], read[!side]),
            share);
    }
  }
}

static void render_sources(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas) {
  gboolean fills = ib_join_fills(sprite->join);
  Reader readers[] = {reader_for(&sprite->sources[0], pixel_art, fills),
                      reader_for(&sprite->sources[1], pixel_art, fills)};
  gboolean is_everywhere = fills || !ib_blend_keeps_backdrop(sprite->blend);
  IbRect area =
      is_everywhere
          ? canvas->rect
          : ib_rect_intersect(ib_rect_union(readers[0].bounds, readers[1].bounds), canvas->rect);

  g_autofree IbColor *first = g_new(IbColor, area.width);
  g_autofree IbColor *second = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++) {
    IbRect row = {area.x, y, area.width, 1};
    if (!is_everywhere)
      row = ib_rect_union(part_of_row(&readers[0], row), part_of_row(&readers[1], row));
    if (ib_rect_is_empty(row))
      continue;
    read_row(&readers[0], row, first);
    /* The second source is not read for a row that the first covers from end to end. */
    gboolean fades = sprite->join == IB_SOURCES_FADE || sprite->join == IB_SOURCES_MOSAIC,
             is_plain = sprite->join == IB_SOURCES_ONE || (!fades && covers_row(&readers[0], row));
    if (!is_plain)
      read_row(&readers[1], row, second);
    if (sprite->join == IB_SOURCES_MOSAIC)
      fill_from_each_other(sprite, readers, pixel_art, row, (IbColor *[]){first, second});
    for (int i = 0; !is_plain && i < row.width; i++) {
      IbPoint weights = weights_at(sprite, readers, pixel_art, row.x + i, y);
      first[i] =
          ib_color_add(ib_color_scale(first[i], weights.x), ib_color_scale(second[i], weights.y));
    }
    ib_blend_row(first, is_plain ? readers[0].opacity : 1, sprite->blend, row,
                 ib_canvas_touch(canvas, row.x, y, row.width));
  }
}

static void render_pixel_flow(const IbSprite *sprite, IbCanvas *canvas) {
  IbAffine place;
  g_autoptr(IbPixels) picture = ib_pixel_flow_draw(sprite, canvas->rect, &place);
  if (!picture)
    return;
  g_autoptr(IbTexture) texture = ib_texture_new(picture, 0);
  float opacity = sprite->sources[0].opacity + sprite->sources[1].opacity;
  render_sources(&(IbSprite){{{texture, place, .opacity = opacity}}, .blend = sprite->blend}, TRUE,
                 canvas);
}

void ib_render_sprite(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas) {
  if (!sprite->flow)
    render_sources(sprite, pixel_art, canvas);
  else if (pixel_art)
    render_pixel_flow(sprite, canvas);
  else
    ib_render_flow(sprite, canvas);
}
