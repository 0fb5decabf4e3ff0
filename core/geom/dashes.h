/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A dash pattern, like SVG's stroke-dasharray and stroke-dashoffset, and how two are blended.
 * dash-cut.h applies one to a line. */

/* The most lengths in a pattern. GIMP's dash editor has this many segments. */
#define IB_MAX_DASHES 24

/* Pixels: the longest dash, gap or offset. */
#define IB_MAX_DASH_LENGTH 1000000

/* All zeros is a solid line. Unused lengths are 0, so that patterns can be hashed as bytes. */
typedef struct {
  guint n;                      /* even */
  float offset;                 /* pixels of the pattern that come before the line's start */
  float lengths[IB_MAX_DASHES]; /* pixels, without caps: a dash, a gap, a dash and so on */
} IbDashes;

/* The pattern of any number of lengths, in its simplest form: rounded to a thousandth of a pixel,
 * with no empty gap and no repetition. An odd list is taken twice, as in SVG, and what then does
 * not fit is left out. Lengths are cut to their limit. With no gap, or with a negative length, the
 * result is solid. */
IbDashes ib_dashes_new(const float *lengths, guint n, float offset);

/* The length in pixels after which the pattern repeats; 0 if it is solid. */
double ib_dashes_period(const IbDashes *dashes);

/* Whether the lengths and the offsets are all within `tolerance` pixels of each other. */
gboolean ib_dashes_equal(const IbDashes *a, const IbDashes *b, float tolerance);

IbDashes ib_dashes_scale(const IbDashes *dashes, double factor);

/* The pattern that is met by going backwards from the line's start. */
IbDashes ib_dashes_reverse(const IbDashes *dashes);

/* Rewrites two patterns so that their dashes correspond, without changing how either looks. The
 * finer one is repeated, and the one with fewer gaps is given empty ones. `stretch` is how many
 * times longer the second's line is: a pattern that only grows with its line is not repeated. */
void ib_dashes_pair(IbDashes pair[2], double stretch);

/* Blends two patterns, on lines of one length. Gaps that only one has open from nothing, and the
 * offset takes the shorter way round. At 0 and 1 the result is `a` or `b`. */
IbDashes ib_dashes_mix(const IbDashes *a, const IbDashes *b, float t);
