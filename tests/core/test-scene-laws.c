/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Laws of scenes, on seeded random tracks of pictures, strokes and bones. */

#include "tests/core/scenes.h"
#include "tests/core/staging.h"

#define TRACKS 3
#define ROUNDS 6
#define DURATION 800

typedef enum {
  PICTURE,
  PAINTED,
  STROKES,
  POSED,
  KINDS,
} Kind;

typedef struct {
  Kind kind;
  IbPoint at;
  int gap, start, step, loop, x, angle;
  double scale, opacity;
} Track;

static Track random_track(void) {
  return (Track){g_test_rand_int_range(0, KINDS),
                 P(g_test_rand_int_range(150, 250), g_test_rand_int_range(150, 250)),
                 g_test_rand_int_range(80, 400),
                 40 * g_test_rand_int_range(0, 5),
                 g_test_rand_int_range(1, 4),
                 g_test_rand_int_range(0, 4),
                 g_test_rand_int_range(-80, 80),
                 g_test_rand_bit() ? 0 : g_test_rand_int_range(-400, 400),
                 g_test_rand_bit() ? 1 : g_test_rand_double_range(-2, 2),
                 g_test_rand_bit() ? 1 : 0.4};
}

/* Adds the track's layers, and returns their names for the document. */
static char *add_keys(IbSnapshot *image, const Track *track, int number) {
  IbColor color = (IbColor[]){red, green, blue}[number % 3];
  for (int k = 0; k < (track->kind == PICTURE ? 1 : 2); k++) {
    g_autofree char *bare = g_strdup_printf("%c %d", 'p' + number, k);
    g_autofree char *name = g_strdup_printf("%s (%dms)", bare, track->gap);
    IbPoint at = ib_add(track->at, P(20 * k, 8 * k));
    if (track->kind == STROKES || (track->kind == POSED && k > 0))
      add_layer(image, name);
    else
      add_painted(image, name, (IbRect){(int)at.x - 40, (int)at.y - 10, 80, 20}, color);
    if (track->kind == STROKES)
      add_path(image, bare, circle(at, 30 + 10 * k));
    if (track->kind == POSED)
      add_bones(image, bare, OPEN(ib_sub(at, P(40, 0)), at, ib_add(at, heading(40, 70 * k))));
  }
  return g_strdup_printf(track->kind == PICTURE ? "'%c 0'" : "'%c 0', '%c 1'", 'p' + number,
                         'p' + number);
}

static void describe(GString *text, const Track *track, const char *layers, int number, int delay) {
  static const char *const loops[] = {"once", "cycle", "ping-pong", "advance"};
  char scale[G_ASCII_DTOSTR_BUF_SIZE], opacity[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append_printf(
      text,
      "{'name': 't%d', 'layers': [%s], 'start': %d, 'step': %d, 'loop': '%s', 'transforms': ["
      "{'time': %d, 'x': 0, 'angle': 0, 'scale': 1, 'easing': 'both-slow'}, "
      "{'time': %d, 'x': %d, 'angle': %d, 'scale': [%s, 1], 'opacity': %s}]}",
      number, layers, track->start + delay, track->step, loops[track->loop], delay, delay + 600,
      track->x, track->angle, g_ascii_formatd(scale, sizeof scale, "%.3f", track->scale),
      g_ascii_formatd(opacity, sizeof opacity, "%.3f", track->opacity));
}

/* An image of the tracks from `first` to before `end`, each of which comes `delay` later. */
static IbSnapshot *new_scene(const Track *tracks, int first, int end, int delay) {
  IbSnapshot *image = new_image();
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "'duration': %d, 'tracks': [", DURATION + delay);
  for (int t = first; t < end; t++) {
    g_autofree char *layers = add_keys(image, &tracks[t], t);
    describe(g_string_append(text, t > first ? ", " : ""), &tracks[t], layers, t, delay);
  }
  set_document(image, g_string_append(text, "]")->str);
  return image;
}

static IbAnimation *new_animation(const Track *tracks, int first, int end, int delay) {
  g_autoptr(IbSnapshot) image = new_scene(tracks, first, end, delay);
  return animate(image, NULL);
}

static void assert_alike(const IbColor *these, const IbPixels *frame, float within) {
  g_autofree IbColor *those = ib_pixels_colors(frame, frame->rect);
  float worst = 0;
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    worst = MAX(worst, ib_color_distance(these[i], those[i]));
  g_assert_cmpfloat(worst, <=, within);
}

static void test_tracks_render_as_each_does_alone(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Track tracks[TRACKS] = {random_track(), random_track(), random_track()};
    guint index = g_test_rand_int_range(4, DURATION / 40);
    g_autoptr(IbAnimation) all = new_animation(tracks, 0, TRACKS, 0);
    g_autoptr(IbPixels) together = render_frame(all, index);
    g_autofree IbColor *sum = g_new0(IbColor, ib_rect_area(together->rect));
    for (int t = 0; t < TRACKS; t++) {
      g_autoptr(IbAnimation) one = new_animation(tracks, t, t + 1, 0);
      g_autoptr(IbPixels) alone = render_frame(one, index);
      g_autofree IbColor *colors = ib_pixels_colors(alone, alone->rect);
      for (gsize i = 0; i < ib_rect_area(alone->rect); i++)
        sum[i] = ib_color_over(colors[i], sum[i]);
    }
    assert_alike(sum, together, 0.03f);
  }
}

