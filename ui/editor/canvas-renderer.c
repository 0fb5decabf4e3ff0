/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/canvas-renderer.h"

#include "core/edit/onion.h"

/* A trail has a point on every frame, or on every few so as to have no more than this. */
#define MOST_TRAIL_POINTS 150

/* An automatic draft is made a step smaller after this many frames in a row have been slow, and
 * larger after as many would have been fast at that size. Both are in milliseconds. */
#define PATIENCE 4
#define SLOW_FRAME 30
#define FAST_FRAME 24
#define MOST_HASTE 2

typedef struct {
  IbEditorRenderer *renderer;
  IbPreparedScene *prepared;
  double time;
  IbTweak tweak;
  IbQuality quality;
  IbDrawList *list;
  IbPrint print;
  gboolean is_automatic; /* a draft whose size depends on how long frames take */
  double milliseconds;
} FrameJob;

/* What onion skins and a trail depend on. */
typedef struct {
  IbPreparedScene *prepared;
  int keys[2]; /* or -1 */
  double time; /* of the frame that the skins lie behind; negative while that moves */
  int shrink;
  int chain, bone; /* or 0 and -1 */
} Aids;

typedef struct {
  IbEditorRenderer *renderer;
  Aids aids;
  IbPrint skins[2];
  GArray *trail;
} AidsJob;

struct IbViewer {
  IbSession *session;
  void (*on_ready)(gpointer data);
  gpointer data;
  IbSight sight;
  IbWorker *frames, *extras;
  IbEditorRenderer *renderers[2]; /* one for each worker */
  Aids asked;                     /* it holds a reference to the take */
  struct {
    double time;
    int longest; /* 0 for a draft */
  } exact;       /* the last frame asked for */
  int haste;     /* steps by which an automatic draft is smaller than the screen */
  int streak;    /* slow frames in a row, or if negative fast ones */
};

static void render_frame(gpointer data) {
  FrameJob *job = data;
  gint64 start = g_get_monotonic_time();
  job->list = ib_prepared_tweaked(job->prepared, job->time, &job->tweak);
  if (job->prepared->plan)
    job->print.surface = ib_editor_renderer_render(job->renderer, job->prepared, job->list,
                                                   job->quality, &job->print.scale);
  job->milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
}

static void keep_pace(IbViewer *viewer, double milliseconds, int shrink) {
  double growth = pow((double)shrink / MAX(shrink - 1, 1), 2);
  int pace = (milliseconds > SLOW_FRAME) - (milliseconds * growth < FAST_FRAME);
  viewer->streak = pace * viewer->streak > 0 ? viewer->streak + pace : pace;
  if (ABS(viewer->streak) == PATIENCE) {
    viewer->haste = CLAMP(viewer->haste + pace, 0, MOST_HASTE);
    viewer->streak = 0;
  }
}

static void on_frame(gpointer data, gpointer user_data) {
  FrameJob *job = data;
  IbViewer *viewer = user_data;
  if (job->is_automatic)
    keep_pace(viewer, job->milliseconds, job->quality.shrink);
  /* The job takes the last frame away with it. */
  FrameJob made = *job;
  job->prepared = viewer->sight.prepared;
  job->list = viewer->sight.list;
  job->print = viewer->sight.frame;
  viewer->sight.prepared = made.prepared;
  viewer->sight.list = made.list;
  viewer->sight.drawing = ib_draw_list_find(made.list, made.prepared->scene->active->id);
  viewer->sight.frame = made.print;
  viewer->sight.number++;
  viewer->on_ready(viewer->data);
}

static void free_frame_job(gpointer data) {
  FrameJob *job = data;
  g_clear_pointer(&job->list, ib_draw_list_free);
  g_clear_pointer(&job->prepared, ib_prepared_unref);
  ib_tweak_clear(&job->tweak);
  cairo_surface_destroy(job->print.surface);
  g_free(job);
}

