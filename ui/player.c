/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/player.h"

#include <glib/gi18n-lib.h>

#include "core/image/reduce.h"
#include "ui/frame-view.h"

/* Microseconds. After a longer stall, as when the window was hidden, nothing is skipped. */
#define MAX_CATCH_UP (250 * G_TIME_SPAN_MILLISECOND)

/* Microseconds for which a frame is awaited before the spinner shows. */
#define QUIET_WAIT (300 * G_TIME_SPAN_MILLISECOND)

struct _IbPlayer {
  GtkBox parent;
  IbFrameFunc get_frame;
  gpointer data;

  GArray *frames;           /* IbFrame; empty while there is no animation */
  GPtrArray *problem_boxes; /* an array of IbRect for each frame */
  guint index;
  gboolean playing;
  gboolean is_busy; /* another animation is being prepared */
  gboolean waiting; /* for the frame at `index`, and the clock stands still */
  gint64 asked;     /* when that frame was first asked for, by the monotonic clock */
  gint64 due;       /* when the next frame shows, by the frame clock */
  guint tick;

  GtkWidget *frame_view, *controls, *button, *scrubber, *counter, *summary, *spinner;
};

G_DEFINE_FINAL_TYPE(IbPlayer, ib_player, GTK_TYPE_BOX)

static gint64 delay(const IbPlayer *self) {
  return g_array_index(self->frames, IbFrame, self->index).delay * G_TIME_SPAN_MILLISECOND;
}

static void show_index(IbPlayer *self) {
  self->asked = g_get_monotonic_time();
  g_autofree char *number = g_strdup_printf("%u", self->index + 1);
  gtk_label_set_text(GTK_LABEL(self->counter), number);
  gtk_range_set_value(GTK_RANGE(self->scrubber), self->index);
}

static void fetch(IbPlayer *self) {
  g_autoptr(cairo_surface_t) frame = self->get_frame(self->index, self->data);
  self->waiting = !frame;
  if (!frame) {
    if (g_get_monotonic_time() - self->asked > QUIET_WAIT)
      gtk_spinner_start(GTK_SPINNER(self->spinner));
    return;
  }
  ib_frame_view_show_frame(IB_FRAME_VIEW(self->frame_view), frame,
                           self->problem_boxes->pdata[self->index]);
  if (!self->is_busy)
    gtk_spinner_stop(GTK_SPINNER(self->spinner));
}

/* Frames shorter than the display's are skipped, so that the speed is true. */
static void advance(IbPlayer *self, gint64 now) {
  if (now - self->due > MAX_CATCH_UP)
    self->due = now;
  while (self->due <= now) {
    self->index = (self->index + 1) % self->frames->len;
    self->due += delay(self);
  }
  show_index(self);
  fetch(self);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data G_GNUC_UNUSED) {
  IbPlayer *self = IB_PLAYER(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  if (self->frames->len == 0 || !(self->playing || self->waiting)) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  if (self->waiting) {
    fetch(self);
    self->due = now + delay(self);
  } else if (now >= self->due) {
    advance(self, now);
  }
  return G_SOURCE_CONTINUE;
}

static void go_to(IbPlayer *self, guint index) {
  self->index = index;
  self->waiting = TRUE;
  show_index(self);
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void set_playing(IbPlayer *self, gboolean playing) {
  self->playing = playing;
  gtk_image_set_from_icon_name(GTK_IMAGE(gtk_button_get_image(GTK_BUTTON(self->button))),
                               playing ? "media-playback-pause" : "media-playback-start",
                               GTK_ICON_SIZE_BUTTON);
  gtk_widget_set_tooltip_text(self->button, playing ? _("Pause") : _("Play"));
}

static void on_button(IbPlayer *self) {
  set_playing(self, !self->playing);
  go_to(self, self->index);
}

static gboolean on_scrub(IbPlayer *self, GtkScrollType how G_GNUC_UNUSED, double value) {
  set_playing(self, FALSE);
  go_to(self, lround(CLAMP(value, 0, self->frames->len - 1)));
  return GDK_EVENT_STOP;
}

static GtkWidget *build_controls(IbPlayer *self) {
  self->button = gtk_button_new_from_icon_name(NULL, GTK_ICON_SIZE_BUTTON);
  gtk_widget_set_valign(self->button, GTK_ALIGN_CENTER);
  g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(on_button), self);

  self->scrubber = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 1);
  g_object_set(self->scrubber, "draw-value", FALSE, "hexpand", TRUE, "tooltip-text",
               _("Drag to step through the frames. The marks are the keys."), NULL);
  g_signal_connect_swapped(self->scrubber, "change-value", G_CALLBACK(on_scrub), self);

  self->counter = g_object_new(GTK_TYPE_LABEL, "width-chars", 4, "tooltip-text",
                               _("The number of the frame shown"), NULL);
  self->summary = gtk_label_new(NULL);
  self->spinner = gtk_spinner_new();

  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "sensitive", FALSE, NULL);
  gtk_grid_attach(GTK_GRID(grid), self->button, 0, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(grid), self->scrubber, 1, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(grid), self->counter, 2, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(grid), self->summary, 1, 1, 1, 1);
  gtk_grid_attach(GTK_GRID(grid), self->spinner, 2, 1, 1, 1);
  return grid;
}

