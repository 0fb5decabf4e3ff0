/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/timing.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/model/spacing.h"

/* A gap as the user asked for it, whatever the file format. */
typedef struct {
  double duration; /* milliseconds */
  guint frames;    /* the key that it leaves, and the in-betweens */
} Gap;

/* The interval from one key that has a frame to the next that has one. Its frames are evenly
 * spaced. */
typedef struct {
  guint first, last; /* keys */
  double duration;   /* milliseconds, as it plays */
  guint frames;
} Span;

/* A frame before its time is rounded. */
typedef struct {
  double position, duration;
} Sample;

/* How many of those frames fit into the duration, when each lasts at least `shortest`. */
static guint frames_that_fit(double frames, double duration, double shortest) {
  return (guint)MAX(MIN(frames, floor((duration + IB_TIME_EPSILON) / shortest)), 1);
}

static double gap_duration(const IbTrackArt *art, const IbGapSettings *gap) {
  return gap->duration < 0 ? ib_settings_default_gap(&art->settings, gap->inbetweens)
                           : MAX(gap->duration, ib_settings_least_time(&art->settings));
}

void ib_timing_set_key_times(IbTrackArt *art, double start) {
  art->times = g_renew(double, art->times, art->keys->len + 1);
  art->times[0] = start;
  for (guint k = 0; k < art->keys->len; k++)
    art->times[k + 1] = art->times[k] + gap_duration(art, &ib_art_key(art, k)->gap);
}

static Gap measure_gap(const IbTrackArt *art, const IbKeyArt *key, IbWarnings *warnings) {
  const IbGapSettings *gap = &key->gap;
  gboolean counted = gap->inbetweens >= 0, timed = gap->duration >= 0;
  double duration = gap_duration(art, gap);
  double wanted = counted ? gap->inbetweens + 1
                          : round((duration + IB_TIME_EPSILON) * art->settings.frame_rate / 1000);
  /* A section of a split gap gets no warning, as the user did not choose its time or its count. */
  int shortest = art->settings.clock->shortest;
  guint room = frames_that_fit(wanted, duration, shortest);
  if (counted && timed && room < wanted && gap->from == 0 && gap->to == 1)
    ib_warn(warnings,
            _("The time after “%s” has room for %d of the %d in-betweens, as a frame lasts at "
              "least %d ms. Give that key more time."),
            key->item->name, (int)room - 1, gap->inbetweens, shortest);
  return (Gap){duration, frames_that_fit(wanted, duration, ib_settings_least_time(&art->settings))};
}

static gboolean gives_each_section_a_frame(guint frames, const double *shares, guint sections) {
  for (guint i = 0; i < sections; i++)
    if (lround(shares[i] * frames) == lround(shares[i + 1] * frames))
      return FALSE;
  return TRUE;
}

void ib_timing_split_gap(IbTrackArt *art, guint first, const double *shares, guint sections,
                         IbWarnings *warnings) {
  IbGapSettings whole = ib_art_key(art, first)->gap;
  Gap gap = measure_gap(art, ib_art_key(art, first), warnings);
  /* If the clock allows fewer frames, each section starts on the nearest of those, so that the
   * frames stay even. If two sections would then start on one frame, the full count is used. */
  guint frames = frames_that_fit(gap.frames, gap.duration, art->settings.clock->shortest);
  if (!gives_each_section_a_frame(frames, shares, sections))
    frames = gap.frames;
  /* If in-betweens were asked for and all have been retouched, each section gets a new one. */
  frames = MAX(frames, whole.inbetweens > 0 && gap.frames <= sections ? 2 * sections : sections);

  guint start = 0;
  for (guint i = 0; i < sections; i++) {
    guint end =
        CLAMP((guint)lround(shares[i + 1] * frames), start + 1, frames - (sections - 1 - i));
    double from = (double)start / frames, to = (double)end / frames;
    ib_art_key(art, first + i)->gap = (IbGapSettings){.duration = gap.duration * (to - from),
                                                      .inbetweens = (int)(end - start) - 1,
                                                      .easing = whole.easing,
                                                      .turns = whole.turns,
                                                      .from = from,
                                                      .to = to,
                                                      .curve = whole.curve};
    start = end;
  }
}

