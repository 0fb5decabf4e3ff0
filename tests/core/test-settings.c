/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The settings that an image keeps, and how the editor's model follows them. */

#include "core/document/settings.h"
#include "core/edit/editor-renderer.h"
#include "core/edit/history.h"
#include "core/edit/keys.h"
#include "core/edit/open.h"
#include "core/edit/scene-json.h"
#include "tests/core/documents.h"
#include "tests/core/scenes.h"

static IbSettingsChange no_change(void) {
  return (IbSettingsChange){ib_settings_default(), ib_settings_default()};
}

static void store(IbSnapshot *image, const IbSettingsChange *change) {
  g_autoptr(GBytes) old = image->document;
  image->document = ib_stored_change_settings(old, change, image->format);
  g_assert_nonnull(image->document);
}

static void set_other_value(const IbSetting *setting, IbSettings *settings) {
  gpointer field = G_STRUCT_MEMBER_P(settings, setting->offset);
  if (setting->kind == IB_SETTING_COLOR)
    *(IbColor *)field = (IbColor){0.001f, 0.7f, 0, 0.75f};
  else if (setting->kind == IB_SETTING_DOUBLE)
    *(double *)field = setting->most / 3;
  else if (setting->kind == IB_SETTING_CHOICE)
    while (setting->choices[*(int *)field + 1].name)
      ++*(int *)field;
  else
    *(int *)field = setting->kind == IB_SETTING_INT ? (int)setting->most : !*(int *)field;
}

/* The colour is outside sRGB. */
static void test_each_setting_comes_back(void) {
  const Babl *format = babl_format_with_space("R'G'B'A u16", babl_space("Rec2020"));
  for (const IbSetting *setting = ib_settings_table; setting->name; setting++) {
    IbSettingsChange change = no_change();
    set_other_value(setting, &change.after);
    g_autoptr(GBytes) stored = ib_stored_change_settings(NULL, &change, format);
    g_assert_cmpint(stored == NULL, ==, g_str_equal(setting->name, "strict"));
    if (!stored)
      continue;
    IbSettings read;
    g_assert_true(ib_stored_get_settings(stored, format, &read));
    for (const IbSetting *each = ib_settings_table; each->name; each++)
      g_assert_true(ib_setting_is_equal(each, &read, &change.after));
    g_assert_null(ib_stored_change_settings(stored, &change, format));
    g_assert_true(ib_stored_equal_but_for_settings(stored, NULL));
  }
}

static void test_all_else_in_the_document_stays(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'held': [{'path': 'c'}], 'editor': {'mine': 1, 'loop': 'later', "
                      "'turns': '3', 'fill-color': [1, null, 1, 1], 'inbetweens': 1e30}");
  g_ptr_array_set_size(image->paths, 0);
  g_autoptr(GBytes) before = g_bytes_ref(image->document);
  IbSettingsChange change = no_change();
  change.after.spline = TRUE;
  store(image, &change);

  IbSettings read;
  ib_stored_get_settings(image->document, image->format, &read);
  g_assert_true(read.spline && read.loop == IB_LOOP_ONCE && read.turns == 0);
  g_assert_true(read.fill_color.a == 0 && read.inbetweens == 999);
  g_assert_true(ib_stored_equal_but_for_settings(before, image->document));
  g_assert_false(ib_stored_equal_but_for_settings(NULL, image->document));
  g_autofree char *text = get_document(image);
  assert_holds(text, "later");
}

static void test_an_unreadable_document_is_not_changed(void) {
  static const char *const texts[] = {"{\"version\": 2}", "{\"version\": 1, \"keys\": [",
                                      "{\"version\": 1, \"editor\": 3}"};
  IbSettingsChange change = no_change();
  change.after.spline = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GBytes) stored = g_bytes_new_static(texts[i], strlen(texts[i]));
    g_assert_null(ib_stored_change_settings(stored, &change, babl_format("RGBA float")));
    g_assert_false(ib_stored_equal_but_for_settings(stored, NULL));
  }
}

