/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/host.h"

/* The Animation Editor: a window in which the user draws, poses, times and plays the tracks of a
 * scene. The edits themselves are functions in core/edit/. Nothing here calls GIMP, which is
 * reached through the callbacks in host.h.
 *
 * Widgets observe one session (session.h), which holds the undo history, playhead and selection. A
 * tool or a command changes a copy of the scene and commits it. A worker thread (worker.h) then
 * prepares the new scene, and the session notifies the widgets.
 *
 * - editor.c builds the window, whose state is in window.h, from toolbars.h, status-bar.h, panel.h,
 *   timeline.h and key-strip.h. controls.h has their helpers.
 * - The panel has tool-options.h, with transform-options.h and piece-list.h, and gap-section.h,
 *   with curve-editor.h.
 * - The timeline has ruler.h and lanes.h, which share time-axis.h, and track-list.h, with
 *   track-settings.h.
 * - canvas-view.h shows the frame and takes the pointer. viewport.h is its pan and zoom,
 *   canvas-renderer.h renders for it, and playback.h moves the playhead.
 * - tool.h is the interface of the tools in tool-*.c. overlay.h does their hit tests and drawing,
 *   and handles.h those of a placed track.
 * - command.h binds the commands in menu-*.c to menus, buttons and keys, which shortcuts.h lists.
 * - saving.h keeps the scene and the image in step, recovery.h keeps a copy of unsaved changes, and
 *   output-job.h runs Make Frames and Export in the background. busy-bar.h shows their progress. */

/* Shows the Animation Editor until the user closes it. */
void ib_editor_run(IbScene *scene, const IbHost *host);
