/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/figures.h"

#include <glib/gi18n-lib.h>

#include "core/rig/bound-pixels.h"
#include "core/rig/bound-strokes.h"
#include "core/rig/redrawing.h"

/* One key's art, bound to the skeleton in the pose that it was drawn in. */
typedef struct {
  const IbKeyArt *key;
  IbBone *rest;
  IbBoundPixels *pixels;
  IbBoundStrokes *strokes;
} BoundArt;

struct IbFigurePlan {
  const IbTrackArt *art;
  IbPoses *poses;
  BoundArt **bound_arts;    /* for each key that has art of its own; else NULL */
  IbRedrawing **redrawings; /* for each gap in which the art changes; else NULL */
};

static const BoundArt *bound_of(const IbFigurePlan *plan, const IbKeyArt *key) {
  return plan->bound_arts[key->art_key];
}

static IbSkin *skin_for(const IbFigurePlan *plan, const BoundArt *bound, const IbBone *bones) {
  return ib_skin_new(ib_poses_skeleton(plan->poses), bound->rest, bones,
                     plan->art->settings.skinning);
}

static GPtrArray *posed_lines(const IbFigurePlan *plan, const BoundArt *bound,
                              const IbBone *bones) {
  g_autoptr(IbSkin) skin = skin_for(plan, bound, bones);
  return ib_bound_strokes_pose(bound->strokes, skin);
}

static void bind_arts(IbFigurePlan *plan) {
  guint n = plan->art->keys->len;
  g_autoptr(GPtrArray) poses = g_ptr_array_new_with_free_func(g_free);
  for (guint k = 0; k < n; k++)
    g_ptr_array_add(poses, ib_poses_at(plan->poses, plan->art->times[k]));

  for (guint k = 0; k < n; k++) {
    const IbKeyArt *key = ib_art_key(plan->art, k);
    if (key->art_key != k)
      continue;
    BoundArt *bound = plan->bound_arts[k] = g_new(BoundArt, 1);
    bound->key = key;
    bound->rest = ib_poses_at(plan->poses, plan->art->times[k]);
    g_autoptr(GPtrArray) skins = g_ptr_array_new_with_free_func((GDestroyNotify)ib_skin_free);
    for (guint other = 0; other < n; other++)
      if (ib_art_key(plan->art, other)->art_key == k)
        g_ptr_array_add(skins, skin_for(plan, bound, poses->pdata[other]));

    IbBinder binder = {plan->art, plan->poses, poses->pdata[ib_art_key(plan->art, 0)->art_key],
                       bound->rest, skins};
    bound->pixels = ib_bound_pixels_new(&binder, key);
    bound->strokes = ib_bound_strokes_new(&binder, key);
  }
}

static void pair_arts(IbFigurePlan *plan, guint gap) {
  const IbTrackArt *art = plan->art;
  const BoundArt *from = bound_of(plan, ib_art_key(art, gap)),
                 *to = bound_of(plan, ib_art_key_at(art, ib_art_key_after(art, gap)));
  if (from == to)
    return;
  g_autoptr(GPtrArray) first = posed_lines(plan, from, from->rest);
  g_autoptr(GPtrArray) second = posed_lines(plan, to, from->rest);
  plan->redrawings[gap] = ib_redrawing_new(art, (const IbKeyArt *[]){from->key, to->key},
                                           (GPtrArray *[]){first, second});
}

/* The key whose bones are the skeleton: the first with art, if that has any. */
static guint find_rest(const IbTrackArt *art) {
  guint rest = ib_art_key(art, 0)->art_key;
  while (!ib_art_key(art, rest)->bones)
    rest = ib_art_wrap(art, rest + 1);
  return rest;
}

IbFigurePlan *ib_figure_plan_new(const IbTrackArt *art, IbWarnings *warnings, GError **error) {
  IbPoses *poses = ib_poses_new(art, find_rest(art), error);
  if (!poses)
    return NULL;
  IbFigurePlan *plan = g_new(IbFigurePlan, 1);
  *plan = (IbFigurePlan){art, poses, g_new0(BoundArt *, art->keys->len),
                         g_new0(IbRedrawing *, art->keys->len)};
  bind_arts(plan);
  for (guint gap = 0; gap < ib_art_gaps(art); gap++)
    pair_arts(plan, gap);

  const IbKeyArt *first = bound_of(plan, ib_art_key(art, 0))->key;
  if (first->pieces->len == 0 && first->strokes->len == 0)
    ib_warn(warnings,
            _("The bones of “%s” have nothing to move. Paint the figure on the first key, or draw "
              "it as paths named after that key."),
            first->item->name);
  return plan;
}

