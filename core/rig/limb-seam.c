/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-seam.h"

/* The limb is looked at this many times in each of its radii, and at this many places on the way to
 * its neighbour. */
#define STEPS_PER_RADIUS 6
#define LANES 24

/* Within this many lanes of either bone, an edge is a crease. */
#define CREASE_LANES 3

/* Two legs close in on each other gradually. A gap that ends while it is this many lanes wide has
 * met a hem. */
#define BLUNT_LANES 5

/* Of the edges between two bones, the lines count, or in art with no outline, those with this share
 * of the greatest contrast. The others are a pattern or shading. */
#define CLEAR_EDGE 0.6f

/* The evidence, for each step, that two limbs are apart: where there is a gap, one edge, a pattern
 * of edges, or plain art. */
#define GAP_EVIDENCE 3
#define EDGE_EVIDENCE 1
#define PATTERN_EVIDENCE (-0.3f)
#define PLAIN_EVIDENCE (-1)

/* A hem lies within this many radii above the place where two limbs part, or twice that below. */
#define HEM_RADII 1.5f

/* The cloth on each side of it is sampled on a grid of this many points each way, which reaches the
 * second number of radii from the bones. */
#define BAND_SIDE 7
#define BAND_RADII 0.6f

/* With no hem, two legs part within this many radii of the hips, even if nothing is drawn there, as
 * in black trousers. */
#define CROTCH_RADII 2.5f

/* A coat reaches this many radii up the trunk from a limb's joint. */
#define COAT_RADII 3

/* A coat is this many radii wider than the legs that come out of it, within the second share of
 * their length. Lower down, such a step is a cuff. */
#define OVERHANG_RADII 0.6f
#define LONGEST_COAT 0.65f

/* The bone that lies beside a point of another, on the side that `way` points to. Sets `width` to
 * the distance to it. NULL if there is none. */
static const IbBone *find_neighbour(IbPoint from, IbPoint way, const IbBone *own,
                                    const GArray *bones, float *width) {
  const IbBone *nearest = NULL;
  for (const IbBone *bone = (IbBone *)bones->data; bone < (IbBone *)bones->data + bones->len;
       bone++) {
    IbPoint vector = ib_bone_vector(bone), offset = ib_sub(bone->head, from);
    if (!ib_bones_run_together(bone, own))
      continue;
    float distance = ib_cross(offset, vector) / ib_cross(way, vector),
          along = ib_cross(offset, way) / ib_cross(way, vector);
    if (distance >= 0 && along >= 0 && along <= 1 && (!nearest || distance < *width)) {
      nearest = bone;
      *width = distance;
    }
  }
  return nearest;
}

/* What lies between two regions: a line, a soft edge, or nothing at all. */
typedef struct {
  int first, last; /* lanes */
  float contrast;
  gboolean has_ink;
} Edge;

/* Returns the edges (Edge) on the way from one bone to another, and sets the lanes with a gap. */
static GArray *list_edges(const IbFlatArt *art, IbPoint from, IbPoint to, gboolean *gaps) {
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
  int each = (int)(ib_distance(from, to) / LANES) + 1, last = -1;
  IbColor before = ib_flat_art_color_at(art, ib_lerp(from, to, (float)CREASE_LANES / LANES));
  for (int i = CREASE_LANES * each, first = i; i < (LANES - CREASE_LANES) * each; i++) {
    IbPoint point = ib_lerp(from, to, (float)i / (LANES * each));
    IbColor color = ib_flat_art_color_at(art, point);
    int region = ib_flat_art_region_at(art, point);
    gaps[i / each] |= !ib_mask_has_point(art->silhouette, point);
    gboolean goes_on = i > first && last < 0;
    if (goes_on || region < 0 || (i > first && region != last)) {
      g_array_append_vals(edges, &(Edge){.first = i / each}, !goes_on);
      Edge *edge = &g_array_index(edges, Edge, edges->len - 1);
      edge->last = i / each;
      edge->contrast = MAX(edge->contrast, ib_color_distance(color, before));
      edge->has_ink |= region < 0 && ib_flat_art_inkiness(art, color) > 0.5f;
    }
    before = region >= 0 ? color : before;
    last = region;
  }
  return edges;
}

/* Sets the evidence in each lane. More than `most` clear edges are pleats or a pattern. Returns the
 * width of the gap, in lanes. */
