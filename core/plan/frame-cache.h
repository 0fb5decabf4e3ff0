/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/reduce.h"

/* The rendered frames of a looping animation. When it cannot hold them all, it keeps those that
 * will be played soonest. It has no lock of its own. */
typedef struct IbFrameCache IbFrameCache;

/* For `length` frames, of which it holds `capacity`. Both are at least 1. */
IbFrameCache *ib_frame_cache_new(guint length, guint capacity);
void ib_frame_cache_free(IbFrameCache *cache);

/* Moves the playhead to a frame, clamped to the last, and returns a new reference to that frame;
 * NULL if it is not rendered yet. */
cairo_surface_t *ib_frame_cache_seek(IbFrameCache *cache, guint index);

/* Finds the frame to render next. FALSE if there is nothing to do until the playhead moves. */
gboolean ib_frame_cache_wants(const IbFrameCache *cache, guint *index);

/* Takes over a frame that it lacks. If it is then too full, it drops the one needed last. */
void ib_frame_cache_put(IbFrameCache *cache, guint index, cairo_surface_t *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFrameCache, ib_frame_cache_free)
