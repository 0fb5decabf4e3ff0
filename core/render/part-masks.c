/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/part-masks.h"

#include "core/render/sprite.h"
#include "core/render/warp.h"

/* Less alpha than this is the fringe that resampling leaves, and is not paint. */
#define FAINT 1e-3f

/* A mask has only to be near enough to tell how parts overlap, so it does not follow a flow. */
float ib_render_sprite_mask(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas) {
  const IbSpriteSource *sources = sprite->sources;
  float total = sources[0].opacity + sources[1].opacity, unmasked = 0;
  IbSprite moved = {.t = sprite->t};
  guint n = 0;
  for (const IbSpriteSource *source = sources; total > 0 && source < sources + 2; source++)
    if (source->mask && source->opacity > 0)
      moved.sources[n++] =
          (IbSpriteSource){source->mask, source->transform, .opacity = source->opacity / total};
    else
      unmasked += source->opacity / total;
  moved.join = n == 2 ? IB_SOURCES_FADE : IB_SOURCES_ONE;
  if (n > 0)
    ib_render_sprite(&moved, pixel_art, canvas);
  return unmasked;
}

void ib_render_warp_mask(const IbWarp *warp, const IbTexture *mask, gboolean pixel_art,
                         IbCanvas *canvas) {
  IbTexturedMesh *textured = ib_textured_mesh_copy(warp->textured);
  ib_textured_mesh_repaint(textured, mask->pixels);
  IbWarp moved = {textured, warp->vertices, 1, .transform = warp->transform,
                  .is_rough = warp->is_rough};
  ib_render_warp(&moved, pixel_art, canvas);
  ib_textured_mesh_free(textured);
}

static void unmask_run(IbMaskedGroup group, IbColor *part, const IbColor *mask, float base,
                       IbRun run, int y) {
  IbColor *layer = ib_canvas_touch(group.layer, run.x, y, run.n);
  IbColor *shown = ib_canvas_touch(group.shown, run.x, y, run.n);
  const IbColor *behind = group.behind ? ib_canvas_touch(group.behind, run.x, y, run.n) : NULL;
  for (int i = 0; i < run.n; i++) {
    if (part[i].a < FAINT)
      continue;
    float own = MAX(base + (mask ? mask[i].a : 0), part[i].a);
    float most = MIN(MAX(own, shown[i].a), 1);
    /* The earlier parts fill only their own share of what now shows. */
    layer[i] = ib_color_mix(behind ? behind[i] : (IbColor){0}, layer[i], shown[i].a / most);
    part[i] = ib_color_scale(part[i], 1 / most);
    shown[i].a = most;
  }
}

void ib_masked_group_add(IbMaskedGroup group, IbCanvas *part, IbCanvas *mask, float base,
                         IbBlend blend) {
  for (int y = 0; y < part->rect.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(part, y, part->rect.width, &run);)
      unmask_run(group, ib_canvas_touch(part, run.x, y, run.n),
                 mask ? ib_canvas_touch(mask, run.x, y, run.n) : NULL, base, run, y);
  ib_canvas_merge(group.layer, part, 1, blend);
}

/* The similarity that is nearest to the figure's pose. */
static IbAffine fit_pose(const IbFigure *figure) {
  IbFit fit = {0};
  for (guint w = 0; w < figure->warps->len; w++) {
    const IbWarp *warp = &g_array_index(figure->warps, IbWarp, w);
    const GArray *rest = warp->textured->mesh->vertices;
    for (guint i = 0; i < rest->len; i++)
      ib_fit_add(&fit, g_array_index(rest, IbPoint, i),
                 ib_affine_apply(warp->transform, warp->vertices[i]), 1);
  }
  return ib_affine_of(ib_fit_solve(&fit, ib_point(1, 0), 0));
}

/* The stronger of a drawing's figures, or else its backmost sprite, stands for the whole. */
static IbSprite sprite_of_whole(const IbDrawing *drawing) {
  const IbFigure *figure =
      &drawing->figures[drawing->figures[1].opacity > drawing->figures[0].opacity];
  if (figure->warps->len > 0)
    return (IbSprite){.sources = {{NULL, fit_pose(figure), 1, figure->mask}}};
  return drawing->sprites->len > 0 ? g_array_index(drawing->sprites, IbSprite, 0) : (IbSprite){0};
}

void ib_render_mask_around_parts(const IbDrawing *drawing, IbCanvas *spare, IbCanvas *shown) {
  IbSprite whole = sprite_of_whole(drawing);
  float base = ib_render_sprite_mask(&whole, drawing->is_pixel_art, spare);
  for (int y = 0; y < shown->rect.height; y++) {
    const IbColor *around = ib_canvas_touch(spare, 0, y, shown->rect.width);
    IbColor *row = ib_canvas_touch(shown, 0, y, shown->rect.width);
    for (int x = 0; x < shown->rect.width; x++)
      row[x].a = row[x].a > 0 ? row[x].a : base + around[x].a;
  }
}
