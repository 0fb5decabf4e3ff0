/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/score.h"

/* A layer is compared with this many keys before it, since a cycle's poses alternate. */
#define LOOK_BACK 3

/* For having two keys at all, since the user has asked for an animation. It is just enough for two
 * unlike drawings. */
#define ANIMATED 2.5

/* In an image that was animated before, for each subject that is a key only by its art. It is
 * enough for any art, so that the user's settings and in-betweens stay in use. */
#define ANIMATED_BEFORE 10

/* Against a track that has only its art to show for it, if a layer beside it stays still: like
 * things are common in one picture. Each still that touches both its ends, as a body touches two
 * arms, costs more, and twice that if it surrounds them, as a face does two eyes. So does each that
 * lies between its ends in the stack, as a body does between a far limb and a near one. */
#define BESIDE_STILLS 3.25
#define JOINED_TO_STILL 1.75
#define BETWEEN_KEYS 1.75

/* Against each further track whose layers could all be seen at once, as two trees can. It takes a
 * numbered series of like drawings to pay that. One that is shorter than another costs more. */
#define SCENERY 6.0
#define SHORTER 1.5

/* Adds the candidate to its track. `before` has, for each candidate, the one before it there. */
static void extend_track(IbEvidence *evidence, IbTrackScore *track, guint index,
                         const guint *before) {
  const IbCandidate *own = &evidence->candidates[index];
  IbLink best = {.weight = -INFINITY};
  for (guint n = 0, other = track->last; n < MIN(track->length, LOOK_BACK); n++) {
    IbLink link = ib_evidence_link(evidence, other, index);
    track->has_hold |= link.is_unchanged;
    track->has_move |= !link.is_unchanged && link.weight > 0;
    best = link.weight > best.weight ? link : best;
    if (evidence->candidates[other].is_inner)
      break;
    other = before[other];
  }

  if (track->length == 0) {
    *track = (IbTrackScore){.first = index, .series = own->series};
  } else if (own->series >= 0 && own->series != track->series &&
             (track->series >= 0 || ib_tags_state_track(&own->layer->tags))) {
    /* Whether one series follows another is for tracks.h to say. */
    track->weight = track->against = -INFINITY;
  } else {
    track->weight += best.weight;
    track->series = MAX(track->series, own->series);
    track->is_intended |= best.is_intended;
    track->against += MIN(best.weight, 0);
    track->shares_place |= best.weight > 0 && !best.is_apart;
  }
  track->last = index;
  track->length++;
  track->stated += own->is_stated;
  track->has_stated_series |= own->is_stated && own->series >= 0;
  track->visible += own->layer->layer->visible;
}

IbTrackScore *ib_score_tracks(IbEvidence *evidence, const guint *reading) {
  IbTrackScore *tracks = g_new0(IbTrackScore, 2 * evidence->n + 1);
  g_autofree guint *before = g_new(guint, evidence->n + 1);
  for (guint i = 0; i < evidence->n; i++) {
    before[i] = tracks[reading[i]].last;
    extend_track(evidence, &tracks[reading[i]], i, before);
  }
  return tracks;
}

/* 0 if the still lies apart from the candidate, 1 if it touches it, and 2 if it surrounds it. */
static int count_contact(const IbEvidence *evidence, IbClassifiedLayer *still, guint index) {
  IbClassifiedLayer *key = evidence->candidates[index].layer;
  if (!ib_classified_is_painted(key))
    return 0;
  IbRect outer = ib_layer_art_bounds(evidence->classes, still),
         inner = ib_layer_art_bounds(evidence->classes, key);
  return !ib_rect_is_empty(ib_rect_intersect(outer, inner)) + ib_rect_covers(outer, inner);
}

static double cost_of_stills(const IbEvidence *evidence, const guint *reading,
                             const IbTrackScore *tracks, const IbTrackScore *track) {
  double beside = 0, joined = 0;
  for (guint i = 0; i < evidence->n; i++) {
    IbClassifiedLayer *layer = evidence->candidates[i].layer;
    if (tracks[reading[i]].length > 1 || evidence->candidates[i].is_stated ||
        !layer->layer->visible || layer->is_backdrop)
      continue;
    IbLayerKind kind = ib_layer_kind(evidence->classes, layer);
    beside = kind == IB_LAYER_OVERLAY ? beside : BESIDE_STILLS;
    if (kind == IB_LAYER_SUBJECT)
      joined += JOINED_TO_STILL * MIN(count_contact(evidence, layer, track->first),
                                      count_contact(evidence, layer, track->last)) +
                BETWEEN_KEYS * (i > track->first && i < track->last);
  }
  return beside + joined;
}

static guint count_subjects(const IbEvidence *evidence, const guint *reading,
                            const IbTrackScore *track) {
  guint count = 0;
  for (guint i = track->first; i <= track->last; i++) {
    IbClassifiedLayer *layer = evidence->candidates[i].layer;
    count += reading[i] == reading[track->first] && !evidence->candidates[i].is_stated &&
             ib_layer_kind(evidence->classes, layer) == IB_LAYER_SUBJECT;
  }
  return count;
}

/* One stated key that joins a series does not make the series stated. */
static gboolean is_stated(const IbTrackScore *track) {
  return track->series >= 0 ? track->has_stated_series : track->stated > 0;
}

/* Whether it has only copies that were left as they were. */
static gboolean is_idle(const IbTrackScore *track) {
  return track->has_hold && !track->has_move && track->stated == 0;
}

/* What is true of a reading as a whole. */
typedef struct {
  guint moving;  /* tracks of two or more layers */
  guint longest; /* the most layers in one */
  guint stated;  /* layers that the user made keys, and those in their tracks */
} Totals;

/* What a track that is only guessed costs if another is the main one. */
static double cost_as_extra(const IbTrackScore *track, Totals totals) {
  if (is_stated(track) || (track->is_intended && !is_idle(track) && track->shares_place))
    return 0;
  return SCENERY + SHORTER * (track->length < totals.longest);
}

double ib_score_reading(IbEvidence *evidence, const guint *reading) {
  g_autofree IbTrackScore *tracks = ib_score_tracks(evidence, reading);
  Totals totals = {0};
  for (const IbTrackScore *track = tracks; track < tracks + 2 * evidence->n; track++) {
    totals.moving += track->length > 1;
    totals.longest = MAX(totals.longest, track->length);
    totals.stated += is_stated(track) ? track->length : track->stated;
  }

  gboolean is_listed = ib_classified_any_listed(evidence->classes);
  double score = 0, main_cost = 0;
  for (const IbTrackScore *track = tracks; track < tracks + 2 * evidence->n; track++) {
    if (track->length < 2)
      continue;
    /* A script that lists tracks has said what moves, so its other layers are scenery. */
    if (is_listed && !track->is_intended && track->stated == 0)
      return -INFINITY;
    double cost = cost_as_extra(track, totals);
    score += (is_idle(track) ? track->against : track->weight) - cost;
    if (!track->is_intended && totals.moving == 1 && evidence->classes->was_animated)
      score += ANIMATED_BEFORE * count_subjects(evidence, reading, track);
    if (!track->is_intended)
      score -= cost_of_stills(evidence, reading, tracks, track);
    gboolean is_alone = totals.moving == 1 && evidence->classes->stated->len == 0;
    if (totals.stated < 2 &&
        (is_alone || (!is_idle(track) && (track->is_intended || totals.moving == 1))))
      main_cost = MAX(main_cost, MIN(cost, SCENERY));
  }
  if (!is_listed && (totals.moving > 0 || totals.stated > 1))
    score += ANIMATED;
  return score + main_cost;
}
