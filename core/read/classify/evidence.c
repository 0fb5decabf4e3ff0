/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/evidence.h"

#include "core/names/names.h"

/* The artist has named the two as a series. This outweighs any difference in their art. */
#define NAMED 4.5f

/* The most that resemblance, or the lack of it, counts, and its points per unit of distance. */
#define ALIKE 2.0f
#define ALIKE_SLOPE 6

/* One is the other moved, turned or scaled, which counts on top of their resemblance. */
#define COPIED 2.0f

/* For each hidden layer of two that lie in one place, as the frames of a sprite do. */
#define HIDDEN 0.75f

/* The user has said that both are keys, and they are neighbours in the stack. */
#define ADJACENT 1.0f

/* Against unlike art in layers of different kinds, and in layers that overlap as the pieces of one
 * picture do. These set in between two distances, as a pose can be a little unlike the last. */
#define OTHER_KIND 2.0f
#define PIECES 5.0f
#define SOMEWHAT_UNLIKE 1.3
#define WHOLLY_UNLIKE 1.8

/* Layers whose amounts of paint are within this ratio may be the same things, rearranged. */
#define SAME_AMOUNT 1.5

/* The share of a layer's bounds that another must overlap to take its place. */
#define SAME_PLACE 0.6

/* Shares of the canvas's width or height: the least that a rectangle of scenery spans, and the
 * margin that a watermark stays within. */
#define SCENERY_EXTENT 0.75
#define WATERMARK_MARGIN 0.25

/* Pixels by which two copies of one text layer differ in size when they are not transformed. */
#define SAME_SIZE 1

IbRect ib_layer_art_bounds(const IbClassification *classes, IbClassifiedLayer *layer) {
  const IbImageDescriptor *descriptor = ib_classified_descriptor(classes, layer);
  return descriptor->is_on_paper ? descriptor->bounds : layer->layer->picture.pixels->rect;
}

static gboolean is_in_margin(int start, int length, int side) {
  return start + length <= WATERMARK_MARGIN * side || start >= (1 - WATERMARK_MARGIN) * side;
}

static IbLayerKind find_kind(const IbClassification *classes, IbClassifiedLayer *layer) {
  IbRect canvas = classes->snapshot->canvas, own = ib_layer_art_bounds(classes, layer);
  if (layer->layer->picture.opacity < 1 ||
      (is_in_margin(own.y - canvas.y, own.height, canvas.height) &&
       (layer->layer->is_text || is_in_margin(own.x - canvas.x, own.width, canvas.width))))
    return IB_LAYER_OVERLAY;
  gboolean is_large =
      own.width >= SCENERY_EXTENT * canvas.width || own.height >= SCENERY_EXTENT * canvas.height;
  return own.width >= canvas.width ||
                 (is_large && ib_pixels_cover(layer->layer->picture.pixels, own))
             ? IB_LAYER_SCENERY
             : IB_LAYER_SUBJECT;
}

IbLayerKind ib_layer_kind(const IbClassification *classes, IbClassifiedLayer *layer) {
  if (layer->kind < 0)
    layer->kind = find_kind(classes, layer);
  return layer->kind;
}

/* The share of the first layer's bounds that lies within the second's. */
static double share_within(const IbClassification *classes, IbClassifiedLayer *a,
                           IbClassifiedLayer *b) {
  IbRect own = ib_layer_art_bounds(classes, a);
  return (double)ib_rect_area(ib_rect_intersect(own, ib_layer_art_bounds(classes, b))) /
         MAX(ib_rect_area(own), 1);
}

gboolean ib_layers_coincide(const IbClassification *classes, IbClassifiedLayer *a,
                            IbClassifiedLayer *b) {
  return MIN(share_within(classes, a, b), share_within(classes, b, a)) >= SAME_PLACE;
}

double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b) {
  if (!ib_classified_is_painted(a) || !ib_classified_is_painted(b))
    return INFINITY;
  const IbImageDescriptor *first = ib_classified_descriptor(classes, a),
                          *second = ib_classified_descriptor(classes, b);
  /* All lettering has much the same descriptor, so a copy of text must also have its size. */
  gboolean is_other_text = a->layer->is_text && b->layer->is_text &&
                           (ABS(first->bounds.width - second->bounds.width) > SAME_SIZE ||
                            ABS(first->bounds.height - second->bounds.height) > SAME_SIZE);
  if (!is_other_text && ib_image_descriptor_is_copy(first, second))
    return 0;
  return a->layer->is_text == b->layer->is_text ? ib_image_descriptor_distance(first, second)
                                                : INFINITY;
}

/* A copy in another mode is an effect, whatever its opacity. */
static gboolean is_unchanged(IbPicture a, IbPicture b) {
  return (a.opacity == b.opacity || a.blend != b.blend) && ib_pixels_equal(a.pixels, b.pixels);
}

/* Whether the upper layer is a slide or a scan that wholly hides the lower. */
static gboolean are_slides(const IbClassification *classes, const IbClassifiedLayer *a,
                           const IbClassifiedLayer *b) {
  return ib_blend_covers(b->layer->picture.blend) && b->layer->picture.opacity == 1 &&
         ib_classified_covers(classes, a) && ib_classified_covers(classes, b);
}

/* A watermark lies on top, so a lower layer in a corner may be a move that starts there. */
static gboolean differ_in_kind(const IbClassification *classes, IbClassifiedLayer *a,
                               IbClassifiedLayer *b) {
  IbLayerKind lower = ib_layer_kind(classes, a), upper = ib_layer_kind(classes, b);
  return lower != upper && !(lower == IB_LAYER_OVERLAY && upper == IB_LAYER_SUBJECT &&
                             a->layer->picture.opacity == 1);
}

