/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/times.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/geom/order.h"
#include "core/model/playback.h"
#include "core/names/names.h"
#include "core/read/classify/imported.h"

/* The least number in brackets that may be meant as milliseconds. */
#define MIN_BARE_TIME 30

/* Two tracks' times are the same if they differ by less than this many milliseconds. */
#define SAME_TIME 1

typedef struct {
  IbScene *scene;
  const IbClassification *classes;
  IbTrack *lead;
  gboolean is_stated; /* see ib_scene_is_stated() */
  double *given;      /* the duration of each of the lead's keys; negative if not given */
  GArray *user_keys;  /* guint: the indices of the lead's keys that are not retouched */
} Reader;

double ib_key_named_time(const IbScene *scene, const IbKey *key) {
  IbTags tags = ib_tags_parse(key->name);
  /* The time in a generated name is that of one frame, and not the time until the next key. */
  if (key->is_retouched &&
      (tags.disposal == IB_DISPOSAL_CLEAR || g_str_has_prefix(key->name, "Frame ")))
    return -1;
  return ib_tags_time(&tags, scene->settings.frame_rate);
}

/* Whether the key's name ends like "(500)", and the number does not count on from a neighbour's as
 * that of "scan (50)" does. */
static gboolean has_time_without_unit(const IbTrack *track, guint index) {
  const char *name = ib_track_key(track, index)->name;
  int number = ib_name_number(name);
  for (guint k = MAX(index, 1) - 1; k < MIN(index + 2, track->keys->len); k++)
    if (ABS((gint64)ib_name_number(ib_track_key(track, k)->name) - number) == 1)
      return FALSE;
  return number >= MIN_BARE_TIME && g_str_has_suffix(name, "0)");
}

/* The duration of each key in milliseconds, or negative if its name gives none. Free with
 * g_free(). */
static double *read_durations(const Reader *reader, const IbTrack *track) {
  double *given = g_new(double, track->keys->len);
  for (guint k = 0; k < track->keys->len; k++) {
    const IbKey *key = ib_track_key(track, k);
    if (ib_tags_parse(key->name).unreadable || has_time_without_unit(track, k))
      ib_warn(reader->scene->warnings,
              _("The time in the name “%s” cannot be read. Write it like “(300ms)” or “(0.3s)”."),
              key->name);
    given[k] = key->is_imported ? ib_imported_time(reader->classes,
                                                   ib_classified_find(reader->classes, key->layer),
                                                   reader->scene->settings.frame_rate)
                                : ib_key_named_time(reader->scene, key);
  }
  return given;
}

static gboolean is_breakdown(const Reader *reader, guint index) {
  const IbScene *scene = reader->scene;
  const IbKey *key = ib_track_key(reader->lead, index);
  const IbTrack *lead = reader->lead;
  const IbKey plain = {.gap = {IB_UNSET, IB_UNSET, IB_UNSET}};
  gboolean has_settings = key->curve.is_given;
  for (IbGapMember m = 0; m < IB_GAP_MEMBERS; m++)
    has_settings |= ib_scene_gap(scene, lead, key, m) != ib_scene_gap(scene, lead, &plain, m);
  gboolean is_last = index + 1 == lead->keys->len && ib_scene_loop(scene, lead) != IB_LOOP_CYCLE;
  return key->is_retouched && index > 0 && !is_last && ib_key_named_time(scene, key) < 0 &&
         !has_settings;
}

/* Estimates how far through its gap an in-between is when no position was stored with it, by
 * counting the in-betweens below and above it. */
static double share_by_counting(const IbSnapshot *snapshot, const IbLayer *layer) {
  const IbItem *const *items = (const IbItem *const *)snapshot->layers->pdata;
  guint at = 0, below = 0, above = 0;
  g_ptr_array_find(snapshot->layers, layer, &at);
  while (below < at && items[at - below - 1]->origin != IB_ORIGIN_USER)
    below++;
  while (at + above + 1 < snapshot->layers->len && items[at + above + 1]->origin != IB_ORIGIN_USER)
    above++;
  return (below + 1.0) / (below + above + 2);
}

