/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/figures.h"

#include <glib/gi18n-lib.h>

#include "core/plan/on-demand.h"
#include "core/rig/bound-strokes.h"
#include "core/rig/distortion.h"
#include "core/rig/redrawing.h"
#include "core/rig/repainting.h"

/* A bone swings far if it turns by this many radians. */
#define FAR_SWING 1

/* The bones of a pose, and the girth and the proportions of the figure in it. */
typedef struct {
  IbBone *bones;
  float girth;
  IbAffine squash; /* it keeps areas, and has no rotation */
} Pose;

/* One key's art, bound to the skeleton in the pose that it was drawn in. */
typedef struct {
  const IbKeyArt *key;
  Pose rest;
  IbBoundPixels *pixels;
  IbBoundStrokes *strokes;
} BoundArt;

struct IbFigurePlan {
  const IbTrackArt *art;
  IbPoses *poses;
  GHashTable *bound_arts;   /* from each key that has art of its own to its BoundArt */
  IbRedrawing **redrawings; /* for each gap in which the art changes; else NULL */
  IbOnDemand
      *repaintings; /* an IbRepainting for each gap between painted arts that were drawn apart */
};

static const BoundArt *bound_of(const IbFigurePlan *plan, const IbKeyArt *key) {
  return g_hash_table_lookup(plan->bound_arts, key->shows);
}

/* How art was squashed as a whole since it was drawn: the polar decomposition of its map. */
static IbAffine squash_of(const IbKeyArt *key) {
  IbAffine map = key->shows->drawn_map;
  float area = fabsf(ib_affine_area(map));
  IbPoint top = ib_point(map.x.x, map.y.x), bottom = ib_point(map.x.y, map.y.y);
  float xx = ib_dot(top, top) / area + 1, xy = ib_dot(top, bottom) / area,
        yy = ib_dot(bottom, bottom) / area + 1, scale = 1 / sqrtf(xx + yy);
  IbAffine squash = {.x = ib_point(scale * xx, scale * xy), .y = ib_point(scale * xy, scale * yy)};
  return ib_affine_is_identity(squash) ? ib_affine_identity() : squash;
}

/* It borrows the bones. The proportions pass evenly from those of one key to those of the next. */
static Pose pose_at(const IbFigurePlan *plan, IbBone *bones, double time) {
  IbMoment moment = ib_moment_at(plan->art, time);
  IbAffine from = squash_of(moment.keys[0]), to = squash_of(moment.keys[1]);
  float t = ib_clamp01(moment.t);
  return (Pose){bones, ib_poses_girth_at(plan->poses, time),
                (IbAffine){.x = ib_lerp(from.x, to.x, t), .y = ib_lerp(from.y, to.y, t)}};
}

static IbSkin *skin_between(const IbFigurePlan *plan, Pose from, Pose to) {
  IbAffine scaling = ib_affine_then(
      ib_affine_then(ib_affine_invert(from.squash), ib_girth_scaling(to.girth / from.girth)),
      to.squash);
  return ib_skin_new(ib_poses_skeleton(plan->poses), from.bones, to.bones, scaling,
                     plan->art->settings.skinning);
}

static IbSkin *skin_to_key(const IbFigurePlan *plan, Pose rest, const IbKeyArt *key) {
  float girth;
  g_autofree IbBone *bones = ib_poses_of_key(plan->poses, key, &girth);
  return skin_between(plan, rest, (Pose){bones, girth, squash_of(key)});
}

static GPtrArray *posed_lines(const IbFigurePlan *plan, const BoundArt *bound, Pose pose) {
  g_autoptr(IbSkin) skin = skin_between(plan, bound->rest, pose);
  return ib_bound_strokes_pose(bound->strokes, skin);
}

/* The pose that a key's own art was drawn in. Free its bones with g_free(). */
static Pose find_rest(const IbFigurePlan *plan, const IbKeyArt *key) {
  Pose rest = {.squash = squash_of(key)};
  rest.bones = ib_poses_of_key(plan->poses, key->drawn_on, &rest.girth);
  for (IbBone *bone = rest.bones; bone < rest.bones + ib_poses_skeleton(plan->poses)->n; bone++) {
    bone->head = ib_affine_apply(key->drawn_map, bone->head);
    bone->tail = ib_affine_apply(key->drawn_map, bone->tail);
  }
  rest.girth *= ib_affine_signed_zoom(key->drawn_map);
  return rest;
}