static int weigh_lanes(const IbFlatArt *art, IbPoint from, IbPoint to, int most, float *evidence) {
  gboolean gaps[LANES] = {0}, is_edge[LANES] = {0};
  g_autoptr(GArray) list = list_edges(art, from, to, gaps);
  const Edge *edges = (Edge *)list->data;
  float greatest = 0;
  int clear = 0, gap = 0;
  for (guint i = 0; i < list->len; i++)
    greatest = MAX(greatest, edges[i].contrast);
  for (guint i = 0; i < list->len; i++) {
    if (art->ink_width > 0 ? !edges[i].has_ink : edges[i].contrast < CLEAR_EDGE * greatest)
      continue;
    clear++;
    for (int lane = edges[i].first; lane <= edges[i].last; lane++)
      is_edge[lane] = TRUE;
  }
  for (int lane = 0; lane < LANES; lane++) {
    evidence[lane] = gaps[lane]      ? GAP_EVIDENCE
                     : clear > most  ? PATTERN_EVIDENCE
                     : is_edge[lane] ? EDGE_EVIDENCE
                                     : PLAIN_EVIDENCE;
    gap += gaps[lane];
  }
  return gap;
}

/* One step of the Viterbi algorithm. `scores` has the evidence along the best path to each lane,
 * which moves by at most one lane in a step. Returns the best of them. */
static float extend_paths(const float *evidence, float *scores) {
  float before = scores[0], best = -G_MAXFLOAT;
  for (int lane = 0; lane < LANES; lane++) {
    float most = MAX(MAX(before, scores[lane]), scores[MIN(lane + 1, LANES - 1)]);
    before = scores[lane];
    scores[lane] = most + evidence[lane];
    best = MAX(best, scores[lane]);
  }
  return best;
}

/* Follows what parts the limb from its neighbour on one side, from the tip upwards, to where the
 * evidence for it is greatest. */
static IbSeam find_parting(const IbFlatArt *art, const IbBone *bones, guint n, float radius,
                           const GArray *others, float side) {
  float length = ib_bones_length(bones, n), parting = length;
  float step = MAX(MAX(radius / STEPS_PER_RADIUS, 1), length / 1024);
  float scores[LANES] = {0}, best = 0, spread = 0, gap_end = 0;
  int joined = 0, gap = 0;
  gboolean has_hem = FALSE;
  const IbBone *uppermost = NULL;
  for (int i = (int)(length / step); i >= 0; i--) {
    guint bone;
    float width = 0;
    IbPoint at = ib_bones_point(bones, n, i * step, &bone);
    IbPoint way = ib_scale(ib_perpendicular(ib_unit(ib_bone_vector(&bones[bone]))), side);
    const IbBone *neighbour = find_neighbour(at, way, &bones[bone], others, &width);
    /* Where one limb lies over the other, there is nothing between them to stretch. */
    if (!neighbour || width < radius || width > ib_flat_art_span(art))
      continue;
    uppermost = neighbour;
    float evidence[LANES];
    /* Trousers may have a crease beside their inseam, but above a hem two lines are folds. */
    int lanes = weigh_lanes(art, at, ib_step(at, way, width), has_hem ? 1 : 2, evidence);
    gap_end = lanes > 0 ? i * step : gap_end;
    has_hem = lanes == 0 && (has_hem || gap >= BLUNT_LANES);
    gap = MAX(lanes, gap - 2);
    float score = extend_paths(evidence, scores);
    parting = score > best ? i * step : parting;
    spread = score > best ? width : spread;
    joined = score > best ? 0 : joined + 1;
    best = MAX(score, best);
  }
  return (IbSeam){.parting = joined > STEPS_PER_RADIUS / 2 ? parting : 0,
                  .neighbour = uppermost,
                  .spread = spread,
                  .is_blunt = has_hem,
                  .gap_end = gap_end};
}

/* Sets the regions at a grid of points on the limb, between two distances along its bones. */
static void sample_band(const IbFlatArt *art, const IbBone *bones, guint n, float from, float to,
                        float radius, int *regions) {
  for (int i = 0; i < BAND_SIDE * BAND_SIDE; i++) {
    guint bone;
    int row = i / BAND_SIDE, column = i % BAND_SIDE;
    float along = ib_mix(from, to, (row + 0.5f) / BAND_SIDE),
          across = ib_mix(-radius, radius, (column + 0.5f) / BAND_SIDE) * BAND_RADII;
    IbPoint at = ib_bones_point(bones, n, MAX(along, 0), &bone);
    regions[i] = ib_flat_art_region_at(
        art, ib_step(at, ib_perpendicular(ib_unit(ib_bone_vector(&bones[bone]))), across));
  }
}

