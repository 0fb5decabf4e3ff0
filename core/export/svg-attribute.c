/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-attribute.h"

#include <math.h>

#include "core/export/svg-text.h"

/* Milliseconds. Values change this much early, so that rounding cannot leave a player that is set
 * to a frame's start on the frame before. */
#define LEAD 0.5

void ib_svg_attribute_clear(IbSvgAttribute *track) {
  g_free(track->first);
  g_free(track->last);
  if (track->values) {
    g_string_free(track->values, TRUE);
    g_string_free(track->times, TRUE);
  }
  *track = (IbSvgAttribute){0};
}

gsize ib_svg_attribute_set(IbSvgAttribute *track, const IbSvgClock *clock, const char *value) {
  if (g_strcmp0(track->last, value) == 0)
    return 0;
  g_free(track->last);
  track->last = g_strdup(value);
  if (!track->first) {
    track->first = g_strdup(value);
    return 0;
  }

  if (!track->values) {
    track->values = g_string_new(track->first);
    track->times = g_string_new("0");
  }
  gsize before = track->values->len + track->times->len;
  g_string_append(g_string_append_c(track->values, ';'), value);
  ib_svg_append_number(g_string_append_c(track->times, ';'), (clock->now - LEAD) / clock->duration,
                       (int)log10(clock->duration) + 2);
  return track->values->len + track->times->len - before;
}

void ib_svg_attribute_write(const IbSvgAttribute *track, const char *name, const char *inherited,
                            GString *svg) {
  if (track->first && g_strcmp0(track->first, inherited) != 0)
    g_string_append_printf(svg, " %s=\"%s\"", name, track->first);
}

/* Ends an animating element. */
static void write_steps(const IbSvgAttribute *track, const IbSvgClock *clock, GString *svg) {
  g_string_append_printf(
      svg, " calcMode=\"discrete\" dur=\"%dms\" %s keyTimes=\"%s\" values=\"%s\"/>",
      clock->duration, clock->repeats ? "repeatCount=\"indefinite\"" : "fill=\"freeze\"",
      track->times->str, track->values->str);
}

void ib_svg_attribute_write_animation(const IbSvgAttribute *track, const char *name,
                                      const IbSvgClock *clock, GString *svg) {
  if (!track->values)
    return;
  g_string_append_printf(svg, "<animate attributeName=\"%s\"", name);
  write_steps(track, clock, svg);
}

void ib_svg_attribute_open_transform(const IbSvgAttribute *track, const char *type,
                                     const IbSvgClock *clock, GString *svg) {
  g_string_append_printf(svg, "<g transform=\"%s(%s)\">", type, track->first);
  if (!track->values)
    return;
  g_string_append_printf(svg, "<animateTransform attributeName=\"transform\" type=\"%s\"", type);
  write_steps(track, clock, svg);
}
