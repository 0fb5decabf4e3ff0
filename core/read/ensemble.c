/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/ensemble.h"

#include <glib/gi18n-lib.h>

#include "core/art/art-kind.h"
#include "core/art/cels.h"
#include "core/art/sheets.h"
#include "core/read/imported.h"
#include "core/read/modes.h"

typedef struct {
  IbTrackArt *art;
  const IbClassification *classes;
  GHashTable *film;
  IbWarnings *warnings;
} Ensemble;

static const IbClassifiedLayer *member(const GPtrArray *track, guint index) {
  return track->pdata[index];
}

static IbKeyArt *key_of(const Ensemble *ensemble, const IbClassifiedLayer *layer) {
  return ib_art_key(ensemble->art, ib_classified_key_index(ensemble->classes, layer));
}

static gboolean is_posed(const IbClassification *classes, const GPtrArray *track) {
  guint poses = 0;
  for (guint i = 0; i < track->len; i++)
    poses += ib_classified_owns_part(classes, member(track, i), "bones");
  return poses >= 2;
}

/* Takes the layer's strokes out of its key in the scene, into a key of its own. */
static void add_solo_key(const Ensemble *ensemble, const IbClassifiedLayer *layer,
                         IbTrackArt *solo) {
  IbKeyArt *whole = key_of(ensemble, layer);
  IbKeyArt *key = ib_art_add_key(solo, &layer->layer->item, layer->layer);
  key->picture = ib_imported_picture(ensemble->film, layer,
                                     ib_blend_in_frames(ensemble->classes, layer, &solo->settings));
  key->bones = ib_classified_owns_part(ensemble->classes, layer, "bones") ? whole->bones : NULL;
  for (guint i = 0; i < ensemble->classes->paths->len; i++)
    if (ib_classified_path(ensemble->classes, i)->owner == layer)
      g_ptr_array_add(key->paths, (gpointer)ib_classified_path(ensemble->classes, i)->path);
  for (guint i = 0; i < whole->strokes->len;) {
    IbStroke *stroke = whole->strokes->pdata[i];
    if (g_ptr_array_find(key->paths, stroke->path, NULL)) {
      stroke->rank = key->strokes->len;
      g_ptr_array_add(key->strokes, g_ptr_array_steal_index(whole->strokes, i));
    } else {
      i++;
    }
  }
}

/* The paper of any track joins the scene's still layers. */
static IbTrackArt *read_solo(const Ensemble *ensemble, const GPtrArray *track,
                             gboolean beside_bones) {
  IbTrackArt *solo = ib_track_art_new(ensemble->art->snapshot, &ensemble->art->settings);
  g_array_unref(solo->behind);
  solo->behind = g_array_ref(ensemble->art->behind);
  solo->is_posed = is_posed(ensemble->classes, track);
  if (beside_bones && !solo->is_posed)
    solo->settings.draw = IB_DRAW_PIXELS;
  for (guint i = 0; i < track->len; i++)
    add_solo_key(ensemble, member(track, i), solo);

  ib_find_art_kinds(solo, ensemble->warnings);
  if (!solo->is_posed) {
    ib_read_cels(solo);
    ib_separate_paper(solo, IB_PAPER_STILL);
  }
  return solo;
}

/* A track lies where its first layer does. */
static void join_cels(const Ensemble *ensemble, const IbClassifiedLayer *layer,
                      const IbKeyArt *own) {
  const IbClassifiedLayer *first = member(ensemble->classes->tracks->pdata[layer->track], 0);
  for (guint i = 0; i < own->cels->len; i++) {
    IbCel cel = g_array_index(own->cels, IbCel, i);
    ib_pixels_ref(cel.picture.pixels);
    cel.part = ib_classified_part(ensemble->classes, layer, g_quark_to_string(cel.part));
    cel.depth = first->index + (double)i / own->cels->len;
    g_array_append_val(key_of(ensemble, layer)->cels, cel);
  }
}

static void join_strokes(const Ensemble *ensemble, const IbClassifiedLayer *layer, IbKeyArt *own,
                         float opacity) {
  IbKeyArt *whole = key_of(ensemble, layer);
  for (guint i = 0; i < own->strokes->len; i++) {
    IbStroke *stroke = own->strokes->pdata[i];
    stroke->rank = whole->strokes->len + i;
    stroke->part = ib_classified_part(ensemble->classes, layer, g_quark_to_string(stroke->part));
    stroke->style.color = ib_color_scale(stroke->style.color, opacity);
    stroke->style.fill = ib_color_scale(stroke->style.fill, opacity);
  }
  g_ptr_array_extend_and_steal(whole->strokes, g_steal_pointer(&own->strokes));
  own->strokes = g_ptr_array_new();
}