/* Whether most of the paint above a distance along the bones ends there. Stripes do not, whether
 * they run round the limb or down it, as the cloth between them goes on. */
static gboolean cloth_ends(const IbFlatArt *art, const IbBone *bones, guint n, float distance,
                           float reach, float radius) {
  int above[BAND_SIDE * BAND_SIDE], below[BAND_SIDE * BAND_SIDE], balance = 0;
  sample_band(art, bones, n, distance - 2 * reach, distance, radius, above);
  sample_band(art, bones, n, distance + reach / 2, distance + 2 * reach, radius, below);
  for (int i = 0; i < BAND_SIDE * BAND_SIDE; i++) {
    gboolean goes_on = FALSE;
    for (int k = 0; k < BAND_SIDE * BAND_SIDE; k++)
      goes_on |= above[i] == below[k];
    balance += above[i] < 0 ? 0 : goes_on ? -1 : 1;
  }
  return balance > 0;
}

/* Whether outlined art has no line between two legs to well below the hips, as a robe has none.
 * Solid ink may hide one. */
static gboolean is_one_sheet(const IbFlatArt *art, const IbBone *bones, guint n, float parting,
                             float radius) {
  guint bone;
  IbColor cloth = ib_flat_art_color_at(art, ib_bones_point(bones, n, parting, &bone));
  return art->ink_width > 0 && parting > CROTCH_RADII * radius &&
         ib_flat_art_inkiness(art, cloth) < 0.5f;
}

/* The distance along the bones, nearest to the parting, at which they pass into another region or
 * leave the art; or -1. In outlined art they must cross a line, as a pattern has none. */
static float find_hem(const IbFlatArt *art, const IbBone *bones, guint n, IbSeam seam,
                      float radius) {
  float reach = HEM_RADII * radius + art->ink_width, parting = seam.parting;
  int last = -1, hem = -1;
  gboolean is_drawn = FALSE;
  /* The hem of a robe may slope down a long way from one leg to the other. */
  float slope = is_one_sheet(art, bones, n, parting, radius) ? seam.spread : 0;
  for (int i = (int)MAX(parting - reach, 0); i < parting + reach + MAX(reach, slope); i++) {
    guint bone;
    IbPoint point = ib_bones_point(bones, n, i, &bone);
    int region = ib_flat_art_region_at(art, point);
    gboolean may_end =
        art->ink_width == 0 || ib_flat_art_inkiness(art, ib_flat_art_color_at(art, point)) > 0.25f;
    is_drawn |= may_end;
    if (region < 0 && ib_mask_has_point(art->silhouette, point))
      continue;
    if (is_drawn && last >= 0 && region != last &&
        (hem < 0 || fabsf(i - parting) < fabsf(hem - parting)) &&
        cloth_ends(art, bones, n, i, reach, radius))
      hem = i;
    is_drawn = may_end;
    last = region;
  }
  return hem;
}

/* The distance at which a bone comes out from under a region that goes on up the trunk, or -1. */
static float find_coat_hem(const IbFlatArt *art, const IbBone *bone, float radius) {
  IbPoint way = ib_unit(ib_bone_vector(bone)),
          above = ib_step(bone->head, way, -COAT_RADII * radius);
  float length = MIN(ib_bone_length(bone), ib_flat_art_span(art));
  int coat = -1, hem = -1;
  for (int i = 0; i < length; i++) {
    int region = ib_flat_art_region_at(art, ib_step(bone->head, way, i));
    coat = coat >= 0 ? coat : region;
    hem = region < 0 ? hem : region == coat ? -1 : hem < 0 ? i : hem;
  }
  if (hem < 0 || !cloth_ends(art, bone, 1, hem, HEM_RADII * radius, radius))
    return -1;
  for (int i = -2 * (int)radius; i <= 2 * (int)radius; i++)
    if (ib_flat_art_region_at(art, ib_step(above, ib_perpendicular(way), i)) == coat)
      return hem;
  return -1;
}

