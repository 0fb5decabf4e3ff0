/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/editor-renderer.h"

/* One each for draft and full quality, so that starting and stopping playback rebuilds nothing. */
#define CACHE_SIZE 2

typedef struct {
  IbQuality quality;
  IbStills *stills; /* at full size: those that it was made for */
  IbPreviewRenderer *preview;
} CachedPreview;

struct IbEditorRenderer {
  CachedPreview cache[CACHE_SIZE]; /* the last used first */
};

IbEditorRenderer *ib_editor_renderer_new(void) {
  return g_new0(IbEditorRenderer, 1);
}

static void clear_cached(CachedPreview *cached) {
  g_clear_pointer(&cached->preview, ib_preview_renderer_free);
  g_clear_pointer(&cached->stills, ib_stills_unref);
}

void ib_editor_renderer_free(IbEditorRenderer *renderer) {
  for (int i = 0; i < CACHE_SIZE; i++)
    clear_cached(&renderer->cache[i]);
  g_free(renderer);
}

IbTweak ib_tweak_copy(const IbTweak *tweak) {
  return (IbTweak){tweak->chains ? g_array_copy(tweak->chains) : NULL, tweak->map,
                   tweak->bones ? g_array_copy(tweak->bones) : NULL,
                   tweak->placed ? ib_scene_ref(tweak->placed) : NULL};
}

void ib_tweak_clear(IbTweak *tweak) {
  g_clear_pointer(&tweak->chains, g_array_unref);
  g_clear_pointer(&tweak->bones, g_array_unref);
  g_clear_pointer(&tweak->placed, ib_scene_unref);
}

gboolean ib_prepared_can_place(const IbPreparedScene *prepared, const IbScene *placed) {
  const IbTrack *track =
      prepared->plan ? ib_scene_find_track(ib_plan_scene(prepared->plan), placed->active->id)
                     : NULL;
  return track && ib_track_is_placed(track);
}

IbPlan *ib_prepared_placed_plan(const IbPreparedScene *prepared, const IbTweak *tweak) {
  return tweak && tweak->placed && ib_prepared_can_place(prepared, tweak->placed)
             ? ib_plan_replace_placements(prepared->plan, tweak->placed)
             : NULL;
}

/* Returns the active track's drawing. */
static IbDrawing *complete_list(const IbPreparedScene *prepared, IbDrawList *list) {
  for (guint i = 0; i < list->drawings->len; i++) {
    IbDrawing *drawing = ib_draw_list_drawing(list, i);
    const IbTrack *track = ib_scene_find_track(prepared->scene, drawing->track);
    drawing->fade *= !track || !track->is_hidden;
  }
  IbDrawing *drawing = ib_draw_list_find(list, prepared->scene->active->id);
  if (!drawing) {
    g_ptr_array_add(list->drawings, drawing = ib_drawing_new());
    drawing->track = prepared->scene->active->id;
  }
  return drawing;
}

IbDrawList *ib_prepared_at_rest(const IbPreparedScene *prepared) {
  IbDrawList *list = prepared->plan
                         ? ib_plan_at_rest(prepared->plan, ib_scene_rest_time(prepared->scene),
                                           prepared->scene->active->id)
                         : ib_draw_list_new();
  complete_list(prepared, list);
  return list;
}

IbDrawList *ib_prepared_tweaked(const IbPreparedScene *prepared, double time,
                                const IbTweak *tweak) {
  const IbBone *pose = tweak && tweak->bones ? (IbBone *)tweak->bones->data : NULL;
  g_autoptr(IbPlan) placed = ib_prepared_placed_plan(prepared, tweak);
  IbDrawList *list = prepared->plan ? ib_plan_edited(placed ? placed : prepared->plan,
                                                     ib_prepared_snap(prepared, time),
                                                     prepared->scene->active->id, pose)
                                    : ib_draw_list_new();
  IbDrawing *drawing = complete_list(prepared, list);
  for (guint i = 0; tweak && tweak->chains && i < drawing->strokes->len; i++) {
    IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (!ib_ids_have(tweak->chains, ib_prepared_drawn_chain(prepared, drawn)))
      continue;
    for (guint p = 0; p < drawn->line->n; p++)
      drawn->line->points[p] = ib_affine_apply(tweak->map, drawn->line->points[p]);
  }
  return list;
}

static IbRect shrink_rect(IbRect rect, int by) {
  int x = (int)floor((double)rect.x / by), y = (int)floor((double)rect.y / by);
  return (IbRect){x, y, (int)ceil((double)(rect.x + rect.width) / by) - x,
                  (int)ceil((double)(rect.y + rect.height) / by) - y};
}

