/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/canvas-renderer.h"

#include "core/edit/onion.h"
#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "ui/editor/tool.h"

/* A trail has a point on every frame, or on every few so as to have no more than this. */
#define MAX_TRAIL_POINTS 150

/* An automatic draft shrinks by a step after STREAK_LENGTH frames in a row have taken longer than
 * SLOW_FRAME milliseconds. It grows after as many would have taken less than FAST_FRAME at the
 * larger size. */
#define STREAK_LENGTH 4
#define SLOW_FRAME 30
#define FAST_FRAME 24
#define MAX_EXTRA_SHRINK 2

/* The most pixels on a side of the surround. It costs as much as a draft, so while things move it
 * is kept for this many frames. */
#define SURROUND_SIDE 640
#define SURROUND_FRAMES 5

/* Only the frames' worker uses it. */
typedef struct {
  IbEditorRenderer *renderer;
  IbSurround last;
  int age; /* of that, in frames */
} SurroundCache;

typedef struct {
  IbEditorRenderer *renderer;
  SurroundCache *surrounds;
  IbPreparedScene *prepared;
  double time;
  IbTweak tweak;
  IbQuality quality;
  const IbTool *tool; /* NULL during play */
  gboolean moves;

  IbPlacementContent placement;
  IbDrawList *list;
  IbScaledSurface image;
  GArray *problem_boxes;
  gboolean is_automatic; /* a draft whose size depends on how long frames take */
  double milliseconds;
} FrameJob;

/* All that the drawing aids, which are the onion skins and the trail, depend on. */
typedef struct {
  IbPreparedScene *prepared;
  int keys[2]; /* the indices of the keys before and after; or -1 */
  double time; /* of the frame that the skins lie behind; negative while that moves */
  int shrink;
  int chain, bone; /* what the trail follows; 0 and -1 for none */
  double playhead; /* the skins are placed as the track is then; negative if that never changes */
} AidsRequest;

typedef struct {
  IbEditorRenderer *renderer;
  AidsRequest aids;
  IbScaledSurface skins[2];
  GArray *trail;
} AidsJob;

struct IbCanvasRenderer {
  IbSession *session;
  void (*on_ready)(gpointer data);
  gpointer data;
  IbCanvasContent content;
  IbWorker *frame_worker, *aids_worker;
  IbEditorRenderer *frame_renderer, *aids_renderer;
  SurroundCache surrounds;
  AidsRequest requested_aids; /* it holds a reference to its prepared scene */
  struct {
    double time;
    int longest; /* 0 for a draft */
    const IbTool *tool;
    gboolean is_matching; /* so problems may yet be found */
  } requested_frame;      /* the last one */
  int extra_shrink;       /* steps by which an automatic draft is smaller than the screen */
  int streak;             /* slow frames in a row, or if negative fast ones */
};

static void find_placement(FrameJob *job) {
  g_autoptr(IbPlan) placed = ib_prepared_placed_plan(job->prepared, &job->tweak);
  const IbPlan *plan = placed ? placed : job->prepared->plan;
  const IbTrack *track = (placed ? job->tweak.placed : job->prepared->scene)->active;
  int index = ib_prepared_track_index(job->prepared, track->id);
  job->placement.shot = ib_affine_invert(job->list->view);
  /* The Camera tool shows the whole canvas, with the camera's frame on it. */
  if (job->tool == &ib_camera_tool)
    job->list->view = ib_affine_identity();
  if (index < 0)
    return;
  job->placement.state = ib_scene_graph_state(ib_plan_graph(plan), index, job->time);
  job->placement.bounds = ib_track_bounds(track, ib_draw_list_find(job->list, track->id));
  job->placement.trail = ib_pivot_trail(plan, track);
}

/* It is filmed as by a camera that has drawn back until it sees everything. */
static IbSurround render_surround(const FrameJob *job) {
  IbRect frame = job->prepared->scene->image->canvas;
  IbRect reach = ib_scene_reach(job->prepared->scene, job->list);
  if (ib_rect_covers(frame, reach))
    return (IbSurround){.reach = reach};
  float zoom = MIN((float)frame.width / reach.width, (float)frame.height / reach.height);
  IbDrawList wide = *job->list;
  wide.view = ib_affine_then(wide.view, (IbAffine){ib_point(zoom, 0), ib_point(0, zoom),
                                                   ib_scale(ib_point(reach.x, reach.y), -zoom)});
  IbQuality coarse = {.shrink = (MAX(frame.width, frame.height) - 1) / SURROUND_SIDE + 1,
                      .longest = SURROUND_SIDE};
  int scale;
  cairo_surface_t *surface =
      ib_editor_renderer_render(job->surrounds->renderer, job->prepared, &wide, coarse, &scale);
  return (IbSurround){reach, surface, (float)scale / zoom};
}

