/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/evidence.h"

#include <string.h>

#include "core/names/names.h"

/* The artist has numbered the two as a series. This outweighs any difference in their art. The name
 * of a copy is worth as much only while the art is alike or keeps its colours, as a copy may be
 * repainted into anything. That sets in between two colour distances. */
#define NAMED 4.5f
#define SOMEWHAT_RECOLORED 0.3
#define WHOLLY_RECOLORED 0.6

/* Against two layers that show together, if the artist has named each as a thing of its own, such
 * as an arm and a leg. The parts of one figure are much alike. */
#define NAMED_APART 1.5f

/* Against numbered layers that stand apart, if the artist made keys in front of them by
 * duplicating, as with “tree 1” and “tree 2” behind “ball” and “ball copy”. */
#define SET_BACK 3.0f

/* The most that resemblance, or the lack of it, counts, and its points per unit of distance. */
#define ALIKE 2.0f
#define ALIKE_SLOPE 6

/* One is the other moved, turned or scaled, which counts on top of their resemblance. */
#define COPIED 2.0f

/* One repeats the other in the same place, which no picture needs. It counts in full from this
 * share of agreement. */
#define REPEATED 2.0f
#define FULL_AGREEMENT 0.5

/* For each hidden layer of two like ones that lie in one place, as the frames of a sprite do. */
#define HIDDEN 0.75f

/* The upper layer wholly hides the lower, which would be of no use in one picture. */
#define SLIDES 3.25f

/* Against a layer that is blended into the one below, as a texture or a shadow is. */
#define EFFECT 4.0f

/* The user has said that both are keys, and they are neighbours in the stack. */
#define ADJACENT 1.0f

/* Against unlike art in layers of different kinds, and for each unlike layer that a piece touches,
 * up to a limit. These set in between a distance and IB_UNLIKE, as a pose can be a little unlike
 * the last. */
#define OTHER_KIND 2.0f
#define TOUCHES 2.0f
#define MAX_TOUCHES 2.75f
#define SOMEWHAT_UNLIKE 1.2

/* Layers whose amounts of paint are within this ratio may be the same things, rearranged. */
#define SAME_AMOUNT 1.5

/* A hidden layer with this many times the paint of its neighbour, or that much less, is something
 * else than the next drawing, such as a guide or a reference. */
#define OTHER_AMOUNT 2.0

/* A series of more layers than this is taken at its word, since looking at art takes time. */
#define MAX_EXAMINED 12

/* Rises from 0 at `low` to 1 at `high`. */
static float ramp(double value, double low, double high) {
  return (float)CLAMP((value - low) / (high - low), 0, 1);
}

/* A copy in another mode is an effect, whatever its opacity. */
static gboolean is_unchanged(IbPicture a, IbPicture b) {
  return (a.opacity == b.opacity || a.blend != b.blend) && ib_pixels_equal(a.pixels, b.pixels);
}

/* The ratio of the greater amount of paint to the lesser. */
static double compare_amounts(const IbClassification *classes, IbClassifiedLayer *a,
                              IbClassifiedLayer *b) {
  double ratio =
      ib_classified_descriptor(classes, a)->amount / ib_classified_descriptor(classes, b)->amount;
  return MAX(ratio, 1 / ratio);
}

/* Whether a hidden layer could be a backdrop, a guide or a reference for the other. */
static gboolean is_hidden_aid(const IbClassification *classes, IbClassifiedLayer *a,
                              IbClassifiedLayer *b) {
  return (!a->layer->visible || !b->layer->visible) &&
         (ib_classified_covers(classes, a) != ib_classified_covers(classes, b) ||
          compare_amounts(classes, a, b) > OTHER_AMOUNT);
}

/* A watermark lies on top, so a lower layer in a corner may be a move that starts there. */
static gboolean differ_in_kind(const IbClassification *classes, IbClassifiedLayer *a,
                               IbClassifiedLayer *b) {
  IbLayerKind lower = ib_layer_kind(classes, a), upper = ib_layer_kind(classes, b);
  return lower != upper && !(lower == IB_LAYER_OVERLAY && upper == IB_LAYER_SUBJECT &&
                             a->layer->picture.opacity == 1);
}

/* Whether the upper layer is blended into the lower by its mode, or is a translucent picture over
 * all of it. Scans are set up in that way too, so that those below show through their paper. */
