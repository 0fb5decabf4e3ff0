/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/keys.h"

#include <glib/gi18n-lib.h>

#include "core/art/imported.h"
#include "core/model/limits.h"
#include "core/model/tally.h"
#include "core/model/timing.h"
#include "core/names/names.h"

static void add_strokes(const IbSettings *settings, IbKeyArt *key, const IbPath *path,
                        GQuark part) {
  IbStyle style = {settings->stroke_color, settings->fill_color,
                   .pen = {.width = settings->stroke_width}};
  for (guint i = 0; i < path->curves->len; i++) {
    IbStroke *stroke = ib_stroke_new(path, i, &style);
    stroke->rank = key->strokes->len;
    stroke->part = part;
    g_ptr_array_add(key->strokes, stroke);
  }
}

static void add_route(IbKeyArt *key, const IbPath *path, IbWarnings *warnings) {
  if (key->route || path->curves->len > 1)
    ib_warn(warnings,
            _("The key “%s” has more than one motion path, and will follow only the first. "
              "Leave one stroke in “%s”, or delete that path."),
            key->item->name, path->item.name);
  if (!key->route)
    key->route = ib_curve_flatten(path->curves->pdata[0], IB_FLATNESS);
}

static void add_camera(IbKeyArt *key, const IbPath *path, IbWarnings *warnings) {
  if (key->camera || path->curves->len > 1)
    ib_warn(warnings,
            _("The key “%s” has more than one camera, and uses the first. Leave one rectangle in "
              "“%s”, or delete that path."),
            key->item->name, path->item.name);
  if (!key->camera)
    key->camera = path;
}

static void add_bones(IbKeyArt *key, const IbPath *path, IbWarnings *warnings) {
  if (!key->bones) {
    key->bones = path;
    return;
  }
  g_ptr_array_remove(key->paths, (gpointer)path);
  ib_warn(warnings,
          _("The path “%s” is left out, as its key has bones already. Name it after a layer of its "
            "own to make it the next pose, or merge the two paths."),
          path->item.name);
}

static void add_part(const IbTrackArt *art, IbKeyArt *key, const IbPath *path, GQuark part,
                     IbWarnings *warnings) {
  g_ptr_array_add(key->paths, (gpointer)path);
  if (part == g_quark_from_static_string("motion"))
    add_route(key, path, warnings);
  else if (part == g_quark_from_static_string("bones"))
    add_bones(key, path, warnings);
  else if (part == g_quark_from_static_string("camera"))
    add_camera(key, path, warnings);
  else
    add_strokes(&art->settings, key, path, part);
}

/* Adds the path to the art's snapshot. The result borrows the scene's curves. */
static const IbPath *add_path(IbTrackArt *art, const IbScene *scene, const IbKey *key,
                              const IbKeyPath *own) {
  g_autofree char *name = own->name ? NULL : ib_name_for_path(key->name, own->typed_part);
  IbPath *path = ib_snapshot_add_path(art->snapshot, own->id, own->name ? own->name : name);
  g_ptr_array_set_free_func(path->curves, NULL);
  for (guint i = 0; i < own->strokes->len; i++)
    g_ptr_array_add(path->curves, (gpointer)ib_stroke_curve(ib_path_stroke(own, i)));
  const IbPath *source = key->is_retouched ? ib_snapshot_path(scene->image, own->id) : NULL;
  path->is_as_made =
      source && source->is_as_made && ib_path_hash(source->curves) == ib_path_hash(path->curves);
  return path;
}

/* GIMP passes over a layer that has no opacity. */
static gboolean is_unseen_still(const IbTrack *track) {
  return track->kind == IB_TRACK_STILL && ib_track_key(track, 0)->picture.opacity == 0;
}

static guint find_lowest_level(const IbScene *scene) {
  guint level = G_MAXUINT;
  for (guint t = 0; t < scene->tracks->len; t++)
    if (!is_unseen_still(ib_scene_track(scene, t)))
      level = MIN(level, ib_scene_track(scene, t)->level);
  return level;
}

/* A layer with nothing on it is in no track, but GIMP blends the next one with it all the same. */
static gboolean is_clear_backdrop(const IbLayer *layer) {
  return layer->visible && layer->picture.opacity > 0 && !layer->picture.pixels &&
         layer->item.origin == IB_ORIGIN_USER &&
         ib_tags_parse(layer->item.name).role != IB_ROLE_IGNORED;
}