/* The time in the last key's name, if it is held for that long. Negative otherwise. */
static double stated_hold(const IbTrackArt *art) {
  if (art->settings.loop == IB_LOOP_CYCLE)
    return -1;
  double hold = ib_art_key(art, ib_art_gaps(art))->gap.duration;
  return hold < 0 ? -1 : MAX(hold, ib_settings_least_time(&art->settings));
}

/* The time at which the last gap ends. A final hold that is too short for a frame borrows the rest
 * from the gaps, which a ping-pong plays twice. There is always room for two frames, the fewest
 * that show motion. */
static double end_of_gaps(const IbTrackArt *art, const double *key_times) {
  double shortest = art->settings.clock->shortest, hold = stated_hold(art);
  double shortfall = hold < 0 ? 0 : MAX(shortest - hold, 0);
  IbLoop loop = art->settings.loop;
  return MAX(key_times[ib_art_gaps(art)] - (loop == IB_LOOP_PING_PONG ? shortfall / 2 : shortfall),
             key_times[0] + (loop == IB_LOOP_CYCLE ? 2 : 1) * shortest);
}

static GArray *find_spans(const IbTrackArt *art, const Gap *gaps, const double *key_times) {
  double shortest = art->settings.clock->shortest;
  g_autoptr(GArray) keys =
      ib_space_keys(key_times, ib_art_gaps(art), end_of_gaps(art, key_times), shortest);
  GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
  for (guint i = 0; i + 1 < keys->len; i++) {
    const IbSpacedKey *ends = &g_array_index(keys, IbSpacedKey, i);
    Span span = {ends[0].key, ends[1].key, ends[1].time - ends[0].time, 0};
    double wanted = 0;
    for (guint g = span.first; g < span.last; g++)
      wanted += gaps[g].frames;
    span.frames = frames_that_fit(wanted, span.duration, shortest);
    g_array_append_val(spans, span);
  }
  return spans;
}

static gboolean check_count(double frames, GError **error) {
  return frames <= IB_MAX_FRAMES ||
         ib_fail(error, IB_ERROR_LIMIT,
                 _("That would make %.0f frames, and the limit is %d. Use fewer in-betweens, a "
                   "lower frame rate or shorter times."),
                 frames, IB_MAX_FRAMES);
}

static gboolean check_size(const IbTrackArt *art, const GArray *spans, GError **error) {
  const Span *first = &g_array_index(spans, Span, 0);
  double frames = 0, duration = 0;
  for (const Span *span = first; span < first + spans->len; span++) {
    frames += span->frames;
    duration += span->duration;
  }
  if (art->settings.loop != IB_LOOP_CYCLE)
    frames = art->settings.loop == IB_LOOP_PING_PONG ? 2 * frames : frames + 1;
  if (!check_count(frames, error))
    return FALSE;
  if (art->times[0] + first->duration / first->frames > IB_MAX_DURATION)
    return ib_fail(
        error, IB_ERROR_LIMIT,
        _("The first frame would last over the limit of %d seconds. Shorten the “wait” in "
          "the document."),
        IB_MAX_DURATION / 1000);
  if (duration > IB_MAX_TIME)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The animation would last more than a day, which is the limit. Give its keys "
                     "shorter times."));
  return TRUE;
}

