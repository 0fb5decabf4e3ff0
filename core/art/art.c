/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/art.h"

#include <glib/gi18n-lib.h>

#include "core/art/art-kind.h"
#include "core/art/breakdowns.h"
#include "core/art/cels.h"
#include "core/art/figure.h"
#include "core/art/keys.h"
#include "core/art/masks.h"
#include "core/art/overrides.h"
#include "core/art/paper.h"
#include "core/art/pixel-art.h"
#include "core/art/retouched.h"
#include "core/art/shots.h"
#include "core/art/stills.h"
#include "core/art/swaps.h"

static void free_track(gpointer art) {
  if (art)
    ib_track_art_free(art);
}

static guint count_art_tracks(const IbScene *scene) {
  guint count = 0;
  for (guint t = 0; t < scene->tracks->len; t++)
    count += ib_scene_track(scene, t)->kind == IB_TRACK_ART;
  return count;
}

/* The layers (IbPiece, which borrow) that the track poses; empty unless its keys are paths. */
static GArray *list_pieces(const IbScene *scene, const IbTrack *track) {
  GArray *pieces = g_array_new(FALSE, FALSE, sizeof(IbPiece));
  for (guint i = 0; i < track->pieces->len; i++) {
    const IbLayer *layer = ib_snapshot_layer(scene->image, g_array_index(track->pieces, int, i));
    IbPiece piece = {layer->picture, &layer->item};
    if (i == 0 && ib_track_is_lowest(scene, track))
      piece.picture.blend = ib_blend_as_lowest(piece.picture.blend);
    g_array_append_val(pieces, piece);
  }
  return pieces;
}

static GArray *list_stills_under(const IbScene *scene, const IbTrack *track) {
  GArray *pictures = ib_pictures_new();
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *other = ib_scene_track(scene, t);
    if (other->kind == IB_TRACK_STILL && other->level < track->level)
      ib_pictures_add(pictures, ib_track_key(other, 0)->picture);
  }
  return pictures;
}

/* Whether the track could be hidden by paper that stayed in the keys of `track`. One picture that
 * has been put over them cannot. */
static gboolean competes_with(const IbTrack *other, const IbTrack *track) {
  return other != track && other->kind == IB_TRACK_ART &&
         (other->keys->len > 1 || !ib_track_is_stated(other) || other->level < track->level);
}

/* Whether ink and its paper look the same if they are blended one after the other. */
static gboolean blends_apart(IbBlend blend) {
  return ib_blend_covers(blend) ||
         (ib_blend_mode(blend) == IB_MODE_MULTIPLY && ib_blend_keeps_backdrop(blend));
}

/* Paper goes with a track that is moved, that comes and goes, or whose mode needs them as one. */
static IbPaperMode choose_paper_mode(const IbScene *scene, const IbTrack *track) {
  if (ib_track_is_placed(track) || ib_track_comes_or_goes(track) ||
      (!blends_apart(ib_track_key(track, 0)->picture.blend) && !ib_track_is_lowest(scene, track)))
    return IB_PAPER_IN_KEYS;
  for (guint t = 0; t < scene->tracks->len; t++)
    if (competes_with(ib_scene_track(scene, t), track))
      return IB_PAPER_STILL;
  return ib_track_key(track, 0)->is_imported ? IB_PAPER_IN_KEYS : IB_PAPER_AUTO;
}

/* A rest pose is read as the first key, and is then taken out of the keys. */
static gboolean derive(IbTrackArt *art, const IbScene *scene, const IbTrack *track,
                       IbWarnings *warnings, GError **error) {
  if (track->rest && !ib_art_insert_key(art, 0, scene, track->rest, warnings, error))
    return FALSE;
  IbPaperMode paper = choose_paper_mode(scene, track);
  ib_find_art_kinds(art, paper == IB_PAPER_STILL, warnings);
  ib_find_retouched_art_kinds(art);
  ib_apply_overrides(art, track, ib_scene_lead(scene));
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    key->picture_is_strokes &= paper != IB_PAPER_STILL || art->papers->len == 0;
    ib_strokes_find_shapes(key->strokes);
  }
  g_autoptr(GArray) pieces = list_pieces(scene, track);
  ib_find_figure(art, pieces, warnings);
  ib_apply_swaps(art, scene, track);
  ib_find_moving_masks(art);
  if (track->rest)
    art->rest = g_ptr_array_steal_index(art->keys, 0);
  return TRUE;
}

static void find_cels(IbTrackArt *art, const IbScene *scene, const IbTrack *track) {
  if (!art || art->is_posed || !ib_rect_is_empty(art->wiped))
    return;
  ib_find_cels(art);
  if (art->moves_masks || (art->keys->len == 1 && ib_track_is_stated(track)))
    return;
  g_autoptr(GArray) behind = list_stills_under(scene, track);
  ib_separate_paper(art, behind, choose_paper_mode(scene, track));
}

static guint count_cameras(const IbTrackArt *art) {
  guint count = 0;
  for (guint k = 0; art && k < art->keys->len; k++)
    count += ib_art_key(art, k)->camera != NULL;
  return count;
}

static gboolean has_keys_for_cameras(const IbTrackArt *host, const IbTrackArt *art) {
  for (guint k = 0; art && k < art->keys->len; k++)
    if (ib_art_key(art, k)->camera && ib_art_key_index(host, art->times[k]) < 0)
      return FALSE;
  return TRUE;
}

