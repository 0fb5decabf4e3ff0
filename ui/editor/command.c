/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/command.h"

#include <glib/gi18n-lib.h>

#include "core/edit/tracks.h"
#include "ui/editor/controls.h"
#include "ui/editor/tool.h"

const IbMenu *const ib_menus[] = {
    &ib_file_menu, &ib_edit_menu, &ib_track_menu, &ib_key_menu, &ib_pose_menu, &ib_view_menu, NULL};
const IbTool *const ib_tools[] = {&ib_draw_tool,
                                  &ib_redraw_tool,
                                  &ib_select_tool,
                                  &ib_nodes_tool,
                                  &ib_erase_tool,
                                  &ib_pair_tool,
                                  &ib_move_tool,
                                  &ib_camera_tool,
                                  &ib_attach_tool,
                                  &ib_bones_tool,
                                  &ib_pose_tool,
                                  &ib_weights_tool,
                                  NULL};

/* What ties a button or a menu item to its command. */
typedef struct {
  IbEditorWindow *editor;
  const IbCommand *command;
  gboolean is_updating; /* the control is being set by code, and not by the user */
} Binding;

static const IbCommand *find_command(const char *name) {
  for (const IbMenu *const *menu = ib_menus; *menu; menu++)
    for (const IbCommand *command = (*menu)->commands; command->name; command++)
      if (g_str_equal(command->name, name))
        return command;
  g_error("There is no command called %s", name);
}

static gboolean can_run(const IbEditorWindow *editor, const IbCommand *command) {
  return !command->can_run || command->can_run(editor, command->argument);
}

/* First commits a number that is still being typed, or a chain of bones that is still open. */
static void run(IbEditorWindow *editor, const IbCommand *command) {
  GtkWidget *focus = gtk_window_get_focus(editor->window);
  if (GTK_IS_SPIN_BUTTON(focus))
    gtk_spin_button_update(GTK_SPIN_BUTTON(focus));
  ib_canvas_view_finish(editor->canvas_view);
  if (editor->session->message)
    ib_session_clear_message(editor->session);
  if (can_run(editor, command))
    command->run(editor, command->argument);
}

void ib_window_run(IbEditorWindow *editor, const char *command) {
  run(editor, find_command(command));
}

/* The Camera tool works on the camera's track, and no other tool does but Attach. */
static void choose_track_for(IbEditorWindow *editor, const IbTool *tool) {
  const IbScene *scene = ib_session_scene(editor->session);
  const IbTrack *camera = ib_scene_camera(scene),
                *other = ib_scene_find_track(scene, editor->last_track);
  for (guint t = scene->tracks->len; (!other || other == camera) && t-- > 0;)
    other = ib_scene_track(scene, t);
  if (camera && tool == &ib_camera_tool)
    ib_session_select_track(editor->session, camera->id);
  else if (other && scene->active == camera && tool != &ib_attach_tool)
    ib_session_select_track(editor->session, other->id);
}

void ib_window_pick_tool(IbEditorWindow *editor, const IbTool *tool) {
  IbSession *session = editor->session;
  ib_canvas_view_finish(editor->canvas_view);
  if (session->tool->places != tool->places && session->keys->len == 1)
    g_array_set_size(session->keys, 0);
  if (tool->works_at_rest)
    ib_session_go_to(session, session->time);
  session->tool = tool;
  editor->rest_time = session->time;
  choose_track_for(editor, tool);
  if (tool != &ib_select_tool && tool != &ib_redraw_tool && tool != &ib_nodes_tool)
    g_array_set_size(session->strokes, 0);
  ib_session_prune_selection(session);
  ib_session_clear_message(session);
  ib_session_notify(session, IB_CHANGED_OPTIONS | IB_CHANGED_SELECTION);
}

