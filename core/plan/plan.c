/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/plan.h"

#include "core/motion/moment.h"
#include "core/plan/camera.h"
#include "core/plan/problem-text.h"
#include "core/plan/track-plan.h"

/* A track that is drawn on each frame: one that moves, or a still one between two that do. */
typedef struct {
  const IbTrack *track;
  IbTrackPlan *plan;  /* NULL if it is still */
  IbTexture *texture; /* NULL unless it is still */
} Entry;

struct IbPlan {
  IbSceneArt *art;
  IbTiming *timing;
  GArray *entries;      /* Entry, from the back */
  IbCameraPlan *camera; /* or NULL */
};

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_clear_pointer(&entry->plan, ib_track_plan_free);
  g_clear_pointer(&entry->texture, ib_texture_free);
}

static const Entry *entry_at(const IbPlan *plan, guint index) {
  return &g_array_index(plan->entries, Entry, index);
}

/* The track's end, with any time for which its last key is held. */
static double end_of(const IbTrackArt *art) {
  guint gaps = ib_art_gaps(art);
  return art->times[gaps] +
         (gaps < art->keys->len ? MAX(ib_art_key(art, gaps)->gap.duration, 0) : 0);
}

/* Whether each of its keys falls on one of the lead's, and it ends no later. */
static gboolean shares_clock(const IbTrackArt *art, const IbTrackArt *lead) {
  for (guint k = 0; k < art->keys->len; k++)
    if (!ib_key_art_is_retouched(ib_art_key(art, k)) && ib_art_key_index(lead, art->times[k]) < 0)
      return FALSE;
  return art->times[ib_art_gaps(art)] < lead->times[ib_art_gaps(lead)] + IB_TIME_EPSILON;
}

static IbTiming *time_frames(const IbSceneArt *scene, IbWarnings *warnings, GError **error) {
  const IbTrackArt *longest = scene->lead;
  gboolean is_shared = TRUE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrackArt *art = ib_scene_art_track(scene, t);
    if (!art || art->keys->len < 2 || ib_scene_track(scene->scene, t)->uses_lead_times)
      continue;
    is_shared &= shares_clock(art, scene->lead);
    longest = end_of(art) > end_of(longest) + IB_TIME_EPSILON ? art : longest;
  }
  return is_shared && longest == scene->lead
             ? ib_timing_new(scene->lead, warnings, error)
             : ib_timing_new_even(scene->lead, longest, warnings, error);
}

static gboolean add_entry(IbPlan *plan, guint index, IbWarnings *warnings, GError **error) {
  const IbTrackArt *art = ib_scene_art_track(plan->art, index);
  Entry entry = {.track = ib_scene_track(plan->art->scene, index)};
  if (art) {
    entry.plan = ib_track_plan_new(art, plan->timing, warnings, error);
  } else {
    IbPixels *pixels = ib_track_key(entry.track, 0)->picture.pixels;
    entry.texture = ib_texture_new(pixels, ib_cuts_by(plan->art->stills->canvas, pixels->rect));
  }
  g_array_append_val(plan->entries, entry);
  return entry.plan || entry.texture;
}

IbPlan *ib_plan_new(IbScene *scene, IbCache *cache, IbWarnings *warnings, GError **error) {
  g_autoptr(IbPlan) plan = g_new0(IbPlan, 1);
  plan->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(plan->entries, clear_entry);
  plan->art = ib_scene_art_new(scene, cache, warnings, error);
  plan->timing = plan->art ? time_frames(plan->art, warnings, error) : NULL;
  if (!plan->timing)
    return NULL;
  for (guint t = plan->art->first; t < plan->art->end; t++)
    if (!add_entry(plan, t, warnings, error))
      return NULL;
  if (plan->art->camera) {
    plan->camera = ib_camera_plan_new(plan->art);
    ib_camera_plan_warn(plan->camera, plan->art->stills, plan->timing, warnings);
  }
  return g_steal_pointer(&plan);
}

