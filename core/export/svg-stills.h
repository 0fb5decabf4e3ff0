/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-ink.h"

/* The background colour and the still layers, as PNG images within the SVG's text. They fail on a
 * layer that is too large for that. */

gboolean ib_svg_write_behind(const IbScene *scene, const IbSvgInk *ink, GString *svg,
                             GError **error);
gboolean ib_svg_write_front(const IbScene *scene, GString *svg, GError **error);
