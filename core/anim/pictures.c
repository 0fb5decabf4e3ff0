/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/anim/pictures.h"

#include <glib/gi18n-lib.h>

static gboolean shows_strokes(const IbMoment *moment, int side) {
  const IbKey *key = moment->keys[side], *other = moment->keys[!side];
  return ib_key_is_insert(key) ? ib_key_is_insert(other) || other->draws_strokes
                               : key->draws_strokes;
}

void ib_pictures_warn(const IbScene *scene, IbWarnings *warnings) {
  for (guint gap = 0; gap < ib_scene_gaps(scene); gap++) {
    IbMoment moment = {
        .keys = {ib_scene_key(scene, gap), ib_scene_key(scene, ib_scene_next(scene, gap))}};
    const IbKey *from = moment.keys[0], *to = moment.keys[1];
    if ((shows_strokes(&moment, 0) && shows_strokes(&moment, 1)) ||
        from->gap.easing == IB_EASING_HOLD ||
        (from->strokes->len + to->strokes->len == 0 &&
         ib_pixels_equal(from->picture.pixels, to->picture.pixels)))
      continue;
    if (from->strokes->len > 0 && to->strokes->len > 0 && scene->settings.draw == IB_DRAW_AUTO)
      ib_warn(warnings,
              _("“%s” fades into “%s”, since they hold more than their paths. To move the paths "
                "alone, set “draw” to paths."),
              from->item->name, to->item->name);
    else
      ib_warn(warnings,
              _("“%s” fades into “%s”, since painted keys do not move. Draw what should move as a "
                "path named after each layer, or pose it with bones."),
              from->item->name, to->item->name);
  }
}

static gboolean has_only_strokes_of(const IbDrawing *drawing, const IbKey *key) {
  for (guint i = 0; i < drawing->marks->len; i++) {
    const IbMark *mark = ib_drawing_mark(drawing, i);
    const IbStroke *own =
        mark->from && g_ptr_array_find(key->paths, mark->from->path, NULL) ? mark->from : mark->to;
    if (!own || !g_ptr_array_find(key->paths, own->path, NULL))
      return FALSE;
  }
  return TRUE;
}

void ib_pictures_show_key(const IbKey *key, IbDrawing *drawing) {
  IbOverlay as_drawn = {{key->picture}};
  g_array_append_val(drawing->overlays, as_drawn);
  ib_drawing_hide_marks(drawing);
  drawing->opacity = key->picture.opacity;
}

void ib_pictures_draw(const IbMoment *moment, IbDrawing *drawing) {
  const IbKey *key = ib_moment_nearer_key(moment);
  if (ib_moment_is_key(moment) &&
      (ib_key_is_insert(key) || (key->picture_is_strokes && has_only_strokes_of(drawing, key)))) {
    ib_pictures_show_key(key, drawing);
    return;
  }

  float t = ib_clamp01(moment->t);
  IbOverlay fade = {0};
  drawing->opacity = 0;
  drawing->blend = ib_moment_nearer_key(moment)->picture.blend;
  for (int side = 0; side < 2; side++) {
    IbPicture picture = moment->keys[side]->picture;
    picture.opacity *= side ? t : 1 - t;
    if (shows_strokes(moment, side))
      drawing->opacity += picture.opacity;
    else
      fade.pictures[side] = picture;
  }
  g_array_append_val(drawing->overlays, fade);
  if (drawing->opacity == 0)
    ib_drawing_hide_marks(drawing);
}
