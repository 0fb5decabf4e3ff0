/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/pixels/objects/links.h"

/* The functions of links.h and bake.h, which ask the scene's memo first. */

GPtrArray *ib_links_find_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                IbSurface surface, const GPtrArray *lines);
GPtrArray *ib_links_find_whole_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                      IbSurface surface, const GPtrArray *lines);

/* `bent` gets what the links make of the picture, which may be NULL. */
GPtrArray *ib_links_bend_cached(const IbTrackArt *art, IbPixels *picture, IbSurface surface,
                                const GPtrArray *lines, IbPixels **bent);
