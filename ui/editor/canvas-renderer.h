/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/canvas-content.h"

/* Renders what the canvas view shows: the frame on one worker thread, and the onion skins and trail
 * on another. */
typedef struct IbCanvasRenderer IbCanvasRenderer;

/* `on_ready` is called from the main loop whenever the content has changed. */
IbCanvasRenderer *ib_canvas_renderer_new(IbSession *session, void (*on_ready)(gpointer data),
                                         gpointer data);
void ib_canvas_renderer_free(IbCanvasRenderer *self);

const IbCanvasContent *ib_canvas_renderer_content(const IbCanvasRenderer *self);

/* Requests whatever the session now needs rendered. `zoom` is screen pixels per canvas pixel.
 */
void ib_canvas_renderer_update(IbCanvasRenderer *self, double zoom);
