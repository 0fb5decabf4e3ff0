/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-layout.h"

#include "core/rig/limb-radius.h"
#include "core/rig/silhouette.h"

/* A limb leads away from the trunk if its first bone gains this share of its length on it. */
#define AWAY 0.65f

/* Two limbs cross where their bones do, and for this many radii each way. */
#define CROSSING_RADII 2

/* A limb is mostly hidden if it shows less than this share of its twin's thickness. The shorter of
 * two twins has at least the second share of the other's length. */
#define HIDDEN 0.7f
#define TWIN_LENGTH 0.7f

/* Two neighbours agree on where they part if they do so within this many radii. */
#define AGREEING_RADII 2

/* A robe covers this share of a leg. Too little of the leg shows for it to be cut free. */
#define ROBE 0.7f

/* Two legs that are this many times as far apart as they are thick, and as their hips are, have a
 * gap between them, unless a robe fills it. */
#define STRIDE 2

typedef struct {
  const IbSkeleton *skeleton;
  const IbBone *rest;
  const IbBoneFit *fits;
  const IbFlatArt *art;
  IbLimbLayout *layout;
  guint trunk;
} Figure;

/* The bones that move the art, except those of a limb. */
static GArray *list_others(const Figure *figure, IbLimb limb) {
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  for (guint b = 0; b < figure->skeleton->n; b++)
    if (figure->fits[b].moves && !ib_bone_descends_from(figure->skeleton, b, limb.first, limb.end))
      g_array_append_val(bones, figure->rest[b]);
  return bones;
}

static float length_of(const Figure *figure, IbLimb limb) {
  return ib_bones_length(figure->rest + limb.first, limb.end - limb.first);
}

static float mean_radius(const Figure *figure, IbLimb limb) {
  float sum = 0;
  for (guint b = limb.first; b < limb.end; b++)
    sum += figure->layout->radii[b];
  return sum / (limb.end - limb.first);
}

static float least_radius(const Figure *figure, IbLimb limb) {
  float least = G_MAXFLOAT;
  for (guint b = limb.first; b < limb.end; b++)
    least = MIN(least, figure->layout->radii[b]);
  return least;
}

/* The number of edges that a limb's bones pass over where they lie on another limb. */
static guint count_edges(const Figure *figure, IbLimb limb, IbLimb other) {
  const IbBone *rest = figure->rest;
  guint edges = 0, n = limb.end - limb.first, bone;
  int last = -1;
  float length = MIN(length_of(figure, limb), ib_flat_art_span(figure->art));
  for (int i = 0; i < length; i++) {
    IbPoint point = ib_bones_point(rest + limb.first, n, i, &bone);
    int region = ib_flat_art_region_at(figure->art, point);
    gboolean is_on_other = FALSE;
    for (guint b = other.first; b < other.end; b++)
      is_on_other |= ib_segment_distance(point, rest[b].head, rest[b].tail) <
                     CROSSING_RADII * figure->layout->radii[b];
    edges += is_on_other && last >= 0 && region != last;
    last = region;
  }
  return edges;
}

static gboolean bones_cross(const IbBone *a, const IbBone *b) {
  IbPoint u = ib_bone_vector(a), v = ib_bone_vector(b);
  return ib_cross(u, ib_sub(b->head, a->head)) * ib_cross(u, ib_sub(b->tail, a->head)) < 0 &&
         ib_cross(v, ib_sub(a->head, b->head)) * ib_cross(v, ib_sub(a->tail, b->head)) < 0;
}

/* Of two limbs that are drawn crossed, the one behind has the other's edges across its bones. */
static gboolean is_drawn_behind(const Figure *figure, IbLimb limb, IbLimb other) {
  gboolean cross = FALSE;
  for (guint a = limb.first; a < limb.end; a++)
    for (guint b = other.first; b < other.end; b++)
      cross |= bones_cross(&figure->rest[a], &figure->rest[b]);
  return cross && limb.depth == other.depth && limb.height == other.height &&
         count_edges(figure, limb, other) > count_edges(figure, other, limb);
}

static void order_limbs(const Figure *figure) {
  IbLaidLimb *laid = figure->layout->limbs;
  for (guint i = 1; i < figure->layout->n; i++)
    if (is_drawn_behind(figure, laid[i - 1].limb, laid[i].limb)) {
      IbLaidLimb front = laid[i];
      laid[i] = laid[i - 1];
      laid[i - 1] = front;
    }
}

