/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/read.h"

#include <glib/gi18n-lib.h>

#include "core/document/load.h"
#include "core/document/references.h"
#include "core/document/settings.h"
#include "core/model/limits.h"
#include "core/read/classify/classify.h"
#include "core/read/classify/sheets.h"
#include "core/read/document.h"
#include "core/read/folders.h"
#include "core/read/keys.h"
#include "core/read/late-series.h"
#include "core/read/times.h"

static void warn_of_floating_selection(const IbClassification *classes, IbWarnings *warnings) {
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->layer->is_floating && layer->role != IB_ROLE_IGNORED &&
        ib_classified_is_painted(layer))
      ib_warn(warnings,
              _("The floating selection “%s” is read as a layer of its own. Anchor it to make it "
                "part of its layer."),
              ib_classified_name(layer));
  }
}

/* Whether it is a group of at least `least` painted layers, each of which resembles the last. */
static gboolean holds_like_layers(const IbLayer *group, guint least, IbRect canvas) {
  g_autofree IbImageDescriptor *last = NULL;
  guint count = 0;
  for (guint i = 0; group->children && i < group->children->len; i++) {
    const IbPixels *pixels = ((const IbLayer *)group->children->pdata[i])->picture.pixels;
    if (!pixels)
      continue;
    g_autofree IbImageDescriptor *before = last;
    last = ib_image_descriptor_new(pixels, canvas);
    if (before && ib_image_descriptor_distance(before, last) >= IB_ALIKE)
      return FALSE;
    count++;
  }
  return count >= least;
}

/* A group of frames is not opened if the image has another animation, if it has a look of its own,
 * or if only its art shows what it is. Two like layers beside others are more often a pair of eyes.
 */
static void warn_of_closed_folders(const IbClassification *classes, IbWarnings *warnings) {
  gboolean is_still = (!classes->lead || classes->lead->len < 2) && classes->n_path_keys == 0 &&
                      !ib_classified_any_stated(classes);
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->layer->visible && layer->tags.role == IB_ROLE_UNDECIDED && !layer->stated &&
        !layer->is_in_series && !layer->owns_paths &&
        (ib_group_may_hold_frames(layer->layer) ||
         (is_still && holds_like_layers(layer->layer, layer->role == IB_ROLE_KEY ? 2 : 3,
                                        classes->snapshot->canvas))))
      ib_warn(warnings,
              _("The group “%s” is read as one picture. If its layers are frames, add “(folder)” "
                "to its name, and take away any mask, filter, mode or opacity of its own. If not, "
                "add “(still)” or “(key)”."),
              ib_classified_name(layer));
  }
}

static void warn_of_late_starts(const IbScene *scene) {
  for (guint t = 0; scene->duration > 0 && t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (!track->playback.has_start || ib_track_key(track, 0)->time < scene->duration)
      continue;
    g_autofree char *label = ib_track_label(track);
    ib_warn(scene->warnings,
            _("The track “%s” does not start before the scene ends. Give it an earlier start, or "
              "give the document a longer \"duration\"."),
            label);
  }
}

IbScene *ib_read_scene(const IbClassification *classes, const IbSettings *settings,
                       const IbWarnings *warnings, GError **error) {
  g_autoptr(IbScene) scene = ib_scene_new(classes->snapshot, settings);
  ib_warnings_add(scene->warnings, warnings);
  warn_of_floating_selection(classes, scene->warnings);
  warn_of_closed_folders(classes, scene->warnings);
  g_autoptr(JsonObject) document = ib_document_load(classes->snapshot, scene->warnings, error);
  if (!document)
    return NULL;
  scene->duration = ib_entry_number(document, "duration", 0);
  IbTrack *lead = ib_read_tracks(scene, classes);
  ib_read_document(scene, document);
  ib_late_series_detach(scene, classes);
  if (lead)
    ib_read_times(scene, classes, lead, ib_entry_number(document, "wait", 0));
  ib_late_series_align(scene, classes);
  warn_of_late_starts(scene);
  return g_steal_pointer(&scene);
}

IbScene *ib_read_stored_scene(IbSnapshot *image, IbClassification **classes, GError **error) {
  IbSettings settings;
  ib_stored_get_settings(image->document, image->format, &settings);
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(IbClassification) own = ib_classify(image, settings.keys, warnings);
  IbScene *scene = ib_read_scene(own, &settings, warnings, error);
  if (classes)
    *classes = g_steal_pointer(&own);
  return scene;
}