/* A box filter. At the picture's edges it averages only the pixels that exist. */
static IbPixels *shrink_pixels(IbPixels *pixels, int by) {
  if (by == 1)
    return ib_pixels_ref(pixels);
  IbRect rect = shrink_rect(pixels->rect, by);
  IbPixels *small = ib_pixels_new(rect, pixels->format);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    IbRect band =
        ib_rect_intersect((IbRect){rect.x * by, y * by, rect.width * by, by}, pixels->rect);
    g_autofree IbColor *colors = ib_pixels_colors(pixels, band);
    g_autofree IbColor *means = g_new0(IbColor, rect.width);
    for (int x = 0; x < rect.width; x++) {
      IbRect square = ib_rect_intersect((IbRect){(rect.x + x) * by, y * by, by, by}, band);
      for (int v = square.y; v < square.y + square.height; v++)
        for (int u = square.x; u < square.x + square.width; u++)
          means[x] = ib_color_add(means[x], colors[ib_rect_index(band, u, v)]);
      means[x] = ib_color_scale(means[x], 1.0f / ib_rect_area(square));
    }
    ib_pixels_set(small, rect.x, y, rect.width, means);
  }
  return small;
}

static void shrink_pictures(const GArray *from, int by, GArray *to) {
  for (guint i = 0; i < from->len; i++) {
    IbPicture picture = g_array_index(from, IbPicture, i);
    picture.pixels = shrink_pixels(picture.pixels, by);
    g_array_append_val(to, picture);
  }
}

static IbStills *shrink_stills(const IbStills *stills, int by, gboolean is_bare) {
  IbStills *small =
      ib_stills_new(shrink_rect(stills->canvas, by), stills->format, stills->is_pixel_art);
  if (!is_bare) {
    small->color = stills->color;
    shrink_pictures(stills->behind, by, small->behind);
    shrink_pictures(stills->front, by, small->front);
  }
  return small;
}

static gboolean suits(const CachedPreview *cached, const IbStills *stills, IbQuality quality) {
  return cached->preview && cached->quality.shrink == quality.shrink &&
         cached->quality.longest == quality.longest && ib_stills_equal(cached->stills, stills);
}

static IbPreviewRenderer *find_preview(IbEditorRenderer *renderer, const IbStills *whole,
                                       IbQuality quality) {
  g_autoptr(IbStills) stills = shrink_stills(whole, 1, quality.is_bare);
  CachedPreview *cache = renderer->cache;
  if (!suits(&cache[0], stills, quality)) {
    CachedPreview other = cache[1];
    cache[1] = cache[0];
    cache[0] = other;
  }
  if (!suits(&cache[0], stills, quality)) {
    clear_cached(&cache[0]);
    g_autoptr(IbStills) small = shrink_stills(stills, quality.shrink, quality.is_bare);
    cache[0] = (CachedPreview){quality, ib_stills_ref(stills),
                               ib_preview_renderer_new(small, quality.longest)};
  }
  return cache[0].preview;
}

static IbAffine zoom_by(float factor) {
  return (IbAffine){ib_point(factor, 0), ib_point(0, factor), ib_point(0, 0)};
}

/* A line under a pixel wide looks like a fainter one of a pixel, which is far quicker to draw. */
static void fit_to_draft(IbDrawnStroke *drawn, float least_width) {
  IbPen *pen = &drawn->style.pen;
  if (pen->width == 0)
    return;
  pen->width = MAX(pen->width, least_width);
  if (pen->width < 1 && !drawn->pressure) {
    drawn->style.color = ib_color_scale(drawn->style.color, pen->width);
    pen->width = 1;
  }
}

static IbDrawList *shrink_list(const IbDrawList *list, IbQuality quality) {
  IbDrawList *small = ib_draw_list_viewed(list, zoom_by(1.0f / quality.shrink));
  small->view = list->view;
  small->view.shift = ib_scale(list->view.shift, 1.0f / quality.shrink);
  for (guint d = 0; d < small->drawings->len; d++) {
    const IbDrawing *drawing = ib_draw_list_drawing(small, d);
    for (guint i = 0; i < drawing->strokes->len; i++)
      fit_to_draft(ib_drawing_stroke(drawing, i), quality.least_width);
    for (int side = 0; side < 2; side++)
      for (guint i = 0; i < drawing->figures[side].warps->len; i++)
        g_array_index(drawing->figures[side].warps, IbWarp, i).is_rough = TRUE;
  }
  return small;
}

cairo_surface_t *ib_editor_renderer_render(IbEditorRenderer *renderer,
                                           const IbPreparedScene *prepared, const IbDrawList *list,
                                           IbQuality quality, int *scale) {
  const IbStills *stills = ib_plan_stills(prepared->plan);
  IbRect canvas = shrink_rect(stills->canvas, quality.shrink);
  *scale = quality.shrink * ib_reduction_to(canvas, quality.longest).factor;
  g_autoptr(IbDrawList) small = quality.shrink > 1 ? shrink_list(list, quality) : NULL;
  return ib_preview_renderer_frame(find_preview(renderer, stills, quality), small ? small : list);
}
