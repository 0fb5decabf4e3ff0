/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/read.h"

#include "core/art/cels.h"
#include "core/read/document.h"
#include "core/read/ensemble.h"
#include "core/art/figure.h"
#include "core/read/imported.h"
#include "core/read/keys.h"
#include "core/art/art-kind.h"
#include "core/read/modes.h"
#include "core/read/retouched.h"
#include "core/art/sheets.h"
#include "core/read/shots.h"

/* Adds the still layers from `first` up to before `end` in the cast. */
static void read_stills(GArray *stills, const IbCast *cast, guint first, guint end) {
  for (guint i = first; i < end; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    IbPicture picture = layer->layer->picture;
    if (layer->role == IB_ROLE_STILL && ib_pixels_ref(picture.pixels))
      g_array_append_val(stills, picture);
  }
}

/* Where the keys' layers lie in the cast. With none, all the layers are under them. */
typedef struct {
  guint first, last;
} Reach;

static Reach find_keys(const IbCast *cast) {
  Reach keys = {cast->layers->len, cast->layers->len};
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_layer(cast, i)->role == IB_ROLE_KEY &&
        !ib_cast_is_retouched(ib_cast_layer(cast, i)))
      keys = (Reach){MIN(keys.first, i), i};
  return keys;
}

IbScene *ib_read_scene(const IbCast *cast, const IbSettings *settings, IbWarnings *warnings,
                       GError **error) {
  g_autoptr(IbScene) scene = ib_scene_new(cast->snapshot, settings);
  if (!ib_read_keys(scene, cast, warnings, error))
    return NULL;
  ib_warn_of_modes(cast, settings, warnings);

  /* The keys' paper comes between the still layers under the first key and those over it. */
  Reach keys = find_keys(cast);
  gboolean is_ensemble = cast->tracks->len > 1;
  read_stills(scene->behind, cast, 0, keys.first);
  if (is_ensemble)
    ib_read_ensemble(scene, cast, warnings);
  else
    ib_read_looks(scene, warnings);
  ib_read_retouched_looks(scene);

  if (!ib_read_shots(scene, cast, error) || !ib_read_document(scene, cast, warnings, error))
    return NULL;
  ib_retouched_keep_timing(scene, warnings);
  for (guint k = 0; k < scene->keys->len; k++)
    ib_strokes_find_shapes(ib_scene_key(scene, k)->strokes);
  ib_read_figure(scene, cast, warnings);
  if (!scene->is_posed && !is_ensemble) {
    ib_read_cels(scene);
    ib_lift_sheets(scene, ib_film_leads(cast) ? IB_PAPER_IN_KEYS : IB_PAPER_AUTO);
  }

  read_stills(scene->behind, cast, keys.first, is_ensemble ? ib_ensemble_floor(cast) : keys.last);
  read_stills(scene->front, cast, keys.last, cast->layers->len);
  /* The lowest still layer has nothing to blend with, even if GIMP has a key under it. */
  if (scene->behind->len > 0 && settings->background_color.a == 0)
    g_array_index(scene->behind, IbPicture, 0).blend = IB_BLEND_NORMAL;
  ib_read_retouched_cels(scene);
  return g_steal_pointer(&scene);
}