static void bind_art(IbFigurePlan *plan, const IbKeyArt *key, IbCache *cache) {
  if (g_hash_table_contains(plan->bound_arts, key))
    return;
  BoundArt *bound = g_new(BoundArt, 1);
  *bound = (BoundArt){.key = key, .rest = find_rest(plan, key)};
  g_hash_table_insert(plan->bound_arts, (gpointer)key, bound);
  g_autoptr(GPtrArray) skins = g_ptr_array_new_with_free_func((GDestroyNotify)ib_skin_free);
  for (guint k = 0; k < plan->art->keys->len; k++)
    g_ptr_array_add(skins, skin_to_key(plan, bound->rest, ib_art_key(plan->art, k)));

  g_autoptr(IbSkin) from_first =
      skin_between(plan, bound_of(plan, ib_art_first_art(plan->art))->rest, bound->rest);
  IbBinder binder = {plan->art, plan->poses, cache, bound->rest.bones, from_first, skins};
  const BoundArt *original = bound_of(plan, key->drawn_on);
  bound->pixels =
      ib_bound_pixels_new(&binder, key, original && original != bound ? original->pixels : NULL);
  bound->strokes = ib_bound_strokes_new(&binder, key);
}

static void free_bound_art(gpointer data) {
  BoundArt *bound = data;
  ib_bound_pixels_free(bound->pixels);
  ib_bound_strokes_free(bound->strokes);
  g_free(bound->rest.bones);
  g_free(bound);
}

/* Substitutions have most of their pieces in common, and share the work on those through a cache.
 */
static void bind_arts(IbFigurePlan *plan) {
  IbCache *cache = plan->art->cache ? plan->art->cache : ib_cache_new(NULL);
  bind_art(plan, ib_art_first_art(plan->art), cache);
  for (guint k = 0; k < plan->art->keys->len; k++)
    bind_art(plan, ib_art_key(plan->art, k)->shows, cache);
  if (cache != plan->art->cache)
    ib_cache_free(cache);
}

static const BoundArt *bound_beside(const IbFigurePlan *plan, guint gap, int side) {
  return bound_of(plan, ib_art_key_at(plan->art, side ? ib_art_key_after(plan->art, gap) : gap));
}

static gboolean is_repainted(const IbFigurePlan *plan, guint gap) {
  const IbKeyArt *from = bound_beside(plan, gap, 0)->key, *to = bound_beside(plan, gap, 1)->key;
  return from->drawn_on != to->drawn_on && from->pieces->len > 0 && to->pieces->len > 0;
}

static gpointer make_repainting(guint gap, gpointer data) {
  const IbFigurePlan *plan = data;
  const BoundArt *from = bound_beside(plan, gap, 0), *to = bound_beside(plan, gap, 1);
  g_autoptr(IbSkin) first = skin_between(plan, from->rest, from->rest);
  g_autoptr(IbSkin) second = skin_between(plan, to->rest, from->rest);
  g_autoptr(IbSkin) back = skin_between(plan, from->rest, to->rest);
  return ib_repainting_new((const IbBoundPixels *[]){from->pixels, to->pixels},
                           (const IbSkin *[]){first, second}, back);
}

static void pair_strokes(IbFigurePlan *plan, guint gap) {
  const BoundArt *from = bound_beside(plan, gap, 0), *to = bound_beside(plan, gap, 1);
  if (from == to)
    return;
  g_autoptr(GPtrArray) first = posed_lines(plan, from, from->rest);
  g_autoptr(GPtrArray) second = posed_lines(plan, to, from->rest);
  plan->redrawings[gap] = ib_redrawing_new(plan->art, (const IbKeyArt *[]){from->key, to->key},
                                           (GPtrArray *[]){first, second});
}

IbFigurePlan *ib_figure_plan_new(const IbTrackArt *art, IbWarnings *warnings, GError **error) {
  IbPoses *poses = ib_poses_new(art, error);
  if (!poses)
    return NULL;
  guint n = art->keys->len;
  IbFigurePlan *plan = g_new(IbFigurePlan, 1);
  *plan = (IbFigurePlan){
      art, poses, g_hash_table_new_full(NULL, NULL, NULL, free_bound_art), g_new0(IbRedrawing *, n),
      ib_on_demand_new(n, make_repainting, (GDestroyNotify)ib_repainting_free, plan)};
  bind_arts(plan);
  for (guint gap = 0; gap < ib_art_gaps(art); gap++)
    pair_strokes(plan, gap);

  const IbKeyArt *first = ib_art_first_art(art);
  if (first->pieces->len == 0 && first->strokes->len == 0)
    ib_warn(warnings,
            _("The bones of “%s” have nothing to move. Paint the figure on the first key, or draw "
              "it as paths named after that key."),
            first->item->name);
  return plan;
}