/* A limb that hangs beside the trunk, as an arm does, lies over it, even where no edge is drawn. */
static gboolean leads_away(const Figure *figure, const IbBone *bone) {
  guint chain = figure->skeleton->links[figure->trunk].chain;
  g_autoptr(GArray) trunk = g_array_new(FALSE, FALSE, sizeof(IbBone));
  g_array_append_vals(trunk, figure->rest + figure->skeleton->first_bone[chain],
                      ib_skeleton_chain_size(figure->skeleton, chain));
  float gain = ib_bones_distance(trunk, bone->tail) - ib_bones_distance(trunk, bone->head);
  /* A leg on wide hips gains little on the spine's end, but does along its line. */
  const IbBone *base = (IbBone *)trunk->data;
  if (ib_project(bone->head, base->head, base->tail) == 0)
    gain = MAX(gain, -ib_dot(ib_bone_vector(bone), ib_unit(ib_bone_vector(base))));
  return gain > AWAY * ib_bone_length(bone);
}

/* The index of the limb that has a bone in that place, or -1. */
static int find_owner(const Figure *figure, const IbBone *bone) {
  for (guint i = 0; bone && i < figure->layout->n; i++)
    for (guint b = figure->layout->limbs[i].limb.first; b < figure->layout->limbs[i].limb.end; b++)
      if (ib_distance(figure->rest[b].head, bone->head) == 0 &&
          ib_distance(figure->rest[b].tail, bone->tail) == 0)
        return (int)i;
  return -1;
}

static IbPoint point_at_hem_of_robe(const Figure *figure, IbLimb limb) {
  guint bone;
  return ib_bones_point(figure->rest + limb.first, limb.end - limb.first,
                        ROBE * length_of(figure, limb), &bone);
}

/* Whether two limbs are a pair of legs that are spread wide, with art all the way between them. */
static gboolean fill_a_robe(const Figure *figure, IbLimb limb, IbLimb other) {
  if (limb.first == other.first || limb.height != other.height || limb.height > 0 ||
      !leads_away(figure, &figure->rest[limb.first]) ||
      !leads_away(figure, &figure->rest[other.first]))
    return FALSE;
  IbBone span = {point_at_hem_of_robe(figure, limb), point_at_hem_of_robe(figure, other), -1};
  float apart = fabsf(
            ib_cross(ib_bone_vector(&span), ib_unit(ib_bone_vector(&figure->rest[figure->trunk])))),
        hips = ib_distance(figure->rest[limb.first].head, figure->rest[other.first].head);
  return apart > STRIDE * MAX(mean_radius(figure, limb) + mean_radius(figure, other), hips) &&
         ib_bones_run_together(&figure->rest[limb.first], &figure->rest[other.first]) &&
         ib_share_of_bones(figure->art->silhouette, &span, 1) == 1;
}

/* Also sets the limb's join and its neighbour. */
static IbSeam find_seam(const Figure *figure, IbLaidLimb *laid) {
  const IbBone *bones = figure->rest + laid->limb.first;
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(IbBone));
  for (guint i = 0; i < figure->layout->n; i++) {
    IbLimb other = figure->layout->limbs[i].limb;
    if (other.first != laid->limb.first && other.height == laid->limb.height &&
        ib_bones_run_together(bones, &figure->rest[other.first]) &&
        leads_away(figure, &figure->rest[other.first]))
      g_array_append_vals(others, figure->rest + other.first, other.end - other.first);
  }
  IbSeam seam = {.join = IB_LIMB_SOCKET};
  if (leads_away(figure, bones))
    seam = ib_limb_seam(
        figure->art, bones, laid->limb.end - laid->limb.first,
        MAX(least_radius(figure, laid->limb), mean_radius(figure, laid->limb) * 2 / 3), others);
  for (guint i = 0; seam.join != IB_LIMB_HEM && i < figure->layout->n; i++)
    if (fill_a_robe(figure, laid->limb, figure->layout->limbs[i].limb))
      seam = (IbSeam){IB_LIMB_HEM, ROBE * length_of(figure, laid->limb) + 1,
                      .neighbour = &figure->rest[figure->layout->limbs[i].limb.first]};
  laid->join = seam.join;
  laid->neighbour = find_owner(figure, seam.neighbour);
  return seam;
}

