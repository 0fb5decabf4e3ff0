/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* Something that the user can do, by a menu, a button or a key. Strings are not yet translated. */
typedef struct {
  const char *name;
  const char *label, *tooltip;
  const char *accelerator, *icon; /* either may be NULL */
  void (*run)(IbEditorWindow *editor, int argument);
  int argument;

  /* Each may be NULL. A command that has `is_on` is a toggle. */
  gboolean (*can_run)(const IbEditorWindow *editor, int argument);
  gboolean (*is_on)(const IbEditorWindow *editor, int argument);
} IbCommand;

/* A menu. Its commands end at one with no name, and one with no label is a separator. */
typedef struct {
  const char *label;
  const IbCommand *commands;
} IbMenu;

#define IB_SEPARATOR {.name = ""}

extern const IbMenu ib_file_menu, ib_edit_menu, ib_track_menu, ib_key_menu, ib_pose_menu,
    ib_view_menu;

/* All the menus in order, ending with NULL. */
extern const IbMenu *const ib_menus[];

/* All the tools in order, ending with NULL. */
extern const IbTool *const ib_tools[];

void ib_window_run(IbEditorWindow *editor, const char *command);
void ib_window_pick_tool(IbEditorWindow *editor, const IbTool *tool);

/* Picks another tool if the present one no longer suits: as the camera is selected or left, or as
 * the playhead leaves the rest pose. */
void ib_window_follow_session(IbEditorWindow *editor);

/* Runs the command, or picks the tool, that the key is for. Returns whether there is one. */
gboolean ib_window_press_key(IbEditorWindow *editor, const GdkEventKey *event);

/* A button that follows the named command. It shows the `label`, or if that is NULL the icon. */
GtkWidget *ib_command_button_new(IbEditorWindow *editor, const char *name, const char *label);

/* A row of such buttons with icons, which share its width. The names end with NULL. */
GtkWidget *ib_command_row_new(IbEditorWindow *editor, const char *const *names);

GtkWidget *ib_menu_bar_new(IbEditorWindow *editor);

/* Pops up a menu of the commands, which end with NULL; "" is a separator. */
void ib_window_pop_up(IbEditorWindow *editor, GtkWidget *over, const char *const *commands);

/* "Ctrl+S" for "<Primary>s". */
char *ib_accelerator_label(const char *accelerator);

/* "Tooltip (Ctrl+S)", translated. `accelerator` may be NULL. */
char *ib_tooltip_with_key(const char *tooltip, const char *accelerator);

/* The label, translated, with no mnemonic. */
char *ib_command_title(const IbCommand *command);
