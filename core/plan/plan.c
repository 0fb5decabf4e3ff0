/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/plan.h"

#include "core/art/keys.h"
#include "core/art/stills.h"
#include "core/motion/moment.h"
#include "core/plan/camera.h"
#include "core/plan/frame-times.h"
#include "core/plan/problem-text.h"
#include "core/plan/scene-graph.h"
#include "core/plan/still.h"
#include "core/plan/track-plan.h"
#include "core/render/raster-cache.h"

/* A track that is shrunk to less than this does not show. */
#define LEAST_ZOOM 1e-4f

/* A track that is drawn on each frame: see IbSceneArt. */
typedef struct {
  const IbTrack *track;
  IbTrackPlan *plan;  /* NULL if it is still */
  IbStillPlan *still; /* NULL unless it is still */
} Entry;

struct IbPlan {
  IbSceneArt *art;
  IbTiming *timing;
  GArray *entries; /* Entry, from the back */
  IbSceneGraph *graph;
  IbCameraPlan *camera; /* or NULL */
  IbRasterCache *rasters;
  int *retouched;   /* see ib_find_retouched_frames() */
  gboolean borrows; /* all but the graph and the camera */
};

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_clear_pointer(&entry->plan, ib_track_plan_free);
  g_clear_pointer(&entry->still, ib_still_plan_free);
}

static const Entry *entry_at(const IbPlan *plan, guint index) {
  return &g_array_index(plan->entries, Entry, index);
}

static gboolean add_entry(IbPlan *plan, guint index, IbWarnings *warnings, GError **error) {
  const IbTrackArt *art = ib_scene_art_track(plan->art, index);
  Entry entry = {.track = ib_scene_track(plan->art->scene, index)};
  if (art) {
    entry.plan = ib_track_plan_new(art, plan->timing, warnings, error);
  } else {
    const IbLayer *group = ib_still_passing_group(plan->art->scene, entry.track);
    entry.still = ib_still_plan_new(
        ib_track_key(entry.track, 0)->picture, group, group ? group->mask : NULL,
        group && ib_track_is_lowest(plan->art->scene, entry.track), plan->art->stills->canvas);
  }
  g_array_append_val(plan->entries, entry);
  return entry.plan || entry.still;
}

static IbSceneGraph *new_graph(const IbPlan *plan, const IbScene *placed, GError **error) {
  g_autofree const IbPoses **poses = g_new0(const IbPoses *, plan->art->tracks->len);
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      poses[plan->art->first + i] = ib_track_plan_poses(entry_at(plan, i)->plan);
  return ib_scene_graph_new(plan->art, placed, poses, error);
}

IbPlan *ib_plan_new(IbScene *scene, IbCache *cache, IbWarnings *warnings, GError **error) {
  g_autoptr(IbPlan) plan = g_new0(IbPlan, 1);
  plan->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(plan->entries, clear_entry);
  plan->art = ib_scene_art_new(scene, cache, warnings, error);
  plan->timing = plan->art ? ib_time_frames(plan->art, warnings, error) : NULL;
  if (!plan->timing)
    return NULL;
  for (guint t = plan->art->first; t < plan->art->end; t++)
    if (!add_entry(plan, t, warnings, error))
      return NULL;
  plan->graph = new_graph(plan, scene, error);
  if (!plan->graph)
    return NULL;
  plan->rasters = ib_raster_cache_new();
  plan->retouched = ib_find_retouched_frames(scene, plan->timing, warnings);
  if (plan->art->camera) {
    plan->camera = ib_camera_plan_new(plan->art, plan->graph);
    ib_camera_plan_warn(plan->camera, plan->art->stills, plan->timing, warnings);
  }
  return g_steal_pointer(&plan);
}

IbPlan *ib_plan_replace_placements(const IbPlan *plan, const IbScene *placed) {
  IbSceneGraph *graph = new_graph(plan, placed, NULL);
  if (!graph)
    return NULL;
  IbPlan *copy = g_memdup2(plan, sizeof *plan);
  copy->borrows = TRUE;
  copy->graph = graph;
  copy->camera = plan->camera ? ib_camera_plan_new(plan->art, graph) : NULL;
  return copy;
}

void ib_plan_free(IbPlan *plan) {
  g_clear_pointer(&plan->camera, ib_camera_plan_free);
  g_clear_pointer(&plan->graph, ib_scene_graph_free);
  if (!plan->borrows) {
    g_clear_pointer(&plan->rasters, ib_raster_cache_free);
    g_free(plan->retouched);
    g_array_unref(plan->entries);
    g_clear_pointer(&plan->timing, ib_timing_free);
    g_clear_pointer(&plan->art, ib_scene_art_free);
  }
  g_free(plan);
}