static void find_breakdowns(const Reader *reader) {
  IbTrack *lead = reader->lead;
  for (guint k = 0; k < lead->keys->len;) {
    if (!is_breakdown(reader, k)) {
      k++;
      continue;
    }
    IbKey *key = g_ptr_array_steal_index(lead->keys, k);
    const IbLayer *layer = ib_snapshot_layer(reader->scene->image, key->layer);
    double share = layer->made_at >= 0 ? fmod(layer->made_at, 1)
                                       : share_by_counting(reader->scene->image, layer);
    g_array_append_vals(lead->breakdowns, &(IbBreakdown){key, k - 1, share}, 1);
  }
}

/* This happens when the user retouches a frame from the return half of a ping-pong. */
static void warn_if_last_is_retouched(const Reader *reader) {
  const IbKey *last = ib_track_key(reader->lead, reader->lead->keys->len - 1);
  if (ib_scene_loop(reader->scene, reader->lead) != IB_LOOP_CYCLE && reader->lead->keys->len > 1 &&
      last->is_retouched && ib_tags_parse(last->name).role != IB_ROLE_KEY)
    ib_warn(
        reader->scene->warnings,
        _("The in-between “%s” that you changed comes after the other keys, and is now the last "
          "key. Move it down between two keys, or add “(key)” to its name if that is right."),
        last->name);
}

/* The index of the lead's key on which the track's key falls. The track's end maps to the
 * lead's. */
static guint lead_index(const Reader *reader, const IbTrack *track, guint index) {
  if (index == track->keys->len)
    return reader->lead->keys->len;
  return g_array_index(reader->user_keys, guint,
                       ib_spread_index(index, track->keys->len, reader->user_keys->len));
}

/* Divides each of the track's durations among the lead's untimed gaps that it covers. If any
 * duration conflicts with those that the lead has, nothing is changed. */
static void merge_times(const Reader *reader, const IbTrack *track, const double *given) {
  gsize size = reader->lead->keys->len * sizeof *reader->given;
  g_autofree double *merged = g_memdup2(reader->given, size);
  for (guint i = 0; i < track->keys->len; i++) {
    guint first = lead_index(reader, track, i), end = lead_index(reader, track, i + 1), untimed = 0;
    double left = given[i];
    for (guint k = first; k < end; k++) {
      left -= MAX(merged[k], 0);
      untimed += merged[k] < 0;
    }
    if (given[i] >= 0 && (untimed > 0 ? left < 0 : fabs(left) >= SAME_TIME))
      return;
    for (guint k = first; given[i] >= 0 && k < end; k++)
      merged[k] = merged[k] < 0 ? left / untimed : merged[k];
  }
  memcpy(reader->given, merged, size);
}

/* The default duration depends on the count of in-betweens, which the document may give on any
 * track's key that coincides with the lead's, unless tracks are stated. */
static double default_gap(const Reader *reader, guint index) {
  const IbKey *key = ib_track_key(reader->lead, index);
  for (guint t = 0; !reader->is_stated && key->gap[IB_GAP_INBETWEENS] == IB_UNSET &&
                    t < reader->scene->tracks->len;
       t++) {
    const IbTrack *track = ib_scene_track(reader->scene, t);
    for (guint i = 0; track != reader->lead && track->keys->len > 1 && i < track->keys->len; i++)
      if (ib_track_key(track, i)->gap[IB_GAP_INBETWEENS] != IB_UNSET &&
          lead_index(reader, track, i) == index)
        key = ib_track_key(track, i);
  }
  return ib_scene_default_gap(reader->scene, key);
}

static void set_lead_times(const Reader *reader, double time) {
  IbTrack *lead = reader->lead;
  time = lead->playback.has_start ? ib_track_key(lead, 0)->time : time;
  for (guint k = 0; k < lead->keys->len; k++) {
    ib_track_key(lead, k)->time = time;
    lead->ending = reader->given[k];
    time += lead->ending < 0 ? default_gap(reader, k)
                             : MAX(lead->ending, ib_settings_least_time(&reader->scene->settings));
  }
}

/* A gap with no given duration lasts as long as the lead's gaps that it covers. */
static void set_track_times(const Reader *reader, IbTrack *track, const double *given) {
  const IbTrack *lead = reader->lead;
  double time = ib_track_key(lead, 0)->time;
  guint last = track->keys->len - 1;
  for (guint i = 0; i < last; i++) {
    ib_track_key(track, i)->time = time;
    double lead_duration = ib_track_key(lead, lead_index(reader, track, i + 1))->time -
                           ib_track_key(lead, lead_index(reader, track, i))->time;
    time += given[i] < 0 || fabs(given[i] - lead_duration) < SAME_TIME
                ? lead_duration
                : MAX(given[i], ib_settings_least_time(&reader->scene->settings));
  }
  ib_track_key(track, last)->time = time;
  track->ending = given[last] < 0 ? lead->ending : given[last];
}