void ib_window_follow_session(IbEditorWindow *editor) {
  const IbSession *session = editor->session;
  const IbScene *scene = ib_session_scene(session);
  gboolean is_camera = scene->active->kind == IB_TRACK_CAMERA;
  gboolean is_new = scene->active->id != editor->shown_track;
  editor->shown_track = scene->active->id;
  editor->last_track = is_camera ? editor->last_track : scene->active->id;
  if (is_new && is_camera && session->tool != &ib_camera_tool && scene->tracks->len > 1)
    ib_window_pick_tool(editor, &ib_camera_tool);
  else if (is_new && !is_camera && session->tool == &ib_camera_tool && ib_scene_camera(scene))
    ib_window_pick_tool(editor, &ib_move_tool);
  else if (session->tool->works_at_rest &&
           (session->is_playing || session->time != editor->rest_time))
    ib_window_pick_tool(editor, ib_scene_rest_key(scene) ? &ib_pose_tool : &ib_move_tool);
}

/* Matches more loosely than GTK: a sign such as "=" needs Shift on some keyboards, letters are not
 * Latin on others, and the keypad has key codes of its own. */
static gboolean is_key_for(const GdkEventKey *event, const char *accelerator) {
  guint wanted = 0, latin = 0;
  GdkModifierType modifiers = 0, held = event->state & gtk_accelerator_get_default_mod_mask();
  if (accelerator)
    gtk_accelerator_parse(accelerator, &wanted, &modifiers);
  gunichar sign = gdk_keyval_to_unicode(wanted);
  if (g_unichar_ispunct(sign) || g_unichar_isdigit(sign))
    held &= ~GDK_SHIFT_MASK;
  if (event->group > 0)
    gdk_keymap_translate_keyboard_state(gdk_keymap_get_for_display(gdk_display_get_default()),
                                        event->hardware_keycode, 0, 0, &latin, NULL, NULL, NULL);
  gunichar typed = gdk_keyval_to_unicode(gdk_keyval_to_lower(event->keyval));
  return wanted && held == modifiers &&
         (wanted == event->keyval || wanted == latin || (typed && typed == sign));
}

gboolean ib_window_press_key(IbEditorWindow *editor, const GdkEventKey *event) {
  for (const IbTool *const *tool = ib_tools; *tool; tool++)
    if (is_key_for(event, (*tool)->accelerator)) {
      ib_window_pick_tool(editor, *tool);
      return TRUE;
    }
  for (const IbMenu *const *menu = ib_menus; *menu; menu++)
    for (const IbCommand *command = (*menu)->commands; command->name; command++)
      if (is_key_for(event, command->accelerator)) {
        run(editor, command);
        return TRUE;
      }
  return FALSE;
}

char *ib_accelerator_label(const char *accelerator) {
  guint key;
  GdkModifierType modifiers;
  gtk_accelerator_parse(accelerator, &key, &modifiers);
  return gtk_accelerator_get_label(key, modifiers);
}

char *ib_tooltip_with_key(const char *tooltip, const char *accelerator) {
  if (!accelerator)
    return g_strdup(_(tooltip));
  g_autofree char *label = ib_accelerator_label(accelerator);
  return g_strdup_printf("%s (%s)", _(tooltip), label);
}

char *ib_command_title(const IbCommand *command) {
  char *title = NULL;
  g_autofree char *markup = g_markup_escape_text(_(command->label), -1);
  pango_parse_markup(markup, -1, '_', NULL, &title, NULL, NULL);
  return title;
}

static void update_control(GtkWidget *control, IbChanges changes) {
  Binding *binding = g_object_get_data(G_OBJECT(control), "binding");
  const IbCommand *command = binding->command;
  if (changes == IB_CHANGED_TWEAK)
    return;
  gtk_widget_set_sensitive(control, can_run(binding->editor, command));
  binding->is_updating = TRUE;
  if (command->is_on)
    g_object_set(control, "active", command->is_on(binding->editor, command->argument), NULL);
  binding->is_updating = FALSE;
}

