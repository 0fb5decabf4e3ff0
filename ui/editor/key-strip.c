/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/key-strip.h"

#include <glib/gi18n-lib.h>

#include "ui/checkerboard.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"
#include "ui/labels.h"

/* Pixels. */
#define PICTURE_WIDTH 88
#define PICTURE_HEIGHT 50
#define BORDER 3
#define CHECK_SIDE 4

struct _IbKeyStrip {
  GtkScrolledWindow parent;
  IbSession *session;
  GtkWidget *row;
  GPtrArray *buttons;   /* one for each key */
  GHashTable *pictures; /* a key's id to its cairo surface */
  IbWorker *worker;
  IbEditorRenderer *renderer;
};

G_DEFINE_FINAL_TYPE(IbKeyStrip, ib_key_strip, GTK_TYPE_SCROLLED_WINDOW)

typedef struct {
  IbEditorRenderer *renderer;
  IbPreparedScene *prepared;
  GHashTable *pictures;
} Job;

static double zoom_for(IbRect canvas) {
  return MIN((double)PICTURE_WIDTH / canvas.width, (double)PICTURE_HEIGHT / canvas.height);
}

/* Renders thumbnails at about twice their size, with lines that stay a pixel wide once reduced. */
static void render(gpointer data) {
  Job *job = data;
  const IbScene *scene = job->prepared->scene;
  IbQuality quality = {MAX((int)(0.5 / zoom_for(scene->image->canvas)), 1), G_MAXINT16,
                       .least_width = 2};
  for (guint k = 0; job->prepared->plan && k < ib_scene_n_keys(scene); k++) {
    g_autoptr(IbDrawList) list =
        ib_prepared_tweaked(job->prepared, ib_scene_key(scene, k)->time, NULL);
    int scale;
    g_hash_table_insert(
        job->pictures, GINT_TO_POINTER(ib_scene_key(scene, k)->id),
        ib_editor_renderer_render(job->renderer, job->prepared, list, quality, &scale));
  }
}

/* GtkViewport caches the row's pixels, so the row itself must be invalidated, and not the strip. */
static void redraw(const IbKeyStrip *self) {
  gtk_widget_queue_draw(self->row);
}

static void on_rendered(gpointer job, gpointer data) {
  IbKeyStrip *self = data;
  g_hash_table_unref(self->pictures);
  self->pictures = g_hash_table_ref(((Job *)job)->pictures);
  redraw(self);
}

static void free_job(gpointer job) {
  ib_prepared_unref(((Job *)job)->prepared);
  g_hash_table_unref(((Job *)job)->pictures);
  g_free(job);
}

static GHashTable *new_pictures(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy);
}

static guint index_of(const IbKeyStrip *self, GtkWidget *part) {
  guint index = 0;
  g_ptr_array_find(self->buttons, gtk_widget_get_ancestor(part, GTK_TYPE_BUTTON), &index);
  return index;
}

static gboolean draw_picture(GtkWidget *area, cairo_t *cr, IbKeyStrip *self) {
  const IbScene *scene = ib_session_scene(self->session);
  int id = ib_scene_key(scene, index_of(self, area))->id;
  IbRect canvas = scene->image->canvas;
  double width = ceil(canvas.width * zoom_for(canvas)),
         height = ceil(canvas.height * zoom_for(canvas));
  cairo_translate(cr, round((gtk_widget_get_allocated_width(area) - width) / 2),
                  round((gtk_widget_get_allocated_height(area) - height) / 2));
  if (ib_ids_have(self->session->keys, id)) {
    gdk_cairo_set_source_rgba(cr, &ib_highlight_color);
    cairo_rectangle(cr, -BORDER, -BORDER, width + 2 * BORDER, height + 2 * BORDER);
    cairo_fill(cr);
  }
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_clip(cr);
  ib_paint_checkerboard(cr, CHECK_SIDE);
  cairo_surface_t *picture = g_hash_table_lookup(self->pictures, GINT_TO_POINTER(id));
  if (picture) {
    cairo_scale(cr, width / cairo_image_surface_get_width(picture),
                height / cairo_image_surface_get_height(picture));
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
  }
  return GDK_EVENT_STOP;
}

/* Adds the keys from the first that was selected to this one. */
static void select_range(IbSession *session, int index) {
  int first = ib_session_selected_key(session);
  for (int k = MIN(first, index); first >= 0 && k <= MAX(first, index); k++)
    ib_ids_add(session->keys, ib_scene_key(ib_session_scene(session), k)->id);
}

static void on_click(GtkWidget *button, IbKeyStrip *self) {
  IbSession *session = self->session;
  guint index = index_of(self, button);
  GdkModifierType modifiers = 0;
  gtk_get_current_event_state(&modifiers);
  if (modifiers & ib_primary_mask())
    ib_ids_toggle(session->keys, ib_scene_key(ib_session_scene(session), index)->id);
  else if (modifiers & ib_extend_mask())
    select_range(session, (int)index);
  else
    ib_session_show_key(session, index);
  ib_session_select_stroke_chain(session, 0);
}

/* A vertical wheel also scrolls the strip, which is horizontal. */
static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event) {
  GtkAdjustment *across = gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(widget));
  IbPoint steps = ib_scroll_steps(event);
  gtk_adjustment_set_value(across,
                           gtk_adjustment_get_value(across) + (steps.x + steps.y) * PICTURE_WIDTH);
  return GDK_EVENT_STOP;
}

