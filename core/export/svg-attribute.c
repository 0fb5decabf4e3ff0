/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-attribute.h"

#include <math.h>

#include "core/export/svg-text.h"

/* Milliseconds. Values change this much early, so that rounding cannot leave a player that is set
 * to a frame's start on the frame before. */
#define LEAD 0.5

void ib_svg_attribute_clear(IbSvgAttribute *attribute) {
  g_free(attribute->first);
  g_free(attribute->last);
  if (attribute->values) {
    g_string_free(attribute->values, TRUE);
    g_string_free(attribute->times, TRUE);
  }
  *attribute = (IbSvgAttribute){0};
}

gsize ib_svg_attribute_set(IbSvgAttribute *attribute, const IbSvgClock *clock, const char *value) {
  if (g_strcmp0(attribute->last, value) == 0)
    return 0;
  g_free(attribute->last);
  attribute->last = g_strdup(value);
  if (!attribute->first) {
    attribute->first = g_strdup(value);
    return 0;
  }

  if (!attribute->values) {
    attribute->values = g_string_new(attribute->first);
    attribute->times = g_string_new("0");
  }
  gsize before = attribute->values->len + attribute->times->len;
  g_string_append(g_string_append_c(attribute->values, ';'), value);
  ib_svg_append_number(g_string_append_c(attribute->times, ';'),
                       (clock->now - LEAD) / clock->duration, (int)log10(clock->duration) + 2);
  return attribute->values->len + attribute->times->len - before;
}

void ib_svg_attribute_write(const IbSvgAttribute *attribute, const char *name,
                            const char *inherited, GString *svg) {
  if (attribute->first && g_strcmp0(attribute->first, inherited) != 0)
    g_string_append_printf(svg, " %s=\"%s\"", name, attribute->first);
}

/* Ends an animating element. */
static void write_steps(const IbSvgAttribute *attribute, const IbSvgClock *clock, GString *svg) {
  g_string_append_printf(
      svg, " calcMode=\"discrete\" dur=\"%dms\" %s keyTimes=\"%s\" values=\"%s\"/>",
      clock->duration, clock->repeats ? "repeatCount=\"indefinite\"" : "fill=\"freeze\"",
      attribute->times->str, attribute->values->str);
}

void ib_svg_attribute_write_animation(const IbSvgAttribute *attribute, const char *name,
                                      const IbSvgClock *clock, GString *svg) {
  if (!attribute->values)
    return;
  g_string_append_printf(svg, "<animate attributeName=\"%s\"", name);
  write_steps(attribute, clock, svg);
}

void ib_svg_attribute_open_group(IbSvgAttribute *attribute, const char *name, const char *others,
                                 const IbSvgClock *clock, GString *svg) {
  g_string_append_printf(svg, "<g%s", others);
  ib_svg_attribute_write(attribute, name, NULL, svg);
  g_string_append_c(svg, '>');
  ib_svg_attribute_write_animation(attribute, name, clock, svg);
  ib_svg_attribute_clear(attribute);
}

void ib_svg_attribute_open_transform(const IbSvgAttribute *attribute, const char *type,
                                     const IbSvgClock *clock, GString *svg) {
  g_string_append_printf(svg, "<g transform=\"%s(%s)\">", type, attribute->first);
  if (!attribute->values)
    return;
  g_string_append_printf(svg, "<animateTransform attributeName=\"transform\" type=\"%s\"", type);
  write_steps(attribute, clock, svg);
}