static void add_trail_point(const Aids *aids, const IbDrawing *drawing, GArray *trail) {
  if (aids->bone >= 0 && aids->bone < (int)drawing->bones->len)
    g_array_append_val(trail, g_array_index(drawing->bones, IbBone, aids->bone).tail);
  for (guint i = 0; aids->chain && i < drawing->strokes->len; i++)
    if (ib_prepared_drawn_chain(aids->prepared, ib_drawing_stroke(drawing, i)) == aids->chain) {
      IbPoint centre = ib_line_centroid(ib_drawing_stroke(drawing, i)->line);
      g_array_append_val(trail, centre);
      return;
    }
}

static GArray *find_trail(const Aids *aids) {
  GArray *trail = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  const IbTiming *timing = ib_plan_timing(aids->prepared->plan);
  guint step = timing->frames->len / MOST_TRAIL_POINTS + 1;
  for (guint i = 0; i < timing->frames->len; i += step) {
    g_autoptr(IbDrawing) drawing = ib_prepared_at(aids->prepared, ib_timing_frame(timing, i)->time);
    add_trail_point(aids, drawing, trail);
  }
  return trail;
}

static IbPrint render_bare(const AidsJob *job, double time) {
  IbQuality bare = {job->aids.shrink, G_MAXINT16, .is_bare = TRUE, .least_width = 1};
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(job->aids.prepared, time, NULL);
  IbPrint print;
  print.surface =
      ib_editor_renderer_render(job->renderer, job->aids.prepared, list, bare, &print.scale);
  return print;
}

static void render_skins(AidsJob *job) {
  const Aids *aids = &job->aids;
  g_autoptr(cairo_surface_t) present = aids->time < 0 ? NULL : render_bare(job, aids->time).surface;
  for (int side = 0; side < 2; side++) {
    if (aids->keys[side] < 0)
      continue;
    IbPrint key = render_bare(job, ib_scene_key(aids->prepared->scene, aids->keys[side])->time);
    job->skins[side] = (IbPrint){ib_onion_skin(key.surface, present), key.scale};
    cairo_surface_destroy(key.surface);
  }
}

static void render_aids(gpointer data) {
  AidsJob *job = data;
  const IbPreparedScene *prepared = job->aids.prepared;
  if (prepared->plan && (job->aids.keys[0] >= 0 || job->aids.keys[1] >= 0))
    render_skins(job);
  if (prepared->plan && (job->aids.chain || job->aids.bone >= 0))
    job->trail = find_trail(&job->aids);
}

static void on_aids(gpointer data, gpointer user_data) {
  AidsJob *job = data;
  IbViewer *viewer = user_data;
  for (int side = 0; side < 2; side++) {
    cairo_surface_destroy(viewer->sight.skins[side].surface);
    viewer->sight.skins[side] = job->skins[side];
    job->skins[side].surface = NULL;
  }
  viewer->sight.skins_lie_behind = job->aids.time >= 0;
  g_clear_pointer(&viewer->sight.trail, g_array_unref);
  viewer->sight.trail = g_steal_pointer(&job->trail);
  viewer->on_ready(viewer->data);
}

static void free_aids_job(gpointer data) {
  AidsJob *job = data;
  ib_prepared_unref(job->aids.prepared);
  cairo_surface_destroy(job->skins[0].surface);
  cairo_surface_destroy(job->skins[1].surface);
  g_clear_pointer(&job->trail, g_array_unref);
  g_free(job);
}

IbViewer *ib_viewer_new(IbSession *session, void (*on_ready)(gpointer data), gpointer data) {
  static const IbJobKind frames = {render_frame, on_frame, free_frame_job},
                         aids = {render_aids, on_aids, free_aids_job};
  IbViewer *viewer = g_new(IbViewer, 1);
  *viewer = (IbViewer){.session = session,
                       .on_ready = on_ready,
                       .data = data,
                       .sight = {.list = ib_draw_list_new()},
                       .frames = ib_worker_new(&frames, viewer),
                       .extras = ib_worker_new(&aids, viewer),
                       .renderers = {ib_editor_renderer_new(), ib_editor_renderer_new()}};
  /* Tools draw their overlays before the first frame arrives, and need a drawing for that. */
  g_ptr_array_add(viewer->sight.list->drawings, ib_drawing_new());
  viewer->sight.drawing = ib_draw_list_drawing(viewer->sight.list, 0);
  return viewer;
}

