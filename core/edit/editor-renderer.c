/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/editor-renderer.h"

#include "core/model/view.h"

/* Enough for a draft and full quality, so that starting and stopping cost nothing. */
#define KEPT 2

typedef struct {
  IbQuality quality;
  IbScene *stills; /* at full size: those that it was made for */
  IbProjector *projector;
} Screen;

struct IbMonitor {
  Screen screens[KEPT]; /* the last used first */
};

IbMonitor *ib_monitor_new(void) {
  return g_new0(IbMonitor, 1);
}

static void clear_screen(Screen *screen) {
  g_clear_pointer(&screen->projector, ib_projector_free);
  g_clear_pointer(&screen->stills, ib_scene_free);
}

void ib_monitor_free(IbMonitor *monitor) {
  for (int i = 0; i < KEPT; i++)
    clear_screen(&monitor->screens[i]);
  g_free(monitor);
}

IbTweak ib_tweak_copy(const IbTweak *tweak) {
  return (IbTweak){tweak->threads ? g_array_copy(tweak->threads) : NULL, tweak->map,
                   tweak->bones ? g_array_copy(tweak->bones) : NULL};
}

void ib_tweak_clear(IbTweak *tweak) {
  g_clear_pointer(&tweak->threads, g_array_unref);
  g_clear_pointer(&tweak->bones, g_array_unref);
}

IbDrawing *ib_take_tweaked(const IbTake *take, double time, const IbTweak *tweak) {
  if (tweak && tweak->bones && take->plan)
    return ib_plan_posed(take->plan, ib_take_position(take, time), (IbBone *)tweak->bones->data);
  IbDrawing *drawing = ib_take_at(take, time);
  for (guint i = 0; tweak && tweak->threads && i < drawing->marks->len; i++) {
    IbMark *mark = ib_drawing_mark(drawing, i);
    if (!ib_ids_have(tweak->threads, ib_take_mark_thread(take, mark)))
      continue;
    for (guint p = 0; p < mark->line->n; p++)
      mark->line->points[p] = ib_affine_apply(tweak->map, mark->line->points[p]);
  }
  return drawing;
}

static IbRect shrink_rect(IbRect rect, int by) {
  int x = (int)floor((double)rect.x / by), y = (int)floor((double)rect.y / by);
  return (IbRect){x, y, (int)ceil((double)(rect.x + rect.width) / by) - x,
                  (int)ceil((double)(rect.y + rect.height) / by) - y};
}

/* Each pixel is the mean of those that there are in a square. */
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

/* A scene of the still layers alone. */
static IbScene *shrink_stills(const IbScene *scene, int by, gboolean is_bare) {
  IbRect canvas = shrink_rect(scene->snapshot->canvas, by);
  g_autoptr(IbSnapshot) image =
      ib_snapshot_new(canvas.width, canvas.height, scene->snapshot->format);
  IbScene *stills = ib_scene_new(image, &scene->settings);
  if (is_bare) {
    stills->settings.background_color = (IbColor){0};
  } else {
    shrink_pictures(scene->behind, by, stills->behind);
    shrink_pictures(scene->front, by, stills->front);
  }
  return stills;
}

static gboolean suits(const Screen *screen, const IbScene *scene, IbQuality quality) {
  if (!screen->projector || screen->quality.shrink != quality.shrink ||
      screen->quality.longest != quality.longest || screen->quality.is_bare != quality.is_bare)
    return FALSE;
  const IbSnapshot *own = screen->stills->snapshot, *image = scene->snapshot;
  return own->format == image->format && own->canvas.width == image->canvas.width &&
         own->canvas.height == image->canvas.height &&
         screen->stills->settings.pixel_art == scene->settings.pixel_art &&
         (quality.is_bare || ib_scenes_share_stills(screen->stills, scene));
}

static IbProjector *find_projector(IbMonitor *monitor, const IbScene *scene, IbQuality quality) {
  Screen *screens = monitor->screens;
  if (!suits(&screens[0], scene, quality)) {
    Screen other = screens[1];
    screens[1] = screens[0];
    screens[0] = other;
  }
  if (!suits(&screens[0], scene, quality)) {
    clear_screen(&screens[0]);
    g_autoptr(IbScene) small = shrink_stills(scene, quality.shrink, quality.is_bare);
    screens[0] = (Screen){quality, shrink_stills(scene, 1, quality.is_bare),
                          ib_projector_new(small, quality.longest)};
  }
  return screens[0].projector;
}

static IbAffine zoom_by(float factor) {
  return (IbAffine){ib_point(factor, 0), ib_point(0, factor), ib_point(0, 0)};
}

/* A line under a pixel wide looks like a fainter one of a pixel, which is far quicker to draw. */
static void fit_to_draft(IbMark *mark, float least_width) {
  IbPen *pen = &mark->style.pen;
  if (pen->width == 0)
    return;
  pen->width = MAX(pen->width, least_width);
  if (pen->width < 1 && !mark->pressure) {
    mark->style.color = ib_color_scale(mark->style.color, pen->width);
    pen->width = 1;
  }
}

static IbDrawing *shrink_drawing(const IbDrawing *drawing, IbQuality quality) {
  IbDrawing whole = *drawing;
  whole.view = zoom_by(1.0f / quality.shrink);
  IbDrawing *small = ib_drawing_viewed(&whole);
  small->view = drawing->view;
  small->view.shift = ib_scale(drawing->view.shift, 1.0f / quality.shrink);
  for (guint i = 0; i < small->marks->len; i++)
    fit_to_draft(ib_drawing_mark(small, i), quality.least_width);
  return small;
}

cairo_surface_t *ib_monitor_render(IbMonitor *monitor, const IbTake *take, const IbDrawing *drawing,
                                   IbQuality quality, int *scale) {
  const IbScene *scene = take->animation->scene;
  IbRect canvas = shrink_rect(scene->snapshot->canvas, quality.shrink);
  *scale = quality.shrink * ib_reduction_to(canvas, quality.longest).factor;
  g_autoptr(IbDrawing) small = quality.shrink > 1 ? shrink_drawing(drawing, quality) : NULL;
  return ib_projector_frame(find_projector(monitor, scene, quality), small ? small : drawing);
}
