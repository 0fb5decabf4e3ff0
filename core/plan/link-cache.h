/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/links.h"
#include "core/model/track-art.h"

/* The functions of links.h and bake.h, which ask the scene's memo first. */

GPtrArray *ib_links_recall(const IbScene *scene, IbPixels *const pictures[2], IbSurface surface,
                           const GPtrArray *lines);
GPtrArray *ib_links_recall_whole(const IbScene *scene, IbPixels *const pictures[2],
                                 IbSurface surface, const GPtrArray *lines);

/* `bent` gets what the links make of the picture, which may be NULL. */
GPtrArray *ib_links_recall_bend(const IbScene *scene, IbPixels *picture, IbSurface surface,
                                const GPtrArray *lines, IbPixels **bent);