const IbSceneGraph *ib_plan_graph(const IbPlan *plan) {
  return plan->graph;
}

const IbSceneArt *ib_plan_art(const IbPlan *plan) {
  return plan->art;
}

const IbTiming *ib_plan_timing(const IbPlan *plan) {
  return plan->timing;
}

void ib_plan_prepare(const IbPlan *plan) {
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      ib_track_plan_prepare(entry_at(plan, i)->plan);
}

void ib_plan_stop_preparing(const IbPlan *plan) {
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      ib_track_plan_stop_preparing(entry_at(plan, i)->plan);
}

void ib_plan_warn(const IbPlan *plan, IbWarnings *warnings) {
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      ib_track_plan_warn(entry_at(plan, i)->plan, warnings);
  g_autoptr(GArray) problems = ib_plan_problems(plan);
  ib_problems_warn(problems, warnings);
}

GArray *ib_plan_problems(const IbPlan *plan) {
  GArray *problems = g_array_new(FALSE, FALSE, sizeof(IbTrackProblem));
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      ib_problem_log_list(ib_track_plan_problems(entry_at(plan, i)->plan), problems);
  return problems;
}

GArray *ib_plan_problem_boxes(const IbPlan *plan, double time) {
  GArray *boxes = g_array_new(FALSE, FALSE, sizeof(IbRect));
  IbAffine view = ib_plan_view(plan, time);
  for (guint i = 0; i < plan->entries->len; i++) {
    IbPlacement placement = ib_plan_placement(plan, plan->art->first + i, time);
    if (entry_at(plan, i)->plan && placement.opacity > 0)
      ib_problem_log_boxes_at(ib_track_plan_problems(entry_at(plan, i)->plan), time,
                              ib_affine_then(placement.transform, view), boxes);
  }
  return boxes;
}

void ib_plan_drop_until(const IbPlan *plan, guint frame) {
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      ib_track_plan_drop_until(entry_at(plan, i)->plan, frame,
                               ib_timing_frame(plan->timing, frame)->time);
}

guint ib_plan_count_matched(const IbPlan *plan) {
  guint count = 0;
  for (guint i = 0; i < plan->entries->len; i++)
    count += entry_at(plan, i)->plan ? ib_track_plan_count_matched(entry_at(plan, i)->plan) : 0;
  return count;
}

/* NULL for a track that is not drawn. */
static const IbTrackPlan *find_track(const IbPlan *plan, int track) {
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->track->id == track)
      return entry_at(plan, i)->plan;
  return NULL;
}

void ib_plan_list_pieces(const IbPlan *plan, int track, double time, IbPieceFunc list,
                         gpointer data) {
  if (find_track(plan, track))
    ib_track_plan_list_pieces(find_track(plan, track), time, list, data);
}

void ib_plan_show_weights(const IbPlan *plan, int track, IbWeightsFunc show, gpointer data) {
  if (find_track(plan, track))
    ib_track_plan_show_weights(find_track(plan, track), show, data);
}

static IbDrawing *draw_still(const IbPlan *plan, const Entry *entry) {
  IbDrawing *drawing = ib_drawing_new();
  drawing->track = entry->track->id;
  drawing->is_pixel_art = plan->art->stills->is_pixel_art;
  ib_still_plan_draw(entry->still, drawing);
  return drawing;
}

/* A retouched in-between is a whole frame, so while it shows no other track does. */
static void hide_under_retouched(const IbPlan *plan, double time, IbDrawList *list) {
  IbMoment moment = ib_moment_in_scene(plan->art->lead, time);
  const IbKeyArt *key = ib_moment_nearer_key(&moment);
  if (!ib_moment_is_key(&moment) || !ib_key_art_is_insert(key) || !key->picture.pixels)
    return;
  for (guint i = 0; i < list->drawings->len; i++) {
    IbDrawing *drawing = ib_draw_list_drawing(list, i);
    drawing->transform = ib_affine_identity();
    drawing->fade = drawing->track == plan->art->lead->id;
  }
}

IbAffine ib_plan_view(const IbPlan *plan, double time) {
  return plan->camera ? ib_camera_plan_view(plan->camera, time) : ib_affine_identity();
}

IbPlacement ib_plan_placement(const IbPlan *plan, guint track, double time) {
  return ib_scene_graph_at(plan->graph, track, time);
}