/* Whether a gap shows between two bones at that distance along them. */
static gboolean is_open(const IbFlatArt *art, const IbBone *a, const IbBone *b, float distance) {
  guint bone;
  IbPoint from = ib_bones_point(a, 1, distance, &bone), to = ib_bones_point(b, 1, distance, &bone);
  for (int lane = 0; lane < 2 * LANES; lane++)
    if (!ib_mask_has_point(art->silhouette, ib_lerp(from, to, lane / (2.0f * LANES))))
      return TRUE;
  return FALSE;
}

/* The width of the art across a limb and its neighbour on one side, from outer edge to outer edge;
 * or 0 if there is no neighbour. Sets whether a gap shows between them. */
static float measure_pair(const IbFlatArt *art, const IbBone *bones, guint n, const GArray *others,
                          float side, float distance, gboolean *has_gap) {
  guint bone;
  float width = 0;
  IbPoint at = ib_bones_point(bones, n, distance, &bone),
          way = ib_scale(ib_perpendicular(ib_unit(ib_bone_vector(&bones[bone]))), side);
  if (!find_neighbour(at, way, &bones[bone], others, &width) || width > ib_flat_art_span(art))
    return 0;
  int first = 0, last = (int)width;
  for (int i = 0; i < last; i++)
    *has_gap |= !ib_mask_has_point(art->silhouette, ib_step(at, way, i));
  while (ib_mask_has_point(art->silhouette, ib_step(at, way, first)))
    first--;
  while (ib_mask_has_point(art->silhouette, ib_step(at, way, last)))
    last++;
  return last - first;
}

/* The distance to the lowest hem that overhangs both limbs, with no gap between them above it; or
 * -1. A line down such cloth is the front of a coat, and no inseam. */
static float find_overhang(const IbFlatArt *art, const IbBone *bones, guint n, const GArray *others,
                           float side, float radius) {
  float step = MAX(radius / 2, 1), lowest = -1;
  float end = MIN(LONGEST_COAT * ib_bones_length(bones, n), ib_flat_art_span(art));
  gboolean has_gap = FALSE, has_gap_below = FALSE;
  for (int i = 2; i * step < end; i++) {
    float above = measure_pair(art, bones, n, others, side, i * step, &has_gap),
          below = measure_pair(art, bones, n, others, side, (i + 2) * step, &has_gap_below);
    if (has_gap)
      break;
    if (below > 0 && above - below > OVERHANG_RADII * radius)
      lowest =
          MAX(lowest, find_hem(art, bones, n, (IbSeam){.parting = (i + 1) * step}, radius / 2));
  }
  return lowest;
}

IbSeam ib_limb_seam(const IbFlatArt *art, const IbBone *bones, guint n, float radius,
                    const GArray *others) {
  IbSeam left = find_parting(art, bones, n, radius, others, 1),
         right = find_parting(art, bones, n, radius, others, -1);
  gboolean is_left = left.parting > right.parting || !right.neighbour;
  IbSeam seam = is_left ? left : right;
  if (!seam.neighbour)
    return (IbSeam){.join = IB_LIMB_SOCKET};
  /* A scale that the two limbs share lets them find the same hem. */
  float scale = MAX(radius, ib_distance(bones->head, seam.neighbour->head) / 3);
  float hem = seam.parting > 0 ? find_hem(art, bones, n, seam, scale) : -1;
  /* An open coat may cover just one of the two bones. */
  float coat = MAX(find_coat_hem(art, bones, radius), find_coat_hem(art, seam.neighbour, radius));
  if (hem < 0 && coat > seam.parting &&
      !is_open(art, bones, seam.neighbour, (coat + seam.parting) / 2))
    hem = coat;
  float overhang = find_overhang(art, bones, n, others, is_left ? 1 : -1, radius);
  /* A frill or a border belongs to the cloth above it, which ends where the gap begins. */
  if (hem >= 0 && seam.is_blunt) {
    float edge = find_hem(art, bones, n, (IbSeam){.parting = seam.gap_end}, radius / 2);
    hem = edge >= 0 ? edge : seam.gap_end;
  }
  seam.is_blunt |= overhang > hem;
  hem = MAX(hem, overhang);
  seam.join = hem >= 0 ? IB_LIMB_HEM : IB_LIMB_SEAM;
  seam.length = hem >= 0 ? hem : CLAMP(seam.parting, radius, CROTCH_RADII * scale);
  return seam;
}
