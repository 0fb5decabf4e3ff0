/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <babl/babl.h>

#include "core/geom/rect.h"
#include "core/image/blend-options.h"
#include "core/image/color.h"

/* Layer modes, by the model of Porter and Duff's "Compositing Digital Images" (1984). A pixel has
 * three regions: one that only the layer covers, one that only its backdrop covers, and their
 * overlap. The mode's function (blend-functions.h) colours the overlap, in the blend space. The
 * composite mode says which of the other two regions remain, and all are added up in the composite
 * space. */

/* A layer mode with its options, for one colour space. Blends are interned and never freed, so two
 * can be compared with ==. */
typedef const struct IbBlending *IbBlend;

#define IB_BLEND_NORMAL ((IbBlend)NULL)

/* The blend for colours in the space of `format`. Any thread may call it. */
IbBlend ib_blend_get(IbBlendOptions options, const Babl *format);
IbBlendOptions ib_blend_options(IbBlend blend);

static inline IbMode ib_blend_mode(IbBlend blend) {
  return ib_blend_options(blend).mode;
}

/* Whether it is Normal mode in any composite space, so that opaque paint just hides what is under
 * it. */
static inline gboolean ib_blend_covers(IbBlend blend) {
  IbBlendOptions options = ib_blend_options(blend);
  return options.mode == IB_MODE_NORMAL && options.composite == IB_COMPOSITE_UNION;
}

/* Whether the backdrop shows where the layer is transparent. */
static inline gboolean ib_blend_keeps_backdrop(IbBlend blend) {
  return ib_blend_options(blend).composite <= IB_COMPOSITE_CLIP_TO_BACKDROP;
}

/* Whether paint is composited just as it is. The opacities of two keys may add up to slightly under
 * 1 through rounding. */
static inline gboolean ib_blend_is_plain(float opacity, IbBlend blend) {
  return opacity > 0.9999f && blend == IB_BLEND_NORMAL;
}

/* The blend that a layer gets as the lowest of an image or a group. GIMP draws that one as Normal,
 * unless it dissolves. */
IbBlend ib_blend_as_lowest(IbBlend blend);

/* Composites `n` colours on as many others, in Normal mode. */
void ib_over_row(const IbColor *top, float opacity, int n, IbColor *under);

/* The same in any mode. The colours cover `row`, which is one pixel high, and whose place on the
 * canvas decides the grain of Dissolve. */
void ib_blend_row(const IbColor *top, float opacity, IbBlend blend, IbRect row, IbColor *under);

/* Moves each of `n` colours towards another by its share, in the blend's composite space. */
void ib_mix_row(const IbColor *to, const float *shares, IbBlend blend, int n, IbColor *colors);
