/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/frame-times.h"

#include <glib/gi18n-lib.h>

/* The track's end, with any time for which its last key is held. */
static double end_of(const IbTrackArt *art) {
  guint gaps = ib_art_gaps(art);
  return art->times[gaps] +
         (gaps < art->keys->len ? MAX(ib_art_key(art, gaps)->gap.duration, 0) : 0);
}

/* Whether each of its keys falls on one of the lead's, and it loops likewise and ends no later. */
static gboolean keys_follow(const IbTrackArt *art, const IbTrackArt *lead) {
  for (guint k = 0; k < art->keys->len; k++)
    if (!ib_key_art_is_retouched(ib_art_key(art, k)) && ib_art_key_index(lead, art->times[k]) < 0)
      return FALSE;
  return art->settings.loop == lead->settings.loop &&
         end_of(art) < end_of(lead) + IB_TIME_EPSILON &&
         art->times[ib_art_gaps(art)] < lead->times[ib_art_gaps(lead)] + IB_TIME_EPSILON;
}

/* Transforms do not loop with a track, so frames that loop with the lead alone do not suit them. */
static gboolean transforms_follow(const IbScene *scene, const IbTrack *track,
                                  const IbTrackArt *lead) {
  for (guint i = 0; i < track->transforms->len; i++)
    if (ib_art_key_index(lead, g_array_index(track->transforms, IbTransformKey, i).time) < 0)
      return FALSE;
  return !ib_track_is_placed(track) ||
         (lead->keys->len > 1 && lead->settings.loop == scene->settings.loop);
}

static gboolean shares_one_clock(const IbSceneArt *scene) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene->scene, t);
    const IbTrackArt *art = ib_scene_art_track(scene, t);
    if (!art)
      continue;
    gboolean has_times = art->keys->len > 1 && !track->uses_lead_times;
    if (art->clock.start > 0 || track->playback.end >= 0 || art->clock.step > 0 ||
        (has_times && !keys_follow(art, scene->lead)) ||
        !transforms_follow(scene->scene, track, scene->lead))
      return FALSE;
  }
  return scene->scene->duration == 0;
}

IbTiming *ib_time_frames(const IbSceneArt *scene, IbWarnings *warnings, GError **error) {
  return shares_one_clock(scene) ? ib_timing_new(scene->lead, warnings, error)
                                 : ib_timing_new_even(scene->scene, scene->lead, warnings, error);
}

/* The index of the frame whose start is nearest to that time, which may be one past the last. */
static guint frame_starting_at(const IbTiming *timing, double time) {
  guint index = 0;
  for (; index < timing->frames->len && 2 * time > ib_timing_frame(timing, index)->delay; index++)
    time -= ib_timing_frame(timing, index)->delay;
  return index;
}

int *ib_find_retouched_frames(const IbScene *scene, const IbTiming *timing, IbWarnings *warnings) {
  int *layers = g_new0(int, timing->frames->len);
  for (guint i = 0; i < scene->retouched->len; i++) {
    IbRetouchedFrame retouched = g_array_index(scene->retouched, IbRetouchedFrame, i);
    guint frame = frame_starting_at(timing, retouched.time);
    if (frame < timing->frames->len && !layers[frame])
      layers[frame] = retouched.layer;
    else
      ib_warn(warnings,
              _("The in-between “%s” that you changed is on no frame, as none is free at its time. "
                "Restore the scene's length and frame rate, or add “(ignore)” to its name."),
              ib_snapshot_layer(scene->image, retouched.layer)->item.name);
  }
  return layers;
}