static void find_surround(FrameJob *job) {
  SurroundCache *cache = job->surrounds;
  if (!job->moves || ++cache->age == SURROUND_FRAMES) {
    cairo_surface_destroy(cache->last.surface);
    cache->last = render_surround(job);
    cache->age = 0;
  }
  job->placement.surround = cache->last;
  cairo_surface_reference(cache->last.surface);
}

static void clear_placement(IbPlacementContent *placement) {
  g_clear_pointer(&placement->trail, g_array_unref);
  cairo_surface_destroy(placement->surround.surface);
}

static void render_frame(gpointer data) {
  FrameJob *job = data;
  gint64 start = g_get_monotonic_time();
  gboolean shows_rest = job->tool && job->tool->works_at_rest;
  job->list = shows_rest ? ib_prepared_at_rest(job->prepared)
                         : ib_prepared_tweaked(job->prepared, job->time, &job->tweak);
  if (job->tool && job->tool->places)
    find_placement(job);
  if (job->prepared->plan) {
    job->image.surface = ib_editor_renderer_render(job->renderer, job->prepared, job->list,
                                                   job->quality, &job->image.scale);
    if (!shows_rest && job->tool != &ib_camera_tool)
      job->problem_boxes =
          ib_plan_problem_boxes(job->prepared->plan, ib_prepared_snap(job->prepared, job->time));
  }
  job->milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
  if (job->prepared->plan && job->tool && job->tool->places)
    find_surround(job);
}

static void adapt_draft(IbCanvasRenderer *self, double milliseconds, int shrink) {
  double growth = pow((double)shrink / MAX(shrink - 1, 1), 2);
  int step = (milliseconds > SLOW_FRAME) - (milliseconds * growth < FAST_FRAME);
  self->streak = step * self->streak > 0 ? self->streak + step : step;
  if (ABS(self->streak) == STREAK_LENGTH) {
    self->extra_shrink = CLAMP(self->extra_shrink + step, 0, MAX_EXTRA_SHRINK);
    self->streak = 0;
  }
}

static void on_frame(gpointer data, gpointer user_data) {
  FrameJob *job = data;
  IbCanvasRenderer *self = user_data;
  if (job->is_automatic)
    adapt_draft(self, job->milliseconds, job->quality.shrink);
  /* The old content is swapped into the job, which frees it. */
  FrameJob finished = *job;
  job->prepared = self->content.prepared;
  job->list = self->content.list;
  job->image = self->content.frame;
  job->problem_boxes = self->content.problem_boxes;
  job->placement = self->content.placement;
  self->content.placement = finished.placement;
  self->content.prepared = finished.prepared;
  self->content.list = finished.list;
  self->content.drawing = ib_draw_list_find(finished.list, finished.prepared->scene->active->id);
  self->content.frame = finished.image;
  self->content.problem_boxes = finished.problem_boxes;
  self->content.number++;
  self->on_ready(self->data);
}

static void free_frame_job(gpointer data) {
  FrameJob *job = data;
  g_clear_pointer(&job->list, ib_draw_list_free);
  g_clear_pointer(&job->prepared, ib_prepared_unref);
  ib_tweak_clear(&job->tweak);
  cairo_surface_destroy(job->image.surface);
  g_clear_pointer(&job->problem_boxes, g_array_unref);
  clear_placement(&job->placement);
  g_free(job);
}

static void add_trail_point(const AidsRequest *aids, const IbDrawing *drawing, GArray *trail) {
  if (aids->bone >= 0 && aids->bone < (int)drawing->bones->len)
    g_array_append_val(trail, g_array_index(drawing->bones, IbBone, aids->bone).tail);
  for (guint i = 0; aids->chain && i < drawing->strokes->len; i++)
    if (ib_prepared_drawn_chain(aids->prepared, ib_drawing_stroke(drawing, i)) == aids->chain) {
      IbPoint centre = ib_line_centroid(ib_drawing_stroke(drawing, i)->line);
      g_array_append_val(trail, centre);
      return;
    }
}

