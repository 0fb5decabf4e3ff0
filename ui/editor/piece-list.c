/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/piece-list.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/edit/bones.h"
#include "core/edit/pieces.h"
#include "ui/editor/controls.h"
#include "ui/editor/tool.h"
#include "ui/labels.h"
#include "ui/thumbnail.h"

/* Pixels. */
#define GREATEST_HEIGHT 420
#define NAME_WIDTH 110

typedef struct {
  IbSession *session;
  GtkWidget *box;
  gboolean is_updating;
} List;

typedef struct {
  List *list;
  int layer;
  GtkWidget *box, *shows, *raise, *lower, *swap, *bone;
} Row;

static const char *name_of(const List *list, int layer) {
  return ib_snapshot_find_layer(ib_session_scene(list->session)->image, layer)->item.name;
}

static void on_edit(GtkWidget *control, const Row *row) {
  IbSession *session = row->list->session;
  if (row->list->is_updating)
    return;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  int other = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(control), "layer"));
  if (other) {
    ib_edit_swap_piece(edit, row->layer, other);
  } else if (control == row->shows) {
    ib_edit_show_piece(edit, row->layer, gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control)));
  } else if (control == row->bone) {
    int index = gtk_combo_box_get_active(GTK_COMBO_BOX(control)) - 1;
    IbJointIndex bone = ib_bone_head(edit->prepared->skeleton, MAX(index, 0));
    ib_scene_set_piece_bone(edit->scene, row->layer, index < 0 ? NULL : &bone);
  } else {
    ib_edit_raise_piece(edit, row->layer, control == row->raise ? 1 : -1);
  }
  ib_session_commit(session, edit, NULL);
}

static void on_swap(GtkWidget *button, const Row *row) {
  const IbSession *session = row->list->session;
  g_autoptr(GArray) all = ib_scene_pieces(ib_session_scene(session));
  g_autoptr(GArray) shown =
      ib_scene_shown_pieces(ib_session_scene(session), ib_session_key_time(session));
  GtkWidget *menu = gtk_menu_new();
  for (guint i = all->len; i-- > 0;) {
    int layer = g_array_index(all, int, i);
    if (ib_ids_have(shown, layer))
      continue;
    GtkWidget *item = gtk_menu_item_new_with_label(name_of(row->list, layer));
    g_object_set_data(G_OBJECT(item), "layer", GINT_TO_POINTER(layer));
    g_signal_connect(item, "activate", G_CALLBACK(on_edit), (gpointer)row);
    gtk_container_add(GTK_CONTAINER(menu), item);
  }
  gtk_menu_attach_to_widget(GTK_MENU(menu), button, NULL);
  g_signal_connect(menu, "selection-done", G_CALLBACK(gtk_widget_destroy), NULL);
  gtk_widget_show_all(menu);
  gtk_menu_popup_at_widget(GTK_MENU(menu), button, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST,
                           NULL);
}

/* Takes over the name. */
static GtkWidget *add_control(Row *row, GtkWidget *control, char *name, const char *tooltip) {
  gtk_container_add(GTK_CONTAINER(row->box), ib_name_control(control, name, tooltip));
  g_free(name);
  return control;
}

/* "Automatic: 2, 5–7", with the bones that move the piece if it is on none. */
static char *describe_automatic(const List *list, int layer) {
  const IbSession *session = list->session;
  g_autoptr(GArray) bones = ib_prepared_piece_bones(session->prepared, layer, session->time);
  GString *text = g_string_new(_("Automatic"));
  const int *at = (int *)bones->data;
  for (guint i = 0, last; !ib_scene_piece_bone(ib_session_scene(session), layer) && i < bones->len;
       i = last + 1) {
    for (last = i; last + 1 < bones->len && at[last + 1] == at[last] + 1;)
      last++;
    g_string_append_printf(text, "%s%d", i == 0 ? ": " : ", ", at[i] + 1);
    if (last > i)
      g_string_append_printf(text, "–%d", at[last] + 1);
  }
  return g_string_free(text, FALSE);
}

/* The piece fills its picture, since the names of other people's layers may say little. */
static GtkWidget *new_picture(const List *list, int layer) {
  const IbPixels *pixels =
      ib_snapshot_find_layer(ib_session_scene(list->session)->image, layer)->picture.pixels;
  IbRect rect = {0, 0, pixels ? pixels->rect.width : 1, pixels ? pixels->rect.height : 1};
  g_autoptr(IbPixels) alone = ib_pixels_new(rect, ib_session_scene(list->session)->image->format);
  if (pixels)
    memcpy(alone->data, pixels->data, ib_rect_area(rect) * pixels->pixel_size);
  GtkWidget *picture = ib_thumbnail_new();
  ib_thumbnail_set(IB_THUMBNAIL(picture), rect, alone, NULL);
  return picture;
}

