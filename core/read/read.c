/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/read.h"

#include "core/art/art-kind.h"
#include "core/art/cels.h"
#include "core/art/figure.h"
#include "core/art/sheets.h"
#include "core/read/document.h"
#include "core/read/ensemble.h"
#include "core/read/imported.h"
#include "core/read/keys.h"
#include "core/read/modes.h"
#include "core/read/retouched.h"
#include "core/read/shots.h"

/* Adds the still layers from `first` up to before `end` in the cast. */
static void read_stills(GArray *stills, const IbClassification *classes, guint first, guint end) {
  for (guint i = first; i < end; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    IbPicture picture = layer->layer->picture;
    if (layer->role == IB_ROLE_STILL && ib_pixels_ref(picture.pixels))
      g_array_append_val(stills, picture);
  }
}

/* Where the keys' layers lie in the cast. With none, all the layers are under them. */
typedef struct {
  guint first, last;
} Reach;

static Reach find_keys(const IbClassification *classes) {
  Reach keys = {classes->layers->len, classes->layers->len};
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->role == IB_ROLE_KEY &&
        !ib_classified_is_retouched(ib_classified_layer(classes, i)))
      keys = (Reach){MIN(keys.first, i), i};
  return keys;
}

IbTrackArt *ib_read_scene(const IbClassification *classes, const IbSettings *settings,
                          IbWarnings *warnings, GError **error) {
  g_autoptr(IbTrackArt) art = ib_track_art_new(classes->snapshot, settings);
  if (!ib_read_keys(art, classes, warnings, error))
    return NULL;
  ib_warn_of_modes(classes, settings, warnings);

  /* The keys' paper comes between the still layers under the first key and those over it. */
  Reach keys = find_keys(classes);
  gboolean is_ensemble = classes->tracks->len > 1;
  read_stills(art->behind, classes, 0, keys.first);
  if (is_ensemble)
    ib_read_ensemble(art, classes, warnings);
  else
    ib_find_art_kinds(art, warnings);
  ib_find_retouched_art_kinds(art);

  if (!ib_read_shots(art, classes, error) || !ib_read_document(art, classes, warnings, error))
    return NULL;
  ib_retouched_keep_timing(art, warnings);
  for (guint k = 0; k < art->keys->len; k++)
    ib_strokes_find_shapes(ib_art_key(art, k)->strokes);
  ib_read_figure(art, classes, warnings);
  if (!art->is_posed && !is_ensemble) {
    ib_read_cels(art);
    ib_separate_paper(art, ib_imported_leads(classes) ? IB_PAPER_IN_KEYS : IB_PAPER_AUTO);
  }

  read_stills(art->behind, classes, keys.first,
              is_ensemble ? ib_ensemble_floor(classes) : keys.last);
  read_stills(art->front, classes, keys.last, classes->layers->len);
  /* The lowest still layer has nothing to blend with, even if GIMP has a key under it. */
  if (art->behind->len > 0 && settings->background_color.a == 0)
    g_array_index(art->behind, IbPicture, 0).blend = IB_BLEND_NORMAL;
  ib_read_retouched_cels(art);
  return g_steal_pointer(&art);
}