static GArray *find_trail(const AidsRequest *aids) {
  GArray *trail = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  const IbTiming *timing = ib_plan_timing(aids->prepared->plan);
  guint step = timing->frames->len / MAX_TRAIL_POINTS + 1;
  for (guint i = 0; i < timing->frames->len; i += step) {
    g_autoptr(IbDrawing) drawing = ib_prepared_at(aids->prepared, ib_timing_frame(timing, i)->time);
    add_trail_point(aids, drawing, trail);
  }
  return trail;
}

/* Renders the active track alone. */
static IbScaledSurface render_bare(const AidsJob *job, double time) {
  IbQuality bare = {job->aids.shrink, G_MAXINT16, .is_bare = TRUE, .least_width = 1};
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(job->aids.prepared, time, NULL);
  int track = job->aids.prepared->scene->active->id;
  for (guint i = 0; i < list->drawings->len; i++)
    ib_draw_list_drawing(list, i)->fade = ib_draw_list_drawing(list, i)->track == track;
  ib_drawing_isolate(ib_draw_list_find(list, track));
  if (job->aids.playhead >= 0) {
    ib_draw_list_find(list, track)->transform =
        ib_prepared_transform(job->aids.prepared, job->aids.playhead).transform;
    list->view = ib_plan_view(job->aids.prepared->plan, job->aids.playhead);
  }
  IbScaledSurface image;
  image.surface =
      ib_editor_renderer_render(job->renderer, job->aids.prepared, list, bare, &image.scale);
  return image;
}