gboolean ib_scene_has_backdrop(const IbScene *scene) {
  guint lowest = find_lowest_level(scene);
  for (guint i = 0, level = 0; i < scene->image->layers->len && level < lowest; i++) {
    const IbLayer *layer = scene->image->layers->pdata[i];
    if (is_clear_backdrop(layer))
      return TRUE;
    level += layer->item.origin != IB_ORIGIN_MADE;
  }
  return scene->settings.background_color.a > 0;
}

gboolean ib_track_is_over_nothing(const IbScene *scene, const IbTrack *track) {
  return track->level == find_lowest_level(scene) && scene->settings.background_color.a == 0;
}

gboolean ib_track_is_lowest(const IbScene *scene, const IbTrack *track) {
  return ib_track_is_over_nothing(scene, track) && !ib_scene_has_backdrop(scene);
}

/* Returns the key's layer, or NULL. If paths alone make the keys and the track has a single layer,
 * that layer goes with the first key. */
static const IbLayer *add_layer(IbTrackArt *art, const IbScene *scene, const IbKey *key) {
  if (key->layer)
    return ib_key_write_layer(key, key->name, scene->image, art->snapshot);
  const IbTrack *track = ib_scene_track(scene, ib_scene_track_index(scene, art->id));
  if (track->pieces->len != 1 || key != (track->rest ? track->rest : ib_track_key(track, 0)))
    return NULL;
  return ib_snapshot_layer(scene->image, g_array_index(track->pieces, int, 0));
}

/* Whether a retouched in-between, which is a whole frame, has no still layer under it. */
static gboolean has_no_backdrop(const IbScene *scene) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_track_is_over_nothing(scene, ib_scene_track(scene, t)))
      return ib_scene_track(scene, t)->kind != IB_TRACK_STILL;
  return FALSE;
}

IbKeyArt *ib_art_insert_key(IbTrackArt *art, guint index, const IbScene *scene, const IbKey *own,
                            IbWarnings *warnings, GError **error) {
  const IbLayer *layer = add_layer(art, scene, own);
  IbKeyArt *key = ib_art_add_key(art, own->layer ? &layer->item : NULL, layer);
  g_ptr_array_insert(art->keys, (int)index, g_ptr_array_steal_index(art->keys, art->keys->len - 1));
  key->id = own->id;
  if (layer && own->is_retouched)
    key->picture.blend = layer->picture.blend;
  else if (layer)
    key->picture = layer->picture;
  ib_pixels_ref(key->picture.pixels);
  if (own->is_retouched
          ? has_no_backdrop(scene)
          : ib_track_is_lowest(scene, ib_scene_track(scene, ib_scene_track_index(scene, art->id))))
    key->picture.blend = ib_blend_as_lowest(key->picture.blend);
  else
    key->passes_through = layer && layer->passes_through;

  guint first = art->snapshot->paths->len;
  for (guint i = 0; i < own->paths->len; i++) {
    const IbPath *path = add_path(art, scene, own, ib_key_path(own, i));
    if (!ib_check_path(path, error))
      return NULL;
    if (!own->layer && ib_key_path(own, i) == ib_key_named_path(own))
      key->item = &path->item;
  }
  for (guint i = 0; i < own->paths->len; i++)
    add_part(art, key, art->snapshot->paths->pdata[first + i], ib_key_path(own, i)->part, warnings);
  return key;
}

/* What a key says of its gap. */
typedef struct {
  int members[IB_GAP_MEMBERS];
  IbTimingCurve curve;
} Given;

static void fill_in(Given *given, const IbKey *key) {
  if (given->members[IB_GAP_EASING] == IB_UNSET && !given->curve.is_given)
    given->curve = key->curve;
  for (int m = 0; m < IB_GAP_MEMBERS; m++)
    given->members[m] = given->members[m] == IB_UNSET ? key->gap[m] : given->members[m];
}

/* Unless tracks are stated, keys of several series that fall at one time are one key to the user.
 * So a gap takes any setting that it lacks from the other track's key at that time. */
static void inherit_gaps(const IbScene *scene, const IbTrack *track, const double *times,
                         const IbTrack *other, Given *gaps) {
  g_autofree double *others = ib_scene_key_times(scene, other);
  for (guint k = 0; k < track->keys->len; k++) {
    guint i = ib_bracket(others, other->keys->len + 1, times[k] + IB_TIME_EPSILON);
    if (fabs(others[i] - times[k]) < IB_TIME_EPSILON)
      fill_in(&gaps[k], ib_track_key(other, i));
  }
}

