/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-transform.h"

#include "core/export/svg-text.h"

/* From the outermost. */
static const struct {
  const char *type, *neutral;
} parts[] = {{"translate", "0 0"}, {"rotate", "0"}, {"skewX", "0"}, {"scale", "1 1"}};

void ib_svg_transform_clear(IbSvgTransform *transform) {
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    ib_svg_attribute_clear(&transform->parts[i]);
}

static char *two_numbers(double x, double y, int places) {
  GString *text = g_string_new(NULL);
  ib_svg_append_number(text, x, places);
  ib_svg_append_number(g_string_append_c(text, ' '), y, places);
  return g_string_free(text, FALSE);
}

void ib_svg_transform_set(IbSvgTransform *transform, const IbSvgClock *clock, IbAffine value) {
  float angle = ib_angle(value.x);
  IbPoint down = ib_mul(value.y, ib_polar(1, -angle));
  char *values[] = {two_numbers(value.shift.x, value.shift.y, 2), ib_svg_number(glm_deg(angle), 4),
                    ib_svg_number(down.y == 0 ? 0 : glm_deg(atanf(down.x / down.y)), 3),
                    two_numbers(ib_norm(value.x), down.y, 5)};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    ib_svg_attribute_set(&transform->parts[i], clock, values[i]);
    g_free(values[i]);
  }
}

guint ib_svg_transform_open(const IbSvgTransform *transform, const IbSvgClock *clock,
                            GString *svg) {
  guint opened = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    const IbSvgAttribute *part = &transform->parts[i];
    if (part->first && (part->values || !g_str_equal(part->first, parts[i].neutral))) {
      ib_svg_attribute_open_transform(part, parts[i].type, clock, svg);
      opened++;
    }
  }
  return opened;
}
