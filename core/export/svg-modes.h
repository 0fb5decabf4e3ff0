/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/plan.h"

/* A browser has some of GIMP's layer modes, as values of CSS's mix-blend-mode. An element gets one
 * through a class of the same name, since a class can be animated. */

/* The name of the browser's nearest mode, which is "normal" if it has none like it. */
const char *ib_svg_mode(IbBlend blend);

/* The class for that mode as an attribute with a space before it, or "". Free it with g_free(). */
char *ib_svg_mode_attribute(IbBlend blend);

/* Appends a style element with a class for each mode that the plan needs. */
void ib_svg_write_mode_classes(const IbPlan *plan, GString *svg);

/* Warns of each layer that a browser cannot show as the frames do. The still layers behind all that
 * moves are not among them, since they are flattened first. */
void ib_svg_warn(const IbPlan *plan, IbWarnings *warnings);