static int longest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbTrack *const *)b)->keys->len, (*(IbTrack *const *)a)->keys->len);
}

static gboolean shares_times(const Reader *reader, const IbTrack *track) {
  return track != reader->lead && track->kind == IB_TRACK_ART && track->keys->len > 1 &&
         !ib_track_has_own_clock(track) && !ib_track_has_own_clock(reader->lead);
}

/* Returns the other tracks that have a time in any key's name, longest first, and marks the rest as
 * following the lead. `times` maps each track to its durations. */
static GPtrArray *list_timed(const Reader *reader, GHashTable *times) {
  GPtrArray *timed = g_ptr_array_new();
  for (guint t = 0; t < reader->scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(reader->scene, t);
    if (!shares_times(reader, track))
      continue;
    double *given = read_durations(reader, track);
    g_hash_table_insert(times, track, given);
    track->uses_lead_times = TRUE;
    for (guint i = 0; i < track->keys->len; i++)
      track->uses_lead_times &= given[i] < 0;
    if (!track->uses_lead_times)
      g_ptr_array_add(timed, track);
  }
  g_ptr_array_sort(timed, longest_first);
  return timed;
}

/* Times a track as if it were alone. Returns whether any of its names gives a time. */
static gboolean set_own_times(const Reader *reader, IbTrack *track, double start) {
  g_autofree double *given = read_durations(reader, track);
  Reader alone = {reader->scene, reader->classes, track, .is_stated = TRUE, .given = given};
  set_lead_times(&alone, start);
  for (guint k = 0; k < track->keys->len; k++)
    if (given[k] >= 0)
      return TRUE;
  return FALSE;
}

/* A camera with no times follows the lead. Where tracks are stated the lead may be a short loop, so
 * it takes the whole scene instead. */
static void time_camera(const Reader *reader, IbTrack *track, double start) {
  gboolean was_following = track->uses_lead_times;
  gboolean is_timed = set_own_times(reader, track, start) || track->playback.loop != IB_UNSET;
  /* The length leaves out tracks that follow the lead, so this measures the rest of the scene. */
  track->uses_lead_times = TRUE;
  double first = ib_track_key(track, 0)->time, length = ib_scene_length(reader->scene).end - first;
  track->uses_lead_times = was_following && !is_timed && !reader->is_stated;
  guint gaps = track->keys->len - (ib_scene_loop(reader->scene, track) != IB_LOOP_CYCLE);
  if (is_timed || track->uses_lead_times || length < gaps * IB_LEAST_GAP)
    return;
  for (guint k = 1; k < track->keys->len; k++)
    ib_track_key(track, k)->time = first + length * k / gaps;
  track->ending = gaps == track->keys->len ? length / gaps : -1;
}

void ib_read_times(IbScene *scene, const IbClassification *classes, IbTrack *lead, double start) {
  g_autoptr(GArray) user_keys = g_array_new(FALSE, FALSE, sizeof(guint));
  Reader reader = {scene, classes, lead, ib_scene_is_stated(scene), .user_keys = user_keys};
  find_breakdowns(&reader);
  warn_if_last_is_retouched(&reader);
  for (guint k = 0; k < lead->keys->len; k++)
    if (!ib_track_key(lead, k)->is_retouched)
      g_array_append_val(user_keys, k);

  g_autofree double *given = reader.given = read_durations(&reader, lead);
  g_autoptr(GHashTable) times = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GPtrArray) timed = list_timed(&reader, times);
  for (guint t = 0; t < timed->len; t++)
    merge_times(&reader, timed->pdata[t], g_hash_table_lookup(times, timed->pdata[t]));
  set_lead_times(&reader, start);
  for (guint t = 0; t < timed->len; t++)
    set_track_times(&reader, timed->pdata[t], g_hash_table_lookup(times, timed->pdata[t]));

  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    if (track != lead && track->kind == IB_TRACK_ART && !shares_times(&reader, track))
      set_own_times(&reader, track, start);
  }
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t)->kind == IB_TRACK_CAMERA &&
        (reader.is_stated || ib_scene_track(scene, t) != lead))
      time_camera(&reader, ib_scene_track(scene, t), start);
}