/* An empty key is a deliberate blank if the user asked for it, and not if it became a key only
 * because there were too few. */
static gboolean is_deliberately_blank(const IbScene *scene, const IbKey *key, gboolean has_art) {
  return ib_tags_parse(key->name).role == IB_ROLE_KEY ||
         (has_art &&
          (scene->settings.keys != IB_KEYS_AUTO || key->is_imported || key->is_retouched));
}

/* Counts the track's keys, apart from accidentally empty ones, and sets `last` to the last
 * counted. */
static guint count_keys(const IbScene *scene, const IbTrack *track, const IbKey **last,
                        IbWarnings *warnings) {
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  gboolean has_art = FALSE;
  for (guint k = 0; k < keys->len; k++)
    has_art |= !ib_key_is_empty(keys->pdata[k]);
  guint count = 0;
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    if (ib_key_is_empty(key) && !is_deliberately_blank(scene, key, has_art)) {
      ib_warn(warnings,
              _("The key “%s” is empty. Draw on it, name a path after it, or add “(ignore)” to its "
                "name."),
              key->name);
    } else if (key != track->rest) {
      *last = key;
      count++;
    }
  }
  return count;
}

/* What to do about an image that has too few keys. */
static const char *describe_remedy(const IbScene *scene) {
  if (ib_snapshot_sheet_layout(scene->image).sprites > 0)
    return _("It looks like a sprite sheet, and Filters > Animation > Slice Sprite Sheet makes a "
             "key of each cell. If it is not one, add “(key)” to the name of each layer that "
             "should move, or copy a layer with Filters > Animation > Add Keyframe.");
  guint stills = 0;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    stills += track->kind == IB_TRACK_STILL &&
              !ib_pixels_cover(ib_track_key(track, 0)->picture.pixels, scene->image->canvas);
  }
  return stills > 1 ? _("Its layers look like the parts of one picture. Select one that should "
                        "move, and use "
                        "Filters > Animation > Add Keyframe to get a copy that you can change. If "
                        "they are "
                        "meant to turn into each other, add “(key)” to their names.")
                    : _("Give each key a layer, first key at the bottom, and draw its strokes in a "
                        "path with "
                        "the same name. Filters > Animation > Add Keyframe copies a key for you to "
                        "change.");
}

static guint count_hidden(const IbSnapshot *image) {
  guint hidden = 0;
  for (guint i = 0; i < image->layers->len; i++) {
    const IbLayer *layer = image->layers->pdata[i];
    hidden += !layer->visible && layer->picture.pixels && layer->item.origin == IB_ORIGIN_USER &&
              ib_tags_parse(layer->item.name).role == IB_ROLE_UNDECIDED;
  }
  return hidden;
}

gboolean ib_scene_check_keys(const IbScene *scene, IbWarnings *warnings, GError **error) {
  const IbKey *only = NULL;
  guint most = 0;
  gboolean is_timed = FALSE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (track->keys->len > IB_MAX_FRAMES)
      return ib_fail(error, IB_ERROR_LIMIT,
                     _("The image has %d keys, and the limit is %d. Split the animation into "
                       "several images."),
                     (int)track->keys->len, IB_MAX_FRAMES);
    if (track->kind == IB_TRACK_STILL || (track->kind == IB_TRACK_CAMERA && track->uses_lead_times))
      continue;
    guint count = count_keys(scene, track, &only, warnings);
    most = MAX(most, count);
    is_timed |= count > 0 && (track->transforms->len > 0 || ib_track_comes_or_goes(track));
  }
  if (most >= 2 || is_timed)
    return TRUE;

  g_autofree char *found =
      only ? g_strdup_printf(_("“%s” is the only key, and an animation needs two."), only->name)
           : g_strdup(_("This image has no keys, and an animation needs two."));
  if (count_hidden(scene->image) > 1)
    ib_warn(warnings, _("If the hidden layers are frames, add “(key)” to the name of each frame."));
  g_autofree char *hints = ib_warnings_text(warnings);
  return ib_fail(error, IB_ERROR_TOO_FEW_KEYS, "%s %s%s%s", found, describe_remedy(scene),
                 *hints ? "\n" : "", hints);
}
