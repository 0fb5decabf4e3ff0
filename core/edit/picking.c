/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/picking.h"

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "core/render/canvas.h"
#include "core/render/painter.h"

/* The share of a pixel's colour from which art can be clicked. */
#define LEAST_SHARE 0.05f

/* How many times its own size from the frame art is still shown. */
#define MAX_REACH 8

/* The most points of a trail from one key to the next. */
#define MAX_STEPS 100

static float find_alpha(const IbPixels *pixels, IbRect area) {
  g_autofree IbColor *colors = pixels ? ib_pixels_colors(pixels, area) : NULL;
  float most = 0;
  for (gsize i = 0; colors && i < ib_rect_area(area); i++)
    most = MAX(most, colors[i].a);
  return most;
}

/* Only the area is rendered. */
static float find_drawn_alpha(const IbScene *scene, const IbDrawing *drawing, IbRect area) {
  IbRect window = {0, 0, area.width, area.height};
  g_autoptr(IbStills) paper = ib_stills_new(window, scene->image->format, FALSE);
  g_autoptr(IbBackground) background = ib_background_new(paper);
  g_autoptr(IbPainter) painter = ib_painter_new(background, IB_CELL, IB_CELL);
  g_autoptr(IbDrawing) near =
      ib_drawing_viewed(drawing, ib_affine_shift(ib_point(-area.x, -area.y)));
  ib_drawing_isolate(near);
  g_autoptr(GPtrArray) drawings = g_ptr_array_new();
  g_ptr_array_add(drawings, near);
  g_autoptr(IbPixels) frame =
      ib_painter_frame(painter, &(IbDrawList){ib_affine_identity(), .drawings = drawings});
  return find_alpha(frame, window);
}

/* The greatest alpha that the track has in the area, or 0 if it cannot be picked. */
static float find_cover(const IbScene *scene, const IbTrack *track, const IbDrawList *list,
                        IbRect area) {
  const IbDrawing *drawing = ib_draw_list_find(list, track->id);
  const IbPicture *still = &ib_track_key(track, 0)->picture;
  if (track->is_hidden || track->is_locked || ib_track_is_backdrop(scene, track))
    return 0;
  if (track->kind == IB_TRACK_STILL)
    return still->opacity * find_alpha(still->pixels, area);
  return drawing && drawing->fade > 0 ? find_drawn_alpha(scene, drawing, area) : 0;
}

int ib_pick_track(const IbScene *scene, const IbDrawList *list, IbPoint point, float reach) {
  IbRect area = ib_rect_around(&point, 1, MAX(reach, 1));
  int picked = 0;
  float most = LEAST_SHARE, uncovered = 1;
  for (guint t = scene->tracks->len; t-- > 0 && uncovered > most;) {
    float share = uncovered * find_cover(scene, ib_scene_track(scene, t), list, area);
    uncovered -= share;
    if (share > most) {
      most = share;
      picked = ib_scene_track(scene, t)->id;
    }
  }
  return picked;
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

/* The track's bounds as it is drawn, and in `placement` the transform from there to the canvas. */
static IbRect find_bounds(const IbTrack *track, const IbDrawList *list, IbAffine *placement) {
  const IbDrawing *drawing = ib_draw_list_find(list, track->id);
  const IbPixels *still = ib_track_key(track, 0)->picture.pixels;
  *placement = drawing ? drawing->transform : ib_affine_identity();
  return drawing ? ib_track_bounds(track, drawing) : still ? still->rect : (IbRect){0};
}

double ib_track_area(const IbScene *scene, const IbDrawList *list, int id) {
  IbAffine placement;
  IbRect bounds = find_bounds(ib_scene_find_track(scene, id), list, &placement);
  return (double)ib_rect_area(bounds) * fabsf(ib_affine_area(placement));
}

IbRect ib_scene_reach(const IbScene *scene, const IbDrawList *list) {
  IbRect frame = scene->image->canvas, reach = frame;
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbAffine placement;
    IbRect bounds = find_bounds(ib_scene_track(scene, t), list, &placement);
    /* The margin keeps art that only touches the frame's edge from reaching past it. */
    IbRect shown = ib_affine_bounds(ib_affine_then(placement, list->view), bounds, -0.5f);
    if (!ib_rect_is_empty(bounds) && !ib_scene_track(scene, t)->is_hidden)
      reach = ib_rect_union(reach, shown);
  }
  return ib_rect_intersect(reach, ib_rect_grow(frame, MAX_REACH * MAX(frame.width, frame.height)));
}