static gboolean is_effect_on(const IbClassification *classes, IbClassifiedLayer *a,
                             IbClassifiedLayer *b) {
  IbPicture lower = a->layer->picture, upper = b->layer->picture;
  gboolean blends = upper.blend != lower.blend && !ib_blend_covers(upper.blend);
  gboolean veils = upper.opacity < lower.opacity &&
                   ib_pixels_cover(upper.pixels, classes->snapshot->canvas) &&
                   !ib_pixels_equal(lower.pixels, upper.pixels);
  return a->layer->visible && b->layer->visible && (blends || veils) &&
         ib_layers_share_place(classes, a, b) && !ib_layer_is_scan(classes, b);
}

/* From -ALIKE to ALIKE. Resemblance says nothing where it is the rule: between two captions, and
 * between two strips of scenery that show together. */
static float weigh_look(const IbClassification *classes, const IbCandidate *below,
                        const IbCandidate *above, double distance) {
  IbClassifiedLayer *a = below->layer, *b = above->layer;
  float look = (float)CLAMP(ALIKE_SLOPE * (IB_ALIKE - distance), -ALIKE, ALIKE);
  if (distance == 0)
    return look;
  /* Words in one place could not be read together. */
  if (a->layer->is_text && b->layer->is_text)
    return ib_layers_share_place(classes, a, b)                  ? ALIKE
           : below->series != above->series || below->series < 0 ? -ALIKE
                                                                 : look;
  gboolean are_scenery = a->layer->visible && b->layer->visible && !a->is_backdrop &&
                         ib_layer_kind(classes, a) == IB_LAYER_SCENERY &&
                         ib_layer_kind(classes, b) == IB_LAYER_SCENERY;
  return are_scenery ? MIN(look, 0) : look;
}

static float share_recolored(const IbClassification *classes, IbClassifiedLayer *a,
                             IbClassifiedLayer *b) {
  return ramp(ib_image_descriptor_color_distance(ib_classified_descriptor(classes, a),
                                                 ib_classified_descriptor(classes, b)),
              SOMEWHAT_RECOLORED, WHOLLY_RECOLORED);
}

/* Whether the artist, and not GIMP or a file, has named it as a thing. A letter only gives an
 * order. */
static gboolean has_own_name(const IbCandidate *own) {
  const IbClassifiedLayer *layer = own->layer;
  return own->series < 0 && !own->is_stated && !layer->layer->is_text && layer->number < 0 &&
         !ib_name_is_default(layer->folded) && !strchr(layer->folded, '.') &&
         g_utf8_strlen(layer->folded, -1) > 1;
}

/* Adds what the art of two painted layers shows to a link that has only their names' weight. */
static void weigh_art(const IbClassification *classes, const IbCandidate *below,
                      const IbCandidate *above, IbLink *link) {
  IbClassifiedLayer *a = below->layer, *b = above->layer;
  double distance = ib_layer_distance(classes, a, b);
  float look = weigh_look(classes, below, above, distance);
  gboolean shares_place = ib_layers_share_place(classes, a, b);
  int hidden = !a->layer->visible + !b->layer->visible;

  gboolean is_aid = !above->is_numbered && !below->is_numbered && is_hidden_aid(classes, a, b);
  float other_kind = OTHER_KIND * (is_aid || differ_in_kind(classes, a, b)) *
                     ramp(distance, SOMEWHAT_UNLIKE, IB_UNLIKE) * (look < 0);
  float unlike = -other_kind;
  /* Scaling or turning a copy can change all but its colours. */
  if (link->weight > 0 && !above->is_numbered)
    unlike = (MIN(look, 0) - other_kind) * share_recolored(classes, a, b);
  link->weight += look + COPIED * (distance == 0) + unlike;
  /* That is no more than a doubt about their resemblance, so it costs unlike layers nothing. */
  if (hidden == 0 && distance > 0 && has_own_name(below) && has_own_name(above))
    link->weight -= CLAMP(look, 0, NAMED_APART);
  link->is_apart = !shares_place && hidden == 0;
  link->weight -= SET_BACK * (link->is_apart && below->is_set_back && above->is_set_back);
  if (!shares_place)
    return;
  link->weight += HIDDEN * hidden * ramp(look, -ALIKE, 0) +
                  REPEATED * ramp(ib_layers_overlap(classes, a, b).agreement, 0, FULL_AGREEMENT);
  link->is_intended |= look > 0 && (hidden > 0 || (a->layer->is_text && distance > 0));
}