/* Adds what the art of two painted layers shows to a link that has only their names' weight. */
static void weigh_art(const IbClassification *classes, const IbCandidate *below,
                      const IbCandidate *above, IbLink *link) {
  IbClassifiedLayer *a = below->layer, *b = above->layer;
  double distance = ib_layer_distance(classes, a, b), covered = share_within(classes, a, b);
  gboolean shares_place = MAX(covered, share_within(classes, b, a)) >= SAME_PLACE;
  int hidden = !a->layer->visible + !b->layer->visible;
  float look = (float)CLAMP(ALIKE_SLOPE * (IB_ALIKE - distance), -ALIKE, ALIKE);
  link->is_apart = !shares_place && hidden == 0;

  if (a->layer->is_text && b->layer->is_text && distance > 0) {
    /* Words in one place could not be read together. Elsewhere, they are captions to a series. */
    link->is_intended |= shares_place;
    look = shares_place ? ALIKE : below->series != above->series ? -ALIKE : look;
  }
  if (look < 0) {
    double ratio =
        ib_classified_descriptor(classes, a)->amount / ib_classified_descriptor(classes, b)->amount;
    gboolean are_pieces = !link->is_intended && !below->is_stated && !above->is_stated &&
                          hidden == 0 && covered > 0 && covered < SAME_PLACE &&
                          MAX(ratio, 1 / ratio) > SAME_AMOUNT;
    look -= (OTHER_KIND * differ_in_kind(classes, a, b) + PIECES * are_pieces) *
            (float)CLAMP((distance - SOMEWHAT_UNLIKE) / (WHOLLY_UNLIKE - SOMEWHAT_UNLIKE), 0, 1);
  }
  link->weight += look + COPIED * (distance == 0);
  if (shares_place && hidden > 0 && below->series < 0 && above->series < 0) {
    link->weight += HIDDEN * hidden;
    link->is_intended |= look > 0;
  }
}

static IbLink weigh(const IbClassification *classes, const IbCandidate *below,
                    const IbCandidate *above) {
  IbClassifiedLayer *a = below->layer, *b = above->layer;
  gboolean are_stated = below->is_stated && above->is_stated;
  gboolean are_named = above->series >= 0 && above->series == below->series &&
                       (are_stated || !ib_name_is_default(b->folded));
  IbLink link = {NAMED * are_named, are_named || are_stated,
                 .is_unchanged = is_unchanged(a->layer->picture, b->layer->picture)};

  /* The art is looked at only where it could change the reading, as that takes time. */
  if (a->is_frame != b->is_frame && !are_named) {
    link.weight = -INFINITY;
  } else if (are_named && (are_stated || (below->is_inner && above->is_inner))) {
    link.weight += ALIKE;
  } else if (are_stated && below->series < 0 && above->series < 0) {
    link.weight = b->index == a->index + 1 ? ADJACENT : -ADJACENT;
    link.is_apart = TRUE;
  } else if (!ib_classified_is_painted(a) || !ib_classified_is_painted(b)) {
    link.weight -= ALIKE;
  } else if (below->series == above->series && are_slides(classes, a, b)) {
    link.weight +=
        ALIKE + COPIED * ib_pixels_are_moved(a->layer->picture.pixels, b->layer->picture.pixels);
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

/* A series is a family of two or more with a name that the artist gave it, or a layer whose tags
 * say how its track plays. A layer with a new start begins a new series, whatever its name. */
static void find_series(const IbEvidence *evidence) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree int *family = g_new0(int, evidence->n + 1), *last = g_new0(int, evidence->n + 1);
  g_autofree gboolean *is_series = g_new0(gboolean, evidence->n + 1);
  /* GIMP may call the first frame of an opened animation "Background". */
  const char *frames = NULL;
  for (guint i = 0; i < evidence->n; i++)
    if (evidence->candidates[i].layer->is_frame)
      frames = evidence->candidates[i].layer->family;

  for (guint i = 0; i < evidence->n; i++) {
    const IbCandidate *own = &evidence->candidates[i];
    const IbClassifiedLayer *layer = own->layer;
    const char *name = layer->is_frame ? frames : layer->family;
    const IbCandidate *first = g_hash_table_lookup(firsts, name);
    if (!first || ib_tags_restart(&first->layer->tags, &layer->tags))
      g_hash_table_insert(firsts, (gpointer)name, (gpointer)(first = own));
    family[i] = (int)(first - evidence->candidates);
    last[family[i]] = (int)i;
    is_series[family[i]] |=
        ib_tags_state_track(&layer->tags) ||
        (first != own && (own->is_stated || !ib_name_is_default(layer->folded)));
  }
  for (int i = 0; i < (int)evidence->n; i++) {
    IbCandidate *own = &evidence->candidates[i];
    own->series = is_series[family[i]] ? family[i] : -1;
    own->is_inner = own->series >= 0 && family[i] < i && i < last[family[i]] &&
                    (own->is_stated || !ib_name_is_default(own->layer->folded));
  }
}

IbEvidence *ib_evidence_new(const IbClassification *classes) {
  IbEvidence *evidence = g_new(IbEvidence, 1);
  *evidence = (IbEvidence){classes, g_new0(IbCandidate, classes->layers->len + 1), 0,
                           g_hash_table_new_full(NULL, NULL, NULL, g_free)};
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
  return evidence;
}

void ib_evidence_free(IbEvidence *evidence) {
  g_hash_table_unref(evidence->links);
  g_free(evidence->candidates);
  g_free(evidence);
}