static void test_following_gives_the_times_of_reading_again(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(50));
  add_key(image, "b (300ms)", bar(100));
  add_key(image, "c", bar(150));
  add_key(image, "d", bar(200));
  g_autoptr(IbScene) scene = ib_scene_open(image, NULL);
  g_autoptr(IbHistory) history = ib_history_new(scene);
  g_autoptr(IbScene) retimed = ib_scene_copy(scene);
  ib_scene_set_duration(retimed, 0, 700);
  ib_history_add(history, retimed, 0, NULL);

  IbSettingsChange change = no_change();
  change.after.inbetweens = 3;
  change.after.frame_rate = 10;
  ib_history_change_settings(history, &change);
  g_assert_false(ib_history_is_saved(history));
  assert_near(ib_scene_last_key(ib_history_scene(history))->time, 700 + 300 + 400, 1e-6);

  ib_history_go(history, -1);
  g_assert_true(ib_history_is_saved(history));
  store(image, &change);
  g_autoptr(IbScene) again = ib_scene_open(image, NULL);
  for (guint k = 0; k < ib_scene_n_keys(again); k++)
    assert_near(ib_scene_key(ib_history_scene(history), k)->time, ib_scene_key(again, k)->time,
                1e-6);
}

static IbPreparedScene *open_pixel_art_on_blue(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "box 1", (IbRect){20, 50, 40, 60}, red);
  add_painted(image, "box 2", (IbRect){220, 50, 40, 60}, red);
  set_document(image, "'editor': {'background-color': [0, 0, 1, 1], 'pixel-art': true, "
                      "'detect-pixel-art': false}");
  return open_image(image);
}

static void test_the_background_is_in_no_key_or_onion_skin(void) {
  g_autoptr(IbPreparedScene) prepared = open_pixel_art_on_blue();
  EDIT(prepared, 400, ib_edit_make_key(edit));
  g_assert_cmpint(ib_scene_key(prepared->scene, 1)->picture.pixels->rect.width, ==, 40);

  g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 0, NULL);
  IbEditorRenderer *renderer = ib_editor_renderer_new();
  for (int is_bare = 0; is_bare < 2; is_bare++) {
    int scale;
    IbQuality quality = {1, G_MAXINT16, .is_bare = is_bare};
    cairo_surface_t *frame = ib_editor_renderer_render(renderer, prepared, list, quality, &scale);
    g_assert_cmphex(*(guint32 *)cairo_image_surface_get_data(frame), ==, is_bare ? 0 : 0xff0000ff);
    cairo_surface_destroy(frame);
  }
  ib_editor_renderer_free(renderer);
}

static void test_pasting_keeps_the_settings_for_pixels(void) {
  IbSnapshot *image = three_keys();
  set_document(image, "'editor': {'easing': 'bounce'}");
  g_autoptr(IbPreparedScene) source = open_image(image), prepared = open_pixel_art_on_blue();
  g_autofree char *text = ib_scene_to_json(source);
  EDIT(prepared, 0, g_assert_true(ib_edit_read_json(edit, text, strlen(text), NULL)));
  const IbSettings *settings = &prepared->scene->settings;
  g_assert_cmpstr(ib_easing_choices[settings->easing].name, ==, "bounce");
  g_assert_true(settings->pixel_art && settings->background_color.b > 0.99);
  g_assert_false(settings->detect_pixel_art);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/settings/each-comes-back", test_each_setting_comes_back);
  g_test_add_func("/settings/all-else-stays", test_all_else_in_the_document_stays);
  g_test_add_func("/settings/unreadable", test_an_unreadable_document_is_not_changed);
  g_test_add_func("/settings/following", test_following_gives_the_times_of_reading_again);
  g_test_add_func("/settings/background", test_the_background_is_in_no_key_or_onion_skin);
  g_test_add_func("/settings/pasting", test_pasting_keeps_the_settings_for_pixels);
  return g_test_run();
}
