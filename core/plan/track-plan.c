/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/track-plan.h"

#include "core/plan/figures.h"
#include "core/plan/pictures.h"

/* A drawing is kept as pixels if at least this many frames show it. */
#define WORTH_CACHING 3

struct IbTrackPlan {
  const IbTrackArt *art;
  IbGapUse use;
  GHashTable *repeats; /* from the digest of a time among its keys to how many frames show it */
  IbProblemLog *problems;
  IbStrokePlan *strokes; /* one of these two is NULL */
  IbFigurePlan *figures;
  IbPicturePlan *pictures;
};

static IbGapUse find_use(const IbTrackArt *art, const IbTiming *timing) {
  IbGapUse use = {g_new0(gboolean, ib_art_gaps(art)), g_new0(guint, ib_art_gaps(art))};
  for (guint i = 0; i < timing->frames->len; i++) {
    IbTrackTime time = ib_track_time(&art->clock, ib_timing_frame(timing, i)->time);
    if (!time.shows)
      continue;
    IbMoment moment = ib_moment_at(art, time.time);
    use.is_crossed[moment.gap] |= !ib_moment_is_key(&moment);
    use.last_frame[moment.gap] = i;
  }
  return use;
}

/* Times within a microsecond give the same digest. */
static IbDigest digest_time(const IbTrackArt *art, double time) {
  return ib_digest_word(ib_digest_word(1, (guint)art->id), (guint64)llround(time * 1000));
}

static guint count_repeats(GHashTable *repeats, IbDigest digest) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(repeats, &digest));
}

static GHashTable *find_repeats(const IbTrackArt *art, const IbTiming *timing) {
  GHashTable *repeats = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  for (guint i = 0; i < timing->frames->len; i++) {
    IbTrackTime time = ib_track_time(&art->clock, ib_timing_frame(timing, i)->time);
    IbDigest digest = digest_time(art, time.time);
    g_hash_table_insert(repeats, g_memdup2(&digest, sizeof digest),
                        GUINT_TO_POINTER(count_repeats(repeats, digest) + time.shows));
  }
  return repeats;
}

IbTrackPlan *ib_track_plan_new(const IbTrackArt *art, const IbTiming *timing, IbWarnings *warnings,
                               GError **error) {
  IbFigurePlan *figures = art->is_posed ? ib_figure_plan_new(art, warnings, error) : NULL;
  if (art->is_posed && !figures)
    return NULL;
  IbTrackPlan *plan = g_new(IbTrackPlan, 1);
  *plan = (IbTrackPlan){art, find_use(art, timing), find_repeats(art, timing),
                        ib_problem_log_new(art, timing), .figures = figures};
  if (figures)
    ib_figure_plan_find_problems(figures, plan->problems);
  else
    plan->strokes = ib_stroke_plan_new(art, &plan->use, plan->problems, warnings);
  plan->pictures = ib_picture_plan_new(art, &plan->use, plan->strokes, plan->problems);
  return plan;
}

void ib_track_plan_free(IbTrackPlan *plan) {
  ib_picture_plan_free(plan->pictures);
  g_clear_pointer(&plan->strokes, ib_stroke_plan_free);
  g_clear_pointer(&plan->figures, ib_figure_plan_free);
  ib_problem_log_free(plan->problems);
  g_hash_table_unref(plan->repeats);
  g_free(plan->use.is_crossed);
  g_free(plan->use.last_frame);
  g_free(plan);
}

const IbPoses *ib_track_plan_poses(const IbTrackPlan *plan) {
  return plan->figures ? ib_figure_plan_poses(plan->figures) : NULL;
}

IbProblemLog *ib_track_plan_problems(const IbTrackPlan *plan) {
  return plan->problems;
}

static IbSpanMatches *object_matches(const IbTrackPlan *plan) {
  return ib_object_plan_matches(ib_picture_plan_objects(plan->pictures));
}

void ib_track_plan_prepare(const IbTrackPlan *plan) {
  if (plan->strokes)
    ib_span_matches_prepare(ib_stroke_plan_matches(plan->strokes));
  ib_span_matches_prepare(object_matches(plan));
}

void ib_track_plan_stop_preparing(const IbTrackPlan *plan) {
  if (plan->strokes)
    ib_span_matches_stop_preparing(ib_stroke_plan_matches(plan->strokes));
  ib_span_matches_stop_preparing(object_matches(plan));
}

void ib_track_plan_warn(const IbTrackPlan *plan, IbWarnings *warnings) {
  ib_object_plan_warn(ib_picture_plan_objects(plan->pictures), warnings);
}

