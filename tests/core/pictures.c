/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/pictures.h"

#include <string.h>

#include "core/edit/placement.h"
#include "core/edit/scene-json.h"
#include "core/edit/tracks.h"
#include "tests/core/figures.h"

/* How many moments of two scenes are compared. */
#define MOMENTS 7

IbSnapshot *three_things(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "paper", image->canvas, white);
  add_painted(image, "man", (IbRect){40, 200, 40, 120}, red);
  add_painted(image, "ball", (IbRect){100, 240, 20, 20}, green);
  add_painted(image, "robot", (IbRect){300, 180, 80, 140}, blue);
  return image;
}

int track_id(const IbPreparedScene *prepared, const char *label) {
  const IbTrack *track = ib_scene_find_label(prepared->scene, label);
  g_assert_nonnull(track);
  return track->id;
}

void select_track(IbPreparedScene **prepared, const char *label) {
  g_autoptr(IbPreparedScene) earlier = *prepared;
  *prepared = ib_prepared_select(earlier, track_id(earlier, label));
}

void set_channel(IbPreparedScene **prepared, double time, IbChannel channel, double value) {
  IbTransformState state = ib_prepared_transform(*prepared, time);
  state.values[channel] = value;
  EDIT(*prepared, time, ib_edit_set_transform(edit, state.values, 1u << channel));
}

void move_to(IbPreparedScene **prepared, double time, IbPoint offset) {
  double values[IB_CHANNELS] = {offset.x, offset.y};
  EDIT(*prepared, time, ib_edit_set_transform(edit, values, IB_POSITION));
}

IbPoint shown_at(const IbPreparedScene *prepared, const char *label, double time, IbPoint point) {
  guint index = ib_prepared_track_index(prepared, track_id(prepared, label));
  return ib_affine_apply(ib_plan_placement(prepared->plan, index, time).transform, point);
}

/* Curves are rounded as text, which can change an edge by a few levels. */
void assert_plays_alike(const IbPreparedScene *a, const IbPreparedScene *b) {
  int duration = ib_plan_timing(a->plan)->duration;
  g_assert_cmpint(ib_plan_timing(b->plan)->duration, ==, duration);
  g_assert_cmpstr(b->warnings->len > a->warnings->len ? b->warnings->pdata[0] : NULL, ==, NULL);
  for (int i = 0; i < MOMENTS; i++) {
    g_autoptr(IbPixels) one = render_plan(a->plan, (double)duration * i / MOMENTS);
    g_autoptr(IbPixels) other = render_plan(b->plan, (double)duration * i / MOMENTS);
    g_assert_cmpint(most_changed(one, other, one->rect), <=, 8);
  }
}

void assert_survives(IbPreparedScene *prepared, IbSnapshot *original) {
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  assert_plays_alike(prepared, again);
  g_autofree char *text = ib_scene_to_json(prepared);
  IbPreparedScene *targets[] = {open_image(original), ib_prepared_ref(again)};
  for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
    g_autoptr(IbPreparedScene) pasted = targets[i];
    g_autoptr(GError) error = NULL;
    EDIT(pasted, 0, ib_edit_read_json(edit, text, strlen(text), &error));
    g_assert_no_error(error);
    assert_plays_alike(prepared, pasted);
    g_autoptr(IbPreparedScene) saved_again = open_image(saved(pasted));
    assert_plays_alike(prepared, saved_again);
  }
}
