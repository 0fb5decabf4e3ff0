/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/tracks.h"

#include <glib/gi18n-lib.h>

#include "core/geom/sets.h"
#include "core/model/key.h"
#include "core/model/scene.h"
#include "core/read/classify/nearest-layer.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/sequels.h"

/* The key layers, and which of them play in turn. */
typedef struct {
  const IbClassification *classes;
  GPtrArray *keys;
  guint *sets;
} Sorting;

static IbClassifiedLayer *key_at(const Sorting *sorting, guint index) {
  return sorting->keys->pdata[index];
}

static guint count_sets(const Sorting *sorting) {
  guint count = 0;
  for (guint i = 0; i < sorting->keys->len; i++)
    count += ib_sets_find(sorting->sets, i) == i;
  return count;
}

static void join_families(const Sorting *sorting) {
  g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < sorting->keys->len; i++) {
    const char *family = key_at(sorting, i)->family;
    gpointer before;
    if (g_hash_table_lookup_extended(latest, family, NULL, &before))
      ib_sets_join(sorting->sets, i, GPOINTER_TO_UINT(before));
    g_hash_table_insert(latest, (gpointer)family, GUINT_TO_POINTER(i));
  }
}

typedef gboolean (*Test)(const IbClassification *classes, const IbClassifiedLayer *layer);

static void join_all_that(const Sorting *sorting, Test test) {
  int first = -1;
  gboolean are_apart = count_sets(sorting) > 1;
  for (guint i = 0; are_apart && i < sorting->keys->len; i++)
    if (test(sorting->classes, key_at(sorting, i))) {
      first = first < 0 ? (int)i : first;
      ib_sets_join(sorting->sets, first, i);
    }
}

static gboolean is_any(const IbClassification *classes G_GNUC_UNUSED,
                       const IbClassifiedLayer *layer G_GNUC_UNUSED) {
  return TRUE;
}

static gboolean is_frame(const IbClassification *classes G_GNUC_UNUSED,
                         const IbClassifiedLayer *layer) {
  return layer->is_frame;
}

static gboolean has_paths(const IbClassification *classes G_GNUC_UNUSED,
                          const IbClassifiedLayer *layer) {
  return layer->owns_paths;
}

/* Finds the keys that are of no family. Free with g_free(). */
static gboolean *find_loners(const Sorting *sorting) {
  gboolean *is_loner = g_new(gboolean, sorting->keys->len);
  for (guint i = 0; i < sorting->keys->len; i++) {
    guint first = ib_sets_find(sorting->sets, i);
    is_loner[first] = is_loner[i] = first == i;
  }
  return is_loner;
}

/* Keys with names of their own, such as "crouch" and "jump", play in turn with a family that they
 * resemble or enclose. Two or more that do neither are a track. */
static void place_loners(const Sorting *sorting, const gboolean *is_loner) {
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  for (guint i = 0; i < sorting->keys->len; i++)
    if (!is_loner[i])
      g_ptr_array_add(members, key_at(sorting, i));

  int previous = -1;
  for (guint i = 0; i < sorting->keys->len; i++) {
    if (!is_loner[i])
      continue;
    IbNearestLayer like = ib_nearest_layer(sorting->classes, key_at(sorting, i), members);
    guint kin;
    if (like.distance < IB_ALIKE && g_ptr_array_find(sorting->keys, like.layer, &kin)) {
      ib_sets_join(sorting->sets, i, kin);
      continue;
    }
    if (previous >= 0) {
      ib_sets_join(sorting->sets, i, previous);
      ib_sets_join(sorting->sets, i, i - 1);
    }
    previous = (int)i;
  }
}

/* With one layer there is nothing to play, so it goes with its neighbour. */
static void join_leftovers(const Sorting *sorting) {
  g_autofree gboolean *is_loner = find_loners(sorting);
  for (guint i = 0; i < sorting->keys->len; i++)
    if (is_loner[i] || (i > 0 && key_at(sorting, i)->tags.follows))
      ib_sets_join(sorting->sets, i, i > 0 ? i - 1 : 1);
}

/* An empty key has none, and nor has an unchanged copy. */
static gboolean has_new_art(const Sorting *sorting, guint index) {
  const IbClassifiedLayer *layer = key_at(sorting, index);
  for (guint i = 0; !ib_classified_is_painted(layer) && i < sorting->classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(sorting->classes, i);
    if (path->owner == layer && !ib_part_is_reserved(path->part))
      return TRUE;
  }
  for (guint i = 0; i < index; i++)
    if (ib_pixels_equal(key_at(sorting, i)->layer->picture.pixels, layer->layer->picture.pixels))
      return FALSE;
  return ib_classified_is_painted(layer);
}

/* A key with bones and no art of its own is a pose of the figure before it, whatever it is called.
 */
static void join_poses(const Sorting *sorting) {
  g_autofree gboolean *has_art = g_new0(gboolean, sorting->keys->len);
  for (guint i = 0; i < sorting->keys->len; i++)
    has_art[ib_sets_find(sorting->sets, i)] |= has_new_art(sorting, i);
  int before = -1;
  for (guint i = 0; i < sorting->keys->len; i++) {
    if (!ib_classified_owns_part(sorting->classes, key_at(sorting, i), "bones"))
      continue;
    if (before >= 0 && !has_art[ib_sets_find(sorting->sets, i)])
      ib_sets_join(sorting->sets, before, i);
    before = (int)i;
  }
}

