/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/readings.h"

#include <glib/gi18n-lib.h>

#include "core/names/names.h"
#include "core/read/classify/certainty.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/sheets.h"

/* A layer may join the track of a candidate that is at most this far from it in the stack. */
#define REACH 3

/* Two readings whose scores differ by less than this many points are about as likely. */
#define CLOSE 1.5

/* A reading whose tracks are numbered by their first candidates. */
typedef struct {
  IbEvidence *evidence;
  guint *reading;
  double score;
} Search;

/* Moves the candidate, or the whole track that it starts, into the track `target`. */
typedef struct {
  guint candidate;
  gboolean is_whole;
  int target; /* negative to leave each layer alone */
} Step;

typedef gboolean (*StepVisitor)(Search *search, Step step, const guint *next, gpointer data);

static void set_reading(Search *search, const guint *reading, double score) {
  guint n = search->evidence->n;
  g_autofree guint *firsts = g_new0(guint, 2 * n + 1);
  for (guint i = n; i-- > 0;)
    firsts[reading[i]] = i;
  for (guint i = 0; i < n; i++)
    search->reading[i] = firsts[reading[i]];
  search->score = score;
}

/* Calls `visit` with the reading after the step, unless that changes nothing. */
static gboolean try_step(Search *search, Step step, StepVisitor visit, gpointer data) {
  guint n = search->evidence->n, own = search->reading[step.candidate], length = 0;
  if (step.target == (int)own || (step.is_whole && own != step.candidate))
    return FALSE;
  g_autofree guint *next = g_memdup2(search->reading, n * sizeof *next);
  for (guint i = 0; i < n; i++) {
    length += next[i] == own;
    if (step.is_whole ? next[i] == own : i == step.candidate)
      next[i] = step.target < 0 ? n + i : (guint)step.target;
  }
  return (length > 1 || (!step.is_whole && step.target >= 0)) && visit(search, step, next, data);
}

/* Returns whether any call of `visit` returned TRUE. It starts at the top, so that of two tracks
 * that are as good, the one in front is found. Scenery lies behind. */
static gboolean for_each_step(Search *search, StepVisitor visit, gpointer data) {
  gboolean any = FALSE;
  for (guint i = search->evidence->n; i-- > 0;)
    for (int is_whole = FALSE; !search->evidence->candidates[i].is_inner && is_whole <= TRUE;
         is_whole++) {
      any |= try_step(search, (Step){i, is_whole, -1}, visit, data);
      guint start = i - MIN(i, REACH);
      for (guint j = start; j < MIN(i + REACH + 1, search->evidence->n); j++)
        if (j == start || search->reading[j] != search->reading[j - 1])
          any |= try_step(search, (Step){i, is_whole, (int)search->reading[j]}, visit, data);
    }
  return any;
}

static gboolean take_if_better(Search *search, Step step G_GNUC_UNUSED, const guint *next,
                               gpointer data G_GNUC_UNUSED) {
  double score = ib_score_reading(search->evidence, next);
  gboolean is_better = score > search->score;
  if (is_better)
    set_reading(search, next, score);
  return is_better;
}

typedef enum {
  START_SERIES,
  START_ONE_TRACK,
  START_PICTURE,
  STARTS,
} Start;

/* The caller frees the reading. Of two that score the same, the earlier start wins. */
static Search find_best(IbEvidence *evidence) {
  Search best = {evidence, g_new0(guint, evidence->n + 1), -INFINITY};
  g_autofree guint *reading = g_new0(guint, evidence->n + 1);
  for (Start start = 0; start < STARTS; start++) {
    for (guint i = 0; i < evidence->n; i++) {
      const IbCandidate *own = &evidence->candidates[i];
      gboolean is_grouped = own->series >= 0 && (start == START_SERIES || own->is_stated);
      reading[i] = start == START_ONE_TRACK ? 0 : is_grouped ? (guint)own->series : evidence->n + i;
    }
    Search search = {evidence, .reading = reading};
    set_reading(&search, reading, ib_score_reading(evidence, reading));
    while (isfinite(search.score) && for_each_step(&search, take_if_better, NULL))
      continue;
    if (search.score > best.score)
      set_reading(&best, reading, search.score);
  }
  return best;
}

static const char *name_at(const Search *search, guint candidate) {
  return ib_classified_name(search->evidence->candidates[candidate].layer);
}

typedef struct {
  const IbTrackScore *tracks; /* of the best reading */
  gboolean *is_in_doubt;      /* of each of those: it has a warning as a whole */
  IbWarnings *warnings;
} Rivals;

/* Warns if the step starts or stops one layer's moving, and loses little. */
static gboolean warn_of_layer(Search *search, Step step, const guint *next, gpointer data) {
  const Rivals *rivals = data;
  const IbCandidate *own = &search->evidence->candidates[step.candidate];
  guint from = search->reading[step.candidate];
  const IbTrackScore *track = &rivals->tracks[from];
  const IbTrackScore *target = step.target >= 0 ? &rivals->tracks[step.target] : NULL;
  gboolean stops = step.target < 0 && !own->is_stated && track->length + track->stated > 2;
  gboolean starts =
      target && track->length + track->stated == 1 && target->length + target->stated > 1;
  if (step.is_whole || (!stops && !starts) ||
      rivals->is_in_doubt[stops ? from : (guint)step.target] ||
      ib_score_reading(search->evidence, next) <= search->score - CLOSE)
    return FALSE;

  const char *name = name_at(search, step.candidate);
  if (stops)
    ib_warn(rivals->warnings,
            _("“%s” will be animated as a key, though it may be something else. Add “(still)” to "
              "its name if it should stay put, or “(key)” to keep it as a key."),
            name);
  else if (own->layer->layer->visible)
    ib_warn(rivals->warnings,
            _("“%s” is on every frame and will not move, though it may be a key. Add “(key)” to "
              "its name to animate it, or “(still)” to keep it still."),
            name);
  else
    ib_warn(rivals->warnings,
            _("The hidden layer “%s” is left out, though it may be a key. Add “(key)” to its name "
              "to animate it, or “(ignore)” to keep it out."),
            name);
  return TRUE;
}