void ib_track_plan_drop_until(const IbTrackPlan *plan, guint frame, double time) {
  if (plan->use.last_frame[ib_moment_in_scene(plan->art, time).gap] != frame)
    return;
  if (plan->strokes)
    ib_span_matches_drop_until(ib_stroke_plan_matches(plan->strokes), frame);
  ib_picture_plan_drop_until(plan->pictures, frame);
}

guint ib_track_plan_count_matched(const IbTrackPlan *plan) {
  return ib_picture_plan_count_matched(plan->pictures) +
         (plan->strokes ? ib_span_matches_count_made(ib_stroke_plan_matches(plan->strokes)) : 0);
}

void ib_track_plan_list_pieces(const IbTrackPlan *plan, double time, IbPieceFunc list,
                               gpointer data) {
  if (plan->figures)
    ib_figure_plan_list_pieces(plan->figures, time, list, data);
}

void ib_track_plan_show_weights(const IbTrackPlan *plan, IbWeightsFunc show, gpointer data) {
  if (plan->figures)
    ib_figure_plan_show_weights(plan->figures, show, data);
}

/* Rounds the stroke's displacement to whole pixels, so that it keeps its pixel pattern as it
 * moves. */
static void snap_to_grid(IbDrawnStroke *drawn, const IbStroke *stroke) {
  IbPoint displacement = ib_sub(ib_line_centroid(drawn->line), ib_line_centroid(stroke->line));
  IbPoint nudge = ib_sub(ib_point(floorf(displacement.x + 0.499f), floorf(displacement.y + 0.499f)),
                         displacement);
  for (guint i = 0; i < drawn->line->n; i++)
    drawn->line->points[i] = ib_add(drawn->line->points[i], nudge);
}

static void harden(IbDrawnStroke *drawn, const IbMoment *moment) {
  const IbStroke *stroke =
      (moment->t >= 0.5f && drawn->to) || !drawn->from ? drawn->to : drawn->from;
  if (!stroke)
    return;
  drawn->style.color = stroke->style.color;
  drawn->style.fill = stroke->style.fill;
  drawn->style.pen.softness = 0;
  drawn->opacity = roundf(drawn->opacity);
  if (!ib_moment_is_key(moment) && drawn->from && drawn->to)
    snap_to_grid(drawn, stroke);
}

/* Changes a drawing so that it adds no new colours: its strokes move by whole pixels, and take
 * their colours and opacity from the nearer key. */
static void make_pixel_art(IbDrawing *drawing, const IbMoment *moment) {
  const IbKeyArt *key = ib_moment_nearer_key(moment);
  drawing->is_pixel_art = TRUE;
  for (guint i = 0; i < drawing->strokes->len; i++)
    harden(ib_drawing_stroke(drawing, i), moment);
  if (drawing->opacity < 1)
    drawing->opacity = key->draws_strokes ? key->picture.opacity : 0;

  IbFigure *figures = drawing->figures;
  int near = figures[1].opacity > figures[0].opacity;
  g_array_set_size(figures[!near].warps, 0);
  if (figures[near].opacity < 1)
    figures[near].opacity = key->picture.opacity;
}

IbDrawing *ib_track_plan_draw(const IbTrackPlan *plan, IbSampling sampling) {
  IbTrackClock clock = plan->art->clock;
  clock.step = sampling.is_edited ? 0 : clock.step;
  double time = ib_track_time(&clock, sampling.time).time;
  IbMoment moment = ib_moment_at(plan->art, time);
  moment.is_viewed = sampling.is_viewed;
  moment.is_rest = sampling.is_rest;
  moment.skips_matching = sampling.is_frame && !plan->use.is_crossed[moment.gap];
  IbDrawing *drawing = ib_drawing_new();
  drawing->track = plan->art->id;
  if (plan->strokes)
    ib_stroke_plan_draw(plan->strokes, &moment, drawing);
  ib_picture_plan_draw(plan->pictures, &moment, drawing);
  if (plan->figures)
    ib_figure_plan_draw(plan->figures, plan->pictures, &moment, sampling.pose, drawing);
  if (plan->art->settings.pixel_art)
    make_pixel_art(drawing, &moment);
  ib_drawing_sort(drawing);
  IbDigest digest = digest_time(plan->art, time);
  if (sampling.is_frame && count_repeats(plan->repeats, digest) >= WORTH_CACHING)
    drawing->repeat = ib_digest_word(digest, sampling.is_viewed);
  return drawing;
}