static void render_skins(AidsJob *job) {
  const AidsRequest *aids = &job->aids;
  g_autoptr(cairo_surface_t) present = aids->time < 0 ? NULL : render_bare(job, aids->time).surface;
  for (int side = 0; side < 2; side++) {
    if (aids->keys[side] < 0)
      continue;
    IbScaledSurface key =
        render_bare(job, ib_scene_key(aids->prepared->scene, aids->keys[side])->time);
    job->skins[side] = (IbScaledSurface){ib_onion_skin(key.surface, present), key.scale};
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
  IbCanvasRenderer *self = user_data;
  for (int side = 0; side < 2; side++) {
    cairo_surface_destroy(self->content.skins[side].surface);
    self->content.skins[side] = job->skins[side];
    job->skins[side].surface = NULL;
  }
  self->content.skins_lie_behind = job->aids.time >= 0;
  g_clear_pointer(&self->content.trail, g_array_unref);
  self->content.trail = g_steal_pointer(&job->trail);
  self->on_ready(self->data);
}

static void free_aids_job(gpointer data) {
  AidsJob *job = data;
  ib_prepared_unref(job->aids.prepared);
  cairo_surface_destroy(job->skins[0].surface);
  cairo_surface_destroy(job->skins[1].surface);
  g_clear_pointer(&job->trail, g_array_unref);
  g_free(job);
}

IbCanvasRenderer *ib_canvas_renderer_new(IbSession *session, void (*on_ready)(gpointer data),
                                         gpointer data) {
  static const IbJobKind frames = {render_frame, on_frame, free_frame_job},
                         aids = {render_aids, on_aids, free_aids_job};
  IbCanvasRenderer *self = g_new(IbCanvasRenderer, 1);
  *self = (IbCanvasRenderer){.session = session,
                             .on_ready = on_ready,
                             .data = data,
                             .content = {.list = ib_draw_list_new()},
                             .frame_worker = ib_worker_new(&frames, self),
                             .aids_worker = ib_worker_new(&aids, self),
                             .frame_renderer = ib_editor_renderer_new(),
                             .surrounds.renderer = ib_editor_renderer_new(),
                             .aids_renderer = ib_editor_renderer_new()};
  /* Tools draw their overlays before the first frame arrives, and need a drawing for that. */
  g_ptr_array_add(self->content.list->drawings, ib_drawing_new());
  self->content.drawing = ib_draw_list_drawing(self->content.list, 0);
  return self;
}

void ib_canvas_renderer_free(IbCanvasRenderer *self) {
  ib_worker_free(self->frame_worker);
  ib_worker_free(self->aids_worker);
  ib_editor_renderer_free(self->frame_renderer);
  ib_editor_renderer_free(self->surrounds.renderer);
  cairo_surface_destroy(self->surrounds.last.surface);
  ib_editor_renderer_free(self->aids_renderer);
  cairo_surface_destroy(self->content.skins[0].surface);
  cairo_surface_destroy(self->content.skins[1].surface);
  cairo_surface_destroy(self->content.frame.surface);
  ib_draw_list_free(self->content.list);
  g_clear_pointer(&self->content.problem_boxes, g_array_unref);
  clear_placement(&self->content.placement);
  g_clear_pointer(&self->content.trail, g_array_unref);
  g_clear_pointer(&self->content.prepared, ib_prepared_unref);
  g_clear_pointer(&self->requested_aids.prepared, ib_prepared_unref);
  g_free(self);
}

const IbCanvasContent *ib_canvas_renderer_content(const IbCanvasRenderer *self) {
  return &self->content;
}

static int fitting_shrink(double zoom) {
  return MAX((int)lround(1 / zoom), 1);
}

static void request_frame(IbCanvasRenderer *self, double zoom) {
  const IbSession *session = self->session;
  IbRect canvas = session->prepared->scene->image->canvas;
  int side = MAX(canvas.width, canvas.height), reduction = MAX((int)(1 / zoom), 1);
  IbQuality quality = {.shrink = 1, .longest = (side + reduction - 1) / reduction};
  gboolean moves = ib_session_is_moving(session);
  const IbTool *tool = session->is_playing ? NULL : session->tool;
  if (moves)
    quality.shrink = session->draft ? session->draft : fitting_shrink(zoom) + self->extra_shrink;
  else if (self->requested_aids.prepared == session->prepared &&
           self->requested_frame.time == session->time && self->requested_frame.tool == tool &&
           self->requested_frame.is_matching == session->is_matching &&
           self->requested_frame.longest == quality.longest)
    return;
  self->requested_frame.time = session->time;
  self->requested_frame.tool = tool;
  self->requested_frame.is_matching = session->is_matching;
  self->requested_frame.longest = moves ? 0 : quality.longest;
  FrameJob job = {.renderer = self->frame_renderer,
                  .surrounds = &self->surrounds,
                  .prepared = ib_prepared_ref(session->prepared),
                  .time = session->time,
                  .tweak = ib_tweak_copy(&session->tweak),
                  .quality = quality,
                  .tool = tool,
                  .moves = moves,
                  .is_automatic = moves && !session->draft};
  ib_worker_submit(self->frame_worker, g_memdup2(&job, sizeof job));
}

static AidsRequest wanted_aids(const IbSession *session, double zoom) {
  const IbScene *scene = session->prepared->scene;
  AidsRequest aids = {session->prepared, {-1, -1}, -1, fitting_shrink(zoom), 0, -1, -1};
  if (session->shows_onion_skins && !session->is_playing && !session->tool->places &&
      !session->tool->works_at_rest) {
    double time = ib_scene_fold(scene, session->time);
    int before = ib_scene_key_before(scene, time);
    aids.time = ib_session_is_moving(session) ? -1 : session->time;
    aids.playhead =
        ib_track_is_placed(scene->active) || ib_scene_camera(scene) ? session->time : -1;
    aids.keys[0] = before - (ib_scene_key_at(scene, time) >= 0);
    aids.keys[1] = before + 1 < (int)ib_scene_n_keys(scene) ? before + 1 : -1;
  }
  if (session->shows_trail && session->strokes->len > 0)
    aids.chain =
        ib_prepared_stroke_chain(session->prepared, g_array_index(session->strokes, int, 0));
  else if (session->shows_trail)
    aids.bone = session->bone;
  return aids;
}

static gboolean are_same(const AidsRequest *a, const AidsRequest *b) {
  return a->prepared == b->prepared && a->keys[0] == b->keys[0] && a->keys[1] == b->keys[1] &&
         a->time == b->time && a->shrink == b->shrink && a->chain == b->chain &&
         a->bone == b->bone && a->playhead == b->playhead;
}

void ib_canvas_renderer_update(IbCanvasRenderer *self, double zoom) {
  if (!self->session->prepared)
    return;
  request_frame(self, zoom);
  AidsJob job = {.renderer = self->aids_renderer, .aids = wanted_aids(self->session, zoom)};
  if (are_same(&job.aids, &self->requested_aids))
    return;
  ib_prepared_ref(job.aids.prepared);
  g_clear_pointer(&self->requested_aids.prepared, ib_prepared_unref);
  self->requested_aids = job.aids;
  ib_prepared_ref(self->requested_aids.prepared);
  ib_worker_submit(self->aids_worker, g_memdup2(&job, sizeof job));
}