static void override_gap(IbGapSettings *gap, const Given *given) {
  const int *members = given->members;
  gap->easing = members[IB_GAP_EASING] == IB_UNSET ? gap->easing : (IbEasing)members[IB_GAP_EASING];
  gap->easing = given->curve.is_given ? IB_EASING_LINEAR : gap->easing;
  gap->curve = given->curve;
  gap->turns = members[IB_GAP_TURNS] == IB_UNSET ? gap->turns : members[IB_GAP_TURNS];
  gap->inbetweens =
      members[IB_GAP_INBETWEENS] == IB_UNSET ? gap->inbetweens : members[IB_GAP_INBETWEENS];
}

static void set_gaps(IbTrackArt *art, const IbScene *scene, const IbTrack *track) {
  guint n = track->keys->len;
  g_autofree double *times = ib_scene_key_times(scene, track);
  g_autofree Given *gaps = g_new(Given, n);
  for (guint k = 0; k < n; k++) {
    gaps[k] = (Given){.members = {IB_UNSET, IB_UNSET, IB_UNSET}};
    fill_in(&gaps[k], ib_track_key(track, k));
  }
  gboolean inherits = !ib_scene_is_stated(scene);
  for (guint t = 0; inherits && t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t) != track && ib_scene_track(scene, t)->keys->len > 1)
      inherit_gaps(scene, track, times, ib_scene_track(scene, t), gaps);

  for (guint k = 0; k < n; k++) {
    IbGapSettings *gap = &ib_art_key(art, k)->gap;
    override_gap(gap, &gaps[k]);
    double duration = times[k + 1] - times[k];
    gboolean is_default =
        fabs(duration - ib_settings_default_gap(&art->settings, gap->inbetweens)) < IB_TIME_EPSILON;
    gap->duration = k + 1 == n && !track->uses_lead_times ? track->ending
                    : is_default                          ? -1
                                                          : duration;
  }
  if (n == 1) {
    art->settings.loop = IB_LOOP_CYCLE;
    ib_art_key(art, 0)->gap.easing = IB_EASING_HOLD;
    ib_art_key(art, 0)->gap.curve = (IbTimingCurve){0};
  }
  ib_timing_set_key_times(art, times[0]);
}

static IbSettings settings_for(const IbScene *scene, const IbTrack *track) {
  IbSettings settings = scene->settings;
  settings.loop = ib_scene_loop(scene, track);
  if (track->gap[IB_GAP_EASING] != IB_UNSET)
    settings.easing = (IbEasing)track->gap[IB_GAP_EASING];
  if (track->gap[IB_GAP_TURNS] != IB_UNSET)
    settings.turns = track->gap[IB_GAP_TURNS];
  return settings;
}

IbTrackArt *ib_art_from_track(const IbScene *scene, const IbTrack *track, IbWarnings *warnings,
                              GError **error) {
  IbRect canvas = scene->image->canvas;
  g_autoptr(IbSnapshot) items = ib_snapshot_new(canvas.width, canvas.height, scene->image->format);
  IbSettings settings = settings_for(scene, track);
  g_autoptr(IbTrackArt) art = ib_track_art_new(items, &settings);
  art->id = track->id;
  art->clock = ib_track_clock(scene, track);
  if (art->clock.start > IB_MAX_TIME) {
    ib_fail(
        error, IB_ERROR_LIMIT,
        _("“%s” would appear after more than a day, which is the limit. Give it an earlier time."),
        ib_track_key(track, 0)->name);
    return NULL;
  }
  for (guint k = 0; k < track->keys->len; k++)
    if (!ib_art_insert_key(art, k, scene, ib_track_key(track, k), warnings, error))
      return NULL;
  set_gaps(art, scene, track);
  for (guint k = 0; !track->uses_lead_times && k < art->keys->len; k++)
    if (ib_art_key(art, k)->gap.duration > IB_MAX_DURATION + IB_TIME_EPSILON) {
      ib_fail(error, IB_ERROR_LIMIT,
              _("The time in the name “%s” is over the limit of %d seconds. Give that key a "
                "shorter time."),
              ib_art_key(art, k)->item->name, IB_MAX_DURATION / 1000);
      return NULL;
    }
  ib_compose_imported_frames(art, track, scene->image);
  return g_steal_pointer(&art);
}
