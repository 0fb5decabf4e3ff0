/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/playback.h"

typedef struct {
  IbSession *session;
  guint tick;
  gint64 last_tick; /* the frame clock's microseconds; 0 before the first tick */
} Playback;

/* Converts a scene time to the playback clock, which sums the frames' delays. The result is the
 * start of the frame at that time, on the way forward. */
static double clock_at(const IbPreparedScene *prepared, double time) {
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  double clock = 0;
  for (guint i = ib_prepared_frame(prepared, time); i-- > 0;)
    clock += ib_timing_frame(timing, i)->delay;
  return MAX(clock, MIN(time, timing->start));
}

/* The reverse. The first frame includes the wait before the first key, through which the playhead
 * keeps moving. */
static double time_at(const IbPreparedScene *prepared, double clock) {
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  if (clock < timing->start)
    return ib_scene_snap(prepared->scene, clock);
  guint i = 0;
  while (i + 1 < timing->frames->len && clock >= ib_timing_frame(timing, i)->delay)
    clock -= ib_timing_frame(timing, i++)->delay;
  return ib_timing_frame(timing, i)->time;
}

static gboolean on_tick(GtkWidget *widget G_GNUC_UNUSED, GdkFrameClock *frames, gpointer data) {
  Playback *playback = data;
  IbSession *session = playback->session;
  gint64 now = gdk_frame_clock_get_frame_time(frames);
  double elapsed = playback->last_tick ? (double)(now - playback->last_tick) / 1000 : 0;
  playback->last_tick = now;
  const IbPreparedScene *prepared = session->prepared;
  if (!prepared || !prepared->plan)
    return G_SOURCE_CONTINUE;

  double duration = ib_plan_timing(prepared->plan)->duration;
  double clock = session->clock < 0 ? clock_at(prepared, session->time) : session->clock;
  session->clock = fmod(fmod(clock + session->speed * elapsed, duration) + duration, duration);
  double time = time_at(prepared, session->clock);
  if (time != session->time) {
    session->time = time;
    ib_session_notify(session, IB_CHANGED_TIME);
  }
  return G_SOURCE_CONTINUE;
}

static void on_change(GtkWidget *widget, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  Playback *playback = g_object_get_data(G_OBJECT(widget), "playback");
  if (session->is_playing && !playback->tick) {
    *playback = (Playback){.session = session,
                           .tick = gtk_widget_add_tick_callback(widget, on_tick, playback, NULL)};
    session->clock = -1;
  } else if (!session->is_playing && playback->tick) {
    gtk_widget_remove_tick_callback(widget, playback->tick);
    playback->tick = 0;
  }
}

void ib_playback_attach(GtkWidget *widget, IbSession *session) {
  g_object_set_data_full(G_OBJECT(widget), "playback", g_new0(Playback, 1), g_free);
  ib_session_watch(session, G_CALLBACK(on_change), widget);
}