static gboolean shows_hem(const IbSeam *seam) {
  return seam->join == IB_LIMB_HEM && seam->is_blunt;
}

/* A hem that the silhouette shows on one of two neighbours covers them both, as cloth that is kept
 * whole looks better than cloth that is torn. Otherwise an edge that one of them followed further
 * parts them both. A hem that merely slopes further down one of them does not. */
static void reconcile(const Figure *figure, guint index, IbSeam *seams) {
  IbLaidLimb *own = &figure->layout->limbs[index];
  if (own->neighbour < 0 || figure->layout->limbs[own->neighbour].neighbour != (int)index)
    return;
  IbSeam *seam = &seams[index];
  const IbSeam *other = &seams[own->neighbour];
  float tolerance = AGREEING_RADII * mean_radius(figure, own->limb);
  gboolean is_covered = shows_hem(other) &&
                        (seam->join != IB_LIMB_HEM || other->length - seam->length > tolerance),
           is_parted =
               !shows_hem(seam) && MIN(seam->length, seam->parting) - other->length > tolerance;
  if (is_covered || is_parted) {
    own->join = seam->join = other->join;
    seam->length = other->length;
  }
}

static void place_start(const Figure *figure, IbLaidLimb *laid, float length) {
  const IbBone *bones = figure->rest + laid->limb.first;
  guint n = laid->limb.end - laid->limb.first, bone;
  laid->start = ib_bones_point(bones, n, length, &bone);
  if (length > 0 && bone + 1 < n && ib_distance(laid->start, bones[bone].tail) < 2)
    laid->start = bones[++bone].head;
  laid->root = laid->limb.first + bone;
  laid->is_free =
      length == 0 || length + least_radius(figure, laid->limb) < length_of(figure, laid->limb);
}

static int find_thicker_twin(const Figure *figure, IbLimb limb) {
  for (guint i = 0; i < figure->layout->n; i++) {
    IbLimb other = figure->layout->limbs[i].limb;
    float ratio = length_of(figure, other) / length_of(figure, limb);
    if (other.end - other.first == limb.end - limb.first && other.height == limb.height &&
        MIN(ratio, 1 / ratio) > TWIN_LENGTH &&
        mean_radius(figure, limb) < HIDDEN * mean_radius(figure, other))
      return (int)i;
  }
  return -1;
}

IbLimbLayout *ib_limb_layout_new(const IbSkeleton *skeleton, const IbBone *rest, guint trunk,
                                 const IbFlatArt *art, const IbBoneFit *fits, const GArray *limbs) {
  IbLimbLayout *layout = g_new(IbLimbLayout, 1);
  *layout = (IbLimbLayout){limbs->len, g_new0(IbLaidLimb, limbs->len), g_new0(float, skeleton->n)};
  Figure figure = {skeleton, rest, fits, art, layout, trunk};
  for (guint i = 0; i < layout->n; i++) {
    IbLimb limb = layout->limbs[i].limb = g_array_index(limbs, IbLimb, i);
    g_autoptr(GArray) others = list_others(&figure, limb);
    for (guint b = limb.first; b < limb.end; b++)
      layout->radii[b] = ib_limb_radius(art, &rest[b], others);
  }
  order_limbs(&figure);
  g_autofree IbSeam *seams = g_new0(IbSeam, layout->n);
  for (guint i = 0; i < layout->n; i++)
    seams[i] = find_seam(&figure, &layout->limbs[i]);
  for (guint i = 0; i < layout->n; i++) {
    IbLaidLimb *laid = &layout->limbs[i];
    reconcile(&figure, i, seams);
    place_start(&figure, laid, seams[i].length);
    laid->twin = laid->join == IB_LIMB_SOCKET ? find_thicker_twin(&figure, laid->limb) : -1;
  }
  for (guint i = 0; i < layout->n; i++) {
    IbLaidLimb *laid = &layout->limbs[i];
    if (laid->join == IB_LIMB_HEM && laid->neighbour >= 0 &&
        seams[i].length > ROBE * length_of(&figure, laid->limb))
      laid->is_free = layout->limbs[laid->neighbour].is_free = FALSE;
  }
  return layout;
}

void ib_limb_layout_free(IbLimbLayout *layout) {
  g_free(layout->limbs);
  g_free(layout->radii);
  g_free(layout);
}
