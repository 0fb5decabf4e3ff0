/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"
#include "core/rig/body-part.h"

/* Turns a flat drawing into a cut-out where it has to be one. Its limbs (limb-list.h) are taken one
 * by one from the front, once the figure has been lifted off any cape or tail (appendages.h):
 *
 * 1. limb-layout.h says where the limb starts: at its joint, or where it parts from its neighbour.
 * 2. limb-region.h finds its pixels, by a minimum cut.
 * 3. If it lies against anything, limb-cut.h lifts it off, and body-completion.h paints in what it
 *    covered. Otherwise it stays part of the body, and bends with it. */

/* Returns a reference to an array of IbBodyPart, in which the body is last. It is empty if the
 * drawing can be bound as it is. Only the bones whose `fits` say that they move the pixels count.
 * `textured` is what ib_lookup_textured_mesh() gives for those. */
GPtrArray *ib_cut_limbs(const IbBinder *binder, const IbPixels *pixels,
                        const IbTexturedMesh *textured, const IbBoneFit *fits);
