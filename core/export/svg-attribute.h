/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The present time and the length of the animation, in milliseconds. */
typedef struct {
  int now, duration;
  gboolean repeats;
} IbSvgClock;

/* The values that one attribute takes over time, for a SMIL animation. Initialise it to zeros. */
typedef struct {
  char *first, *last;
  GString *values, *times; /* NULL until it changes */
} IbSvgAttribute;

void ib_svg_attribute_clear(IbSvgAttribute *attribute);

/* Sets the value, which must be escaped already, from now on. The first value holds from the start.
 * Returns the number of bytes that this adds. */
gsize ib_svg_attribute_set(IbSvgAttribute *attribute, const IbSvgClock *clock, const char *value);

/* Writes the first value as an attribute, unless it is the `inherited` one, which may be NULL. */
void ib_svg_attribute_write(const IbSvgAttribute *attribute, const char *name,
                            const char *inherited, GString *svg);

/* Writes the element that animates the attribute, if it changes. */
void ib_svg_attribute_write_animation(const IbSvgAttribute *attribute, const char *name,
                                      const IbSvgClock *clock, GString *svg);

/* Opens a group that has this attribute and the text of `others`, and clears the attribute. */
void ib_svg_attribute_open_group(IbSvgAttribute *attribute, const char *name, const char *others,
                                 const IbSvgClock *clock, GString *svg);

/* Opens a group whose transform, of a type such as "rotate", takes the values. */
void ib_svg_attribute_open_transform(const IbSvgAttribute *attribute, const char *type,
                                     const IbSvgClock *clock, GString *svg);
