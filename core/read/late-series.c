/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/late-series.h"

#include "core/geom/order.h"
#include "core/read/times.h"

static const IbClassifiedLayer *first_layer(const IbClassification *classes, const IbTrack *track) {
  return track->kind == IB_TRACK_ART ? ib_classified_find(classes, ib_track_key(track, 0)->layer)
                                     : NULL;
}

static const GPtrArray *counts_with(const IbClassification *classes, const IbTrack *track) {
  const IbClassifiedLayer *first = first_layer(classes, track);
  return first ? first->counts_with : NULL;
}

void ib_late_series_detach(IbScene *scene, const IbClassification *classes) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    track->playback.has_start |= counts_with(classes, track) != NULL;
  }
}

/* The time at which the track reaches the number. Past its last key it goes on at the same pace. */
static double time_of_number(const IbScene *scene, const IbClassification *classes,
                             const IbTrack *track, int number) {
  g_autofree double *times = ib_scene_key_times(scene, track);
  double time = times[0], before_time = 0;
  int before = -1;
  for (guint k = 0; k < track->keys->len && before < number; k++) {
    const IbKey *key = ib_track_key(track, k);
    if (key->is_retouched)
      continue;
    int own = ib_classified_find(classes, key->layer)->number;
    if (before >= 0)
      time = before_time + (times[k] - before_time) * (number - before) / (own - before);
    before = own;
    before_time = times[k];
  }
  return time;
}

static void align(IbScene *scene, const IbClassification *classes, IbTrack *track) {
  const IbTrack *model = NULL;
  for (guint t = 0; t < scene->tracks->len; t++)
    if (first_layer(classes, ib_scene_track(scene, t)) == counts_with(classes, track)->pdata[0])
      model = ib_scene_track(scene, t);
  double time = 0, reached = 0, given = -1;
  for (guint k = 0; model && k < track->keys->len; k++) {
    IbKey *key = ib_track_key(track, k);
    double due =
        time_of_number(scene, classes, model, ib_classified_find(classes, key->layer)->number);
    double gap = given < 0 ? due - reached : given;
    key->time = time += k > 0 ? MAX(gap, ib_settings_least_time(&scene->settings)) : gap;
    reached = due;
    given = ib_key_named_time(scene, key);
  }
}

static int first_number(const IbClassification *classes, const IbTrack *track) {
  return first_layer(classes, track)->number;
}

static int earliest_first(gconstpointer a, gconstpointer b, gpointer classes) {
  return IB_COMPARE(first_number(classes, *(IbTrack *const *)a),
                    first_number(classes, *(IbTrack *const *)b));
}

/* A late series may count with another that is late, and which must be aligned before it. */
void ib_late_series_align(IbScene *scene, const IbClassification *classes) {
  g_autoptr(GPtrArray) late = g_ptr_array_new();
  for (guint t = 0; t < scene->tracks->len; t++)
    if (counts_with(classes, ib_scene_track(scene, t)))
      g_ptr_array_add(late, ib_scene_track(scene, t));
  g_ptr_array_sort_with_data(late, earliest_first, (gpointer)classes);
  for (guint t = 0; t < late->len; t++)
    align(scene, classes, late->pdata[t]);
}
