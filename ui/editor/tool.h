/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gdk/gdk.h>

#include "core/edit/camera.h"
#include "core/edit/freehand.h"
#include "core/edit/tracks.h"
#include "ui/editor/canvas-content.h"

/* Screen pixels within which the pointer hits a stroke, joint or handle. */
#define IB_PICK_RADIUS 9

/* What a tool knows of the pointer and the canvas view. Points are in canvas coordinates, as the
 * active track is drawn unless the tool `places`. */
typedef struct {
  IbSession *session;
  const IbCanvasContent *content;
  float pixel; /* the size of a screen pixel on the canvas */
  IbPoint at, start;
  IbPoint on_canvas; /* `at`, as the active track is placed */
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
  IB_OPTIONS_ERASER,
  IB_OPTIONS_TRANSFORM,
  IB_OPTIONS_BONE,
  IB_OPTIONS_WEIGHTS,
} IbToolOptions;

/* A tool of the canvas view, defined in a file named tool-*.c. It needs `hint`, `press` and `draw`,
 * and `release` if `press` can return TRUE. The other functions may be NULL. */
struct IbTool {
  const char *label, *tooltip, *icon, *accelerator;
  IbToolOptions options;
  gboolean places; /* it changes where a track is, so its points are on the canvas, and not where
                      the track is drawn */
  gboolean works_at_rest; /* the canvas shows the rest pose, in place of the frame */
  gboolean shows_pointer; /* what it draws follows the pointer even with no button down */
  gboolean fades_canvas;  /* its overlay covers the frame, so onion skins are hidden */
  gsize state_size;

  /* What to do next, translated. */
  const char *(*hint)(const IbSession *session);

  /* Returns whether to go on with the gesture. */
  gboolean (*press)(IbToolContext *context);
  void (*drag)(IbToolContext *context);
  void (*release)(IbToolContext *context);

  /* Commits an action that takes several clicks, and frees what the state holds. */
  void (*finish)(IbToolContext *context);

  /* Draws the tool's overlay, in canvas coordinates. */
  void (*draw)(IbToolContext *context, cairo_t *cr);
};

static inline gboolean ib_tool_is_for_bones(const IbTool *tool) {
  return tool->options == IB_OPTIONS_BONE || tool->options == IB_OPTIONS_WEIGHTS;
}

extern const IbTool ib_draw_tool, ib_redraw_tool, ib_select_tool, ib_pair_tool, ib_bones_tool,
    ib_pose_tool, ib_weights_tool, ib_move_tool, ib_camera_tool, ib_attach_tool, ib_nodes_tool,
    ib_erase_tool;

/* Whether the Camera tool is picked before there is a camera. The controls then stand for the one
 * that is to come, and not for the active track. */
static inline gboolean ib_session_lacks_camera(const IbSession *session) {
  return session->tool == &ib_camera_tool && !ib_scene_camera(ib_session_scene(session));
}
