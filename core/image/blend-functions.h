/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/blend-options.h"
#include "core/image/color.h"

/* Sets `overlap` to what each of `n` pixels becomes where the layer, `top`, lies on its backdrop.
 * All colours are in the blend space and are not premultiplied. The result's alpha is the share of
 * the overlap that remains, which is 1 unless the mode erases. `luminance` has the weights of red,
 * green and blue. */
void ib_blend_function(const IbBlendOptions *options, IbColor luminance, const IbColor *top,
                       const IbColor *under, int n, IbColor *overlap);
