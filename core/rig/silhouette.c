/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/silhouette.h"

#include "core/rig/skeleton.h"

/* In line art, this share of the bones lies in empty areas that its lines enclose. */
#define ENCLOSED 0.4f
#define BONE_SAMPLES 16

/* A gap beside the trunk keeps this share of the distance from that to the limb's first joint. An
 * area that comes nearer is a panel of a jacket. */
#define CLEAR_OF_TRUNK 0.5f

/* An enclosed area with no bone in it. */
typedef struct {
  IbRect bounds;
  float clearance; /* its least distance from the trunk */
} Area;

typedef enum {
  UNKNOWN,
  LINE,
  AIR,
  INSIDE
} Label;

/* A pixel that a flood has reached, and may take. */
typedef struct {
  guint pixel;
  Label label;
} Claim;

/* A watershed of the distance from the lines, by a hierarchical queue (Meyer 1991). */
typedef struct {
  IbMask *labels;                   /* Label */
  IbMask *clearance;                /* the distance from the lines, in pixels */
  GArray *queues[IB_MASK_FULL + 1]; /* Claim, for each clearance */
} Flood;

float ib_share_of_bones(const IbMask *mask, const IbBone *bones, guint n) {
  guint inside = 0;
  for (guint i = 0; i < n * BONE_SAMPLES; i++)
    inside += ib_mask_has_point(mask, ib_bones_sample(bones, i, BONE_SAMPLES));
  return (float)inside / (n * BONE_SAMPLES);
}

static IbMask *measure_clearance(const IbMask *lines) {
  g_autofree guint *nearest = ib_mask_nearest(lines);
  IbMask *clearance = ib_mask_new(lines->rect);
  for (gsize i = 0, area = ib_rect_area(lines->rect); i < area; i++)
    clearance->values[i] = (guint8)MIN(ib_mask_distance(lines, i, nearest[i]), IB_MASK_FULL);
  return clearance;
}

static void claim(Flood *flood, gsize pixel, Label label, int level) {
  if (flood->labels->values[pixel] == UNKNOWN)
    g_array_append_vals(flood->queues[MIN(flood->clearance->values[pixel], level)],
                        &(Claim){(guint)pixel, label}, 1);
}

/* Grants the claims at one level, with those that follow from them. */
static void drain(Flood *flood, int level) {
  GArray *queue = flood->queues[level];
  gsize width = flood->labels->rect.width;
  for (guint i = 0; i < queue->len; i++) {
    Claim own = g_array_index(queue, Claim, i);
    if (flood->labels->values[own.pixel] != UNKNOWN)
      continue;
    flood->labels->values[own.pixel] = own.label;
    const gsize around[] = {own.pixel - 1, own.pixel + 1, own.pixel - width, own.pixel + width};
    for (int k = 0; k < 4; k++)
      claim(flood, around[k], own.label, level);
  }
  g_array_set_size(queue, 0);
}

/* The outermost pixels are air, so that no flood steps off the mask. */
static void seed_border(Flood *flood) {
  IbRect rect = flood->labels->rect, inner = ib_rect_grow(rect, -1), core = ib_rect_grow(rect, -2);
  for (int y = rect.y, i = 0; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++)
      if (!ib_rect_has(inner, x, y))
        flood->labels->values[i] = AIR;
      else if (!ib_rect_has(core, x, y))
        g_array_append_vals(flood->queues[IB_MASK_FULL], &(Claim){i, AIR}, 1);
}

/* A bone starts a little late, so that the air is first wherever its way is as wide. */
static void seed_bones(Flood *flood, const IbBone *bones, guint n, int level) {
  IbRect rect = flood->labels->rect;
  for (guint i = 0; i < n * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample(bones, i, BONE_SAMPLES);
    int x = (int)floorf(point.x), y = (int)floorf(point.y);
    if (!ib_rect_has(rect, x, y))
      continue;
    gsize pixel = ib_rect_index(rect, x, y);
    claim(flood, pixel, INSIDE, CLAMP(flood->clearance->values[pixel] - 2, 0, level));
  }
}

