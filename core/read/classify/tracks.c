/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/tracks.h"

#include <glib/gi18n-lib.h>

#include "core/geom/sets.h"
#include "core/model/key.h"
#include "core/read/classify/continuation.h"
#include "core/read/classify/nearest-layer.h"
#include "core/read/classify/roles.h"

/* The key layers, bottom first, and disjoint sets of their indices. Each set becomes a track, and
 * its root is its lowest key. */
typedef struct {
  const IbClassification *classes;
  GPtrArray *keys;
  guint *sets;
  gboolean *is_tagged; /* for each root: whether a tag in its family says how it plays */
} Partition;

static IbClassifiedLayer *key_at(const Partition *partition, guint index) {
  return partition->keys->pdata[index];
}

static guint count_sets(const Partition *partition) {
  guint count = 0;
  for (guint i = 0; i < partition->keys->len; i++)
    count += ib_sets_find(partition->sets, i) == i;
  return count;
}

/* A layer with a new start begins a new set, whatever its name. */
static void join_families(const Partition *partition) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < partition->keys->len; i++) {
    const IbClassifiedLayer *layer = key_at(partition, i);
    gpointer first;
    if (g_hash_table_lookup_extended(firsts, layer->family, NULL, &first) &&
        !ib_tags_restart(&key_at(partition, GPOINTER_TO_UINT(first))->tags, &layer->tags))
      ib_sets_join(partition->sets, i, GPOINTER_TO_UINT(first));
    else
      g_hash_table_insert(firsts, layer->family, GUINT_TO_POINTER(i));
  }
  for (guint i = 0; i < partition->keys->len; i++)
    partition->is_tagged[ib_sets_find(partition->sets, i)] |=
        ib_tags_state_track(&key_at(partition, i)->tags);
}

static gboolean is_in_tagged_set(const Partition *partition, guint index) {
  return partition->is_tagged[ib_sets_find(partition->sets, index)];
}

/* A tagged set is the start of a track, so it follows no other. */
static void join(const Partition *partition, guint a, guint b) {
  if (!partition
           ->is_tagged[MAX(ib_sets_find(partition->sets, a), ib_sets_find(partition->sets, b))])
    ib_sets_join(partition->sets, a, b);
}

typedef gboolean (*Predicate)(const IbClassification *classes, const IbClassifiedLayer *layer);