static gboolean on_press(GtkWidget *button, GdkEvent *event, IbKeyStrip *self) {
  guint index = index_of(self, button);
  gboolean is_handled = FALSE;
  if (!gdk_event_triggers_context_menu(event))
    return GDK_EVENT_PROPAGATE;
  if (!ib_ids_have(self->session->keys, ib_scene_key(ib_session_scene(self->session), index)->id))
    ib_session_show_key(self->session, index);
  g_signal_emit_by_name(self, "popup-menu", &is_handled);
  return is_handled;
}

static void add_button(IbKeyStrip *self) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "focus-on-click",
                                   FALSE, NULL),
            *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *area = gtk_drawing_area_new(),
            *label = ib_caption_new(NULL);
  gtk_widget_set_size_request(area, PICTURE_WIDTH + 2 * BORDER, PICTURE_HEIGHT + 2 * BORDER);
  gtk_label_set_xalign(GTK_LABEL(label), 0.5f);
  gtk_container_add(GTK_CONTAINER(box), area);
  gtk_container_add(GTK_CONTAINER(box), label);
  gtk_container_add(GTK_CONTAINER(button), box);
  gtk_box_pack_start(GTK_BOX(self->row), button, FALSE, FALSE, 0);
  gtk_widget_set_hexpand(button, FALSE);
  g_object_set_data(G_OBJECT(button), "label", label);
  g_signal_connect(area, "draw", G_CALLBACK(draw_picture), self);
  g_signal_connect(button, "clicked", G_CALLBACK(on_click), self);
  g_signal_connect(button, "button-press-event", G_CALLBACK(on_press), self);
  g_ptr_array_add(self->buttons, button);
  gtk_widget_show_all(button);
}

static void update_buttons(IbKeyStrip *self, const IbScene *scene) {
  while (self->buttons->len > ib_scene_n_keys(scene))
    gtk_widget_destroy(g_ptr_array_steal_index(self->buttons, self->buttons->len - 1));
  while (self->buttons->len < ib_scene_n_keys(scene))
    add_button(self);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    g_autofree char *name = ib_tags_strip(ib_scene_key(scene, k)->name);
    g_autofree char *tooltip =
        g_strdup_printf(_("“%s”, at %.2f s. Click to select it, or Ctrl+click to select several."),
                        name, ib_scene_key(scene, k)->time / 1000);
    ib_label_show(g_object_get_data(self->buttons->pdata[k], "label"), name);
    ib_name_control(self->buttons->pdata[k], name, tooltip);
  }
}

static void scroll_to_selection(IbKeyStrip *self) {
  if (!self->buttons)
    return;
  int key = ib_session_selected_key(self->session);
  GtkAdjustment *across = gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(self));
  double width = gtk_widget_get_allocated_width(self->buttons->pdata[0]);
  if (key >= 0 && self->session->keys->len == 1)
    gtk_adjustment_clamp_page(across, key * width, (key + 1) * width);
}

static void on_change(IbKeyStrip *self, IbChanges changes, IbSession *session) {
  if (!self->worker)
    return;
  if (changes & IB_CHANGED_SCENE)
    update_buttons(self, ib_session_scene(session));
  gboolean appears = session->shows_thumbnails && !gtk_widget_get_visible(GTK_WIDGET(self));
  gtk_widget_set_visible(GTK_WIDGET(self), session->shows_thumbnails);
  if ((changes & IB_CHANGED_PREPARED || appears) && session->prepared &&
      session->shows_thumbnails) {
    Job job = {self->renderer, ib_prepared_ref(session->prepared), new_pictures()};
    ib_worker_submit(self->worker, g_memdup2(&job, sizeof job));
  }
  if (changes & (IB_CHANGED_SELECTION | IB_CHANGED_PREPARED)) {
    scroll_to_selection(self);
    redraw(self);
  }
}

GtkWidget *ib_key_strip_new(IbSession *session) {
  IbKeyStrip *self =
      g_object_new(ib_key_strip_get_type(), "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
  self->session = session;
  self->row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_container_add(GTK_CONTAINER(self), self->row);
  atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(self)), _("Keys"));
  gtk_widget_show_all(GTK_WIDGET(self));
  gtk_widget_set_no_show_all(GTK_WIDGET(self), TRUE);
  ib_session_watch(session, G_CALLBACK(on_change), self);
  /* A new button has no position to scroll to until it is laid out. */
  g_signal_connect_object(gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(self)),
                          "notify::upper", G_CALLBACK(scroll_to_selection), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void ib_key_strip_init(IbKeyStrip *self) {
  static const IbJobKind thumbnails = {render, on_rendered, free_job};
  self->buttons = g_ptr_array_new();
  self->pictures = new_pictures();
  self->renderer = ib_editor_renderer_new();
  self->worker = ib_worker_new(&thumbnails, self);
}

static void destroy(GtkWidget *widget) {
  IbKeyStrip *self = IB_KEY_STRIP(widget);
  g_clear_pointer(&self->worker, ib_worker_free);
  g_clear_pointer(&self->renderer, ib_editor_renderer_free);
  g_clear_pointer(&self->pictures, g_hash_table_unref);
  g_clear_pointer(&self->buttons, g_ptr_array_unref);
  GTK_WIDGET_CLASS(ib_key_strip_parent_class)->destroy(widget);
}

static void ib_key_strip_class_init(IbKeyStripClass *klass) {
  GTK_WIDGET_CLASS(klass)->destroy = destroy;
  GTK_WIDGET_CLASS(klass)->scroll_event = on_scroll;
}
