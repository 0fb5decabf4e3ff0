/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/tracks.h"

#include <glib/gi18n-lib.h>

#include "core/geom/order.h"
#include "core/model/key.h"
#include "core/read/classify/continuation.h"
#include "core/read/classify/roles.h"

static IbClassifiedLayer *key_at(const GPtrArray *track, guint index) {
  return track->pdata[index];
}

/* What is true of some key of a track. */
typedef enum {
  HAS_TRACK_TAG = 1 << 0,
  HAS_KEY_TAG = 1 << 1,
  HAS_TIME = 1 << 2,
  HAS_PATHS = 1 << 3,
  HAS_NAMED_POSE = 1 << 4, /* a key with paths and a name of its own */
  HAS_BONES = 1 << 5,
  HAS_VISIBLE = 1 << 6,
  HAS_TEXT = 1 << 7,
  HAS_FRAMES = 1 << 8,
} Traits;

static Traits traits_of(const IbClassification *classes, const GPtrArray *track) {
  Traits traits = 0;
  for (guint i = 0; i < track->len; i++) {
    const IbClassifiedLayer *key = key_at(track, i);
    traits |= (ib_tags_state_track(&key->tags) ? HAS_TRACK_TAG : 0) |
              (key->tags.role == IB_ROLE_KEY ? HAS_KEY_TAG : 0) |
              (ib_tags_give_time(&key->tags) ? HAS_TIME : 0) | (key->owns_paths ? HAS_PATHS : 0) |
              (key->owns_paths && !key->is_in_series ? HAS_NAMED_POSE : 0) |
              (ib_classified_owns_part(classes, key, "bones") ? HAS_BONES : 0) |
              (key->layer->visible ? HAS_VISIBLE : 0) | (key->layer->is_text ? HAS_TEXT : 0) |
              (key->is_frame ? HAS_FRAMES : 0);
  }
  return traits;
}

/* Whether a key has strokes of its own, or pixels that no key of the earlier track has. */
static gboolean has_new_art(const IbClassification *classes, const GPtrArray *before,
                            const GPtrArray *track) {
  for (guint k = 0; k < track->len; k++) {
    const IbClassifiedLayer *key = key_at(track, k);
    gboolean is_new = ib_classified_is_painted(key);
    for (guint i = 0; !is_new && i < classes->paths->len; i++)
      if (ib_classified_path(classes, i)->owner == key &&
          !ib_part_is_reserved(ib_classified_path(classes, i)->part))
        return TRUE;
    for (guint i = 0; is_new && i < before->len; i++)
      is_new =
          !ib_pixels_equal(key_at(before, i)->layer->picture.pixels, key->layer->picture.pixels);
    if (is_new)
      return TRUE;
  }
  return FALSE;
}

typedef struct {
  IbClassification *classes;
  IbKeyChoice keys;
  IbWarnings *warnings;
  Traits *traits; /* of each track */
  Traits all;     /* of any track */
} Joiner;

/* Whether two tracks cannot be two things, wherever they lie in the stack. An artist who gives one
 * key with paths a name of its own names layers after poses, and not after figures. */
static gboolean are_one_thing(const Joiner *joiner, guint before, guint after) {
  const IbClassification *classes = joiner->classes;
  const GPtrArray *first = classes->tracks->pdata[before], *second = classes->tracks->pdata[after];
  Traits shared = joiner->traits[before] & joiner->traits[after];
  if (shared & HAS_BONES && !has_new_art(classes, first, second))
    return TRUE;
  return !(joiner->traits[before] & HAS_TRACK_TAG) &&
         (joiner->keys == IB_KEYS_ALL || (shared & HAS_PATHS && joiner->all & HAS_NAMED_POSE) ||
          (ib_classified_covers(classes, key_at(first, first->len - 1)) &&
           ib_classified_covers(classes, key_at(second, 0))));
}

/* Whether a track follows the one that has the key just below it. A single key cannot move by
 * itself. */
