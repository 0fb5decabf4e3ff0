/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/score.h"

/* The least that a layer adds to the series that the artist has numbered it in. */
#define NUMBERED 0.2

/* The prior for a track that the artist seems to have meant, and for one that takes in all that
 * shows. It is just enough for two unlike drawings. */
#define ANIMATED 2.5

/* The weights of the links to a plain copy, and to a plainly unlike layer. A track in which a copy
 * comes after such a stranger is a thing and its scenery, and pays for a further track. */
#define PLAIN_COPY 4.0
#define PLAINLY_UNLIKE (-2.0)

/* In an image that was animated before, for each subject that is a key only by its art. It is
 * enough for any art, so that the user's settings and in-betweens stay in use. */
#define ANIMATED_BEFORE 10

/* Against a track, each time that the number of things to choose it from doubles, as two of many
 * layers are alike by chance. Against a named series, it never outweighs the prior. */
#define CHANCE 1.6

/* Against each further track whose layers could all be seen at once, as two trees can. It takes a
 * numbered series of like drawings to pay that. */
#define SCENERY 6.0

/* Against a track that is all hidden while something else shows, as drafts and references are. */
#define UNSEEN 2.0

/* What copies that were left as they were count for, if nothing else moves. */
#define UNCHANGED 2.0

/* Adds the candidate to its track. `before` has, for each candidate, the one before it there. */
static void extend_track(IbEvidence *evidence, IbTrackScore *track, guint index,
                         const guint *before) {
  const IbCandidate *own = &evidence->candidates[index];
  IbLink best = {.weight = -INFINITY};
  for (guint n = 0, other = track->last; n < MIN(track->length, IB_LOOK_BACK); n++) {
    IbLink link = ib_evidence_link(evidence, other, index);
    track->has_hold |= link.is_unchanged;
    track->has_move |= !link.is_unchanged && link.weight > 0;
    best = link.weight > best.weight ? link : best;
    if (evidence->candidates[other].is_sure)
      break;
    other = before[other];
  }

  if (track->length == 0) {
    *track = (IbTrackScore){.first = index, .series = own->series};
  } else if (own->series >= 0 && own->series != track->series &&
             (track->series >= 0 || ib_tags_state_track(&own->layer->tags))) {
    /* Whether one series follows another is for tracks.h to say. */
    track->weight = track->net = track->against = -INFINITY;
  } else {
    double net = best.weight - own->as_piece -
                 (track->length == 1 ? evidence->candidates[track->first].as_piece : 0);
    track->weight += best.weight;
    track->net += own->is_numbered && own->series == track->series ? MAX(net, NUMBERED) : net;
    track->series = MAX(track->series, own->series);
    track->is_intended |= best.is_intended;
    track->has_scenery |= track->has_stranger && best.weight >= PLAIN_COPY;
    track->has_stranger |= best.weight <= PLAINLY_UNLIKE && best.is_apart && !own->is_stated;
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

/* Whether no layer shows beside the track but its scenery and watermarks. */
static gboolean takes_in_all(const IbEvidence *evidence, const guint *reading,
                             const IbTrackScore *track) {
  IbLayerKind kind = count_subjects(evidence, reading, track) + track->stated == track->length
                         ? IB_LAYER_SUBJECT
                         : IB_LAYER_SCENERY;
  for (guint i = 0; i < evidence->n; i++) {
    const IbCandidate *own = &evidence->candidates[i];
    if (reading[i] != reading[track->first] && !own->is_stated && own->layer->layer->visible &&
        !own->layer->is_backdrop && ib_layer_kind(evidence->classes, own->layer) <= kind)
      return FALSE;
  }
  return TRUE;
}

/* What the image shows for a track if it is the main thing that moves. */
static double score_as_main(const IbEvidence *evidence, const IbTrackScore *track) {
  guint things = track->visible == track->length ? evidence->visible_things : evidence->things;
  double chance = track->stated > 0 ? 0 : CHANCE * log2(MAX(things, 2) - 1);
  chance = track->series >= 0 ? MIN(chance, ANIMATED) : chance;
  gboolean is_unseen = track->visible + track->stated == 0 && evidence->visible_things > 0;
  return (is_idle(track) ? track->against + UNCHANGED : track->net) - chance - UNSEEN * is_unseen;
}

/* The same if another is. */
static double score_as_extra(const IbEvidence *evidence, const IbTrackScore *track) {
  if (is_idle(track))
    return track->against - SCENERY;
  gboolean is_plain = is_stated(track) || (track->is_intended && track->shares_place);
  return MIN(score_as_main(evidence, track), track->weight - SCENERY * !is_plain);
}

double ib_score_reading(IbEvidence *evidence, const guint *reading) {
  g_autofree IbTrackScore *tracks = ib_score_tracks(evidence, reading);
  const IbTrackScore *end = tracks + 2 * evidence->n;
  const IbClassification *classes = evidence->classes;
  guint moving = 0, stated = 0;
  for (const IbTrackScore *track = tracks; track < end; track++) {
    moving += track->length > 1;
    stated += is_stated(track) ? track->length : track->stated;
  }

  gboolean is_listed = ib_classified_any_listed(classes);
  gboolean is_alone = moving == 1 && classes->stated->len == 0;
  double sum = 0, as_main = 0, prior = 0;
  for (const IbTrackScore *track = tracks; track < end; track++) {
    if (track->length < 2)
      continue;
    /* A script that lists tracks has said what moves, so its other layers are scenery. */
    if (!isfinite(track->weight) || (is_listed && !track->is_intended && track->stated == 0))
      return -INFINITY;
    double as_extra = score_as_extra(evidence, track);
    sum += as_extra - SCENERY * track->has_scenery;
    gboolean may_lead =
        moving == 1 || (track->is_intended && !evidence->candidates[track->first].is_set_back);
    if (stated < 2 && (is_alone || (!is_idle(track) && may_lead)))
      as_main = MAX(as_main, score_as_main(evidence, track) - as_extra);
    if (!track->is_intended && moving == 1 && classes->was_animated)
      sum += ANIMATED_BEFORE * count_subjects(evidence, reading, track);
    if (track->is_intended || (moving == 1 && takes_in_all(evidence, reading, track)))
      prior = ANIMATED;
  }
  prior = is_listed ? 0 : stated > 1 ? ANIMATED : prior;
  return sum + as_main + prior;
}