/* Returns the Label of each pixel. Those that are enclosed, but lead to no bone, stay UNKNOWN. */
static IbMask *label_areas(const IbMask *lines, int gap, const IbBone *bones, guint n) {
  g_autoptr(IbMask) clearance = measure_clearance(lines);
  Flood flood = {.labels = ib_mask_new(lines->rect), .clearance = clearance};
  gsize area = ib_rect_area(lines->rect);
  for (gsize i = 0; i < area; i++)
    flood.labels->values[i] = lines->values[i] ? LINE : UNKNOWN;
  for (int level = 0; level <= IB_MASK_FULL; level++)
    flood.queues[level] = g_array_new(FALSE, FALSE, sizeof(Claim));
  seed_border(&flood);
  seed_bones(&flood, bones, n, IB_MASK_FULL);
  /* What has room for a ball of this size, and is not reached by one from the air, is enclosed. */
  for (gsize i = 0; i < area; i++)
    if (clearance->values[i] == gap + 1)
      claim(&flood, i, INSIDE, gap);
  for (int level = IB_MASK_FULL; level >= 0; level--)
    drain(&flood, level);
  /* A second flood, from the bones alone, tells which of the inside leads to one. */
  for (gsize i = 0; i < area; i++)
    flood.labels->values[i] = flood.labels->values[i] == INSIDE ? UNKNOWN : flood.labels->values[i];
  seed_bones(&flood, bones, n, 0);
  drain(&flood, 0);
  for (int level = 0; level <= IB_MASK_FULL; level++)
    g_array_unref(flood.queues[level]);
  return flood.labels;
}

/* An area with no bone is the gap between two legs or under an arm if it lies beside a
 * limb, on its inner side, and away from the trunk. On the outer side it is part of a coat. */
static gboolean is_gap(Area area, const IbBone *bones, guint n, const IbBone *trunk) {
  IbPoint centre = ib_rect_centre(area.bounds);
  gboolean is_below = ib_project(centre, trunk->head, trunk->tail) == 0;
  float reach = ib_segment_distance(centre, trunk->head, trunk->tail);
  IbPoint joint = bones->head;
  for (const IbBone *bone = bones; bone < bones + n; bone++) {
    joint = bone > bones && ib_distance(bone[-1].tail, bone->head) == 0 ? joint : bone->head;
    float along = ib_project(centre, bone->head, bone->tail);
    IbPoint nearest = ib_lerp(bone->head, bone->tail, along);
    gboolean is_inner = ib_cross(ib_bone_vector(trunk), ib_sub(centre, nearest)) *
                            ib_cross(ib_bone_vector(trunk), ib_sub(trunk->head, nearest)) >=
                        0;
    gboolean is_clear =
        is_below ||
        area.clearance > CLEAR_OF_TRUNK * ib_segment_distance(joint, trunk->head, trunk->tail);
    if (along > 0 && along < 1 && is_inner && is_clear && ib_distance(centre, nearest) < reach)
      return TRUE;
  }
  return FALSE;
}

static void remove_gaps(IbMask *filled, const IbMask *boneless, const IbBone *bones, guint n,
                        const IbBone *trunk) {
  guint count;
  gsize area = ib_rect_area(filled->rect);
  g_autofree guint *labels = ib_mask_label(boneless, &count);
  g_autofree Area *areas = g_new0(Area, count + 1);
  for (gsize i = 0; i < area; i++)
    if (labels[i]) {
      IbPoint point = ib_mask_point(filled, i);
      Area *own = &areas[labels[i]];
      float distance = ib_segment_distance(point, trunk->head, trunk->tail);
      own->clearance = ib_rect_is_empty(own->bounds) ? distance : MIN(own->clearance, distance);
      own->bounds = ib_rect_union(own->bounds, ib_rect_around(&point, 1, 0));
    }
  g_autofree gboolean *are_gaps = g_new0(gboolean, count + 1);
  for (guint i = 1; i <= count; i++)
    are_gaps[i] = is_gap(areas[i], bones, n, trunk);
  for (gsize i = 0; i < area; i++)
    filled->values[i] = are_gaps[labels[i]] ? 0 : filled->values[i];
}

IbMask *ib_fill_line_art(const IbMask *lines, int gap, const IbBone *bones, guint n,
                         const IbBone *trunk) {
  float on_paint = ib_share_of_bones(lines, bones, n);
  if (on_paint >= 1 - ENCLOSED)
    return NULL;
  g_autoptr(IbMask) labels = label_areas(lines, gap, bones, n);
  g_autoptr(IbMask) filled = ib_mask_new(lines->rect);
  g_autoptr(IbMask) boneless = ib_mask_new(lines->rect);
  for (gsize i = 0, area = ib_rect_area(lines->rect); i < area; i++) {
    Label label = labels->values[i];
    filled->values[i] = label == AIR ? 0 : IB_MASK_FULL;
    boneless->values[i] = label == UNKNOWN ? IB_MASK_FULL : 0;
  }
  if (on_paint >= (1 - ENCLOSED) * ib_share_of_bones(filled, bones, n))
    return NULL;
  remove_gaps(filled, boneless, bones, n, trunk);
  return g_steal_pointer(&filled);
}
