/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/paper.h"

/* The marks of a picture without the paper that they are on, trimmed; NULL if there are none. Laid
 * on that paper again, they look as they did. */
IbPixels *ib_lift_marks(const IbPixels *pixels, const IbPaper *paper);