void ib_figure_plan_free(IbFigurePlan *plan) {
  for (guint k = 0; k < plan->art->keys->len; k++)
    g_clear_pointer(&plan->redrawings[k], ib_redrawing_free);
  ib_on_demand_free(plan->repaintings);
  g_hash_table_unref(plan->bound_arts);
  ib_poses_free(plan->poses);
  g_free(plan->redrawings);
  g_free(plan);
}

const IbPoses *ib_figure_plan_poses(const IbFigurePlan *plan) {
  return plan->poses;
}

/* Logs the place where the pose at a time distorts the art, and returns whether there is one. */
static gboolean check_pose(const IbFigurePlan *plan, const BoundArt *bound, double time, guint gap,
                           IbProblemLog *log) {
  g_autofree IbBone *bones = ib_poses_at(plan->poses, time);
  g_autoptr(IbSkin) skin = skin_between(plan, bound->rest, pose_at(plan, bones, time));
  IbProblem problem = {.kind = IB_PROBLEM_TEARS,
                       .box =
                           ib_find_distortion(bound->pixels, ib_poses_skeleton(plan->poses), skin)};
  g_autoptr(GArray) problems = g_array_new(FALSE, FALSE, sizeof problem);
  g_array_append_vals(problems, &problem, !ib_rect_is_empty(problem.box));
  ib_problem_log_add(log, (IbSpan){gap, ib_art_key_after(plan->art, gap)}, problems);
  return problems->len > 0;
}

/* Whether a bone turns so far in a gap that the poses between are unlike those of both keys. */
static gboolean swings_far(const IbFigurePlan *plan, double start, double end) {
  g_autofree IbBone *from = ib_poses_at(plan->poses, start), *to = ib_poses_at(plan->poses, end);
  for (guint b = 0; b < ib_poses_skeleton(plan->poses)->n; b++)
    if (fabsf(ib_angle_between(ib_bone_vector(&from[b]), ib_bone_vector(&to[b]))) > FAR_SWING)
      return TRUE;
  return FALSE;
}

/* A key's pose is reported in the gap that leads to it. The pose halfway through a gap is looked at
 * if both its keys are sound. */
void ib_figure_plan_find_problems(const IbFigurePlan *plan, IbProblemLog *log) {
  const IbTrackArt *art = plan->art;
  guint n = art->keys->len;
  g_autofree gboolean *is_bad = g_new0(gboolean, n);
  for (guint k = 0; n > 1 && k < n; k++)
    is_bad[k] = ib_art_key(art, k)->bones &&
                check_pose(plan, bound_of(plan, ib_art_key(art, k)), art->times[k],
                           k > 0 ? ib_art_key_before(art, k) : 0, log);
  for (guint gap = 0; n > 1 && gap < ib_art_gaps(art); gap = ib_art_key_after(art, gap)) {
    guint end = ib_art_key_after(art, gap);
    if (!is_bad[gap] && !is_bad[ib_art_wrap(art, end)] &&
        ib_problem_log_shows_inbetween(log, (IbSpan){gap, end}) &&
        swings_far(plan, art->times[gap], art->times[end]))
      check_pose(plan, bound_beside(plan, gap, 0), (art->times[gap] + art->times[end]) / 2, gap,
                 log);
  }
}

static void draw_strokes(const IbFigurePlan *plan, const IbMoment *moment, Pose pose,
                         IbDrawing *drawing) {
  const BoundArt *from = bound_of(plan, moment->keys[0]), *to = bound_of(plan, moment->keys[1]);
  if (!plan->redrawings[moment->gap]) {
    g_autoptr(IbSkin) skin = skin_between(plan, from->rest, pose);
    ib_bound_strokes_draw(from->strokes, skin, drawing);
    return;
  }
  float t = ib_clamp01(moment->t);
  g_autoptr(GPtrArray) first = posed_lines(plan, from, pose);
  g_autoptr(GPtrArray) second = posed_lines(plan, to, pose);
  ib_redrawing_draw(plan->redrawings[moment->gap], (GPtrArray *[]){first, second}, t, drawing);
  float scale = fabsf(pose.girth) / ib_mix(fabsf(from->rest.girth), fabsf(to->rest.girth), t);
  for (guint i = 0; i < drawing->strokes->len; i++)
    ib_drawing_stroke(drawing, i)->style.pen =
        ib_pen_scaled(&ib_drawing_stroke(drawing, i)->style.pen, scale);
}

/* An empty key only holds a pose, so its opacity multiplies that of the key whose art it shows. */
static float opacity_of(const IbKeyArt *key, const BoundArt *bound) {
  return key->picture.opacity *
         (key->picture.pixels || key == bound->key ? 1 : bound->key->picture.opacity);
}

/* Which key's painted art shows alone: 0 or 1, or -1 if they are cross-faded. A substitution cuts
 * in at its key. */