void ib_plan_free(IbPlan *plan) {
  g_clear_pointer(&plan->camera, ib_camera_plan_free);
  g_array_unref(plan->entries);
  g_clear_pointer(&plan->timing, ib_timing_free);
  g_clear_pointer(&plan->art, ib_scene_art_free);
  g_free(plan);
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
  for (guint i = 0; i < plan->entries->len; i++)
    if (entry_at(plan, i)->plan)
      ib_problem_log_boxes_at(ib_track_plan_problems(entry_at(plan, i)->plan), time, view, boxes);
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

void ib_plan_show_weights(const IbPlan *plan, int track, IbWeightsFunc show, gpointer data) {
  if (find_track(plan, track))
    ib_track_plan_show_weights(find_track(plan, track), show, data);
}

static IbDrawing *draw_still(const IbPlan *plan, const Entry *entry) {
  IbPicture picture = ib_track_key(entry->track, 0)->picture;
  IbDrawing *drawing = ib_drawing_new();
  drawing->track = entry->track->id;
  drawing->is_pixel_art = plan->art->stills->is_pixel_art;
  IbSprite sprite = {.sources = {{entry->texture, ib_affine_identity(), picture.opacity}},
                     .blend = picture.blend};
  g_array_append_val(drawing->sprites, sprite);
  return drawing;
}

/* A retouched in-between is a whole frame, so while it shows no other track does. */
static void hide_under_retouched(const IbPlan *plan, double time, IbDrawList *list) {
  IbMoment moment = ib_moment_at(plan->art->lead, time);
  const IbKeyArt *key = ib_moment_nearer_key(&moment);
  if (!ib_moment_is_key(&moment) || !ib_key_art_is_insert(key) || !key->picture.pixels)
    return;
  for (guint i = 0; i < list->drawings->len; i++) {
    IbDrawing *drawing = ib_draw_list_drawing(list, i);
    if (drawing->track == plan->art->lead->id)
      continue;
    g_array_set_size(drawing->sprites, 0);
    g_array_set_size(drawing->figures[0].warps, 0);
    g_array_set_size(drawing->figures[1].warps, 0);
    ib_drawing_hide_strokes(drawing);
  }
}

IbAffine ib_plan_view(const IbPlan *plan, double time) {
  return plan->camera ? ib_camera_plan_view(plan->camera, time) : ib_affine_identity();
}

/* The sampling's pose applies only to the track with that id. */
static IbDrawList *draw(const IbPlan *plan, IbSampling sampling, int track) {
  IbDrawList *list = ib_draw_list_new();
  list->view = ib_plan_view(plan, sampling.time);
  sampling.is_viewed = ib_view_is_camera(list->view);
  for (guint i = 0; i < plan->entries->len; i++) {
    const Entry *entry = entry_at(plan, i);
    IbSampling own = sampling;
    own.pose = entry->track->id == track ? sampling.pose : NULL;
    g_ptr_array_add(list->drawings,
                    entry->plan ? ib_track_plan_draw(entry->plan, own) : draw_still(plan, entry));
  }
  hide_under_retouched(plan, sampling.time, list);
  return list;
}

IbDrawList *ib_plan_at(const IbPlan *plan, double time) {
  return draw(plan, (IbSampling){.time = time}, 0);
}

IbDrawList *ib_plan_frame(const IbPlan *plan, guint index) {
  return draw(plan, (IbSampling){ib_timing_frame(plan->timing, index)->time, .is_frame = TRUE}, 0);
}

IbDrawList *ib_plan_posed(const IbPlan *plan, double time, int track, const IbBone *pose) {
  return draw(plan, (IbSampling){time, .pose = pose}, track);
}

IbDrawing *ib_plan_track_at(const IbPlan *plan, int track, double time) {
  const IbTrackPlan *own = find_track(plan, track);
  return own ? ib_track_plan_draw(own, (IbSampling){.time = time}) : ib_drawing_new();
}