static gboolean follows_neighbour(const Joiner *joiner, guint before, guint after) {
  const GPtrArray *first = joiner->classes->tracks->pdata[before],
                  *second = joiner->classes->tracks->pdata[after];
  if (key_at(second, 0)->tags.continues || second->len == 1 ||
      (first->len == 1 && !(joiner->traits[before] & HAS_TRACK_TAG)))
    return TRUE;
  if (first->len == 1 || key_at(second, 0)->tags.role == IB_ROLE_KEY ||
      (joiner->traits[before] | joiner->traits[after]) & (HAS_TRACK_TAG | HAS_FRAMES))
    return FALSE;

  const char *name = ib_classified_name(key_at(second, 0)),
             *last = ib_classified_name(key_at(first, first->len - 1));
  IbContinuation continues = ib_series_continuation(joiner->classes, first, second);
  if (continues == IB_CONTINUES_LIKELY)
    ib_warn(joiner->warnings,
            _("“%s” plays after “%s”, because they look like the same character. Add “(key)” "
              "to the first of these names to play both series at once, or “(then)” to keep "
              "them in this order."),
            name, last);
  else if (continues == IB_CONTINUES_PERHAPS && !(joiner->traits[before] & HAS_KEY_TAG))
    ib_warn(joiner->warnings,
            _("The series that starts with “%s” plays together with the one that ends with "
              "“%s”. Add “(then)” to the first of these names to play it afterwards, or "
              "“(key)” to keep them together."),
            name, last);
  return continues >= IB_CONTINUES_LIKELY;
}

/* The earlier track that has the highest key below the start of this one. */
static guint find_neighbour(const GPtrArray *tracks, guint after) {
  guint start = key_at(tracks->pdata[after], 0)->index, highest = 0, found = 0;
  for (guint t = 0; t < after; t++)
    for (guint k = 0; k < ((GPtrArray *)tracks->pdata[t])->len; k++) {
      guint index = key_at(tracks->pdata[t], k)->index;
      if (highest <= index && index < start) {
        highest = index;
        found = t;
      }
    }
  return found;
}

/* The earlier track that this one goes on from, or -1. A track with a tag starts afresh, except
 * that a rest pose with a name of its own belongs to the keys just above it. */
static int find_predecessor(const Joiner *joiner, guint after) {
  const GPtrArray *tracks = joiner->classes->tracks;
  guint neighbour = find_neighbour(tracks, after);
  const GPtrArray *below = tracks->pdata[neighbour];
  if (below->len == 1 && key_at(below, 0)->tags.is_rest &&
      !key_at(tracks->pdata[after], 0)->tags.is_rest)
    return (int)neighbour;
  if (joiner->traits[after] & HAS_TRACK_TAG)
    return -1;
  for (guint t = after; t-- > 0;)
    if (are_one_thing(joiner, t, after))
      return (int)t;
  return follows_neighbour(joiner, neighbour, after) ? (int)neighbour : -1;
}

static int bottom_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbClassifiedLayer *const *)a)->index,
                    (*(IbClassifiedLayer *const *)b)->index);
}

static void join_tracks(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings) {
  GPtrArray *tracks = classes->tracks;
  g_autofree Traits *traits = g_new0(Traits, tracks->len + 1);
  Joiner joiner = {classes, keys, warnings, .traits = traits};
  for (guint t = 0; tracks->len > 1 && t < tracks->len; t++)
    joiner.all |= traits[t] = traits_of(classes, tracks->pdata[t]);

  for (guint t = 1; t < tracks->len;) {
    traits[t] = traits_of(classes, tracks->pdata[t]);
    int before = find_predecessor(&joiner, t);
    if (before < 0) {
      t++;
      continue;
    }
    traits[before] |= traits[t];
    g_ptr_array_extend(tracks->pdata[before], tracks->pdata[t], NULL, NULL);
    g_ptr_array_sort(tracks->pdata[before], bottom_first);
    g_ptr_array_remove_index(tracks, t);
  }
}