void ib_viewer_free(IbViewer *viewer) {
  ib_worker_free(viewer->frames);
  ib_worker_free(viewer->extras);
  for (int i = 0; i < 2; i++) {
    ib_editor_renderer_free(viewer->renderers[i]);
    cairo_surface_destroy(viewer->sight.skins[i].surface);
  }
  cairo_surface_destroy(viewer->sight.frame.surface);
  ib_draw_list_free(viewer->sight.list);
  g_clear_pointer(&viewer->sight.trail, g_array_unref);
  g_clear_pointer(&viewer->sight.prepared, ib_prepared_unref);
  g_clear_pointer(&viewer->asked.prepared, ib_prepared_unref);
  g_free(viewer);
}

const IbSight *ib_viewer_sight(const IbViewer *viewer) {
  return &viewer->sight;
}

static int fitting_shrink(double zoom) {
  return MAX((int)lround(1 / zoom), 1);
}

static void ask_for_frame(IbViewer *viewer, double zoom) {
  const IbSession *session = viewer->session;
  IbRect canvas = session->prepared->scene->image->canvas;
  int side = MAX(canvas.width, canvas.height), reduction = MAX((int)(1 / zoom), 1);
  IbQuality quality = {.shrink = 1, .longest = (side + reduction - 1) / reduction};
  gboolean moves = ib_session_is_moving(session);
  if (moves)
    quality.shrink = session->draft ? session->draft : fitting_shrink(zoom) + viewer->haste;
  else if (viewer->asked.prepared == session->prepared && viewer->exact.time == session->time &&
           viewer->exact.longest == quality.longest)
    return;
  viewer->exact.time = session->time;
  viewer->exact.longest = moves ? 0 : quality.longest;
  FrameJob job = {.renderer = viewer->renderers[0],
                  .prepared = ib_prepared_ref(session->prepared),
                  .time = session->time,
                  .tweak = ib_tweak_copy(&session->tweak),
                  .quality = quality,
                  .is_automatic = moves && !session->draft};
  ib_worker_give(viewer->frames, g_memdup2(&job, sizeof job));
}

static Aids wanted_aids(const IbSession *session, double zoom) {
  const IbScene *scene = session->prepared->scene;
  Aids aids = {session->prepared, {-1, -1}, -1, fitting_shrink(zoom), 0, -1};
  if (session->shows_onion_skins && !session->is_playing) {
    int before = ib_scene_key_before(scene, session->time);
    aids.time = ib_session_is_moving(session) ? -1 : session->time;
    aids.keys[0] = before - (ib_scene_key_at(scene, session->time) >= 0);
    aids.keys[1] = before + 1 < (int)ib_scene_n_keys(scene) ? before + 1 : -1;
  }
  if (session->shows_trail && session->strokes->len > 0)
    aids.chain =
        ib_prepared_stroke_chain(session->prepared, g_array_index(session->strokes, int, 0));
  else if (session->shows_trail)
    aids.bone = session->bone;
  return aids;
}

static gboolean are_same(const Aids *a, const Aids *b) {
  return a->prepared == b->prepared && a->keys[0] == b->keys[0] && a->keys[1] == b->keys[1] &&
         a->time == b->time && a->shrink == b->shrink && a->chain == b->chain && a->bone == b->bone;
}

void ib_viewer_update(IbViewer *viewer, double zoom) {
  if (!viewer->session->prepared)
    return;
  ask_for_frame(viewer, zoom);
  AidsJob job = {.renderer = viewer->renderers[1], .aids = wanted_aids(viewer->session, zoom)};
  if (are_same(&job.aids, &viewer->asked))
    return;
  ib_prepared_ref(job.aids.prepared);
  g_clear_pointer(&viewer->asked.prepared, ib_prepared_unref);
  viewer->asked = job.aids;
  ib_prepared_ref(viewer->asked.prepared);
  ib_worker_give(viewer->extras, g_memdup2(&job, sizeof job));
}
