/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write-times.h"

#include "core/read/classify/imported.h"
#include "core/read/read.h"

/* Names hold whole milliseconds, so a duration that is off by no more than this is right. */
#define ROUNDING 0.5

typedef struct {
  const IbScene *scene;
  const IbClassification *written;
  GHashTable *names;
  GHashTable *read; /* from ib_key_item() to the key's Slot in the scene that was read back */
} Checker;

/* Where a key is in time. The duration is negative for a last key that is not given one. */
typedef struct {
  int track;
  double start, duration;
} Slot;

/* One for each key. Free with g_free(). */
static Slot *find_slots(const IbScene *scene, const IbTrack *track) {
  g_autofree double *times = ib_scene_key_times(scene, track);
  Slot *slots = g_new(Slot, track->keys->len);
  for (guint k = 0; k < track->keys->len; k++)
    slots[k] = (Slot){track->id, times[k], times[k + 1] - times[k]};
  const IbTrack *lead = track->uses_lead_times ? ib_scene_lead(scene) : NULL;
  if (track->keys->len > 0 && ib_scene_loop(scene, track) != IB_LOOP_CYCLE)
    slots[track->keys->len - 1].duration = (lead ? lead : track)->ending;
  return slots;
}

static void read_back(const Checker *checker) {
  g_autoptr(IbScene) scene = ib_read_scene(checker->written, &checker->scene->settings, NULL, NULL);
  for (guint t = 0; scene && t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    g_autofree Slot *slots = find_slots(scene, track);
    for (guint k = 0; k < track->keys->len; k++)
      g_hash_table_insert(checker->read, GINT_TO_POINTER(ib_key_item(ib_track_key(track, k))),
                          g_memdup2(&slots[k], sizeof *slots));
  }
}

static const Slot *read_slot(const Checker *checker, const IbTrack *track, guint index) {
  return index < track->keys->len
             ? g_hash_table_lookup(checker->read,
                                   GINT_TO_POINTER(ib_key_item(ib_track_key(track, index))))
             : NULL;
}

/* Negative if it has none. Blank layers that the editor leaves out may be read as keys before the
 * next one, so this goes by when that starts. */
static double read_duration(const Checker *checker, const IbTrack *track, guint index) {
  const Slot *slot = read_slot(checker, track, index), *next = read_slot(checker, track, index + 1);
  if (slot && next && next->track == slot->track)
    return next->start - slot->start;
  return slot ? slot->duration : -1;
}

/* The name with that time in milliseconds as its tag, or with none if it is negative. An imported
 * frame gets a hair more than a delay that would be read as a browser reads it. */
static char *with_time(const char *name, gboolean is_retouched, gboolean is_imported, double time) {
  static const char *const disposals[] = {"", " (combine)", " (replace)", " (combine) (!)"};
  IbTags tags = ib_tags_parse(name);
  g_autofree char *bare = ib_tags_strip(name);
  if (is_retouched) {
    /* ib_key_named_time() ignores the time in a name that looks like a generated frame's. */
    tags.disposal = IB_DISPOSAL_UNSET;
    if (g_str_has_prefix(bare, "Frame "))
      bare[0] = 'f';
  }
  gboolean is_slowed = is_imported && round(time) == IB_SLOWED_DELAY;
  g_autofree char *tag =
      time < 0 ? g_strdup("") : g_strdup_printf(" (%.0f%sms)", round(time), is_slowed ? ".01" : "");
  g_autofree char *of_track = ib_tags_of_track(name);
  g_autofree char *timed = g_strconcat(bare, tag, of_track, disposals[tags.disposal],
                                       tags.continues ? " (then)" : "", NULL);
  return ib_tags_set_role(timed, tags.role);
}

/* Takes over the name, and returns whether it is new. */
static gboolean rename_item(const Checker *checker, int id, char *name) {
  gboolean is_new = g_strcmp0(g_hash_table_lookup(checker->names, GINT_TO_POINTER(id)), name) != 0;
  g_hash_table_insert(checker->names, GINT_TO_POINTER(id), name);
  return is_new;
}

/* Returns the part of an imported frame's duration that the skipped frames after it leave for its
 * own tag. If they leave too little, they are retagged to share the duration equally with it. */
static double share_with_skipped(const Checker *checker, int id, double duration) {
  const IbClassifiedLayer *frame = ib_classified_find(checker->written, id);
  g_autoptr(GPtrArray) skipped = frame ? ib_imported_skipped(checker->written, frame) : NULL;
  if (!skipped || skipped->len == 0 || duration < 0)
    return duration;
  double left = duration;
  for (guint i = 0; i < skipped->len; i++)
    left -= ib_imported_delay(skipped->pdata[i], checker->scene->settings.frame_rate);
  if (left >= IB_LEAST_GAP)
    return left;

  /* A frame of 0 ms would get a player's default delay. */
  double share = MAX(floor(duration / (skipped->len + 1)), 1);
  for (guint i = 0; i < skipped->len; i++) {
    const IbItem *item = &((const IbClassifiedLayer *)skipped->pdata[i])->layer->item;
    rename_item(checker, item->id, with_time(item->name, FALSE, TRUE, share));
  }
  return MAX(duration - share * skipped->len, 1);
}

static gboolean retag_key(const Checker *checker, const IbTrack *track, guint index,
                          double duration) {
  const IbKey *key = ib_track_key(track, index);
  IbTags tags = ib_tags_parse(key->name);
  int id = ib_key_item(key);
  if (duration < 0 && !ib_tags_give_time(&tags))
    return FALSE;
  double own = share_with_skipped(checker, id, duration);
  /* A key that was added among imported frames is read back as one. */
  const IbClassifiedLayer *layer = ib_classified_find(checker->written, id);
  gboolean is_imported = key->is_imported || (layer && layer->is_frame);
  return rename_item(checker, id, with_time(key->name, key->is_retouched, is_imported, own));
}

static gboolean retag_track(const Checker *checker, const IbTrack *track) {
  g_autofree Slot *slots = find_slots(checker->scene, track);
  gboolean renamed = FALSE;
  for (guint k = 0; k < track->keys->len; k++)
    if (fabs(read_duration(checker, track, k) - slots[k].duration) > ROUNDING)
      renamed |= retag_key(checker, track, k, slots[k].duration);
  return renamed;
}

gboolean ib_retag_times(const IbScene *scene, const IbClassification *written, GHashTable *names) {
  g_autoptr(GHashTable) read = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Checker checker = {scene, written, names, read};
  read_back(&checker);

  /* A track's tags can put right those that take its times. So the edited track goes first, then
   * the lead, and the others only if they are still wrong. */
  const IbTrack *lead = ib_scene_lead(scene);
  if ((scene->active && scene->active->kind != IB_TRACK_STILL &&
       retag_track(&checker, scene->active)) ||
      (lead && lead->keys->len > 1 && retag_track(&checker, lead)))
    return TRUE;
  gboolean renamed = FALSE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (ib_scene_has_edited(scene, track) || (track->kind == IB_TRACK_ART && track->keys->len > 1))
      renamed |= retag_track(&checker, track);
  }
  return renamed;
}