/* Adds the span's frames, at equal steps of time through all its gaps. */
static void sample_span(const Span *span, const double *key_times, GArray *samples) {
  double start = key_times[span->first], length = key_times[span->last] - start;
  for (guint i = 0, g = span->first; i < span->frames; i++) {
    double share = (double)i / span->frames, time = start + share * length;
    while (key_times[g + 1] <= time + IB_TIME_EPSILON)
      g++;
    if (span->last > span->first + 1)
      share = time < key_times[g] + IB_TIME_EPSILON
                  ? 0
                  : (time - key_times[g]) / (key_times[g + 1] - key_times[g]);
    Sample sample = {g + share, span->duration / span->frames};
    g_array_append_val(samples, sample);
  }
}

/* How long the last key shows, after a frame of `step` milliseconds. */
static double last_hold(const IbTrackArt *art, const Gap *last_gap, double step) {
  double shortest = art->settings.clock->shortest, hold = stated_hold(art);
  if (art->settings.loop == IB_LOOP_ONCE)
    return MAX(hold < 0 ? ib_settings_frame_time(&art->settings) : hold, shortest);
  if (hold < 0)
    return step;
  /* In a ping-pong, the hold replaces the first step back. Where a lower rate has made that step
   * longer, the hold makes up the difference. */
  double lost = step - last_gap->duration / last_gap->frames;
  return CLAMP(MAX(hold, shortest) + lost, shortest, IB_MAX_DURATION);
}

/* Rounds the running total and not each delay, so that rounding never adds up. */
static void append_frame(IbTiming *timing, const IbClock *clock, double *now, double duration,
                         IbFrame frame) {
  *now += duration;
  int end = clock->unit * (int)floor((*now + IB_TIME_EPSILON) / clock->unit + 0.5);
  frame.delay = MAX(end - timing->duration, clock->shortest);
  timing->duration += frame.delay;
  g_array_append_val(timing->frames, frame);
}

static void add_frame(IbTiming *timing, const IbTrackArt *art, double *now, Sample sample,
                      gboolean is_key) {
  append_frame(timing, art->settings.clock, now, sample.duration,
               (IbFrame){ib_art_time_at(art, sample.position), sample.position, .is_key = is_key});
}

static void add_frames(IbTiming *timing, const IbTrackArt *art, const Gap *gaps,
                       const GArray *spans) {
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  for (guint i = 0; i < spans->len; i++)
    sample_span(&g_array_index(spans, Span, i), art->times, samples);

  const Sample *forward = &g_array_index(samples, Sample, 0);
  double now = art->times[0];
  for (guint i = 0; i < samples->len; i++)
    add_frame(timing, art, &now, forward[i], forward[i].position == floor(forward[i].position));
  if (art->settings.loop == IB_LOOP_CYCLE)
    return;

  guint n = ib_art_gaps(art), last = samples->len - 1;
  add_frame(timing, art, &now, (Sample){n, last_hold(art, &gaps[n - 1], forward[last].duration)},
            TRUE);
  for (guint i = last; art->settings.loop == IB_LOOP_PING_PONG && i > 0; i--)
    add_frame(timing, art, &now, (Sample){forward[i].position, forward[i - 1].duration}, FALSE);
}

static void warn_of_missing_frames(const IbTrackArt *art, const Gap *gaps, const IbTiming *timing,
                                   IbWarnings *warnings) {
  guint missing = 0;
  for (guint i = 0; i < timing->frames->len; i++)
    missing +=
        ib_timing_frame(timing, i)->position == missing && ib_timing_frame(timing, i)->is_key;
  if (missing < art->keys->len)
    ib_warn(warnings,
            _("The keys around “%s” come so quickly that not all of them get a frame, as a frame "
              "lasts at least %d ms. Give them more time, or export a sprite sheet."),
            ib_art_key(art, missing)->item->name, art->settings.clock->shortest);

  gboolean adds_frames = FALSE;
  for (guint g = 0; g < ib_art_gaps(art); g++)
    adds_frames |= gaps[g].frames > 1;
  if (!adds_frames)
    ib_warn(warnings, _("No frame lies between the keys. Ask for more in-betweens, raise the frame "
                        "rate, or give the keys more time."));
}