void ib_figure_plan_free(IbFigurePlan *plan) {
  for (guint k = 0; k < plan->art->keys->len; k++) {
    g_clear_pointer(&plan->redrawings[k], ib_redrawing_free);
    if (!plan->bound_arts[k])
      continue;
    ib_bound_pixels_free(plan->bound_arts[k]->pixels);
    ib_bound_strokes_free(plan->bound_arts[k]->strokes);
    g_free(plan->bound_arts[k]->rest);
    g_free(plan->bound_arts[k]);
  }
  ib_poses_free(plan->poses);
  g_free(plan->bound_arts);
  g_free(plan->redrawings);
  g_free(plan);
}

const IbPoses *ib_figure_plan_poses(const IbFigurePlan *plan) {
  return plan->poses;
}

static void draw_strokes(const IbFigurePlan *plan, const IbMoment *moment, const IbBone *bones,
                         IbDrawing *drawing) {
  const BoundArt *from = bound_of(plan, moment->keys[0]);
  if (!plan->redrawings[moment->gap]) {
    g_autoptr(IbSkin) skin = skin_for(plan, from, bones);
    ib_bound_strokes_draw(from->strokes, skin, drawing);
    return;
  }
  g_autoptr(GPtrArray) first = posed_lines(plan, from, bones);
  g_autoptr(GPtrArray) second = posed_lines(plan, bound_of(plan, moment->keys[1]), bones);
  ib_redrawing_draw(plan->redrawings[moment->gap], (GPtrArray *[]){first, second},
                    ib_clamp01(moment->t), drawing);
}

/* An empty key only holds a pose, so its opacity multiplies that of the key whose art it shows. */
static float opacity_of(const IbKeyArt *key, const BoundArt *bound) {
  return key->picture.opacity *
         (key->picture.pixels || key == bound->key ? 1 : bound->key->picture.opacity);
}

static void draw_pixels(const IbFigurePlan *plan, const IbMoment *moment, const IbBone *bones,
                        IbDrawing *drawing) {
  float t = ib_clamp01(moment->t);
  drawing->opacity = 0;
  drawing->blend = bound_of(plan, ib_moment_nearer_key(moment))->key->picture.blend;
  for (int side = 0; side < 2; side++) {
    const BoundArt *bound = bound_of(plan, moment->keys[side]);
    IbFigure *figure = &drawing->figures[plan->redrawings[moment->gap] ? side : 0];
    float share = opacity_of(moment->keys[side], bound) * (side ? t : 1 - t);
    if (bound->key->draws_strokes) {
      drawing->opacity += share;
    } else if (share > 0) {
      figure->opacity += share;
      figure->passes_through = !bound->key->layer;
      g_autoptr(IbSkin) skin = skin_for(plan, bound, bones);
      if (figure->warps->len == 0)
        ib_bound_pixels_pose(bound->pixels, skin, figure);
    }
  }
  if (drawing->opacity == 0)
    ib_drawing_hide_strokes(drawing);
}

void ib_figure_plan_draw(const IbFigurePlan *plan, const IbPicturePlan *pictures,
                         const IbMoment *moment, const IbBone *pose, IbDrawing *drawing) {
  g_autofree IbBone *own = ib_poses_at(plan->poses, moment->time);
  const IbBone *bones = pose ? pose : own;
  g_array_append_vals(drawing->bones, bones, ib_poses_skeleton(plan->poses)->n);
  draw_strokes(plan, moment, bones, drawing);

  const IbKeyArt *key = ib_moment_nearer_key(moment);
  gboolean shows_ink =
      bound_of(plan, key)->key == key && key->picture_is_strokes && !moment->is_viewed;
  if (!pose && ib_moment_is_key(moment) && (ib_key_art_is_insert(key) || shows_ink))
    ib_picture_plan_show_key(pictures, key, drawing);
  else
    draw_pixels(plan, moment, bones, drawing);
}

void ib_figure_plan_show_weights(const IbFigurePlan *plan, IbWeightsFunc show, gpointer data) {
  const BoundArt *bound = bound_of(plan, ib_art_key(plan->art, 0));
  ib_bound_pixels_show_weights(bound->pixels, show, data);
  ib_bound_strokes_show_weights(bound->strokes, show, data);
}