static IbLink weigh(const IbClassification *classes, const IbCandidate *below,
                    const IbCandidate *above) {
  IbClassifiedLayer *a = below->layer, *b = above->layer;
  gboolean are_stated = below->is_stated && above->is_stated;
  gboolean are_named = above->series >= 0 && above->series == below->series;
  IbLink link = {NAMED * are_named, are_named || are_stated,
                 .is_unchanged = is_unchanged(a->layer->picture, b->layer->picture)};

  /* The art is looked at only where it could change the reading, as that takes time. */
  if (a->is_frame != b->is_frame && !are_named) {
    link.weight = -INFINITY;
  } else if (are_named && (are_stated || below->is_sure || above->is_sure)) {
    link.weight += ALIKE;
  } else if (are_stated && below->series < 0 && above->series < 0) {
    link.weight = b->index == a->index + 1 ? ADJACENT : -ADJACENT;
    link.is_apart = TRUE;
  } else if (!ib_classified_is_painted(a) || !ib_classified_is_painted(b)) {
    link.weight -= ALIKE;
  } else if (!(are_named && above->is_numbered) && !are_stated && is_effect_on(classes, a, b)) {
    link = (IbLink){-EFFECT, .is_unchanged = link.is_unchanged};
  } else if (are_named && ib_layers_differ_in_mask(a, b)) {
    return (IbLink){NAMED + ALIKE + COPIED, .is_intended = TRUE};
  } else if (below->series == above->series && ib_layers_are_slides(classes, a, b)) {
    link.weight +=
        SLIDES + COPIED * ib_pixels_are_moved(a->layer->picture.pixels, b->layer->picture.pixels);
    link.is_intended = TRUE;
    /* Scenery is often duplicated before it is retouched. */
    link.is_apart = a->layer->visible && b->layer->visible;
  } else {
    weigh_art(classes, below, above, &link);
  }
  return link;
}

IbLink ib_evidence_link(IbEvidence *evidence, guint below, guint above) {
  gpointer key = GSIZE_TO_POINTER((gsize)below * evidence->n + above);
  const IbLink *known = g_hash_table_lookup(evidence->links, key);
  if (known)
    return *known;
  IbLink link =
      weigh(evidence->classes, &evidence->candidates[below], &evidence->candidates[above]);
  g_hash_table_insert(evidence->links, key, g_memdup2(&link, sizeof link));
  return link;
}

/* Lettering and pictures that hide all below them are whole things. */
static gboolean could_be_piece(const IbClassification *classes, const IbCandidate *own) {
  return !own->is_stated && !own->is_sure && own->layer->layer->visible &&
         !own->layer->layer->is_text && !ib_classified_covers(classes, own->layer);
}

/* Two layers touch as pieces if their bounds meet, and they are too different in size for one to
 * become the other. A subject only lies in front of scenery, and under a watermark. A layer that
 * the other hides would be of no use as a piece. */
static gboolean is_attached(const IbClassification *classes, IbClassifiedLayer *own,
                            IbClassifiedLayer *other) {
  const IbClassifiedLayer *lower = own->index < other->index ? own : other,
                          *upper = lower == own ? other : own;
  if (ib_pixels_cover(upper->layer->picture.pixels, lower->layer->picture.pixels->rect))
    return FALSE;
  return ib_layer_kind(classes, other) <= ib_layer_kind(classes, own) &&
         ib_layer_share_within(classes, own, other) > 0 &&
         compare_amounts(classes, own, other) > SAME_AMOUNT;
}

static void find_pieces(const IbEvidence *evidence) {
  const IbClassification *classes = evidence->classes;
  g_autoptr(GPtrArray) pieces = g_ptr_array_new();
  for (guint i = 0; i < evidence->n; i++)
    if (could_be_piece(classes, &evidence->candidates[i]))
      g_ptr_array_add(pieces, &evidence->candidates[i]);
  for (guint i = 0; i < pieces->len; i++)
    for (guint j = 0; j < pieces->len; j++) {
      IbCandidate *own = pieces->pdata[i], *other = pieces->pdata[j];
      if (i == j || !is_attached(classes, own->layer, other->layer))
        continue;
      float unlike =
          ramp(ib_layer_distance(classes, own->layer, other->layer), SOMEWHAT_UNLIKE, IB_UNLIKE);
      own->as_piece = MIN(own->as_piece + TOUCHES * unlike, MAX_TOUCHES);
    }
}

/* GIMP calls a new layer "Layer #2", whatever will be drawn on it. Only "Layer" itself can be the
 * original of "Layer copy". */