/* The track whose keys will hold all the cameras, or NULL if there are none. A camera track is
 * preferred, then the lead if no track is stated and it has a key at each camera's time, then the
 * track with the most cameras. */
static IbTrackArt *choose_camera_track(const IbSceneArt *scene_art) {
  IbTrackArt *most = NULL;
  gboolean lead_has_keys = !ib_scene_is_stated(scene_art->scene);
  for (guint t = 0; t < scene_art->tracks->len; t++) {
    IbTrackArt *art = ib_scene_art_track(scene_art, t);
    if (ib_scene_track(scene_art->scene, t)->kind == IB_TRACK_CAMERA)
      return art;
    most = count_cameras(art) > count_cameras(most) ? art : most;
    lead_has_keys &= has_keys_for_cameras(scene_art->lead, art);
  }
  return most && lead_has_keys ? (IbTrackArt *)scene_art->lead : most;
}

static void gather_cameras(IbTrackArt *host, const IbTrackArt *art, IbWarnings *warnings) {
  for (guint k = 0; art && art != host && k < art->keys->len; k++) {
    const IbPath *camera = ib_art_key(art, k)->camera;
    int index = camera ? ib_art_key_index(host, art->times[k]) : -1;
    if (index >= 0 && !ib_art_key(host, index)->camera)
      ib_art_key(host, index)->camera = camera;
    else if (camera)
      ib_warn(warnings,
              _("The camera path “%s” is left out, as there is already another camera at that "
                "time. Delete it, or add “(ignore)” to its name."),
              camera->item.name);
  }
  GQuark part = g_quark_from_static_string("camera");
  if (art && ib_art_holds_part(art, part))
    g_hash_table_add(host->held_parts, GUINT_TO_POINTER(part));
}

static gboolean find_camera(IbSceneArt *scene_art, IbWarnings *warnings, GError **error) {
  IbTrackArt *host = choose_camera_track(scene_art);
  scene_art->camera = host;
  for (guint t = 0; host && t < scene_art->tracks->len; t++)
    gather_cameras(host, ib_scene_art_track(scene_art, t), warnings);
  return !host || ib_find_shots(host, error);
}

/* Decides whether the frames are drawn as pixel art, and tells each track. Beside smooth art, a
 * track that is placed is judged by itself, so that an enlarged sprite stays crisp. */
static gboolean choose_pixel_art(IbSceneArt *scene_art) {
  const IbSettings *settings = &scene_art->scene->settings;
  scene_art->is_detected_pixel_art =
      !settings->pixel_art && settings->detect_pixel_art &&
      ib_detect_pixel_art(scene_art->scene, scene_art->tracks, scene_art->camera != NULL);
  gboolean is_pixel_art = settings->pixel_art || scene_art->is_detected_pixel_art;
  for (guint t = 0; t < scene_art->tracks->len; t++) {
    IbTrackArt *art = ib_scene_art_track(scene_art, t);
    if (art)
      art->settings.pixel_art =
          is_pixel_art ||
          (settings->detect_pixel_art && ib_track_is_placed(ib_scene_track(scene_art->scene, t)) &&
           ib_track_art_is_pixel_art(art));
  }
  return is_pixel_art;
}

IbSceneArt *ib_scene_art_new(IbScene *scene, IbCache *cache, IbWarnings *warnings, GError **error) {
  g_autoptr(IbSceneArt) scene_art = g_new(IbSceneArt, 1);
  *scene_art =
      (IbSceneArt){ib_scene_ref(scene), .tracks = g_ptr_array_new_with_free_func(free_track)};
  const IbTrack *lead = ib_scene_lead(scene);
  IbTrackArt *lead_art = NULL;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    gboolean moves = track->kind != IB_TRACK_STILL;
    IbTrackArt *art = moves ? ib_art_from_track(scene, track, warnings, error) : NULL;
    if (moves && !art)
      return NULL;
    g_ptr_array_add(scene_art->tracks, art);
    scene_art->lead = lead_art = track == lead ? art : lead_art;
  }
  if (!ib_add_breakdowns(scene, lead, lead_art, scene_art->tracks, warnings, error))
    return NULL;
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_art_track(scene_art, t)) {
      ib_scene_art_track(scene_art, t)->cache = cache;
      if (!derive(ib_scene_art_track(scene_art, t), scene, ib_scene_track(scene, t), warnings,
                  error))
        return NULL;
    }
  if (!find_camera(scene_art, warnings, error))
    return NULL;
  ib_find_drawn_tracks(scene_art);
  ib_warn_of_lost_looks(scene_art, warnings);
  gboolean is_pixel_art = choose_pixel_art(scene_art);
  for (guint t = 0; t < scene->tracks->len; t++)
    find_cels(ib_scene_art_track(scene_art, t), scene, ib_scene_track(scene, t));
  scene_art->stills = ib_collect_stills(scene_art, is_pixel_art);
  if (!scene_art->camera)
    ib_separate_retouched(lead_art, scene_art->stills,
                          count_art_tracks(scene) == 1 && !lead_art->moves_masks);
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_art_track(scene_art, t))
      ib_share_detours(ib_scene_art_track(scene_art, t));
  return g_steal_pointer(&scene_art);
}

void ib_scene_art_free(IbSceneArt *art) {
  g_ptr_array_unref(art->tracks);
  g_clear_pointer(&art->stills, ib_stills_unref);
  ib_scene_unref(art->scene);
  g_free(art);
}
