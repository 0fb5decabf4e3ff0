/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/ambiguity.h"

#include <glib/gi18n-lib.h>

#include "core/names/names.h"
#include "core/read/classify/continuation.h"
#include "core/read/classify/imported.h"

/* Between these descriptor distances, it is uncertain whether two layers show the same thing. */
#define SURELY_ALIKE (0.8 * IB_ALIKE)
#define SURELY_UNLIKE (1.3 * IB_ALIKE)

void ib_warn_of_weak_resemblance(const IbClassifiedLayer *layer, IbNearestLayer nearest,
                                 IbWarnings *warnings) {
  if (nearest.distance > SURELY_ALIKE)
    ib_warn(warnings,
            _("“%s” will be animated as a key, because it looks somewhat like “%s”. Add "
              "“(still)” to its name if it should stay put, or “(key)” to keep it as a key."),
            ib_classified_name(layer), ib_classified_name(nearest.layer));
}

void ib_warn_of_unlike_layer(const IbClassifiedLayer *layer, IbWarnings *warnings) {
  if (layer->role == IB_ROLE_KEY)
    ib_warn(warnings,
            _("“%s” will be animated as a key, though it looks unlike the other keys. Add "
              "“(still)” to its name if it should stay put, or “(key)” to keep it as a key."),
            ib_classified_name(layer));
  else
    ib_warn(warnings,
            _("“%s” is on every frame and will not move, because it looks unlike the keys. "
              "Add “(key)” to its name to animate it, or “(still)” to keep it still."),
            ib_classified_name(layer));
}

static gboolean is_only_guessed(const IbClassifiedLayer *layer) {
  return layer->tags.role == IB_ROLE_UNDECIDED && !layer->owns_paths && !layer->is_frame &&
         !ib_tags_give_time(&layer->tags) && !ib_tags_state_track(&layer->tags);
}

static void check_still(const IbClassification *classes, IbClassifiedLayer *layer,
                        const GPtrArray *keys, IbWarnings *warnings) {
  if (layer->is_backdrop && !ib_classified_is_on_paper(classes, layer))
    return;
  IbNearestLayer nearest = ib_nearest_key(classes, layer, keys);
  if (nearest.distance >= IB_ALIKE && nearest.distance < SURELY_UNLIKE)
    ib_warn(warnings,
            _("“%s” is on every frame and will not move, though it looks somewhat like the "
              "key “%s”. Add “(key)” to its name to animate it, or “(still)” to keep it "
              "still."),
            ib_classified_name(layer), ib_classified_name(nearest.layer));
}

/* GIMP's default names can put scenery in a series, as with a landscape on "Layer" under figures on
 * "Layer #1" and "Layer #2". This warns if an end key is unlike its neighbour while the next two
 * keys are alike. */
static void check_end_key(const IbClassification *classes, IbClassifiedLayer *end,
                          IbClassifiedLayer *next, IbClassifiedLayer *beyond,
                          IbWarnings *warnings) {
  if (!is_only_guessed(end) || !ib_classified_is_painted(end) || ib_classified_covers(classes, end))
    return;
  if (!end->layer->is_text && ib_layer_distance(classes, end, next) > 2 * SURELY_ALIKE &&
      ib_layer_distance(classes, next, beyond) < SURELY_ALIKE)
    ib_warn_of_unlike_layer(end, warnings);
}

static gboolean any_is_tagged(const GPtrArray *track) {
  for (guint i = 0; i < track->len; i++) {
    const IbTags *tags = &((IbClassifiedLayer *)track->pdata[i])->tags;
    if (tags->role != IB_ROLE_UNDECIDED || ib_tags_state_track(tags))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_all_guessed(const GPtrArray *track) {
  for (guint i = 0; i < track->len; i++)
    if (!is_only_guessed(track->pdata[i]))
      return FALSE;
  return TRUE;
}

/* Artists also duplicate layers that should not move, such as trees, or a photograph before they
 * retouch it. A series that was only guessed is suspect if it starts with a full-canvas picture. So
 * is one that GIMP has named, if another series is shorter, or is longer and not merely guessed. */
static void check_scenery(const IbClassification *classes, const GPtrArray *track,
                          IbWarnings *warnings) {
  if (track->len < 2 || !is_all_guessed(track))
    return;
  IbClassifiedLayer *first = track->pdata[0], *second = track->pdata[1];
  gboolean is_suspect =
      ib_classified_covers(classes, first) && second->layer->picture.pixels &&
      ib_rect_covers(first->layer->picture.pixels->rect, second->layer->picture.pixels->rect);
  g_autofree char *stem = ib_name_stem(first->folded), *next_stem = ib_name_stem(second->folded);
  for (guint i = 0; g_str_equal(stem, next_stem) && i < classes->tracks->len; i++) {
    const GPtrArray *other = classes->tracks->pdata[i];
    is_suspect |= other->len != track->len && (!is_all_guessed(other) || other->len < track->len);
  }
  if (is_suspect)
    ib_warn(warnings,
            _("“%s” and “%s” will be animated, one turning into the other, while the other "
              "keys play. If they are scenery, add “(still)” to both names. To keep them "
              "moving, add “(key)” to one."),
            ib_classified_name(first), ib_classified_name(second));
}

/* Warns if a series starts where the one below ends and could show the same figure, as with "walk
 * 1", "walk 2", "run 1" and "run 2". They play together, but may be meant to play in turn. */
static void check_continuation(const IbClassification *classes, const GPtrArray *before,
                               const GPtrArray *after, IbWarnings *warnings) {
  IbClassifiedLayer *last = before->pdata[before->len - 1], *first = after->pdata[0];
  if (after->len < 2 || last->index > first->index || any_is_tagged(before) || any_is_tagged(after))
    return;
  gboolean are_strokes = !ib_classified_is_painted(last) && !ib_classified_is_painted(first);
  if (!are_strokes && (ib_layer_distance(classes, last, first) > IB_ALIKE ||
                       ib_layers_are_copies(classes, first, after->pdata[1])))
    return;
  if (ib_series_starts_near(classes, last, first))
    ib_warn(warnings,
            _("The series that starts with “%s” plays together with the one that ends with "
              "“%s”. Add “(then)” to the first of these names to play it afterwards, or "
              "“(key)” to keep them together."),
            ib_classified_name(first), ib_classified_name(last));
}

void ib_warn_of_ambiguous_keys(const IbClassification *classes, IbWarnings *warnings) {
  if (!classes->lead || ib_imported_leads(classes))
    return;
  g_autoptr(GPtrArray) keys = ib_classified_keys(classes);
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->role == IB_ROLE_STILL && is_only_guessed(layer))
      check_still(classes, layer, keys, warnings);
  }

  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *track = classes->tracks->pdata[t];
    IbClassifiedLayer **first = (IbClassifiedLayer **)track->pdata, **last = first + track->len - 1;
    if (track->len >= 3) {
      check_end_key(classes, first[0], first[1], first[2], warnings);
      check_end_key(classes, last[0], last[-1], last[-2], warnings);
    }
    if (classes->tracks->len > 1)
      check_scenery(classes, track, warnings);
    if (t > 0)
      check_continuation(classes, classes->tracks->pdata[t - 1], track, warnings);
  }
}
