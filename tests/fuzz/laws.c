/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/fuzz/laws.h"

#include "core/document/load.h"
#include "core/document/text.h"
#include "core/render/painter.h"

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED) {
  g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  babl_init();
  return 0;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
  try_input((const char *)data, size);
  return 0;
}

/* A few frames are drawn, as a transform can put a track anywhere at any size. */
static void assert_draws(const IbPlan *plan) {
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(plan));
  g_autoptr(IbPainter) painter = ib_painter_new(background, 64, 64);
  for (guint third = 1; third < 3; third++) {
    g_autoptr(IbDrawList) list = ib_plan_frame(plan, third * ib_plan_timing(plan)->frames->len / 3);
    for (guint i = 0; i < list->drawings->len; i++)
      g_assert_true(isfinite(ib_affine_area(ib_draw_list_drawing(list, i)->transform)));
    g_ptr_array_unref(ib_painter_patches(painter, list));
  }
}

void assert_plays(const IbPlan *plan) {
  if (ib_scene_is_stated(ib_plan_scene(plan)))
    assert_draws(plan);
  const IbTrackArt *lead = ib_plan_lead(plan);
  for (guint gap = 0; gap < ib_art_gaps(lead); gap++) {
    g_autoptr(IbDrawing) drawing =
        ib_plan_track_at(plan, lead->id, ib_art_time_at(lead, gap + 0.5));
    for (guint m = 0; m < drawing->strokes->len; m++) {
      const IbLine *line = ib_drawing_stroke(drawing, m)->line;
      for (guint i = 0; i < line->n; i++)
        g_assert_true(isfinite(line->points[i].x) && isfinite(line->points[i].y));
    }
  }
}

static char *text_for_scripts(const IbSnapshot *image) {
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonObject) document = ib_document_load(image, warnings, &error);
  g_assert_no_error(error);
  g_autofree char *said = ib_warnings_text(warnings);
  g_assert_true(g_utf8_validate(said, -1, NULL));
  return ib_document_print(document);
}

void assert_document_is_sound(IbSnapshot *image) {
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  if (assert_verdict(animation->plan != NULL, animation->error))
    assert_plays(animation->plan);

  /* Members of a later release may be given back only to an image that has them. */
  g_autoptr(IbSnapshot) other = three_keys();
  other->document = g_bytes_ref(image->document);
  g_autofree char *text = text_for_scripts(image), *refusal = try_document(other, text);
  g_assert_cmpstr(refusal, ==, NULL);
  g_autofree char *again = text_for_scripts(other);
  g_assert_cmpstr(again, ==, text);
}