/* The artist's names are never overruled in silence, however good the reason. */
static void warn_of_still_series(const Search *best, const IbTrackScore *tracks,
                                 IbWarnings *warnings) {
  g_autofree gboolean *is_done = g_new0(gboolean, best->evidence->n + 1);
  for (guint i = 0; i < best->evidence->n; i++) {
    const IbCandidate *own = &best->evidence->candidates[i];
    if (own->series < 0 || own->series == (int)i || is_done[own->series] || own->is_stated ||
        tracks[best->reading[i]].length > 1 ||
        ib_evidence_link(best->evidence, own->series, i).is_unchanged)
      continue;
    is_done[own->series] = TRUE;
    ib_warn(warnings,
            _("“%s” and “%s” look like scenery, so one will not turn into the other. Add “(key)” "
              "to both names to animate them, or “(still)” to keep them still."),
            name_at(best, own->series), name_at(best, i));
  }
}

/* A new array of the track's layers (IbClassifiedLayer, borrowed), bottom first. */
static GPtrArray *list_layers(const Search *search, guint track) {
  GPtrArray *layers = g_ptr_array_new();
  for (guint i = track; i < search->evidence->n; i++)
    if (search->reading[i] == track)
      g_ptr_array_add(layers, search->evidence->candidates[i].layer);
  return layers;
}

/* A sprite sheet wins only where the user has not yet shown that anything should move. */
static gboolean is_sheet(const Search *best, const IbTrackScore *tracks) {
  const IbClassification *classes = best->evidence->classes;
  gboolean is_wanted = classes->was_animated || classes->stated->len > 0;
  for (guint i = 0; i < best->evidence->n; i++) {
    const IbCandidate *own = &best->evidence->candidates[i];
    is_wanted |= own->is_stated || own->layer->layer->item.is_added_key;
  }
  for (guint t = 0; !is_wanted && t < best->evidence->n; t++) {
    if (tracks[t].length < 2 || tracks[t].visible < tracks[t].length)
      continue;
    g_autoptr(GPtrArray) layers = list_layers(best, t);
    if (ib_layers_are_sheet(classes, layers))
      return TRUE;
  }
  return FALSE;
}

/* A track that is in doubt as a whole gets its warning later, and its layers need no other. */
static void warn_of_rivals(Search *best, const IbTrackScore *tracks, IbWarnings *warnings) {
  g_autofree gboolean *is_in_doubt = g_new0(gboolean, best->evidence->n + 1);
  for (guint t = 0; t < best->evidence->n; t++) {
    g_autoptr(GPtrArray) layers = tracks[t].length > 1 ? list_layers(best, t) : NULL;
    is_in_doubt[t] = layers && ib_track_doubt(best->evidence->classes, layers) != IB_DOUBT_NONE;
  }
  for_each_step(best, warn_of_layer, &(Rivals){tracks, is_in_doubt, warnings});
  warn_of_still_series(best, tracks, warnings);
}

static const char *reason_for(const IbCandidate *key, const IbTrackScore *track) {
  if (key->series >= 0)
    return _("it is one of a series");
  return track->against < 0 ? _("there are no other keys") : _("it resembles a key");
}

void ib_readings_apply_best(IbClassification *classes, IbWarnings *warnings) {
  g_autoptr(IbEvidence) evidence = ib_evidence_new(classes);
  Search best = find_best(evidence);
  g_autofree guint *reading = best.reading;
  g_autofree IbTrackScore *scores = ib_score_tracks(evidence, reading);
  if (is_sheet(&best, scores))
    return;

  for (guint i = 0; i < evidence->n; i++) {
    const IbCandidate *own = &evidence->candidates[i];
    const IbTrackScore *score = &scores[reading[i]];
    if (score->length + score->stated < 2)
      continue;
    if (reading[i] == i)
      g_ptr_array_add(classes->tracks, list_layers(&best, i));
    own->layer->is_in_series = own->series >= 0;
    own->layer->is_last_resort = score->against < 0 && !score->is_intended && score->stated == 0;
    if (!own->is_stated)
      ib_roles_assign(own->layer, IB_ROLE_KEY, reason_for(own, score));
  }
  if (warnings)
    warn_of_rivals(&best, scores, warnings);
}

GPtrArray *ib_readings_likely_keys(const IbClassification *classes, gboolean *are_intended) {
  g_autoptr(IbEvidence) evidence = ib_evidence_new(classes);
  g_autofree guint *reading = find_best(evidence).reading;
  g_autofree IbTrackScore *scores = ib_score_tracks(evidence, reading);
  GPtrArray *keys = g_ptr_array_new();
  guint intended = 0;
  for (guint i = 0; i < evidence->n; i++) {
    const IbCandidate *own = &evidence->candidates[i];
    const IbTrackScore *score = &scores[reading[i]];
    intended += own->is_stated || score->is_intended;
    /* Any two captions resemble each other. */
    if (own->is_stated || score->is_intended || (score->weight > 0 && !own->layer->layer->is_text))
      g_ptr_array_add(keys, own->layer);
  }
  if (are_intended)
    *are_intended = intended >= 2;
  return keys;
}