const IbLayer *ib_plan_retouched_frame(const IbPlan *plan, guint index) {
  int id = plan->retouched[index];
  return id ? ib_snapshot_layer(ib_plan_scene(plan)->image, id) : NULL;
}

/* Whether the track is turned and scaled the same a frame later. */
static gboolean only_shifts(const IbPlan *plan, guint track, double time, IbAffine transform) {
  IbAffine next =
      ib_plan_placement(plan, track, time + ib_scene_frame_time(ib_plan_scene(plan))).transform;
  return glms_vec2_eqv(next.x, transform.x) && glms_vec2_eqv(next.y, transform.y);
}

static IbDrawing *draw_entry(const IbPlan *plan, guint index, IbSampling sampling) {
  const Entry *entry = entry_at(plan, index);
  if (!entry->plan)
    return draw_still(plan, entry);

  guint track = plan->art->first + index;
  IbPlacement placement = {ib_affine_identity(), 1};
  if (entry->track->kind != IB_TRACK_CAMERA && !sampling.is_rest)
    placement = ib_plan_placement(plan, track, sampling.time);
  if (!(ib_affine_zoom(placement.transform) > LEAST_ZOOM))
    placement = (IbPlacement){ib_affine_identity(), 0};
  sampling.is_viewed |= !ib_affine_is_identity(placement.transform);
  IbDrawing *drawing = placement.opacity > 0 || sampling.is_edited
                           ? ib_track_plan_draw(entry->plan, sampling)
                           : ib_drawing_new();
  drawing->track = entry->track->id;
  drawing->transform = placement.transform;
  drawing->fade *= placement.opacity;
  if (drawing->repeat && !only_shifts(plan, track, sampling.time, placement.transform))
    drawing->repeat = 0;
  return drawing;
}

/* The sampling's `pose`, `is_edited` and `is_rest` apply only to the track with that id. */
static IbDrawList *draw(const IbPlan *plan, IbSampling sampling, int track, IbAffine view) {
  IbDrawList *list = ib_draw_list_new();
  list->view = view;
  list->rasters = plan->rasters;
  sampling.is_viewed = !ib_affine_is_identity(list->view);
  IbSampling others = {sampling.time, sampling.is_frame, .is_viewed = sampling.is_viewed};
  for (guint i = 0; i < plan->entries->len; i++)
    g_ptr_array_add(list->drawings,
                    draw_entry(plan, i, entry_at(plan, i)->track->id == track ? sampling : others));
  hide_under_retouched(plan, sampling.time, list);
  return list;
}

IbDrawList *ib_plan_at(const IbPlan *plan, double time) {
  return draw(plan, (IbSampling){.time = time}, 0, ib_plan_view(plan, time));
}

IbDrawList *ib_plan_frame(const IbPlan *plan, guint index) {
  return ib_plan_frame_sized(plan, index, plan->art->stills->canvas);
}

IbDrawList *ib_plan_frame_sized(const IbPlan *plan, guint index, IbRect frame) {
  IbRect canvas = plan->art->stills->canvas;
  IbAffine scale = {ib_point((float)frame.width / canvas.width, 0),
                    ib_point(0, (float)frame.height / canvas.height), ib_point(0, 0)};
  double time = ib_timing_frame(plan->timing, index)->time;
  const IbLayer *retouched = ib_plan_retouched_frame(plan, index);
  if (!retouched)
    return draw(plan, (IbSampling){time, .is_frame = TRUE}, 0,
                ib_affine_then(ib_plan_view(plan, time), scale));
  IbDrawList *list = ib_draw_list_new();
  list->view = scale;
  list->whole = &retouched->picture;
  return list;
}

IbDrawList *ib_plan_edited(const IbPlan *plan, double time, int track, const IbBone *pose) {
  return draw(plan, (IbSampling){time, .is_edited = TRUE, .pose = pose}, track,
              ib_plan_view(plan, time));
}

IbDrawList *ib_plan_at_rest(const IbPlan *plan, double time, int track) {
  return draw(plan, (IbSampling){time, .is_edited = TRUE, .is_rest = TRUE}, track,
              ib_affine_identity());
}

IbDrawing *ib_plan_track_at(const IbPlan *plan, int track, double time) {
  const IbTrackPlan *own = find_track(plan, track);
  return own ? ib_track_plan_draw(own, (IbSampling){time, .is_edited = TRUE}) : ib_drawing_new();
}

IbDrawing *ib_plan_track_shown(const IbPlan *plan, guint track, double time) {
  return draw_entry(plan, track - plan->art->first, (IbSampling){.time = time});
}