static void drop_hidden_tracks(IbClassification *classes, IbWarnings *warnings) {
  GPtrArray *tracks = classes->tracks;
  gboolean any_shows = classes->stated->len > 0;
  for (guint t = 0; tracks->len > 1 && t < tracks->len; t++)
    any_shows |= (traits_of(classes, tracks->pdata[t]) & HAS_VISIBLE) != 0;
  for (guint t = tracks->len; any_shows && t-- > 0;) {
    const GPtrArray *track = tracks->pdata[t];
    if (traits_of(classes, track) & ~HAS_TEXT)
      continue;
    ib_warn(warnings,
            _("“%s” is left out with the rest of its series, because all those layers are "
              "hidden. Add “(key)” to its name to animate them, or “(ignore)” to each name to "
              "keep them out."),
            ib_classified_name(key_at(track, 0)));
    for (guint i = 0; i < track->len; i++)
      ib_roles_assign(key_at(track, i), IB_ROLE_IGNORED, _("it is hidden"));
    g_ptr_array_remove_index(tracks, t);
  }
}

/* Reverses a series whose numbers fall all the way up the stack. A text layer is named after what
 * it says, so its number is no place in a series: it may be a countdown. */
static void order_by_numbers(const IbClassification *classes, GPtrArray *track,
                             IbWarnings *warnings) {
  const IbClassifiedLayer *lowest = key_at(track, 0), *highest = key_at(track, track->len - 1);
  for (guint i = 1; i < track->len; i++) {
    if (key_at(track, i)->number < 0 || key_at(track, i)->number >= key_at(track, i - 1)->number ||
        !g_str_equal(key_at(track, i)->family, lowest->family))
      return;
  }
  if (track->len < 2 || lowest->tags.role == IB_ROLE_KEY ||
      traits_of(classes, track) & (HAS_TEXT | HAS_FRAMES))
    return;
  ib_warn(warnings,
          _("“%s” plays first, since its series is numbered from the top of the stack. To play it "
            "from the bottom, add “(key)” to the name “%s”."),
          ib_classified_name(highest), ib_classified_name(lowest));
  for (guint i = 0; i < track->len / 2; i++) {
    gpointer low = track->pdata[i];
    track->pdata[i] = track->pdata[track->len - 1 - i];
    track->pdata[track->len - 1 - i] = low;
  }
}

/* Whether the artist has numbered all the keys in order, and no tag says when they play. */
static gboolean is_counted(const IbClassification *classes, const GPtrArray *track) {
  for (guint i = 1; i < track->len; i++)
    if (key_at(track, i - 1)->number < 0 ||
        key_at(track, i)->number <= key_at(track, i - 1)->number)
      return FALSE;
  return track->len > 1 && !(traits_of(classes, track) & (HAS_TRACK_TAG | HAS_TEXT | HAS_FRAMES));
}

/* A series whose first number falls among those of another joins in there, as "smoke 4" does at
 * "fire 4". Artists count from either 0 or 1, so neither of those is late. */
static void find_late_start(const IbClassification *classes, const GPtrArray *track,
                            IbWarnings *warnings) {
  IbClassifiedLayer *first = key_at(track, 0);
  if (first->number < 2 || first->tags.role == IB_ROLE_KEY || !is_counted(classes, track))
    return;
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *other = classes->tracks->pdata[t];
    const IbClassifiedLayer *earliest = first->counts_with ? key_at(first->counts_with, 0) : first;
    if (key_at(other, 0)->number < earliest->number &&
        key_at(other, other->len - 1)->number >= first->number && is_counted(classes, other))
      first->counts_with = other;
  }
  if (first->counts_with)
    ib_warn(warnings,
            _("“%s” appears late, when the series that starts with “%s” reaches its number. To "
              "play it from the start, add “(key)” to the first of these names."),
            ib_classified_name(first), ib_classified_name(key_at(first->counts_with, 0)));
}

/* The lead is the topmost of the longest tracks that do not start late. In-betweens that are
 * inserted above its layers then lie above all the layers of the key that they follow. */
static void number_keys(IbClassification *classes) {
  guint keys = 0;
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    if (key_at(track, 0)->counts_with)
      continue;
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

void ib_tracks_arrange(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings) {
  join_tracks(classes, keys, warnings);
  if (keys == IB_KEYS_AUTO)
    drop_hidden_tracks(classes, warnings);
  for (guint t = 0; t < classes->tracks->len; t++)
    order_by_numbers(classes, classes->tracks->pdata[t], warnings);
  for (guint t = 0; classes->tracks->len > 1 && t < classes->tracks->len; t++)
    find_late_start(classes, classes->tracks->pdata[t], warnings);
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
