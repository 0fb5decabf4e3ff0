/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Each returns an array of IbLink that holds every pixel once. `lines` are IbGuideLine. */

/* Finds the objects of two pictures, either of which may be NULL, and what becomes of each. */
GPtrArray *ib_links_find(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines);

/* One link if the second picture is a copy of the first as a whole; else NULL. */
GPtrArray *ib_links_find_whole(IbPixels *const pictures[2], IbSurface surface,
                               const GPtrArray *lines);

/* For a picture that is the same in both keys: what has guides on it follows them. */
GPtrArray *ib_links_bend(IbPixels *picture, IbSurface surface, const GPtrArray *lines);