static int find_shown_side(const IbFigurePlan *plan, const IbMoment *moment,
                           const IbRepainting *repainting) {
  if (repainting)
    return repainting->cuts ? moment->t >= 0.5f : -1;
  const IbKeyArt *from = moment->keys[0]->shows, *to = moment->keys[1]->shows;
  if (from->drawn_on != to->drawn_on)
    return -1;
  return moment->t == 1 || moment->time >= plan->art->times[moment->end];
}

/* Art that only swaps pieces keeps the filters and the mask of the group that it was drawn on. */
static const IbKeyArt *group_of(const IbKeyArt *art) {
  return art->picture.pixels ? art : art->drawn_on;
}

/* A group's filters run on the figure once it is posed. Strokes have taken their colours from
 * filtered ink already. */
static const GArray *group_filters(const IbKeyArt *art) {
  const IbKeyArt *owner = group_of(art);
  return owner->layer && !owner->draws_strokes ? owner->layer->filters : NULL;
}

static void draw_pixels(const IbFigurePlan *plan, const IbMoment *moment, Pose pose,
                        IbDrawing *drawing) {
  float t = ib_clamp01(moment->t);
  g_autoptr(GBytes) kept = t > 0 && t < 1 && is_repainted(plan, moment->gap)
                               ? ib_on_demand_get(plan->repaintings, moment->gap)
                               : NULL;
  const IbRepainting *repainting = kept ? ib_on_demand_value(kept) : NULL;
  int shown = find_shown_side(plan, moment, repainting);
  drawing->opacity = 0;
  const IbKeyArt *art = ib_moment_nearer_key(moment)->shows;
  drawing->blend = art->picture.blend;
  drawing->passes_through = art->passes_through;
  drawing->filters = group_filters(art);
  for (int side = 0; side < 2; side++) {
    const BoundArt *own = bound_of(plan, moment->keys[side]);
    float share = opacity_of(moment->keys[side], own) * (side ? t : 1 - t);
    if (own->key->draws_strokes) {
      drawing->opacity += share;
    } else if (share > 0) {
      int source = shown < 0 ? side : shown;
      const BoundArt *bound = bound_of(plan, moment->keys[source]);
      IbFigure *figure = &drawing->figures[shown < 0 ? side : 0];
      figure->opacity += share;
      figure->mask = group_of(bound->key)->mask;
      g_autoptr(IbSkin) skin = skin_between(plan, bound->rest, pose);
      if (figure->warps->len == 0)
        ib_bound_pixels_pose(bound->pixels, skin, repainting ? repainting->offsets[source] : NULL,
                             source ? 1 - t : t, figure);
    }
  }
  if (drawing->opacity == 0)
    ib_drawing_hide_strokes(drawing);
}

void ib_figure_plan_draw(const IbFigurePlan *plan, const IbPicturePlan *pictures,
                         const IbMoment *moment, const IbBone *pose, IbDrawing *drawing) {
  g_autofree IbBone *own = ib_poses_at(plan->poses, moment->time);
  Pose shown = pose_at(plan, pose ? (IbBone *)pose : own, moment->time);
  if (moment->is_rest)
    shown = bound_of(plan, ib_art_first_art(plan->art))->rest;
  g_array_append_vals(drawing->bones, shown.bones, ib_poses_skeleton(plan->poses)->n);
  draw_strokes(plan, moment, shown, drawing);

  const IbKeyArt *key = ib_moment_nearer_key(moment);
  gboolean shows_ink =
      key->shows == key && key->drawn_on == key && key->picture_is_strokes && !moment->is_viewed;
  if (!pose && ib_moment_is_key(moment) && (ib_key_art_is_insert(key) || shows_ink))
    ib_picture_plan_show_key(pictures, key, drawing);
  else
    draw_pixels(plan, moment, shown, drawing);
}

void ib_figure_plan_list_pieces(const IbFigurePlan *plan, double time, IbPieceFunc list,
                                gpointer data) {
  IbMoment moment = ib_moment_in_scene(plan->art, time);
  const BoundArt *bound = bound_of(plan, moment.keys[moment.t == 1]);
  ib_bound_pixels_list_pieces(bound->pixels, list, data);
  ib_bound_strokes_list_pieces(bound->strokes, list, data);
}

void ib_figure_plan_show_weights(const IbFigurePlan *plan, IbWeightsFunc show, gpointer data) {
  const BoundArt *bound = bound_of(plan, ib_art_first_art(plan->art));
  ib_bound_pixels_show_weights(bound->pixels, show, data);
  ib_bound_strokes_show_weights(bound->strokes, show, data);
}
