/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/figures.h"
#include "tests/core/paint.h"

/* Retouching an in-between leaves the other frames on their way. Each gap lasts a second. */

#define FROM P(50, 300)
#define TO P(350, 300)

static IbCurve *hop(void) {
  return arc(FROM, TO, -180);
}

static IbCurve *flag(IbPoint at) {
  return moved(OPEN(P(-20, 10), P(20, 10), P(0, -15)), P(0, 0), UNTURNED, at);
}

static IbLayer *add_retouched(IbSnapshot *image, double position) {
  g_autofree char *name = g_strdup_printf("Frame %03.0f (40ms)(replace)", 25 * position + 1);
  IbLayer *frame = add_layer(image, name);
  frame->item.origin = IB_ORIGIN_RETOUCHED;
  frame->made_at = position;
  return frame;
}

/* Two frames that are wholly repainted. */
static void add_inserts(IbSnapshot *image, guint gap) {
  for (int i = 1; i <= 2; i++) {
    IbLayer *frame = add_retouched(image, gap + 0.32 * i);
    frame->picture.pixels = ib_pixels_new((IbRect){0, 0, 300, 9}, babl_format("R'G'B'A u8"));
    paint(frame, frame->picture.pixels->rect, green);
  }
}

/* Each adds one of two keys, 0 or 1, with that name. */
typedef void (*AddKey)(IbSnapshot *image, const char *name, int index);

static void painted(IbSnapshot *image, const char *name, int index) {
  add_picture(image, name, badge, placed(0.5f, 0.5f, 0, index ? TO : FROM));
}

static void stroked(IbSnapshot *image, const char *name, int index) {
  add_key(image, name, flag(index ? TO : FROM));
}

static void guided(IbSnapshot *image, const char *name, int index) {
  add_picture(image, name, plank, placed(1, 1, 50.0f * index, P(50 + 200 * index, 300)));
  add_path(image, name,
           moved(OPEN(P(0, 0), P(100, 0)), P(0, 0), TURN(50 * index), P(50 + 200 * index, 300)));
}

static void posed(IbSnapshot *image, const char *name, int index) {
  if (index == 0)
    add_painted(image, name, (IbRect){100, 190, 200, 20}, red);
  else
    add_layer(image, name);
  add_bones(image, name, moved(arm(0, 40 * index), SHOULDER, UNTURNED, P(100 * index, 0)));
}

static void vanishing(IbSnapshot *image, const char *name, int index) {
  if (index == 0)
    stroked(image, name, index);
  else
    add_layer(image, "ball 2 (key)");
}

static void filmed(IbSnapshot *image, const char *name, int index) {
  stroked(image, name, index);
  if (index == 0)
    add_path(image, "ball 1: camera", box(0, 100, 300, 400));
}

static IbAnimation *animate_two(AddKey add, const IbSettings *settings, gboolean has_inserts) {
  g_autoptr(IbSnapshot) image = new_image();
  add(image, "ball 1", 0);
  if (has_inserts)
    add_inserts(image, 0);
  add(image, "ball 2", 1);
  if (has_inserts && settings->loop == IB_LOOP_CYCLE)
    add_inserts(image, 1);
  add_path(image, "ball 1: motion", reversed(hop()));
  return animate(image, settings);
}

static void assert_inserts_change_nothing(AddKey add, const IbSettings *settings) {
  g_autoptr(IbAnimation) before = animate_two(add, settings, FALSE);
  g_autoptr(IbAnimation) after = animate_two(add, settings, TRUE);
  for (guint k = 0; k < lead_of(after)->keys->len; k++)
    g_assert_cmpint(ib_key_art_is_insert(ib_art_key(lead_of(after), k)), ==, k % 3 != 0);
  for (guint time = 160; time < 1000 * ib_art_gaps(lead_of(before)); time += 360) {
    g_autoptr(IbPixels) one = render_plan(before->plan, time);
    g_autoptr(IbPixels) other = render_plan(after->plan, time);
    g_assert_cmpint(most_changed(one, other, one->rect), <=, 1);
  }
  g_autoptr(IbPixels) insert = render_plan(after->plan, 320);
  assert_near(total_alpha(insert), 300 * 9, 0.1);
  assert_color(color_at(insert, 150, 4), green);
}