static void join_all_that(const Partition *partition, Predicate test) {
  int first = -1;
  gboolean has_several = count_sets(partition) > 1;
  for (guint i = 0; has_several && i < partition->keys->len; i++)
    if (!is_in_tagged_set(partition, i) && test(partition->classes, key_at(partition, i))) {
      first = first < 0 ? (int)i : first;
      join(partition, first, i);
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

/* Returns, for each key, whether it is alone in its set. Free with g_free(). */
static gboolean *find_singletons(const Partition *partition) {
  gboolean *is_singleton = g_new(gboolean, partition->keys->len);
  for (guint i = 0; i < partition->keys->len; i++) {
    guint first = ib_sets_find(partition->sets, i);
    is_singleton[first] = is_singleton[i] = first == i;
  }
  return is_singleton;
}

/* A key with a name of its own, such as "crouch" or "jump", joins a family that it resembles. The
 * others join each other, and a family that lies just under any but the first of them. */
static void join_singletons(const Partition *partition, const gboolean *is_singleton) {
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  for (guint i = 0; i < partition->keys->len; i++)
    if (!is_singleton[i])
      g_ptr_array_add(members, key_at(partition, i));

  int previous = -1;
  for (guint i = 0; i < partition->keys->len; i++) {
    if (!is_singleton[i] || partition->is_tagged[i])
      continue;
    IbNearestLayer nearest = ib_nearest_layer(partition->classes, key_at(partition, i), members);
    guint similar;
    if (nearest.distance < IB_ALIKE && g_ptr_array_find(partition->keys, nearest.layer, &similar)) {
      join(partition, i, similar);
      continue;
    }
    if (previous >= 0) {
      join(partition, i, previous);
      join(partition, i, i - 1);
    }
    previous = (int)i;
  }
}

/* A set of one key cannot move, so it joins its neighbour in the stack. So does a key that is
 * tagged "(then)". */
static void join_with_neighbours(const Partition *partition) {
  g_autofree gboolean *is_singleton = find_singletons(partition);
  for (guint i = 0; i < partition->keys->len; i++)
    if ((is_singleton[i] && !partition->is_tagged[i]) ||
        (i > 0 && key_at(partition, i)->tags.continues))
      join(partition, i, i > 0 ? i - 1 : 1);
}

/* Whether the key has strokes or pixels of its own, and is not an unchanged copy of an earlier
 * key. */
static gboolean has_new_art(const Partition *partition, guint index) {
  const IbClassifiedLayer *layer = key_at(partition, index);
  for (guint i = 0; !ib_classified_is_painted(layer) && i < partition->classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(partition->classes, i);
    if (path->owner == layer && !ib_part_is_reserved(path->part))
      return TRUE;
  }
  for (guint i = 0; i < index; i++)
    if (ib_pixels_equal(key_at(partition, i)->layer->picture.pixels, layer->layer->picture.pixels))
      return FALSE;
  return ib_classified_is_painted(layer);
}

/* A key with bones, in a set with no art of its own, is a pose of the figure before it, whatever it
 * is called. */
static void join_poses(const Partition *partition) {
  g_autofree gboolean *has_art = g_new0(gboolean, partition->keys->len);
  for (guint i = 0; i < partition->keys->len; i++)
    has_art[ib_sets_find(partition->sets, i)] |= has_new_art(partition, i);
  int before = -1;
  for (guint i = 0; i < partition->keys->len; i++) {
    if (!ib_classified_owns_part(partition->classes, key_at(partition, i), "bones"))
      continue;
    if (before >= 0 && !has_art[ib_sets_find(partition->sets, i)])
      join(partition, before, i);
    before = (int)i;
  }
}

/* A rest pose with a name of its own belongs to the keys just above it. */
static void join_rests(const Partition *partition, const gboolean *is_singleton) {
  for (guint i = 0; i + 1 < partition->keys->len; i++)
    if (is_singleton[i] && key_at(partition, i)->tags.is_rest &&
        !key_at(partition, i + 1)->tags.is_rest)
      ib_sets_join(partition->sets, i, i + 1);
}

/* Whether one set ends just below the key, and another starts with it. */
static gboolean is_set_boundary(const Partition *partition, guint index) {
  guint below = ib_sets_find(partition->sets, index - 1);
  for (guint i = index; i < partition->keys->len; i++)
    if (ib_sets_find(partition->sets, i) == below)
      return FALSE;
  return ib_sets_find(partition->sets, index) == index;
}

static void join_continuations(const Partition *partition, IbWarnings *warnings) {
  for (guint i = 1; i < partition->keys->len; i++) {
    IbClassifiedLayer *last = key_at(partition, i - 1), *first = key_at(partition, i);
    if (first->tags.role == IB_ROLE_KEY || is_in_tagged_set(partition, i) ||
        is_in_tagged_set(partition, i - 1) || !is_set_boundary(partition, i) ||
        !ib_series_continues(partition->classes, last, first))
      continue;
    join(partition, i, i - 1);
    ib_warn(warnings,
            _("“%s” plays after “%s”, because they look like the same character. Add “(key)” "
              "to the first of these names to play both series at once, or “(then)” to keep "
              "them in this order."),
            ib_classified_name(first), ib_classified_name(last));
  }
}

static void partition_keys(const Partition *partition, IbKeyChoice keys, IbWarnings *warnings) {
  join_families(partition);
  join_all_that(partition, is_frame);
  g_autofree gboolean *is_singleton = find_singletons(partition);
  if (keys == IB_KEYS_ALL)
    join_all_that(partition, is_any);
  /* If a key with paths is in no family, the artist names layers after poses and not after
   * characters, so all keys with paths form one track. */
  for (guint i = 0; i < partition->keys->len; i++)
    if (is_singleton[i] && !partition->is_tagged[i] && key_at(partition, i)->owns_paths) {
      join_all_that(partition, has_paths);
      break;
    }
  join_rests(partition, is_singleton);
  join_poses(partition);
  /* Full-canvas pictures cannot play together, as one would hide the other. */
  join_all_that(partition, ib_classified_covers);
  if (count_sets(partition) > 1)
    join_singletons(partition, is_singleton);
  if (count_sets(partition) > 1)
    join_with_neighbours(partition);
  if (count_sets(partition) > 1)
    join_continuations(partition, warnings);
}

static void list_tracks(IbClassification *classes, const Partition *partition) {
  g_autofree GPtrArray **tracks = g_new0(GPtrArray *, partition->keys->len);
  for (guint i = 0; i < partition->keys->len; i++) {
    guint first = ib_sets_find(partition->sets, i);
    if (first == i)
      g_ptr_array_add(classes->tracks, tracks[i] = g_ptr_array_new());
    g_ptr_array_add(tracks[first], key_at(partition, i));
  }
}

static gboolean is_explicit_key(const IbClassifiedLayer *layer, IbKeyChoice keys) {
  return keys != IB_KEYS_AUTO || layer->tags.role == IB_ROLE_KEY || layer->owns_paths ||
         ib_tags_give_time(&layer->tags) || ib_tags_state_track(&layer->tags);
}

/* Makes the track's layers stills, or ignored, if they are all hidden or all identical and the user
 * did not ask for any to be a key. Returns whether it did. */
static gboolean demote_if_static(const GPtrArray *track, IbKeyChoice keys, IbWarnings *warnings) {
  const IbClassifiedLayer *first = track->pdata[0];
  gboolean is_hidden = TRUE, is_unchanged = TRUE;
  for (guint i = 0; i < track->len; i++) {
    const IbClassifiedLayer *layer = track->pdata[i];
    if (is_explicit_key(layer, keys))
      return FALSE;
    IbPicture picture = layer->layer->picture, model = first->layer->picture;
    is_hidden &= !layer->layer->visible;
    /* A copy in another mode is an effect, whatever its opacity. */
    is_unchanged &= (picture.opacity == model.opacity || picture.blend != model.blend) &&
                    ib_pixels_equal(picture.pixels, model.pixels);
  }
  if (is_hidden)
    ib_warn(warnings,
            _("“%s” is left out with the rest of its series, because all those layers are "
              "hidden. Add “(key)” to its name to animate them, or “(ignore)” to each name to "
              "keep them out."),
            ib_classified_name(first));
  for (guint i = 0; (is_hidden || is_unchanged) && i < track->len; i++)
    ib_roles_assign(track->pdata[i], IB_ROLE_STILL, _("its copies have not moved"));
  return is_hidden || is_unchanged;
}

static gboolean is_any_key_visible(const Partition *partition) {
  for (guint i = 0; i < partition->keys->len; i++)
    if (key_at(partition, i)->layer->visible)
      return TRUE;
  return FALSE;
}

/* The lead is the topmost of the longest tracks. In-betweens that are inserted above its layers
 * then lie above all the layers of the key that they follow. */
static void number_keys(IbClassification *classes) {
  guint keys = 0;
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    classes->lead = classes->n_path_keys == 0 && track->len >= keys ? track : classes->lead;
    keys = MAX(keys, track->len);
  }
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    for (guint i = 0; i < track->len; i++) {
      IbClassifiedLayer *layer = track->pdata[i];
      layer->track = (int)t;
      layer->key = (int)i;
    }
  }
}

void ib_tracks_find(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings) {
  g_autoptr(GPtrArray) layers = ib_classified_keys(classes);
  g_autofree guint *sets = ib_sets_new(layers->len);
  g_autofree gboolean *is_tagged = g_new0(gboolean, layers->len);
  Partition partition = {classes, layers, sets, is_tagged};
  partition_keys(&partition, keys, warnings);
  list_tracks(classes, &partition);

  guint stated = classes->stated->len;
  for (guint t = 0; (stated > 0 || is_any_key_visible(&partition)) && t < classes->tracks->len;)
    if (classes->tracks->len + stated > 1 &&
        demote_if_static(classes->tracks->pdata[t], keys, warnings))
      g_ptr_array_remove_index(classes->tracks, t);
    else
      t++;
  number_keys(classes);
}

void ib_tracks_add_stated(IbClassification *classes) {
  for (guint t = 0; t < classes->stated->len; t++) {
    const IbStatedTrack *track = classes->stated->pdata[t];
    if (track->paths->len == 0)
      g_ptr_array_add(classes->tracks, g_ptr_array_ref(track->layers));
  }
  number_keys(classes);
}