static void point_at(IbSession *session, int layer) {
  if (session->pointed_piece == layer)
    return;
  session->pointed_piece = layer;
  ib_session_notify(session, IB_CHANGED_OPTIONS);
}

/* A row stays pointed at while its menu has grabbed the pointer. */
static gboolean on_crossing(GtkWidget *area G_GNUC_UNUSED, const GdkEventCrossing *event,
                            const Row *row) {
  if (event->type == GDK_ENTER_NOTIFY)
    point_at(row->list->session, row->layer);
  else if (event->mode == GDK_CROSSING_NORMAL && event->detail != GDK_NOTIFY_INFERIOR)
    point_at(row->list->session, 0);
  return GDK_EVENT_PROPAGATE;
}

static void on_focus(GtkWidget *box G_GNUC_UNUSED, GtkWidget *child, const Row *row) {
  if (child)
    point_at(row->list->session, row->layer);
}

static void add_row(List *list, int layer) {
  const char *name = name_of(list, layer);
  Row *row = g_new(Row, 1);
  *row = (Row){list, layer, .box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2)};
  gtk_container_add(GTK_CONTAINER(row->box), new_picture(list, layer));
  row->shows = add_control(row, gtk_check_button_new(), g_strdup_printf(_("Show “%s”"), name),
                           _("Whether this piece shows, from this key on"));
  gtk_container_add(GTK_CONTAINER(row->shows), ib_line_label_new(name));
  gtk_widget_set_size_request(row->shows, NAME_WIDTH, -1);
  row->swap = add_control(row, ib_small_button_new(GTK_TYPE_BUTTON, "view-refresh"),
                          g_strdup_printf(_("Swap “%s”"), name),
                          _("Show a hidden piece in its place, from this key on"));
  row->raise =
      add_control(row, ib_small_button_new(GTK_TYPE_BUTTON, "go-up"),
                  g_strdup_printf(_("Raise “%s”"), name), _("Bring it forward, from this key on"));
  row->lower =
      add_control(row, ib_small_button_new(GTK_TYPE_BUTTON, "go-down"),
                  g_strdup_printf(_("Lower “%s”"), name), _("Send it backward, from this key on"));
  row->bone = add_control(row, gtk_combo_box_text_new(), g_strdup_printf(_("Bone of “%s”"), name),
                          _("The bone that it follows, as numbered on the canvas"));
  gtk_widget_set_hexpand(row->bone, TRUE);
  gtk_widget_set_valign(row->bone, GTK_ALIGN_CENTER);
  gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(row->bone), _("Automatic"));
  g_signal_connect(row->shows, "toggled", G_CALLBACK(on_edit), row);
  g_signal_connect(row->swap, "clicked", G_CALLBACK(on_swap), row);
  g_signal_connect(row->raise, "clicked", G_CALLBACK(on_edit), row);
  g_signal_connect(row->lower, "clicked", G_CALLBACK(on_edit), row);
  g_signal_connect(row->bone, "changed", G_CALLBACK(on_edit), row);
  g_signal_connect(row->box, "set-focus-child", G_CALLBACK(on_focus), row);

  GtkWidget *area = g_object_new(GTK_TYPE_EVENT_BOX, "child", row->box, NULL);
  g_signal_connect(area, "enter-notify-event", G_CALLBACK(on_crossing), row);
  g_signal_connect(area, "leave-notify-event", G_CALLBACK(on_crossing), row);
  g_object_set_data_full(G_OBJECT(area), "row", row, g_free);
  gtk_container_add(GTK_CONTAINER(list->box), area);
  gtk_widget_show_all(area);
}

static void show_bone(const Row *row) {
  const IbSession *session = row->list->session;
  const IbSkeleton *skeleton = session->prepared->skeleton;
  const IbJointIndex *own = ib_scene_piece_bone(ib_session_scene(session), row->layer);
  int index = 0;
  for (guint i = 0; own && i < skeleton->n; i++)
    index = ib_bone_head(skeleton, i).chain == own->chain &&
                    ib_bone_head(skeleton, i).anchor == own->anchor
                ? (int)i + 1
                : index;
  GtkTreeModel *model = gtk_combo_box_get_model(GTK_COMBO_BOX(row->bone));
  for (int n; (n = gtk_tree_model_iter_n_children(model, NULL)) != (int)skeleton->n + 1;) {
    g_autofree char *text = g_strdup_printf(_("Bone %d"), n);
    if (n > (int)skeleton->n)
      gtk_combo_box_text_remove(GTK_COMBO_BOX_TEXT(row->bone), n - 1);
    else
      gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(row->bone), text);
  }
  GtkTreeIter first;
  g_autofree char *automatic = describe_automatic(row->list, row->layer);
  if (gtk_tree_model_get_iter_first(model, &first))
    gtk_list_store_set(GTK_LIST_STORE(model), &first, 0, automatic, -1);
  gtk_combo_box_set_active(GTK_COMBO_BOX(row->bone), index);
}