static void join_figure(const Ensemble *ensemble, const IbClassifiedLayer *layer, IbKeyArt *own) {
  IbKeyArt *whole = key_of(ensemble, layer);
  whole->layer = own->layer;
  whole->picture = own->picture;
  ib_pixels_ref(whole->picture.pixels);
  whole->draws_strokes = own->draws_strokes;
  join_strokes(ensemble, layer, own, 1);
}

static gboolean draws_strokes(const IbTrackArt *solo) {
  for (guint k = 0; k < solo->keys->len; k++)
    if (ib_art_key(solo, k)->draws_strokes && ib_art_key(solo, k)->strokes->len > 0)
      return TRUE;
  return FALSE;
}

/* A key's strokes are all drawn, all posed or all guides. */
static void join_track(const Ensemble *ensemble, const GPtrArray *track, const IbTrackArt *solo,
                       gboolean takes_guides) {
  for (guint i = 0; i < track->len; i++) {
    IbKeyArt *own = ib_art_key(solo, i);
    join_cels(ensemble, member(track, i), own);
    if (solo->is_posed)
      join_figure(ensemble, member(track, i), own);
    else if (own->draws_strokes || takes_guides)
      join_strokes(ensemble, member(track, i), own, own->picture.opacity);
    else if (own->strokes->len > 0)
      ib_warn(ensemble->warnings,
              _("The paths of the series of “%s” are left out, as another series moves by paths of "
                "another kind. Stroke them onto their layers, or animate that series on its own."),
              ib_classified_name(member(track, 0)));
  }
}

guint ib_ensemble_floor(const IbClassification *classes) {
  guint floor = classes->layers->len;
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    floor = MIN(floor, member(track, track->len - 1)->index);
  }
  return floor;
}

static void add_still(const Ensemble *ensemble, const IbClassifiedLayer *layer) {
  IbCel cel = {.picture = layer->layer->picture,
               .part = g_quark_from_string(ib_classified_name(layer)),
               .depth = layer->index};
  for (guint k = 0; cel.picture.pixels && k < ensemble->art->keys->len; k++)
    if (!ib_key_art_is_retouched(ib_art_key(ensemble->art, k))) {
      ib_pixels_ref(cel.picture.pixels);
      g_array_append_val(ib_art_key(ensemble->art, k)->cels, cel);
    }
}

static void add_stills_between(const Ensemble *ensemble) {
  gboolean is_under_a_key = FALSE;
  for (guint i = ensemble->classes->layers->len; i-- > ib_ensemble_floor(ensemble->classes);) {
    const IbClassifiedLayer *layer = ib_classified_layer(ensemble->classes, i);
    is_under_a_key |= layer->track >= 0;
    if (is_under_a_key && layer->role == IB_ROLE_STILL)
      add_still(ensemble, layer);
  }
}

void ib_read_ensemble(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings) {
  g_autoptr(GHashTable) film = ib_imported_compose(classes);
  Ensemble ensemble = {art, classes, film, warnings};
  gboolean has_bones = FALSE, has_strokes = FALSE;
  for (guint t = 0; t < classes->tracks->len; t++)
    has_bones |= is_posed(classes, classes->tracks->pdata[t]);
  g_autoptr(GPtrArray) solos = g_ptr_array_new_with_free_func((GDestroyNotify)ib_track_art_free);
  for (guint t = 0; t < classes->tracks->len; t++) {
    g_ptr_array_add(solos, read_solo(&ensemble, classes->tracks->pdata[t], has_bones));
    const IbTrackArt *solo = solos->pdata[t];
    has_strokes |= draws_strokes(solo);
    if (solo->is_posed || draws_strokes(solo))
      art->strokes_depth = member(classes->tracks->pdata[t], 0)->index;
  }

  for (guint i = 0; i < classes->lead->len; i++) {
    IbKeyArt *key = key_of(&ensemble, member(classes->lead, i));
    ib_pixels_unref(key->picture.pixels);
    key->picture = (IbPicture){NULL, 1, IB_BLEND_NORMAL};
    key->draws_strokes = has_strokes;
    if (key->route)
      ib_warn(warnings,
              _("The route from “%s” carries every series that moves. To route just one, animate "
                "it on its own."),
              key->item->name);
  }
  for (guint t = 0; t < classes->tracks->len; t++)
    join_track(&ensemble, classes->tracks->pdata[t], solos->pdata[t], !has_bones && !has_strokes);
  add_stills_between(&ensemble);
}
