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
  IbGlide glide;
  int turns; /* of the picture */
} Move;

struct IbCameraPlan {
  const IbScene *scene;
  const IbTiming *timing;
  GArray *moves; /* Move, end to end through all gaps */
};

/* Between keys that have one, a key without a camera is passed through. Before and after them it
 * shows the whole canvas, unless the document holds the part. */
static gboolean find_shot(const IbScene *scene, guint index, IbAffine *shot) {
  const IbKey *before = NULL, *after = NULL;
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    before = key->camera && k <= index ? key : before;
    after = key->camera && k >= index ? key : after;
  }
  const IbKey *own = ib_scene_key(scene, index);
  gboolean is_held =
      g_hash_table_contains(scene->held_parts, GUINT_TO_POINTER(g_quark_from_string("camera")));
  *shot = before && (own->camera || is_held) ? ib_affine_of(before->shot) : ib_affine_identity();
  return own->camera || !before || !after;
}

/* Extra turns are the camera's when there is nothing else to take them. */
static int turns_between(const IbScene *scene, guint first, guint last) {
  int turns = 0;
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    if (key->cels->len > 0 || key->strokes->len > 0 || key->bones)
      return 0;
    turns += k >= first && k < last ? key->gap.turns : 0;
  }
  return turns;
}

static void add_move(IbCameraPlan *plan, guint first, guint last, IbAffine from, IbAffine to) {
  IbRect frame = plan->scene->snapshot->canvas;
  IbPoint half = ib_rect_centre(frame);
  gboolean is_straight = plan->scene->settings.motion == IB_MOTION_STRAIGHT;
  Move move = {first, last, from,
               ib_glide_new(ib_affine_then(ib_affine_invert(from), to), ib_affine_apply(from, half),
                            ib_norm(half) * ib_affine_zoom(from),
                            is_straight ? IB_GLIDE_STRAIGHT : IB_GLIDE_ZOOMS),
               turns_between(plan->scene, first, last)};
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
    guint end = ib_scene_wrap(plan->scene, moves[i].last);
    if (ib_scene_stops_at(plan->scene, moves[i].first))
      ib_glide_stop(&moves[i].glide, 0);
    if (ib_scene_stops_at(plan->scene, end))
      ib_glide_stop(&moves[i].glide, 1);
    else if (next->first == end)
      ib_glide_smooth(&moves[i].glide, duration_of(plan, &moves[i]), &next->glide,
                      duration_of(plan, next));
  }
}

/* What the still layers cover, if one of them is a picture that fills the canvas. A blank one goes
 * on for ever. */
static IbRect find_set(const IbScene *scene) {
  IbRect set = {0};
  for (guint i = 0; scene->settings.background_color.a == 0 && i < scene->behind->len; i++) {
    const IbPixels *pixels = g_array_index(scene->behind, IbPicture, i).pixels;
    if (!ib_pixels_cover(pixels, scene->snapshot->canvas))
      continue;
    if (ib_pixels_are_blank(pixels))
      return (IbRect){0};
    set = ib_rect_union(set, pixels->rect);
  }
  return set;
}

static void warn_if_off_set(const IbCameraPlan *plan, IbWarnings *warnings) {
  IbRect set = find_set(plan->scene);
  for (guint i = 0; !ib_rect_is_empty(set) && i < plan->timing->frames->len; i++) {
    IbMoment moment =
        ib_moment_at(plan->scene, plan->timing, ib_timing_frame(plan->timing, i)->position);
    IbAffine shot = ib_affine_invert(ib_camera_plan_view(plan, &moment));
    if (!ib_rect_covers(ib_rect_grow(set, STRAY + 1),
                        ib_affine_bounds(shot, plan->scene->snapshot->canvas, 0))) {
      ib_warn(warnings,
              _("The camera looks past the edge of the picture between “%s” and “%s”. Make its "
                "rectangles smaller, or set a background color."),
              moment.keys[0]->item->name, moment.keys[1]->item->name);
      return;
    }
  }
}

IbCameraPlan *ib_camera_plan_new(const IbScene *scene, const IbTiming *timing,
                                 IbWarnings *warnings) {
  if (!ib_scene_has_camera(scene))
    return NULL;
  IbCameraPlan *plan = g_new(IbCameraPlan, 1);
  *plan = (IbCameraPlan){scene, timing, g_array_new(FALSE, FALSE, sizeof(Move))};
  IbAffine from, to;
  find_shot(scene, 0, &from);
  for (guint first = 0, last = 1; last <= ib_scene_gaps(scene); last++)
    if (find_shot(scene, ib_scene_wrap(scene, last), &to)) {
      add_move(plan, first, last, from, to);
      first = last;
      from = to;
    }
  if (scene->settings.spline)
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
  float t = ib_moment_within(plan->scene, plan->timing, moment, move->first, move->last);
  IbRect frame = plan->scene->snapshot->canvas;
  IbPoint middle = ib_rect_centre(frame);
  return ib_affine_then(
      ib_affine_invert(ib_affine_then(move->shot, ib_glide_at(&move->glide, t))),
      ib_affine_of(ib_similarity_through(ib_whole_turns(move->turns, t), middle, middle)));
}