/* The pieces that do not show are listed last. */
static void update_rows(List *list) {
  const IbSession *session = list->session;
  g_autoptr(GArray) shown =
      ib_scene_shown_pieces(ib_session_scene(session), ib_session_key_time(session));
  g_autoptr(GList) boxes = gtk_container_get_children(GTK_CONTAINER(list->box));
  list->is_updating = TRUE;
  for (GList *box = boxes; box; box = box->next) {
    const Row *row = g_object_get_data(box->data, "row");
    gboolean shows = ib_ids_have(shown, row->layer);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->shows), shows);
    gtk_widget_set_sensitive(row->swap, shows && shown->len < g_list_length(boxes));
    gtk_widget_set_sensitive(row->raise,
                             shows && row->layer != g_array_index(shown, int, shown->len - 1));
    gtk_widget_set_sensitive(row->lower, shows && row->layer != g_array_index(shown, int, 0));
    show_bone(row);
  }
  for (guint i = 0; i < shown->len; i++)
    for (GList *box = boxes; box; box = box->next)
      if (((Row *)g_object_get_data(box->data, "row"))->layer == g_array_index(shown, int, i))
        gtk_box_reorder_child(GTK_BOX(list->box), box->data, 0);
  list->is_updating = FALSE;
}

static void on_toggled(GtkToggleButton *button, List *list) {
  IbSession *session = list->session;
  if (gtk_toggle_button_get_active(button)) {
    g_autoptr(GArray) pieces = ib_scene_pieces(ib_session_scene(session));
    g_list_free_full(gtk_container_get_children(GTK_CONTAINER(list->box)),
                     (GDestroyNotify)gtk_widget_destroy);
    for (guint i = pieces->len; session->prepared->skeleton && i-- > 0;)
      add_row(list, g_array_index(pieces, int, i));
    g_object_set_data(G_OBJECT(list->box), "track",
                      GINT_TO_POINTER(ib_session_scene(session)->active->id));
  }
  session->pointed_piece = 0;
  session->shows_bone_numbers = gtk_toggle_button_get_active(button);
  ib_session_notify(session, IB_CHANGED_OPTIONS);
}

static void on_change(GtkWidget *button, IbChanges changes, IbSession *session) {
  List *list = g_object_get_data(G_OBJECT(button), "list");
  const IbScene *scene = ib_session_scene(session);
  const IbPreparedScene *prepared = session->prepared;
  if (changes & IB_CHANGED_PREPARED) {
    g_autoptr(GArray) pieces = ib_scene_pieces(scene);
    gtk_widget_set_sensitive(button, pieces->len > 0 && prepared && prepared->skeleton);
  }
  if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) || !(changes & ~IB_CHANGED_MESSAGE))
    return;
  if (!session->shows_bone_numbers || session->tool->options != IB_OPTIONS_BONE ||
      !prepared->skeleton ||
      GPOINTER_TO_INT(g_object_get_data(G_OBJECT(list->box), "track")) != scene->active->id)
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), FALSE);
  else if (!ib_session_is_moving(session) && prepared->scene == scene)
    update_rows(list);
}

GtkWidget *ib_piece_list_new(IbSession *session) {
  List *list = g_new(List, 1);
  *list = (List){session, .box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                              "spacing", 2, "margin", 6, NULL)};
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Pieces…"), NULL);
  GtkWidget *scrolled = g_object_new(
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
      TRUE, "max-content-height", GREATEST_HEIGHT, "child", list->box, NULL);
  /* It opens over the panel, and stays open while the user poses and scrubs. */
  g_object_set(ib_button_set_popover(button, scrolled), "position", GTK_POS_BOTTOM, "modal", FALSE,
               NULL);
  g_object_set_data_full(G_OBJECT(button), "list", list, g_free);
  g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), list);
  ib_session_watch(session, G_CALLBACK(on_change), button);
  return ib_name_control(
      button, _("Pieces"),
      _("Show, swap and restack the layers of a cut-out, and choose their bones"));
}
