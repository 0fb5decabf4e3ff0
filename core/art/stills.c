/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/stills.h"

#include <glib/gi18n-lib.h>

#include "core/art/group-parts.h"
#include "core/art/keys.h"

/* The group, or one that passes through within it, that has a filter which is left out; or NULL. */
static const IbLayer *find_lost_filter(const IbLayer *group) {
  const IbLayer *found = group->lacks_filter ? group : NULL;
  for (guint i = 0; !found && i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    found = child->visible && child->passes_through ? find_lost_filter(child) : NULL;
  }
  return found;
}

/* With nothing under it, a group's picture differs from the group only in that colours past white
 * or black have been clipped. That is a smaller loss than a filter. */
const IbLayer *ib_still_passing_group(const IbScene *scene, const IbTrack *track) {
  const IbLayer *layer = ib_snapshot_layer(scene->image, ib_track_key(track, 0)->layer);
  if (!layer || !layer->passes_through)
    return NULL;
  return ib_track_is_over_nothing(scene, track) && find_lost_filter(layer) ? NULL : layer;
}

/* Whether the group, which passes through, looks the same as its layers would outside it. */
static gboolean only_holds_layers(const IbLayer *group) {
  for (guint i = 0; i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (child->visible && child->passes_through && !only_holds_layers(child))
      return FALSE;
  }
  return group->picture.opacity == 1 && !group->mask && !group->filters;
}

static gboolean has_retouched_keys(const IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++)
    if (ib_key_art_is_retouched(ib_art_key(art, k)))
      return TRUE;
  return FALSE;
}

/* A camera track is drawn only if it is the lead, as it may then have retouched frames. A still is
 * drawn if no pictures can stand for it. So is a tint over retouched frames, since they have it
 * already and it must be left off them. */
static gboolean must_be_drawn(const IbSceneArt *scene_art, guint index,
                              gboolean is_over_retouched) {
  const IbTrack *track = ib_scene_track(scene_art->scene, index);
  if (track->kind != IB_TRACK_STILL)
    return track->kind != IB_TRACK_CAMERA ||
           ib_scene_art_track(scene_art, index) == scene_art->lead;
  const IbLayer *group = ib_still_passing_group(scene_art->scene, track);
  return (group && !only_holds_layers(group)) ||
         (is_over_retouched && (group || !ib_blend_covers(ib_track_key(track, 0)->picture.blend)));
}

void ib_find_drawn_tracks(IbSceneArt *scene_art) {
  gboolean is_over_retouched = FALSE;
  scene_art->first = scene_art->end = scene_art->tracks->len;
  for (guint t = 0; t < scene_art->tracks->len; t++) {
    if (!must_be_drawn(scene_art, t, is_over_retouched))
      continue;
    scene_art->first = MIN(scene_art->first, t);
    scene_art->end = t + 1;
    if (ib_scene_art_track(scene_art, t) == scene_art->lead)
      is_over_retouched = has_retouched_keys(scene_art->lead);
  }
}

static void add_still(const IbScene *scene, const IbTrack *track, GArray *pictures) {
  IbPicture picture = ib_track_key(track, 0)->picture;
  const IbLayer *group = ib_still_passing_group(scene, track);
  g_autoptr(GArray) parts = group && picture.opacity > 0 ? ib_group_parts(group) : NULL;
  for (guint i = 0; parts && i < parts->len; i++)
    ib_pictures_add(pictures, g_array_index(parts, IbPiece, i).picture);
  if (!parts)
    ib_pictures_add(pictures, picture);
}

static void add_stills(const IbSceneArt *scene_art, guint first, guint end, GArray *pictures) {
  for (guint t = first; t < end; t++)
    if (ib_scene_track(scene_art->scene, t)->kind == IB_TRACK_STILL)
      add_still(scene_art->scene, ib_scene_track(scene_art->scene, t), pictures);
}

/* The tracks' paper goes above the stills that lie under the first key in GIMP, and below the
 * rest. */
IbStills *ib_collect_stills(const IbSceneArt *scene_art, gboolean is_pixel_art) {
  const IbScene *scene = scene_art->scene;
  IbStills *stills = ib_stills_new(scene->image->canvas, scene->image->format, is_pixel_art);
  stills->color = scene->settings.background_color;
  guint under = 0;
  while (under < scene_art->first &&
         ib_scene_track(scene, under)->level < ib_scene_track(scene, scene_art->first)->level)
    under++;
  add_stills(scene_art, 0, under, stills->behind);
  for (guint t = scene_art->first; t < scene_art->end; t++) {
    const IbTrackArt *art = ib_scene_art_track(scene_art, t);
    for (guint i = 0; art && i < art->papers->len; i++)
      ib_pictures_add(stills->behind, g_array_index(art->papers, IbPicture, i));
  }
  add_stills(scene_art, under, scene_art->first, stills->behind);
  add_stills(scene_art, scene_art->end, scene->tracks->len, stills->front);

  /* The lowest still layer has nothing to blend with, even if GIMP has a key under it. */
  IbPicture *behind = (IbPicture *)stills->behind->data;
  guint lowest = 0;
  while (lowest < stills->behind->len && behind[lowest].opacity == 0)
    lowest++;
  if (lowest < stills->behind->len && !ib_scene_has_backdrop(scene))
    behind[lowest].blend = ib_blend_as_lowest(behind[lowest].blend);
  return stills;
}

static void warn_of_lost_filter(const IbLayer *group, IbWarnings *warnings) {
  const IbLayer *owner = find_lost_filter(group);
  if (owner)
    ib_warn(
        warnings,
        _("A filter of the group “%s” is left out of the frames, as it cannot run outside GIMP. "
          "Give it to the layers themselves, or hide it."),
        owner->item.name);
}

/* Any other group's filters are in its picture. */
void ib_warn_of_lost_looks(const IbSceneArt *scene_art, IbWarnings *warnings) {
  for (guint t = scene_art->first; t < scene_art->end; t++) {
    const IbTrackArt *art = ib_scene_art_track(scene_art, t);
    const IbLayer *still =
        art ? NULL : ib_still_passing_group(scene_art->scene, ib_scene_track(scene_art->scene, t));
    if (still)
      warn_of_lost_filter(still, warnings);
    for (guint k = 0; art && k < art->keys->len; k++) {
      const IbKeyArt *key = art->is_posed ? ib_art_key(art, k)->shows : ib_art_key(art, k);
      if (key->layer && key->layer->children && (art->is_posed || key->passes_through))
        warn_of_lost_filter(key->layer, warnings);
    }
  }
}
