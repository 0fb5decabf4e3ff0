/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/pixels/objects/links.h"

/* The functions of core/pixels/objects/links.h, with their results kept in the track's cache. Each
 * returns a new reference to an array that must not be changed. */

GPtrArray *ib_links_find_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                IbSurface surface, const GPtrArray *lines);
GPtrArray *ib_links_find_whole_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                      IbSurface surface, const GPtrArray *lines);

GPtrArray *ib_links_find_as_shots_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                         IbSurface surface, const GPtrArray *lines);

/* `bent` gets a new reference to the picture as the links bend it, or NULL if nothing is left. */
GPtrArray *ib_links_bend_cached(const IbTrackArt *art, IbPixels *picture, IbSurface surface,
                                const GPtrArray *lines, IbPixels **bent);
