/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/camera.h"

#include <glib/gi18n-lib.h>

#include "core/motion/affine-tween.h"

/* Pixels of the canvas by which a shot may stray past a backdrop without a word. */
#define STRAY 1

/* From one key with a shot to the next. */
typedef struct {
  guint first, last;
  IbAffine shot; /* at the first: from the frame to the canvas */
  IbAffineTween tween;
  int turns; /* of the picture */
} Move;

struct IbCameraPlan {
  const IbTrackArt *art;
  const IbTiming *timing;
  GArray *moves; /* Move, end to end through all gaps */
};

/* Between keys that have one, a key without a camera is passed through. Before and after them it
 * shows the whole canvas, unless the document holds the part. */
static gboolean find_shot(const IbTrackArt *art, guint index, IbAffine *shot) {
  const IbKeyArt *before = NULL, *after = NULL;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    before = key->camera && k <= index ? key : before;
    after = key->camera && k >= index ? key : after;
  }
  const IbKeyArt *own = ib_art_key(art, index);
  gboolean is_held =
      g_hash_table_contains(art->held_parts, GUINT_TO_POINTER(g_quark_from_string("camera")));
  *shot = before && (own->camera || is_held) ? ib_affine_of(before->shot) : ib_affine_identity();
  return own->camera || !before || !after;
}

/* Extra turns are the camera's when there is nothing else to take them. */
static int turns_between(const IbTrackArt *art, guint first, guint last) {
  int turns = 0;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (key->cels->len > 0 || key->strokes->len > 0 || key->bones)
      return 0;
    turns += k >= first && k < last ? key->gap.turns : 0;
  }
  return turns;
}

static void add_move(IbCameraPlan *plan, guint first, guint last, IbAffine from, IbAffine to) {
  IbRect frame = plan->art->snapshot->canvas;
  IbPoint half = ib_rect_centre(frame);
  gboolean is_straight = plan->art->settings.motion == IB_MOTION_STRAIGHT;
  Move move = {first, last, from,
               ib_affine_tween_new(ib_affine_then(ib_affine_invert(from), to),
                                   ib_affine_apply(from, half),
                                   ib_norm(half) * ib_affine_zoom(from),
                                   is_straight ? IB_TWEEN_STRAIGHT : IB_TWEEN_ZOOMS),
               turns_between(plan->art, first, last)};
  g_array_append_val(plan->moves, move);
}

static double duration_of(const IbCameraPlan *plan, const Move *move) {
  return ib_timing_between(plan->timing, move->first, move->last);
}

static void smooth_through_keys(const IbCameraPlan *plan) {
  Move *moves = (Move *)plan->moves->data;
  guint count = plan->moves->len;
  for (guint i = 0; i < count; i++) {
    Move *next = &moves[(i + 1) % count];
    guint end = ib_art_wrap(plan->art, moves[i].last);
    if (ib_art_stops_at(plan->art, moves[i].first))
      ib_affine_tween_stop(&moves[i].tween, 0);
    if (ib_art_stops_at(plan->art, end))
      ib_affine_tween_stop(&moves[i].tween, 1);
    else if (next->first == end)
      ib_affine_tween_smooth(&moves[i].tween, duration_of(plan, &moves[i]), &next->tween,
                             duration_of(plan, next));
  }
}

/* What the still layers cover, if one of them is a picture that fills the canvas. A blank one goes
 * on for ever. */
static IbRect find_set(const IbTrackArt *art) {
  IbRect set = {0};
  for (guint i = 0; art->settings.background_color.a == 0 && i < art->behind->len; i++) {
    const IbPixels *pixels = g_array_index(art->behind, IbPicture, i).pixels;
    if (!ib_pixels_cover(pixels, art->snapshot->canvas))
      continue;
    if (ib_pixels_are_blank(pixels))
      return (IbRect){0};
    set = ib_rect_union(set, pixels->rect);
  }
  return set;
}

static void warn_if_off_set(const IbCameraPlan *plan, IbWarnings *warnings) {
  IbRect set = find_set(plan->art);
  for (guint i = 0; !ib_rect_is_empty(set) && i < plan->timing->frames->len; i++) {
    IbMoment moment =
        ib_moment_at(plan->art, plan->timing, ib_timing_frame(plan->timing, i)->position);
    IbAffine shot = ib_affine_invert(ib_camera_plan_view(plan, &moment));
    if (!ib_rect_covers(ib_rect_grow(set, STRAY + 1),
                        ib_affine_bounds(shot, plan->art->snapshot->canvas, 0))) {
      ib_warn(warnings,
              _("The camera looks past the edge of the picture between “%s” and “%s”. Make its "
                "rectangles smaller, or set a background color."),
              moment.keys[0]->item->name, moment.keys[1]->item->name);
      return;
    }
  }
}

IbCameraPlan *ib_camera_plan_new(const IbTrackArt *art, const IbTiming *timing,
                                 IbWarnings *warnings) {
  if (!ib_art_has_camera(art))
    return NULL;
  IbCameraPlan *plan = g_new(IbCameraPlan, 1);
  *plan = (IbCameraPlan){art, timing, g_array_new(FALSE, FALSE, sizeof(Move))};
  IbAffine from, to;
  find_shot(art, 0, &from);
  for (guint first = 0, last = 1; last <= ib_art_gaps(art); last++)
    if (find_shot(art, ib_art_wrap(art, last), &to)) {
      add_move(plan, first, last, from, to);
      first = last;
      from = to;
    }
  if (art->settings.spline)
    smooth_through_keys(plan);
  warn_if_off_set(plan, warnings);
  return plan;
}

void ib_camera_plan_free(IbCameraPlan *plan) {
  g_array_unref(plan->moves);
  g_free(plan);
}

IbAffine ib_camera_plan_view(const IbCameraPlan *plan, const IbMoment *moment) {
  const Move *move = (Move *)plan->moves->data;
  while (move->last <= moment->gap)
    move++;
  float t = ib_moment_within(plan->art, plan->timing, moment, move->first, move->last);
  IbRect frame = plan->art->snapshot->canvas;
  IbPoint middle = ib_rect_centre(frame);
  return ib_affine_then(
      ib_affine_invert(ib_affine_then(move->shot, ib_affine_tween_at(&move->tween, t))),
      ib_affine_of(ib_similarity_through(ib_whole_turns(move->turns, t), middle, middle)));
}