/* Whether one set ends just below the key, and another starts with it. */
static gboolean is_seam(const Sorting *sorting, guint index) {
  guint below = ib_sets_find(sorting->sets, index - 1);
  for (guint i = index; i < sorting->keys->len; i++)
    if (ib_sets_find(sorting->sets, i) == below)
      return FALSE;
  return ib_sets_find(sorting->sets, index) == index;
}

static void join_sequels(const Sorting *sorting, IbWarnings *warnings) {
  for (guint i = 1; i < sorting->keys->len; i++) {
    IbClassifiedLayer *last = key_at(sorting, i - 1), *first = key_at(sorting, i);
    if (first->tags.role == IB_ROLE_KEY || !is_seam(sorting, i) ||
        !ib_sequel_is_evident(sorting->classes, last, first))
      continue;
    ib_sets_join(sorting->sets, i, i - 1);
    ib_warn(warnings,
            _("The series of “%s” plays after that of “%s”, as it looks like the same figure. Add "
              "“(key)” to its name if they should play together, or “(then)” if that is right."),
            ib_classified_name(first), ib_classified_name(last));
  }
}

static void sort_into_sets(const Sorting *sorting, IbKeyChoice keys, IbWarnings *warnings) {
  join_families(sorting);
  join_all_that(sorting, is_frame);
  g_autofree gboolean *is_loner = find_loners(sorting);
  if (keys == IB_KEYS_ALL)
    join_all_that(sorting, is_any);
  /* A lone key with paths shows that the names are of poses, and not of things. */
  for (guint i = 0; i < sorting->keys->len; i++)
    if (is_loner[i] && key_at(sorting, i)->owns_paths) {
      join_all_that(sorting, has_paths);
      break;
    }
  join_poses(sorting);
  /* One opaque picture would hide the other. */
  join_all_that(sorting, ib_classified_covers);
  if (count_sets(sorting) > 1)
    place_loners(sorting, is_loner);
  if (count_sets(sorting) > 1)
    join_leftovers(sorting);
  if (count_sets(sorting) > 1)
    join_sequels(sorting, warnings);
}

static void list_tracks(IbClassification *classes, const Sorting *sorting) {
  g_autofree GPtrArray **tracks = g_new0(GPtrArray *, sorting->keys->len);
  for (guint i = 0; i < sorting->keys->len; i++) {
    guint first = ib_sets_find(sorting->sets, i);
    if (first == i)
      g_ptr_array_add(classes->tracks, tracks[i] = g_ptr_array_new());
    g_ptr_array_add(tracks[first], key_at(sorting, i));
  }
}

static gboolean is_asked_for(const IbClassifiedLayer *layer, IbKeyChoice keys) {
  return keys != IB_KEYS_AUTO || layer->tags.role == IB_ROLE_KEY || layer->owns_paths ||
         ib_tags_give_time(&layer->tags);
}

/* Returns whether the track was given other roles. */
static gboolean retire_if_idle(const GPtrArray *track, IbKeyChoice keys, IbWarnings *warnings) {
  const IbClassifiedLayer *first = track->pdata[0];
  gboolean is_hidden = TRUE, is_unchanged = TRUE;
  for (guint i = 0; i < track->len; i++) {
    const IbClassifiedLayer *layer = track->pdata[i];
    if (is_asked_for(layer, keys))
      return FALSE;
    IbPicture picture = layer->layer->picture, model = first->layer->picture;
    is_hidden &= !layer->layer->visible;
    /* A copy in another mode is an effect, whatever its opacity. */
    is_unchanged &= (picture.opacity == model.opacity || picture.blend != model.blend) &&
                    ib_pixels_equal(picture.pixels, model.pixels);
  }
  if (is_hidden)
    ib_warn(warnings,
            _("The series of “%s” is left out, as all of it is hidden. Add “(key)” to that name "
              "to have it play, or “(ignore)” to each of them if that is right."),
            ib_classified_name(first));
  for (guint i = 0; (is_hidden || is_unchanged) && i < track->len; i++)
    ib_roles_give(track->pdata[i], IB_ROLE_STILL, _("its copies have not moved"));
  return is_hidden || is_unchanged;
}

static gboolean is_any_key_visible(const Sorting *sorting) {
  for (guint i = 0; i < sorting->keys->len; i++)
    if (key_at(sorting, i)->layer->visible)
      return TRUE;
  return FALSE;
}

/* The lead is the topmost of the longest, so that frames put above its layers follow whole keys. */
static void number_keys(IbClassification *classes) {
  guint keys = 0;
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    classes->lead = track->len >= keys ? track : classes->lead;
    keys = MAX(keys, track->len);
  }
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    for (guint i = 0; i < track->len; i++) {
      IbClassifiedLayer *layer = track->pdata[i];
      layer->track = (int)t;
      layer->key = (int)ib_spread_index(i, track->len, keys);
    }
  }
}

void ib_tracks_find(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings) {
  g_autoptr(GPtrArray) layers = ib_roles_list_keys(classes);
  g_autofree guint *sets = ib_sets_new(layers->len);
  Sorting sorting = {classes, layers, sets};
  sort_into_sets(&sorting, keys, warnings);
  list_tracks(classes, &sorting);

  for (guint t = 0; is_any_key_visible(&sorting) && t < classes->tracks->len;)
    if (classes->tracks->len > 1 && retire_if_idle(classes->tracks->pdata[t], keys, warnings))
      g_ptr_array_remove_index(classes->tracks, t);
    else
      t++;
  number_keys(classes);
}