static void ib_player_init(IbPlayer *self) {
  self->frames = g_array_new(FALSE, FALSE, sizeof(IbFrame));
  self->problem_boxes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  self->controls = build_controls(self);
  gtk_box_pack_end(GTK_BOX(self), self->controls, FALSE, FALSE, 0);
  set_playing(self, TRUE);
}

static void finalize(GObject *object) {
  g_array_unref(IB_PLAYER(object)->frames);
  g_ptr_array_unref(IB_PLAYER(object)->problem_boxes);
  G_OBJECT_CLASS(ib_player_parent_class)->finalize(object);
}

static void ib_player_class_init(IbPlayerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
}

GtkWidget *ib_player_new(IbRect canvas, IbFrameFunc get_frame, gpointer data) {
  IbPlayer *self = g_object_new(ib_player_get_type(), "orientation", GTK_ORIENTATION_VERTICAL,
                                "spacing", 6, NULL);
  self->get_frame = get_frame;
  self->data = data;
  self->frame_view = ib_frame_view_new(canvas);
  gtk_container_add(GTK_CONTAINER(self), self->frame_view);
  return GTK_WIDGET(self);
}

/* On the way back in a ping-pong, a key shows a second time. */
static void mark_keys(IbPlayer *self) {
  gtk_range_set_range(GTK_RANGE(self->scrubber), 0, MAX(self->frames->len, 2) - 1);
  gtk_scale_clear_marks(GTK_SCALE(self->scrubber));
  for (guint i = 0; i < self->frames->len; i++) {
    const IbFrame *frame = &g_array_index(self->frames, IbFrame, i);
    /* Where another track outlasts the lead, the position stays at the lead's last key. */
    gboolean has_moved = i == 0 || frame->position != frame[-1].position;
    if (has_moved && frame->position == floor(frame->position))
      gtk_scale_add_mark(GTK_SCALE(self->scrubber), i, GTK_POS_BOTTOM, NULL);
  }
}

static void set_frames(IbPlayer *self, const IbFrame *frames, guint count, const char *summary) {
  g_array_append_vals(g_array_set_size(self->frames, 0), frames, count);
  mark_keys(self);
  gtk_label_set_text(GTK_LABEL(self->summary), summary);
  gtk_widget_set_sensitive(self->controls, count > 0);
  self->is_busy = FALSE;
}

void ib_player_load(IbPlayer *self, const IbPlan *plan) {
  const IbTiming *timing = ib_plan_timing(plan);
  guint count = timing->frames->len;
  double progress = self->frames->len > 1 ? self->index / (self->frames->len - 1.0) : 0;
  g_autofree char *summary = g_strdup_printf(
      dngettext(GETTEXT_PACKAGE, "%u frame, %.2f seconds", "%u frames, %.2f seconds", count), count,
      timing->duration / 1000.0);
  set_frames(self, ib_timing_frame(timing, 0), count, summary);
  g_ptr_array_set_size(self->problem_boxes, 0);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(self->problem_boxes,
                    ib_plan_problem_boxes(plan, ib_timing_frame(timing, i)->time));
  go_to(self, lround(progress * (count - 1)));
}

void ib_player_show_message(IbPlayer *self, const char *title, const char *text) {
  set_frames(self, NULL, 0, "");
  gtk_label_set_text(GTK_LABEL(self->counter), "");
  gtk_spinner_stop(GTK_SPINNER(self->spinner));
  ib_frame_view_show_message(IB_FRAME_VIEW(self->frame_view), title, text);
}

void ib_player_add_to_message(IbPlayer *self, GtkWidget *widget) {
  ib_frame_view_add_to_message(IB_FRAME_VIEW(self->frame_view), widget);
}

void ib_player_show_busy(IbPlayer *self) {
  self->is_busy = TRUE;
  gtk_spinner_start(GTK_SPINNER(self->spinner));
}