/* Layers get every frame that was asked for, and GIMP's own exporters write them as they are. */
static void warn_of_short_layers(const IbTrackArt *art, const IbTiming *timing,
                                 IbWarnings *warnings) {
  for (guint i = 0; i < timing->frames->len; i++) {
    const IbFrame *frame = ib_timing_frame(timing, i);
    if (frame->delay >= ib_clock_gif.shortest)
      continue;
    ib_warn(warnings,
            _("Some frames last under %d ms, starting at “%s”, so a GIF or WebP that File > Export "
              "makes of these layers will play too slowly. Use fewer frames, or Filters > "
              "Animation > Export Inbetweened Animation."),
            ib_clock_gif.shortest, ib_art_key_at(art, (guint)frame->position)->item->name);
    return;
  }
}

IbTiming *ib_timing_new(const IbTrackArt *art, IbWarnings *warnings, GError **error) {
  guint n = ib_art_gaps(art);
  g_autoptr(IbTiming) timing = g_new(IbTiming, 1);
  *timing =
      (IbTiming){.frames = g_array_new(FALSE, FALSE, sizeof(IbFrame)), .start = art->times[0]};
  g_autofree Gap *gaps = g_new0(Gap, n);
  for (guint g = 0; g < n; g++)
    gaps[g] = measure_gap(art, ib_art_key(art, g), warnings);
  g_autoptr(GArray) spans = find_spans(art, gaps, art->times);
  if (!check_size(art, spans, error))
    return NULL;
  add_frames(timing, art, gaps, spans);
  warn_of_missing_frames(art, gaps, timing, warnings);
  if (art->settings.clock == &ib_clock_layers)
    warn_of_short_layers(art, timing, warnings);
  return g_steal_pointer(&timing);
}

static IbFrame even_frame(const IbTrackArt *lead, double time) {
  return (IbFrame){time, .position = lead->keys->len > 1 ? ib_art_position_at(lead, time) : 0};
}

IbTiming *ib_timing_new_even(const IbScene *scene, const IbTrackArt *lead, IbWarnings *warnings,
                             GError **error) {
  const IbClock *clock = scene->settings.clock;
  IbSceneLength length = ib_scene_length(scene);
  double step = MAX(ib_scene_frame_time(scene), clock->shortest);
  /* The last frame takes what is left over, unless that is too little for one. */
  double least = MAX(step / 2, clock->shortest);
  double within = floor((length.end - least + IB_TIME_EPSILON) / step) + 1;
  double count = MAX(MAX(within, 1), ceil((length.arrival - IB_TIME_EPSILON) / step) + 1);
  gboolean plays_back = ib_scene_plays_back(scene);
  if (!check_count(plays_back ? 2 * count - 2 : count, error))
    return NULL;

  IbTiming *timing = g_new(IbTiming, 1);
  *timing = (IbTiming){.frames = g_array_new(FALSE, FALSE, sizeof(IbFrame)), .is_even = TRUE};
  guint last = (guint)count - 1;
  double now = 0;
  for (guint i = 0; i <= last; i++)
    append_frame(timing, clock, &now, i == last && count == within ? length.end - now : step,
                 even_frame(lead, i * step));
  for (guint i = last; plays_back && i-- > 1;)
    append_frame(timing, clock, &now, step, even_frame(lead, i * step));
  if (clock == &ib_clock_layers)
    warn_of_short_layers(lead, timing, warnings);
  return timing;
}

void ib_timing_free(IbTiming *timing) {
  g_array_unref(timing->frames);
  g_free(timing);
}

int ib_timing_elapsed(const IbTiming *timing, guint index) {
  int elapsed = 0;
  for (guint i = 0; i < index; i++)
    elapsed += ib_timing_frame(timing, i)->delay;
  return elapsed;
}

char *ib_timing_frame_name(const IbTiming *timing, guint index) {
  return g_strdup_printf("Frame %03u (%dms)(replace)", index + 1,
                         ib_timing_frame(timing, index)->delay);
}
