/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/classifications.h"

#include "core/read/classify/classify.h"
#include "core/read/read.h"

IbClassification *classes_of(IbSnapshot *image, IbKeyChoice keys) {
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  return ib_classify(image, keys, warnings);
}

void assert_roles(IbSnapshot *image, IbKeyChoice keys, const char *wanted) {
  g_autoptr(IbClassification) classes = classes_of(image, keys);
  g_autoptr(GString) roles = g_string_new(NULL);
  for (guint i = 0; i < classes->layers->len; i++) {
    g_string_append_c(roles, "?KSI"[ib_classified_layer(classes, i)->role]);
    g_assert_nonnull(ib_classified_layer(classes, i)->reason);
  }
  g_assert_cmpstr(roles->str, ==, wanted);
}

void assert_owners(IbSnapshot *image, const char *wanted) {
  g_autoptr(IbClassification) classes = classes_of(image, IB_KEYS_AUTO);
  g_autoptr(GString) owners = g_string_new(NULL);
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    g_string_append(owners, i > 0 ? ", " : "");
    if (path->path_key >= 0)
      g_string_append_printf(owners, "%d", path->path_key);
    else
      g_string_append(owners, path->owner ? path->owner->layer->item.name : "-");
    if (path->part)
      g_string_append_printf(owners, "/%s", path->part);
  }
  g_assert_cmpstr(owners->str, ==, wanted);
}

void assert_ambiguity(IbSnapshot *image, const char *pattern) {
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  ib_classification_free(ib_classify(image, IB_KEYS_AUTO, warnings));
  g_autofree char *text = ib_warnings_text(warnings);
  if (!pattern || !g_regex_match_simple(pattern, text, 0, 0))
    g_assert_cmpstr(text, ==, pattern ? pattern : "");
}

const IbTrackArt *derive_lead(IbSnapshot *image, const IbSettings *settings, IbWarnings *warnings) {
  g_autoptr(IbClassification) classes = ib_classify(image, settings->keys, warnings);
  g_autoptr(GError) error = NULL;
  g_autoptr(IbScene) scene = ib_read_scene(classes, settings, warnings, &error);
  g_assert_no_error(error);
  ib_warnings_add(warnings, scene->warnings);
  IbSceneArt *art = ib_scene_art_new(scene, NULL, warnings, &error);
  g_assert_no_error(error);
  g_test_queue_destroy((GDestroyNotify)ib_scene_art_free, art);
  return art->lead;
}

const IbTrackArt *lead_art(IbSnapshot *image, const IbSettings *settings) {
  IbSettings defaults = ib_settings_default();
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  return derive_lead(image, settings ? settings : &defaults, warnings);
}

IbLayer *blot(IbLayer *layer, IbRect rect, IbColor color) {
  g_autoptr(IbPixels) old = layer->picture.pixels;
  IbPixels *pixels =
      ib_pixels_new(old ? ib_rect_union(old->rect, rect) : rect, babl_format("R'G'B'A u8"));
  if (old)
    ib_pixels_paste(pixels, old);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      ib_pixels_set(pixels, x, y, 1, &color);
  layer->picture.pixels = pixels;
  layer->bounds = pixels->rect;
  return layer;
}

IbLayer *draw_man(IbLayer *layer, int x, int arms) {
  blot(layer, (IbRect){x - 2, 100, 4, 120}, black);
  blot(layer, (IbRect){x - 35, 130 + arms, 70, 4}, black);
  return blot(layer, (IbRect){x - 20, 220, 40 + arms / 2, 4}, black);
}

gboolean refusal_says(IbSnapshot *image, const char *text) {
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_nonnull(animation->error);
  return strstr(animation->error->message, text) != NULL;
}

IbLayer *add_body(IbSnapshot *image, const char *name) {
  return blot(add_painted(image, name, (IbRect){120, 160, 160, 80}, green),
              (IbRect){160, 120, 80, 160}, green);
}
