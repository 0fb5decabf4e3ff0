/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gdk/gdk.h>

#include "core/edit/freehand.h"
#include "ui/editor/canvas-renderer.h"

/* Pixels of the screen within which the pointer is on a thing. */
#define IB_PICK_RADIUS 9

/* What a tool knows of the pointer and the easel. Places are on the canvas. */
typedef struct {
  IbSession *session;
  const IbCanvasContent *content;
  float pixel; /* the size of one of the screen's */
  IbPoint at, start;
  GdkModifierType modifiers;
  gboolean is_inside, is_down;
  gboolean has_moved; /* far enough for a drag, and not a click */
  GArray *samples;    /* IbPenSample, since the press; it lasts until the result shows */
  IbEdit *edit;       /* from press to release */
  gpointer state;     /* the tool's own; all zeros when the tool is picked */
} IbToolContext;

/* The options that the side panel shows for a tool. */
typedef enum {
  IB_OPTIONS_PAIRS,
  IB_OPTIONS_STROKE,
  IB_OPTIONS_BONE,
  IB_OPTIONS_WEIGHTS,
} IbToolOptions;

/* Any function but `hint` may be NULL. */
struct IbTool {
  const char *label, *tooltip, *icon, *accelerator;
  IbToolOptions options;
  gboolean works_at_rest; /* using it moves the playhead to the rest pose */
  gboolean shows_pointer; /* what it draws follows the pointer even with no button down */
  gboolean fades_canvas;  /* it draws over the whole frame, so onion skins would only confuse */
  gsize state_size;

  /* What to do next, translated. */
  const char *(*hint)(const IbSession *session);

  /* Returns whether to go on with the gesture. */
  gboolean (*press)(IbToolContext *context);
  void (*drag)(IbToolContext *context);
  void (*release)(IbToolContext *context);

  /* Completes what takes several clicks, and frees what the state holds. */
  void (*finish)(IbToolContext *context);

  /* In the canvas's coordinates. */
  void (*draw)(IbToolContext *context, cairo_t *cr);
};

static inline gboolean ib_tool_is_for_bones(const IbTool *tool) {
  return tool->options == IB_OPTIONS_BONE || tool->options == IB_OPTIONS_WEIGHTS;
}

extern const IbTool ib_draw_tool, ib_redraw_tool, ib_select_tool, ib_pair_tool, ib_bones_tool,
    ib_pose_tool, ib_weights_tool;
