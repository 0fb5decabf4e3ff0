/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/ensemble.h"

#include <glib/gi18n-lib.h>

#include "core/art/cels.h"
#include "core/read/imported.h"
#include "core/art/art-kind.h"
#include "core/read/modes.h"
#include "core/art/sheets.h"

typedef struct {
  IbScene *scene;
  const IbCast *cast;
  GHashTable *film;
  IbWarnings *warnings;
} Ensemble;

static const IbCastLayer *member(const GPtrArray *track, guint index) {
  return track->pdata[index];
}

static IbKey *key_of(const Ensemble *ensemble, const IbCastLayer *layer) {
  return ib_scene_key(ensemble->scene, ib_cast_key_index(ensemble->cast, layer));
}

static gboolean is_posed(const IbCast *cast, const GPtrArray *track) {
  guint poses = 0;
  for (guint i = 0; i < track->len; i++)
    poses += ib_cast_owns_part(cast, member(track, i), "bones");
  return poses >= 2;
}

/* Takes the layer's strokes out of its key in the scene, into a key of its own. */
static void add_solo_key(const Ensemble *ensemble, const IbCastLayer *layer, IbScene *solo) {
  IbKey *whole = key_of(ensemble, layer);
  IbKey *key = ib_scene_add_key(solo, &layer->layer->item, layer->layer);
  key->picture = ib_film_picture(ensemble->film, layer,
                                 ib_blend_in_frames(ensemble->cast, layer, &solo->settings));
  key->bones = ib_cast_owns_part(ensemble->cast, layer, "bones") ? whole->bones : NULL;
  for (guint i = 0; i < ensemble->cast->paths->len; i++)
    if (ib_cast_path(ensemble->cast, i)->owner == layer)
      g_ptr_array_add(key->paths, (gpointer)ib_cast_path(ensemble->cast, i)->path);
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
static IbScene *read_solo(const Ensemble *ensemble, const GPtrArray *track, gboolean beside_bones) {
  IbScene *solo = ib_scene_new(ensemble->scene->snapshot, &ensemble->scene->settings);
  g_array_unref(solo->behind);
  solo->behind = g_array_ref(ensemble->scene->behind);
  solo->is_posed = is_posed(ensemble->cast, track);
  if (beside_bones && !solo->is_posed)
    solo->settings.draw = IB_DRAW_PIXELS;
  for (guint i = 0; i < track->len; i++)
    add_solo_key(ensemble, member(track, i), solo);

  ib_read_looks(solo, ensemble->warnings);
  if (!solo->is_posed) {
    ib_read_cels(solo);
    ib_lift_sheets(solo, IB_PAPER_STILL);
  }
  return solo;
}

/* A track lies where its first layer does. */
static void join_cels(const Ensemble *ensemble, const IbCastLayer *layer, const IbKey *own) {
  const IbCastLayer *first = member(ensemble->cast->tracks->pdata[layer->track], 0);
  for (guint i = 0; i < own->cels->len; i++) {
    IbCel cel = g_array_index(own->cels, IbCel, i);
    ib_pixels_ref(cel.picture.pixels);
    cel.part = ib_cast_part(ensemble->cast, layer, g_quark_to_string(cel.part));
    cel.depth = first->index + (double)i / own->cels->len;
    g_array_append_val(key_of(ensemble, layer)->cels, cel);
  }
}

static void join_strokes(const Ensemble *ensemble, const IbCastLayer *layer, IbKey *own,
                         float opacity) {
  IbKey *whole = key_of(ensemble, layer);
  for (guint i = 0; i < own->strokes->len; i++) {
    IbStroke *stroke = own->strokes->pdata[i];
    stroke->rank = whole->strokes->len + i;
    stroke->part = ib_cast_part(ensemble->cast, layer, g_quark_to_string(stroke->part));
    stroke->style.color = ib_color_scale(stroke->style.color, opacity);
    stroke->style.fill = ib_color_scale(stroke->style.fill, opacity);
  }
  g_ptr_array_extend_and_steal(whole->strokes, g_steal_pointer(&own->strokes));
  own->strokes = g_ptr_array_new();
}

static void join_figure(const Ensemble *ensemble, const IbCastLayer *layer, IbKey *own) {
  IbKey *whole = key_of(ensemble, layer);
  whole->layer = own->layer;
  whole->picture = own->picture;
  ib_pixels_ref(whole->picture.pixels);
  whole->draws_strokes = own->draws_strokes;
  join_strokes(ensemble, layer, own, 1);
}

static gboolean draws_strokes(const IbScene *solo) {
  for (guint k = 0; k < solo->keys->len; k++)
    if (ib_scene_key(solo, k)->draws_strokes && ib_scene_key(solo, k)->strokes->len > 0)
      return TRUE;
  return FALSE;
}

/* A key's strokes are all drawn, all posed or all guides. */
static void join_track(const Ensemble *ensemble, const GPtrArray *track, const IbScene *solo,
                       gboolean takes_guides) {
  for (guint i = 0; i < track->len; i++) {
    IbKey *own = ib_scene_key(solo, i);
    join_cels(ensemble, member(track, i), own);
    if (solo->is_posed)
      join_figure(ensemble, member(track, i), own);
    else if (own->draws_strokes || takes_guides)
      join_strokes(ensemble, member(track, i), own, own->picture.opacity);
    else if (own->strokes->len > 0)
      ib_warn(ensemble->warnings,
              _("The paths of the series of “%s” are left out, as another series moves by paths of "
                "another kind. Stroke them onto their layers, or animate that series on its own."),
              ib_cast_name(member(track, 0)));
  }
}

guint ib_ensemble_floor(const IbCast *cast) {
  guint floor = cast->layers->len;
  for (guint t = 0; t < cast->tracks->len; t++) {
    const GPtrArray *track = cast->tracks->pdata[t];
    floor = MIN(floor, member(track, track->len - 1)->index);
  }
  return floor;
}

static void add_still(const Ensemble *ensemble, const IbCastLayer *layer) {
  IbCel cel = {.picture = layer->layer->picture,
               .part = g_quark_from_string(ib_cast_name(layer)),
               .depth = layer->index};
  for (guint k = 0; cel.picture.pixels && k < ensemble->scene->keys->len; k++)
    if (!ib_key_is_retouched(ib_scene_key(ensemble->scene, k))) {
      ib_pixels_ref(cel.picture.pixels);
      g_array_append_val(ib_scene_key(ensemble->scene, k)->cels, cel);
    }
}

static void add_stills_between(const Ensemble *ensemble) {
  gboolean is_under_a_key = FALSE;
  for (guint i = ensemble->cast->layers->len; i-- > ib_ensemble_floor(ensemble->cast);) {
    const IbCastLayer *layer = ib_cast_layer(ensemble->cast, i);
    is_under_a_key |= layer->track >= 0;
    if (is_under_a_key && layer->role == IB_ROLE_STILL)
      add_still(ensemble, layer);
  }
}

void ib_read_ensemble(IbScene *scene, const IbCast *cast, IbWarnings *warnings) {
  g_autoptr(GHashTable) film = ib_film_compose(cast);
  Ensemble ensemble = {scene, cast, film, warnings};
  gboolean has_bones = FALSE, has_strokes = FALSE;
  for (guint t = 0; t < cast->tracks->len; t++)
    has_bones |= is_posed(cast, cast->tracks->pdata[t]);
  g_autoptr(GPtrArray) solos = g_ptr_array_new_with_free_func((GDestroyNotify)ib_scene_free);
  for (guint t = 0; t < cast->tracks->len; t++) {
    g_ptr_array_add(solos, read_solo(&ensemble, cast->tracks->pdata[t], has_bones));
    const IbScene *solo = solos->pdata[t];
    has_strokes |= draws_strokes(solo);
    if (solo->is_posed || draws_strokes(solo))
      scene->strokes_depth = member(cast->tracks->pdata[t], 0)->index;
  }

  for (guint i = 0; i < cast->lead->len; i++) {
    IbKey *key = key_of(&ensemble, member(cast->lead, i));
    ib_pixels_unref(key->picture.pixels);
    key->picture = (IbPicture){NULL, 1, IB_BLEND_NORMAL};
    key->draws_strokes = has_strokes;
    if (key->route)
      ib_warn(warnings,
              _("The route from “%s” carries every series that moves. To route just one, animate "
                "it on its own."),
              key->item->name);
  }
  for (guint t = 0; t < cast->tracks->len; t++)
    join_track(&ensemble, cast->tracks->pdata[t], solos->pdata[t], !has_bones && !has_strokes);
  add_stills_between(&ensemble);
}
