/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/align/contour.h"

/* Elastic matching: the correspondence of two contours that best agrees in tangent and position, by
 * dynamic programming over their nodes (Sederberg and Greenwood 1992). Stretching is costed as in
 * the square root velocity metric (Srivastava, Klassen, Joshi and Jermyn 2011), so a side of a
 * polygon meets the side that runs the same way, however much longer that is.
 *
 * The match begins near `start`, and runs backwards along the second contour if `reversed`. Neither
 * contour may be of no length. Returns a new array of IbKnot. */
GArray *ib_elastic_match(IbContour *const contours[2], IbKnot start, gboolean reversed);
