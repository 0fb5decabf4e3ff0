/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/busy-bar.h"

#include <glib/gi18n-lib.h>

#include "core/system/threads.h"
#include "ui/editor/controls.h"

/* Milliseconds between updates of the progress bar, and for which a wait does not show. */
#define PROGRESS_INTERVAL 100
#define QUIET_WAIT 200

typedef struct {
  IbEditorWindow *editor;
  GtkWidget *progress;
  guint timer;
} BusyBar;

static gboolean show_progress(gpointer data) {
  const BusyBar *bar = data;
  const IbHost *host = bar->editor->host;
  double share = bar->editor->waiting_text ? -1 : host->read_progress(host->data);
  if (share < 0)
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(bar->progress));
  else
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar->progress), share);
  return G_SOURCE_CONTINUE;
}

static void update_busy_bar(GtkWidget *box, IbChanges changes) {
  BusyBar *bar = g_object_get_data(G_OBJECT(box), "bar");
  IbEditorWindow *editor = bar->editor;
  const char *text = editor->is_busy ? _("Making frames…") : editor->waiting_text;
  /* An edit during the job shows that the user no longer means to close the window. */
  if (editor->is_busy && (changes & IB_CHANGED_SCENE))
    editor->close_pending = FALSE;
  if (!text == !bar->timer)
    return;
  g_clear_handle_id(&bar->timer, g_source_remove);
  bar->timer = text ? g_timeout_add(PROGRESS_INTERVAL, show_progress, bar) : 0;
  g_object_set(bar->progress, "text", text, "fraction", 0.0, "visible", text != NULL, NULL);
  g_object_set(editor->cancel_button, "visible", editor->is_busy || editor->cancellable,
               "sensitive", TRUE, NULL);
  ib_name_control(bar->progress, text ? text : "", text);
}

static void on_cancel(const IbEditorWindow *editor) {
  if (editor->cancellable) {
    g_cancellable_cancel(editor->cancellable);
    gtk_widget_set_sensitive(editor->cancel_button, FALSE);
  } else {
    editor->host->cancel(editor->host->data);
  }
}

GtkWidget *ib_busy_bar_new(IbEditorWindow *editor) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-start", 12, "margin-end", 12,
                                "hexpand", TRUE, NULL);
  BusyBar *bar = g_new(BusyBar, 1);
  *bar = (BusyBar){editor,
                   g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, "valign", GTK_ALIGN_CENTER, "no-show-all",
                                TRUE, NULL),
                   0};
  editor->cancel_button =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Cancel"), "focus-on-click", FALSE, "valign",
                   GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
  ib_name_control(editor->cancel_button, _("Cancel"), _("Stop saving, or making the frames"));
  gtk_box_pack_start(GTK_BOX(box), bar->progress, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(box), editor->cancel_button);
  g_signal_connect_swapped(editor->cancel_button, "clicked", G_CALLBACK(on_cancel), editor);
  g_object_set_data_full(G_OBJECT(box), "bar", bar, g_free);
  ib_session_watch(editor->session, G_CALLBACK(update_busy_bar), box);
  return box;
}

typedef struct {
  const IbEditorWindow *editor;
  void (*work)(gpointer data);
  gpointer data;
  GAsyncQueue *done;
  GQueue events; /* GdkEvent, held back */
} Wait;

static void do_work(gpointer data) {
  Wait *wait = data;
  wait->work(wait->data);
  g_async_queue_push(wait->done, wait);
  g_main_context_wakeup(NULL);
}

static void hold_input(GdkEvent *event, gpointer data) {
  Wait *wait = data;
  gboolean is_input = event->type == GDK_DELETE || event->type == GDK_FOCUS_CHANGE ||
                      gdk_event_get_state(event, &(GdkModifierType){0});
  gboolean can_cancel = wait && wait->editor->cancellable;
  if (can_cancel && event->type == GDK_KEY_PRESS && event->key.keyval == GDK_KEY_Escape)
    on_cancel(wait->editor);
  else if (wait && is_input && gtk_get_event_widget(event) != wait->editor->cancel_button)
    g_queue_push_tail(&wait->events, gdk_event_copy(event));
  else
    gtk_main_do_event(event);
}

void ib_window_wait_for(IbEditorWindow *editor, const char *text, GCancellable *cancellable,
                        void (*work)(gpointer data), gpointer data) {
  g_autoptr(GAsyncQueue) done = g_async_queue_new();
  Wait wait = {editor, work, data, done, G_QUEUE_INIT};
  IbThreads *thread = ib_threads_start(1, do_work, &wait);
  if (!g_async_queue_timeout_pop(done, QUIET_WAIT * G_TIME_SPAN_MILLISECOND)) {
    editor->waiting_text = text;
    editor->cancellable = cancellable;
    ib_session_notify(editor->session, IB_CHANGED_MESSAGE);
    gdk_event_handler_set(hold_input, &wait, NULL);
    while (!g_async_queue_try_pop(done))
      gtk_main_iteration();
    gdk_event_handler_set(hold_input, NULL, NULL);
    editor->waiting_text = NULL;
    editor->cancellable = NULL;
    ib_session_notify(editor->session, IB_CHANGED_MESSAGE);
  }
  ib_threads_join(thread);
  /* Events go back at the end of GDK's queue, so the later ones that are in it must follow them. */
  for (GdkEvent *event; wait.events.length > 0 && (event = gdk_event_get());)
    g_queue_push_tail(&wait.events, event);
  for (GdkEvent *event; (event = g_queue_pop_head(&wait.events)); gdk_event_free(event))
    gdk_event_put(event);
}
