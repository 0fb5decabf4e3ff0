/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/timing.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"

/* Milliseconds: a GIF's unit of time, the least delay that players honour, and a gap's default. */
#define TICK 10
#define LEAST_HONOURED 20
#define DEFAULT_GAP 1000

typedef struct {
  double duration; /* milliseconds */
  guint frames;    /* the key that it leaves, and the in-betweens */
} Gap;

static double frame_time(const IbScene *scene) {
  return MAX(1000 / scene->settings.frame_rate, TICK);
}

static Gap measure_gap(const IbScene *scene, const IbKey *key, IbWarnings *warnings) {
  double rate = scene->settings.frame_rate, duration = key->gap.duration;
  gboolean counted = key->gap.inbetweens >= 0;
  if (duration < 0)
    duration = counted ? (key->gap.inbetweens + 1) * frame_time(scene) : DEFAULT_GAP;
  duration = MAX(duration, TICK);

  double wanted = counted ? key->gap.inbetweens + 1 : MAX(round(duration * rate / 1000), 1);
  double room = floor(duration / TICK + 1e-9);
  if (counted && wanted > room)
    ib_warn(warnings,
            _("The time after “%s” has room for %d of the %d in-betweens, as a frame lasts at "
              "least 10 ms. Give that key more time."),
            key->item->name, (int)room - 1, key->gap.inbetweens);
  return (Gap){duration, (guint)MIN(wanted, room)};
}

void ib_timing_split_gap(IbScene *scene, guint first, const double *shares, guint pieces) {
  g_autoptr(IbWarnings) unheard = ib_warnings_new();
  IbGapSettings whole = ib_scene_key(scene, first)->gap;
  Gap gap = measure_gap(scene, ib_scene_key(scene, first), unheard);
  /* Asking for in-betweens gives some, even where retouched ones have taken every place. */
  guint frames =
      MAX(gap.frames, whole.inbetweens > 0 && gap.frames <= pieces ? 2 * pieces : pieces);

  guint start = 0;
  for (guint i = 0; i < pieces; i++) {
    guint end = CLAMP((guint)lround(shares[i + 1] * frames), start + 1, frames - (pieces - 1 - i));
    double from = (double)start / frames, to = (double)end / frames;
    ib_scene_key(scene, first + i)->gap =
        (IbGapSettings){.duration = gap.duration * (to - from),
                        .inbetweens = (int)(end - start) - 1,
                        .easing = whole.easing,
                        .turns = (int)(whole.turns * (to - from) + copysign(0.499, whole.turns)),
                        .from = from,
                        .to = to};
    start = end;
  }
}

/* Rounds the running total and not each delay, so that rounding never adds up. */
static void add_frame(IbTiming *timing, double *clock, double position, double time,
                      gboolean is_key) {
  *clock += time;
  int end = TICK * (int)floor(*clock / TICK + 0.5 + 1e-6);
  IbFrame frame = {position, MAX(end - timing->duration, TICK), is_key};
  timing->duration += frame.delay;
  g_array_append_val(timing->frames, frame);
}

static void add_frames(IbTiming *timing, const IbScene *scene, const Gap *gaps) {
  guint n = ib_scene_gaps(scene);
  double clock = scene->wait;
  for (guint g = 0; g < n; g++) {
    timing->key_times[g] = clock;
    for (guint i = 0; i < gaps[g].frames; i++)
      add_frame(timing, &clock, g + (double)i / gaps[g].frames, gaps[g].duration / gaps[g].frames,
                i == 0);
  }
  timing->key_times[n] = clock;
  if (scene->settings.loop == IB_LOOP_CYCLE)
    return;

  gboolean returns = scene->settings.loop == IB_LOOP_PING_PONG;
  double hold = ib_scene_key(scene, n)->gap.duration;
  if (hold < 0)
    hold = returns ? gaps[n - 1].duration / gaps[n - 1].frames : frame_time(scene);
  add_frame(timing, &clock, n, MAX(hold, TICK), TRUE);

  for (guint g = n; returns && g-- > 0;)
    for (guint i = gaps[g].frames; i-- > (g == 0 ? 1 : 0);) {
      const Gap *ahead = &gaps[i > 0 ? g : g - 1];
      add_frame(timing, &clock, g + (double)i / gaps[g].frames, ahead->duration / ahead->frames,
                FALSE);
    }
}

static gboolean check_size(const IbScene *scene, const Gap *gaps, GError **error) {
  double frames = 0, duration = 0;
  for (guint g = 0; g < ib_scene_gaps(scene); g++) {
    frames += gaps[g].frames;
    duration += gaps[g].duration;
  }
  if (scene->settings.loop != IB_LOOP_CYCLE)
    frames = scene->settings.loop == IB_LOOP_PING_PONG ? 2 * frames : frames + 1;
  if (frames > IB_MAX_FRAMES)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("That would make %.0f frames, and the limit is %d. Use fewer in-betweens, a "
                     "lower frame rate or shorter times."),
                   frames, IB_MAX_FRAMES);
  if (scene->wait + gaps[0].duration / gaps[0].frames > IB_MAX_DURATION)
    return ib_fail(
        error, IB_ERROR_LIMIT,
        _("The first frame would last over the limit of %d seconds. Shorten the “wait” in "
          "the document."),
        IB_MAX_DURATION / 1000);
  if (duration > 24 * 3600e3)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The animation would last more than a day, which is the limit. Give its keys "
                     "shorter times."));
  return TRUE;
}

static void warn_of_pace(const IbScene *scene, const Gap *gaps, IbWarnings *warnings) {
  gboolean adds_frames = FALSE, too_fast = scene->settings.frame_rate > 1000.0 / LEAST_HONOURED;
  if (too_fast)
    ib_warn(warnings, _("Most GIF players slow down anything over 50 frames a second. Lower the "
                        "frame rate if this is for a GIF."));

  for (guint g = 0; g < ib_scene_gaps(scene); g++) {
    adds_frames |= gaps[g].frames > 1;
    if (!too_fast && gaps[g].duration / gaps[g].frames < LEAST_HONOURED - 1e-6)
      ib_warn(warnings,
              _("The frames after “%s” last under 20 ms, which most GIF players slow down. Give "
                "that key more time, or use fewer in-betweens."),
              ib_scene_key(scene, g)->item->name);
  }
  if (!adds_frames)
    ib_warn(warnings, _("No frame lies between the keys. Ask for more in-betweens, raise the frame "
                        "rate, or give the keys more time."));
}

IbTiming *ib_timing_new(const IbScene *scene, IbWarnings *warnings, GError **error) {
  guint n = ib_scene_gaps(scene);
  g_assert(n > 0);
  g_autofree Gap *gaps = g_new(Gap, n);
  for (guint g = 0; g < n; g++)
    gaps[g] = measure_gap(scene, ib_scene_key(scene, g), warnings);
  if (!check_size(scene, gaps, error))
    return NULL;
  warn_of_pace(scene, gaps, warnings);

  IbTiming *timing = g_new0(IbTiming, 1);
  timing->frames = g_array_new(FALSE, FALSE, sizeof(IbFrame));
  timing->key_times = g_new(double, n + 1);
  add_frames(timing, scene, gaps);
  return timing;
}

void ib_timing_free(IbTiming *timing) {
  g_array_unref(timing->frames);
  g_free(timing->key_times);
  g_free(timing);
}

char *ib_timing_frame_name(const IbTiming *timing, guint index) {
  return g_strdup_printf("Frame %03u (%dms)(replace)", index + 1,
                         ib_timing_frame(timing, index)->delay);
}