static void on_activate(GtkWidget *control G_GNUC_UNUSED, Binding *binding) {
  if (!binding->is_updating)
    run(binding->editor, binding->command);
}

static GtkWidget *bind(IbEditorWindow *editor, const IbCommand *command, GtkWidget *control) {
  Binding *binding = g_memdup2(&(Binding){editor, command, FALSE}, sizeof *binding);
  gboolean is_button = GTK_IS_BUTTON(control);
  g_autofree char *title = ib_command_title(command);
  g_autofree char *tooltip =
      ib_tooltip_with_key(command->tooltip, is_button ? command->accelerator : NULL);
  g_object_set_data_full(G_OBJECT(control), "binding", binding, g_free);
  g_signal_connect(control, is_button ? "clicked" : "activate", G_CALLBACK(on_activate), binding);
  ib_session_watch(editor->session, G_CALLBACK(update_control), control);
  return ib_name_control(control, title, tooltip);
}

GtkWidget *ib_command_button_new(IbEditorWindow *editor, const char *name, const char *label) {
  const IbCommand *command = find_command(name);
  GtkWidget *button = g_object_new(command->is_on ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON,
                                   "focus-on-click", FALSE, NULL);
  if (label)
    gtk_button_set_label(GTK_BUTTON(button), label);
  else
    gtk_button_set_image(GTK_BUTTON(button),
                         gtk_image_new_from_icon_name(command->icon, GTK_ICON_SIZE_BUTTON));
  return bind(editor, command, button);
}

GtkWidget *ib_command_row_new(IbEditorWindow *editor, const char *const *names) {
  GtkWidget *row = ib_linked_box_new();
  for (; *names; names++)
    gtk_box_pack_start(GTK_BOX(row), ib_command_button_new(editor, *names, NULL), TRUE, TRUE, 0);
  return row;
}

static void add_item(IbEditorWindow *editor, GtkWidget *menu, const IbCommand *command) {
  if (!command->label) {
    gtk_container_add(GTK_CONTAINER(menu), gtk_separator_menu_item_new());
    return;
  }
  GtkWidget *item = command->is_on ? gtk_check_menu_item_new_with_mnemonic(_(command->label))
                                   : gtk_menu_item_new_with_mnemonic(_(command->label));
  guint key = 0;
  GdkModifierType modifiers = 0;
  if (command->accelerator)
    gtk_accelerator_parse(command->accelerator, &key, &modifiers);
  gtk_accel_label_set_accel(GTK_ACCEL_LABEL(gtk_bin_get_child(GTK_BIN(item))), key, modifiers);
  gtk_container_add(GTK_CONTAINER(menu), bind(editor, command, item));
}

GtkWidget *ib_menu_bar_new(IbEditorWindow *editor) {
  GtkWidget *bar = gtk_menu_bar_new();
  for (const IbMenu *const *menu = ib_menus; *menu; menu++) {
    GtkWidget *title = gtk_menu_item_new_with_mnemonic(_((*menu)->label)), *items = gtk_menu_new();
    for (const IbCommand *command = (*menu)->commands; command->name; command++)
      add_item(editor, items, command);
    gtk_menu_item_set_submenu(GTK_MENU_ITEM(title), items);
    gtk_container_add(GTK_CONTAINER(bar), title);
  }
  return bar;
}

void ib_window_pop_up(IbEditorWindow *editor, GtkWidget *over, const char *const *commands) {
  GtkWidget *menu = gtk_menu_new();
  for (; *commands; commands++)
    add_item(editor, menu, find_command(*commands));
  gtk_menu_attach_to_widget(GTK_MENU(menu), over, NULL);
  g_signal_connect(menu, "selection-done", G_CALLBACK(gtk_widget_destroy), NULL);
  gtk_widget_show_all(menu);
  gtk_menu_popup_at_pointer(GTK_MENU(menu), NULL);
}