static void test_delaying_every_track_delays_the_frames(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Track tracks[TRACKS] = {random_track(), random_track(), random_track()};
    guint late = g_test_rand_int_range(1, 9), index = g_test_rand_int_range(0, DURATION / 40);
    g_autoptr(IbAnimation) prompt = new_animation(tracks, 0, TRACKS, 0);
    g_autoptr(IbAnimation) delayed = new_animation(tracks, 0, TRACKS, 40 * (int)late);
    g_autoptr(IbPixels) wanted = render_frame(prompt, index);
    g_autoptr(IbPixels) got = render_frame(delayed, index + late);
    g_autofree IbColor *colors = ib_pixels_colors(wanted, wanted->rect);
    assert_alike(colors, got, 0.01f);
  }
}

static void test_the_identity_changes_no_pixel(void) {
  for (Kind kind = PAINTED; kind < KINDS; kind++) {
    Track track = random_track();
    track.kind = kind;
    g_autoptr(IbSnapshot) image = new_image();
    g_autofree char *layers = add_keys(image, &track, 0);
    g_autoptr(IbAnimation) plain = animate(image, NULL);
    g_autofree char *entry =
        g_strdup_printf("{'name': 't', 'layers': [%s], 'transforms': [{'time': 0, 'x': 0, 'angle': "
                        "360, 'scale': 1, 'opacity': 1}]}",
                        layers);
    g_autoptr(IbAnimation) placed = play(image, entry);
    g_assert_cmpuint(count_frames(placed), ==, count_frames(plain));
    for (guint i = 0; i < count_frames(plain); i++) {
      g_autoptr(IbPixels) wanted = render_frame(plain, i);
      g_autoptr(IbPixels) got = render_frame(placed, i);
      g_assert_true(ib_pixels_equal(got, wanted));
    }
  }
}

static void test_a_change_of_parent_never_jumps(void) {
  for (int round = 0; round < 4 * ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    g_autoptr(GString) text = g_string_new(NULL);
    for (int t = 0; t < TRACKS; t++) {
      Track track = random_track();
      track =
          (Track){t == 0 ? POSED : track.kind, track.at, track.gap, 0, 1, 2, track.x, track.angle,
                  1 + fabs(track.scale),       1};
      g_autofree char *layers = add_keys(image, &track, t);
      describe(g_string_append(text, t > 0 ? ", " : ""), &track, layers, t, 0);
    }
    g_string_append(
        g_string_truncate(text, text->len - 1),
        ", 'parents': [{'time': 100, 'track': 't0', 'bone': {'stroke': 0, 'anchor': 1}},"
        "{'time': 200, 'track': 't1'}, {'time': 300, 'track': null}, {'time': 400, 'track': "
        "'t0'}]}");
    g_autoptr(IbAnimation) animation = play(image, text->str);
    for (int time = 100; time <= 400; time += 100)
      g_assert_cmpfloat(
          ib_affine_distance(ib_plan_placement(animation->plan, 2, time - 0.001).transform,
                             ib_plan_placement(animation->plan, 2, time + 0.001).transform,
                             image->canvas),
          <, 0.2);
  }
}

static void test_the_editor_saves_what_it_shows(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Track tracks[TRACKS] = {random_track(), random_track(), random_track()};
    tracks[1].kind = STROKES;
    IbSnapshot *image = new_scene(tracks, 0, TRACKS, 0);
    ((IbLayer *)image->layers->pdata[tracks[0].kind == PICTURE ? 1 : 2])->selected = TRUE;
    g_autoptr(IbPreparedScene) prepared = open_image(image);
    g_assert_cmpstr(prepared->scene->active->name, ==, "t1");
    assert_reads_back(prepared);
    draw(&prepared, tracks[1].start + 40, bar(50));
    g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 3);
    assert_reads_back(prepared);
  }
}

static void test_the_editor_keeps_what_tags_say(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a 1 (at 200ms, loop)", bar(100));
  add_key(image, "a 2", bar(200));
  add_block(image, "title (at 1s)", blue, P(50, 50));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  draw(&prepared, 600, bar(300));
  assert_reads_back(prepared);
  g_autoptr(IbSnapshot) tagged = saved(prepared);
  g_autofree char *document = get_document(tagged);
  g_assert_null(strstr(document, "tracks"));

  EDIT(prepared, 0, ib_track_remove_key(edit->scene->active, 0));
  assert_reads_back(prepared);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/scene-laws/tracks-render-as-each-does-alone",
                  test_tracks_render_as_each_does_alone);
  g_test_add_func("/scene-laws/delaying-every-track-delays-the-frames",
                  test_delaying_every_track_delays_the_frames);
  g_test_add_func("/scene-laws/the-identity-changes-no-pixel", test_the_identity_changes_no_pixel);
  g_test_add_func("/scene-laws/a-change-of-parent-never-jumps",
                  test_a_change_of_parent_never_jumps);
  g_test_add_func("/scene-laws/the-editor-saves-what-it-shows",
                  test_the_editor_saves_what_it_shows);
  g_test_add_func("/scene-laws/the-editor-keeps-what-tags-say",
                  test_the_editor_keeps_what_tags_say);
  return g_test_run();
}