static void test_inserts_change_no_other_frame(gconstpointer data) {
  AddKey add = *(const AddKey *)data;
  IbSettings settings = ib_settings_default();
  assert_inserts_change_nothing(add, &settings);
  settings.turns = 1;
  settings.easing = IB_EASING_BOTH_SLOW;
  settings.loop = IB_LOOP_CYCLE;
  assert_inserts_change_nothing(add, &settings);
  settings = ib_settings_default();
  settings.easing = IB_EASING_HOLD;
  assert_inserts_change_nothing(add, &settings);
}

static IbPoint centre_of_series(const IbAnimation *animation, guint series, double time) {
  g_autoptr(IbDrawList) list = ib_plan_at(animation->plan, time);
  return ib_line_centroid(ib_drawing_stroke(ib_draw_list_drawing(list, series), 0)->line);
}

/* Two series, of which one has the route. With `before`, the frame at 400 ms has a reshaped path,
 * whose strokes are a little larger than that animation drew them. */
static IbAnimation *animate_series(const char *name, const IbCurve *route,
                                   const IbAnimation *before) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "ball 1", circle(FROM, 20));
  add_key(image, "ball 2", circle(TO, 20));
  add_key(image, "moon 1", circle(FROM, 8));
  if (before)
    add_path(image, add_retouched(image, 0.4)->item.name,
             circle(centre_of_series(before, 0, 400), 21),
             circle(centre_of_series(before, 1, 400), 9))
        ->item.origin = IB_ORIGIN_RETOUCHED;
  add_key(image, "moon 2", circle(TO, 8));
  add_path(image, name, copied(route));
  return animate(image, NULL);
}

/* Frees the route. */
static void assert_route_is_kept(const char *name, IbCurve *route) {
  g_autoptr(IbAnimation) before = animate_series(name, route, NULL);
  g_autoptr(IbAnimation) after = animate_series(name, route, before);
  ib_curve_free(route);
  for (guint series = 0; series < 2; series++) {
    g_assert_cmpuint(ib_scene_art_track(ib_plan_art(after->plan), series)->keys->len, ==, 3);
    for (int time = 40; time < 1000; time += 80)
      assert_at(centre_of_series(after, series, time), centre_of_series(before, series, time), 0.5);
  }
}

static void test_a_reshaped_frame_keeps_a_route_drawn_either_way(void) {
  assert_route_is_kept("moon 1: motion", hop());
  assert_route_is_kept("moon 1: motion", reversed(hop()));
}

static void test_a_reshaped_frame_keeps_a_closed_route(void) {
  assert_route_is_kept("moon 1: motion",
                       moved(circle(P(200, 300), 150), P(200, 300), TURN(70), P(0, 0)));
}

static void test_a_reshaped_frame_keeps_the_route_of_another_series(void) {
  assert_route_is_kept("ball 1: motion", hop());
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    AddKey add;
  } kinds[] = {{"painted", painted}, {"stroked", stroked},     {"guided", guided},
               {"posed", posed},     {"vanishing", vanishing}, {"filmed", filmed}};
  fixture_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *name =
        g_strconcat("/breakdowns/inserts-change-no-other-frame/", kinds[i].name, NULL);
    g_test_add_data_func(name, &kinds[i].add, test_inserts_change_no_other_frame);
  }
  g_test_add_func("/breakdowns/a-reshaped-frame-keeps-a-route-drawn-either-way",
                  test_a_reshaped_frame_keeps_a_route_drawn_either_way);
  g_test_add_func("/breakdowns/a-reshaped-frame-keeps-a-closed-route",
                  test_a_reshaped_frame_keeps_a_closed_route);
  g_test_add_func("/breakdowns/a-reshaped-frame-keeps-the-route-of-another-series",
                  test_a_reshaped_frame_keeps_the_route_of_another_series);
  return g_test_run();
}