static gboolean has_telling_name(const IbCandidate *own) {
  const IbClassifiedLayer *layer = own->layer;
  return own->is_stated || !ib_name_is_default(layer->folded) ||
         g_str_equal(layer->folded, layer->family);
}

/* What is known of a family, kept at the index of its first layer. */
typedef struct {
  guint length, last;
  gboolean has_tag, is_numbered, has_added_key;
} Family;

/* Add Keyframe numbers its duplicates. */
static gboolean is_numbered_by_hand(const Family *family) {
  return family->is_numbered && !family->has_added_key;
}

/* Whether the series is numbered by hand, and one higher in the stack is made of duplicates. */
static gboolean is_set_back(const Family *families, guint n, guint index) {
  const Family *own = &families[index];
  for (guint i = own->last + 1; is_numbered_by_hand(own) && !own->has_tag && i < n; i++)
    if (families[i].length > 1 && !is_numbered_by_hand(&families[i]))
      return TRUE;
  return FALSE;
}

/* A series is a family of two or more, or a layer whose tags say how its track plays. A layer with
 * a new start begins a new series, whatever its name. */
static void find_series(const IbEvidence *evidence) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree Family *families = g_new0(Family, evidence->n + 1);
  /* GIMP may call the first frame of an opened animation "Background". */
  const char *frames = NULL;
  for (guint i = 0; i < evidence->n; i++)
    if (evidence->candidates[i].layer->is_frame)
      frames = evidence->candidates[i].layer->family;

  for (guint i = 0; i < evidence->n; i++) {
    IbCandidate *own = &evidence->candidates[i];
    const IbClassifiedLayer *layer = own->layer;
    const char *name = layer->is_frame ? frames : layer->family;
    const IbCandidate *first = has_telling_name(own) ? g_hash_table_lookup(firsts, name) : own;
    if (!first || ib_tags_restart(&first->layer->tags, &layer->tags))
      g_hash_table_insert(firsts, (gpointer)name, (gpointer)(first = own));
    own->series = (int)(first - evidence->candidates);
    Family *family = &families[own->series];
    family->length++;
    family->last = i;
    family->has_tag |= ib_tags_state_track(&layer->tags);
    family->is_numbered |= layer->number != first->layer->number;
    family->has_added_key |= layer->layer->item.is_added_key;
  }
  for (guint i = 0; i < evidence->n; i++) {
    IbCandidate *own = &evidence->candidates[i];
    const Family *family = &families[own->series];
    own->is_numbered = family->is_numbered;
    own->is_set_back = !own->is_stated && is_set_back(families, evidence->n, own->series);
    own->is_inner = own->series < (int)i && i < family->last;
    own->is_sure = family->length > 1 && (own->layer->layer->item.is_added_key ||
                                          (own->is_inner && family->length > MAX_EXAMINED));
    own->series = family->length > 1 || family->has_tag ? own->series : -1;
  }
}

static void count_things(IbEvidence *evidence) {
  g_autofree gboolean *shows = g_new0(gboolean, evidence->n + 1);
  for (guint i = 0; i < evidence->n; i++) {
    const IbCandidate *own = &evidence->candidates[i];
    guint thing = own->series >= 0 ? (guint)own->series : i;
    if (own->is_stated || own->layer->is_backdrop ||
        (own->series < 0 && ib_layer_kind(evidence->classes, own->layer) == IB_LAYER_OVERLAY))
      continue;
    evidence->things += thing == i;
    evidence->visible_things += own->layer->layer->visible && !shows[thing];
    shows[thing] |= own->layer->layer->visible;
  }
}

IbEvidence *ib_evidence_new(const IbClassification *classes) {
  IbEvidence *evidence = g_new(IbEvidence, 1);
  *evidence = (IbEvidence){classes, g_new0(IbCandidate, classes->layers->len + 1),
                           .links = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean is_open = layer->is_backdrop
                           ? ib_classified_is_on_paper(classes, layer)
                           : layer->role == IB_ROLE_UNDECIDED && ib_classified_is_painted(layer);
    if (is_open || layer->role == IB_ROLE_KEY)
      evidence->candidates[evidence->n++] =
          (IbCandidate){layer, .is_stated = layer->role == IB_ROLE_KEY};
  }
  find_series(evidence);
  find_pieces(evidence);
  count_things(evidence);
  return evidence;
}

void ib_evidence_free(IbEvidence *evidence) {
  g_hash_table_unref(evidence->links);
  g_free(evidence->candidates);
  g_free(evidence);
}
