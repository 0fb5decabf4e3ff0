/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/picking.h"

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "core/render/canvas.h"
#include "core/render/painter.h"

/* The alpha from which art can be clicked. */
#define LEAST_ALPHA 0.05f

/* The most points of a trail from one key to the next. */
#define MAX_STEPS 100

static gboolean has_art(const IbPixels *pixels, IbRect area) {
  g_autofree IbColor *colors = ib_pixels_colors(pixels, area);
  for (gsize i = 0; i < ib_rect_area(area); i++)
    if (colors[i].a > LEAST_ALPHA)
      return TRUE;
  return FALSE;
}

/* Only the area is rendered. Its modes are set aside, as art in Multiply shows nothing by itself.
 */
static gboolean draws_in(const IbScene *scene, const IbDrawing *drawing, IbRect area) {
  IbRect window = {0, 0, area.width, area.height};
  g_autoptr(IbStills) paper = ib_stills_new(window, scene->image->format, FALSE);
  g_autoptr(IbBackground) background = ib_background_new(paper);
  g_autoptr(IbPainter) painter = ib_painter_new(background, IB_CELL, IB_CELL);
  g_autoptr(IbDrawing) near =
      ib_drawing_viewed(drawing, ib_affine_shift(ib_point(-area.x, -area.y)));
  near->blend = IB_BLEND_NORMAL;
  for (guint i = 0; i < near->sprites->len; i++)
    g_array_index(near->sprites, IbSprite, i).blend = IB_BLEND_NORMAL;
  g_autoptr(GPtrArray) drawings = g_ptr_array_new();
  g_ptr_array_add(drawings, near);
  g_autoptr(IbPixels) frame =
      ib_painter_frame(painter, &(IbDrawList){ib_affine_identity(), .drawings = drawings});
  return has_art(frame, window);
}

int ib_pick_track(const IbScene *scene, const IbDrawList *list, IbPoint point, float reach) {
  IbRect area = ib_rect_around(&point, 1, MAX(reach, 1));
  for (guint t = scene->tracks->len; t-- > 0;) {
    const IbTrack *track = ib_scene_track(scene, t);
    const IbDrawing *drawing = ib_draw_list_find(list, track->id);
    if (track->is_hidden || track->is_locked)
      continue;
    if (track->kind == IB_TRACK_STILL
            ? has_art(ib_track_key(track, 0)->picture.pixels, area) &&
                  !ib_track_is_backdrop(scene, track)
            : drawing && drawing->fade > 0 && draws_in(scene, drawing, area))
      return track->id;
  }
  return 0;
}

GArray *ib_pivot_trail(const IbPlan *plan, const IbTrack *track) {
  GArray *trail = g_array_new(FALSE, FALSE, sizeof(IbTrailPoint));
  const IbScene *scene = ib_plan_scene(plan);
  guint index = ib_scene_track_index(scene, track->id);
  double from = ib_track_mark_after(track, -IB_LEAST_GAP);
  while (from >= 0) {
    double to = ib_track_mark_after(track, from);
    int steps = CLAMP((int)lround((to - from) / ib_scene_frame_time(scene)), 1, MAX_STEPS);
    for (int i = 0; i < steps; i++) {
      double time = from + (to - from) * i / steps;
      IbTransformState state = ib_scene_graph_state(ib_plan_graph(plan), index, time);
      g_array_append_vals(trail, &(IbTrailPoint){time, ib_state_pivot(&state), i == 0}, 1);
    }
    from = to;
  }
  return trail;
}

static IbRect bounds_of_warp(const IbWarp *warp) {
  const IbMesh *mesh = warp->textured->mesh;
  IbRect bounds = {0};
  for (guint i = 0; !warp->erases && i < warp->textured->order->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, g_array_index(warp->textured->order, guint, i));
    IbPoint ends[] = {ib_affine_apply(warp->transform, warp->vertices[patch->corners[0]]),
                      ib_affine_apply(warp->transform, warp->vertices[patch->corners[3]])};
    bounds = ib_rect_union(bounds, ib_rect_around(ends, G_N_ELEMENTS(ends), 1));
  }
  return bounds;
}

IbRect ib_track_bounds(const IbTrack *track, const IbDrawing *drawing) {
  if (ib_track_is_picture(track))
    return ib_track_key(track, 0)->picture.pixels->rect;
  IbRect bounds = {0};
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    bounds = ib_rect_union(bounds, ib_line_bounds(drawn->line, drawn->style.pen.width / 2 + 1));
  }
  for (guint i = 0; i < drawing->sprites->len; i++) {
    const IbSpriteSource *source = g_array_index(drawing->sprites, IbSprite, i).sources;
    if (source->texture)
      bounds = ib_rect_union(bounds,
                             ib_affine_bounds(source->transform, source->texture->pixels->rect, 0));
  }
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < drawing->figures[side].warps->len; i++)
      bounds = ib_rect_union(
          bounds, bounds_of_warp(&g_array_index(drawing->figures[side].warps, IbWarp, i)));
  return bounds;
}

double ib_track_area(const IbScene *scene, const IbDrawList *list, int id) {
  const IbTrack *track = ib_scene_find_track(scene, id);
  const IbDrawing *drawing = ib_draw_list_find(list, id);
  if (drawing)
    return (double)ib_rect_area(ib_track_bounds(track, drawing)) *
           fabsf(ib_affine_area(drawing->transform));
  const IbPixels *still = ib_track_key(track, 0)->picture.pixels;
  return still ? (double)ib_rect_area(still->rect) : 0;
}
