/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/appendages.h"

#include "core/rig/limb-shape.h"

/* A limb's art lies within this many of its radii, and a hand or a foot within the second number
 * from the end of its bones. */
#define THICKNESS_RADII 1.3f
#define TIP_RADII 2.5f

/* The art is sampled this many times along the thinnest limb's radius, and at most at the second
 * number of points along the figure. */
#define SAMPLES_PER_RADIUS 2
#define MOST_SAMPLES 200

/* A region is the figure's if it has this many of its bones' samples, or that share of it lies
 * within their thickness. */
#define BONE_SAMPLES 16
#define ON_BONES 2
#define MOST_WITHIN 0.6f

/* The side of a limb ends at this share of its length. */
#define SIDE 0.8f

/* An appendage touches that side for at least this many radii, reaches the second number of them
 * from it, and has air along the share of its edge. */
#define LEAST_CONTACT 0.8f
#define LEAST_REACH 3.5f
#define IN_THE_AIR 0.25f

/* A scrap is of an appendage if it is within this colour distance of a region that has the second
 * share of that. */
#define SAME_COLOR 0.1f
#define MAIN_COLOR 0.05f

/* A bone with its thickness. */
typedef struct {
  IbCapsule capsule;
  int limb;    /* its index in the layout, or -1 for the trunk */
  float start; /* the distance along its limb to its head */
} Member;

typedef struct {
  const IbFlatArt *art;
  const IbBone *rest;
  const IbLimbLayout *layout;
  GArray *members; /* Member */
  int step;        /* between samples, in pixels */
} Figure;

/* The trunk is as wide as the limbs' joints are apart. */
static GArray *list_members(const IbSkeleton *skeleton, const IbBone *rest, guint trunk,
                            const IbLimbLayout *layout) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
  guint chain = skeleton->links[trunk].chain;
  g_autoptr(GArray) spine = g_array_new(FALSE, FALSE, sizeof(IbBone));
  g_array_append_vals(spine, rest + skeleton->first_bone[chain],
                      ib_skeleton_chain_size(skeleton, chain));
  float width = 1;
  for (guint i = 0; i < layout->n; i++) {
    IbLimb limb = layout->limbs[i].limb;
    if (limb.first <= skeleton->first_bone[skeleton->links[limb.first].chain] + 1)
      width = MAX(width, ib_bones_distance(spine, rest[limb.first].head) / THICKNESS_RADII);
    for (guint b = limb.first; b < limb.end; b++) {
      Member member = {
          {rest[b], layout->radii[b]}, (int)i, ib_bones_length(rest + limb.first, b - limb.first)};
      g_array_append_val(members, member);
    }
  }
  for (guint b = 0; b < spine->len; b++)
    g_array_append_vals(members, &(Member){{g_array_index(spine, IbBone, b), width}, -1, 0}, 1);
  return members;
}

typedef enum {
  PLACE_TRUNK, /* or where a limb is still joined to it, or is under cloth */
  PLACE_SIDE,
  PLACE_TIP,
} PlaceKind;

/* Where a point is on the figure, by the member whose surface is nearest. */
typedef struct {
  const Member *member;
  PlaceKind kind;
  gboolean is_within;
} Place;

/* Whether a limb shows at a point of its bones. A cape's hem can be mistaken for a skirt's, but the
 * limb's paint then goes on past it. */
static gboolean is_bare_at(const Figure *figure, const IbLaidLimb *laid, float radius,
                           float along) {
  const IbBone *bones = figure->rest + laid->limb.first;
  guint n = laid->limb.end - laid->limb.first, root = laid->root - laid->limb.first, bone;
  float hem = ib_bones_length(bones, root) + ib_distance(bones[root].head, laid->start);
  if (laid->join != IB_LIMB_HEM || (laid->is_free && along > hem + radius))
    return TRUE;
  int own = ib_flat_art_region_at(figure->art, ib_bones_point(bones, n, along, &bone));
  IbPoint tip = ib_bones_point(bones, n, ib_bones_length(bones, n) - radius / 2, &bone),
          across = ib_perpendicular(ib_unit(ib_bone_vector(&bones[bone])));
  return own >= 0 && own == ib_flat_art_region_at(figure->art, tip) &&
         !ib_mask_has_point(figure->art->silhouette,
                            ib_step(tip, across, THICKNESS_RADII * radius)) &&
         !ib_mask_has_point(figure->art->silhouette,
                            ib_step(tip, across, -THICKNESS_RADII * radius));
}

static Place find_place(const Figure *figure, IbPoint point) {
  const Member *members = (Member *)figure->members->data, *nearest = members;
  float least = G_MAXFLOAT;
  for (const Member *own = members; own < members + figure->members->len; own++) {
    const IbBone *bone = &own->capsule.bone;
    float gap =
        ib_segment_distance(point, bone->head, bone->tail) - THICKNESS_RADII * own->capsule.radius;
    /* A limb lies over the trunk. */
    gap = own->limb < 0 ? MAX(gap, 0) : gap;
    nearest = gap < least ? own : nearest;
    least = MIN(least, gap);
  }
  if (nearest->limb < 0)
    return (Place){nearest, PLACE_TRUNK, least <= 0};

  const IbLaidLimb *laid = &figure->layout->limbs[nearest->limb];
  const IbBone *bone = &nearest->capsule.bone, *bones = figure->rest + laid->limb.first;
  guint n = laid->limb.end - laid->limb.first;
  float along = nearest->start + ib_project(point, bone->head, bone->tail) * ib_bone_length(bone);
  if (along > SIDE * ib_bones_length(bones, n))
    return (Place){nearest, PLACE_TIP,
                   least <= 0 ||
                       ib_distance(point, bones[n - 1].tail) < TIP_RADII * nearest->capsule.radius};
  gboolean is_side =
      along > 0 && laid->limb.moves && is_bare_at(figure, laid, nearest->capsule.radius, along);
  return (Place){nearest, is_side ? PLACE_SIDE : PLACE_TRUNK, least <= 0};
}

typedef struct {
  guint samples, within, bones;
  IbColor color;
} Region;

static Region *survey_regions(const Figure *figure) {
  const IbFlatArt *art = figure->art;
  Region *regions = g_new0(Region, art->n_regions + 1);
  IbRect rect = art->raster->rect;
  for (int y = rect.y; y < rect.y + rect.height; y += figure->step)
    for (int x = rect.x; x < rect.x + rect.width; x += figure->step) {
      int index = art->regions[ib_rect_index(rect, x, y)];
      if (index < 0)
        continue;
      regions[index].samples++;
      regions[index].within += find_place(figure, ib_point(x + 0.5f, y + 0.5f)).is_within;
    }
  for (gsize i = 0, area = ib_rect_area(rect); i < area; i++)
    if (art->regions[i] >= 0)
      regions[art->regions[i]].color = art->raster->colors[i];
  for (guint m = 0; m < figure->members->len; m++)
    for (guint i = 0; i < BONE_SAMPLES; i++) {
      const IbBone *bone = &g_array_index(figure->members, Member, m).capsule.bone;
      int index = ib_flat_art_region_at(art, ib_bones_sample(bone, i, BONE_SAMPLES));
      regions[index < 0 ? art->n_regions : (guint)index].bones++;
    }
  return regions;
}

static gboolean is_loose(const Region *region) {
  return region->bones < ON_BONES && region->within < MOST_WITHIN * region->samples;
}

/* What lies along the edge of a group of regions, in samples. */
typedef struct {
  guint edge, air, trunk, hand;
  guint chains;       /* a bit for the trunk and for each of the first limbs that it touches */
  float side;         /* in radii */
  const Member *limb; /* one whose side it touches */
  float reach;        /* from that limb, in its radii */
} Contacts;

/* The groups of the regions in a mask, which lines do not part. */
typedef struct {
  IbMask *grown; /* over their outlines */
  guint *labels; /* from 1, in that mask */
  Contacts *contacts;
  guint n;
} Groups;

static void clear_groups(Groups *groups) {
  ib_mask_free(groups->grown);
  g_free(groups->labels);
  g_free(groups->contacts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Groups, clear_groups)

static void add_contact(const Figure *figure, IbPoint point, Contacts *contacts) {
  contacts->edge++;
  if (!ib_mask_has_point(figure->art->silhouette, point)) {
    contacts->air++;
    return;
  }
  Place place = find_place(figure, point);
  contacts->chains |= 1u << MIN(place.member->limb + 1, 31);
  contacts->trunk += place.kind == PLACE_TRUNK;
  if (place.kind == PLACE_TIP)
    contacts->hand += figure->layout->limbs[place.member->limb].join == IB_LIMB_SOCKET;
  if (place.kind == PLACE_SIDE && place.is_within) {
    contacts->side += 1 / place.member->capsule.radius;
    contacts->limb = place.member;
  }
}

static float radii_from_limb(const Figure *figure, const Member *member, IbPoint point) {
  IbLimb limb = figure->layout->limbs[member->limb].limb;
  float least = G_MAXFLOAT;
  for (guint b = limb.first; b < limb.end; b++)
    least = MIN(least, ib_segment_distance(point, figure->rest[b].head, figure->rest[b].tail));
  return least / member->capsule.radius;
}

static Groups find_groups(const Figure *figure, const IbMask *fill) {
  Groups groups = {.grown = ib_mask_grown(fill, figure->art->ink_width + 3)};
  groups.labels = ib_mask_label(groups.grown, &groups.n);
  groups.contacts = g_new0(Contacts, groups.n + 1);
  gsize width = fill->rect.width, area = ib_rect_area(fill->rect);
  const guint *labels = groups.labels;
  for (gsize i = width; i + width < area; i++)
    if (labels[i] && !(labels[i - 1] && labels[i + 1] && labels[i - width] && labels[i + width]))
      add_contact(figure, ib_mask_point(fill, i), &groups.contacts[labels[i]]);
  for (gsize i = 0; i < area; i += figure->step) {
    Contacts *own = &groups.contacts[labels[i]];
    if (own->limb && fill->values[i])
      own->reach = MAX(own->reach, radii_from_limb(figure, own->limb, ib_mask_point(fill, i)));
  }
  return groups;
}

/* What touches a hand and not the trunk is held. */
static gboolean is_appendage(const Contacts *own) {
  return own->side >= LEAST_CONTACT && own->reach >= LEAST_REACH &&
         own->air >= IN_THE_AIR * own->edge && (own->hand == 0 || own->trunk > 0);
}

/* A scrap shows beside a limb, and has the air or another member on its far side. */
static gboolean is_scrap(const Contacts *own) {
  return own->side > 0 && (own->air > 0 || (own->chains & (own->chains - 1)) != 0);
}

/* Keeps the groups of `fill` that pass the test. */
static void keep_groups(const Figure *figure, IbMask *fill, gboolean (*test)(const Contacts *)) {
  g_auto(Groups) groups = find_groups(figure, fill);
  g_autofree gboolean *is_kept = g_new0(gboolean, groups.n + 1);
  for (guint i = 1; i <= groups.n; i++)
    is_kept[i] = test(&groups.contacts[i]);
  for (gsize i = 0, area = ib_rect_area(fill->rect); i < area; i++)
    fill->values[i] = is_kept[groups.labels[i]] ? fill->values[i] : 0;
}

static IbMask *mask_of_regions(const IbFlatArt *art, const gboolean *is_chosen) {
  IbMask *mask = ib_mask_new(art->raster->rect);
  for (gsize i = 0, area = ib_rect_area(mask->rect); i < area; i++)
    mask->values[i] = art->regions[i] >= 0 && is_chosen[art->regions[i]] ? IB_MASK_FULL : 0;
  return mask;
}

/* Adds the scraps that have no bone, and one of the appendages' main colours. */
static void add_scraps(const Figure *figure, const Region *regions, IbMask *fill) {
  const IbFlatArt *art = figure->art;
  g_autofree gsize *areas = g_new0(gsize, art->n_regions);
  g_autofree gboolean *is_like = g_new0(gboolean, art->n_regions);
  for (gsize i = 0, area = ib_rect_area(fill->rect); i < area; i++)
    if (fill->values[i])
      areas[art->regions[i]]++;
  gsize least = (gsize)(MAIN_COLOR * ib_mask_count(fill));
  for (guint main = 0; main < art->n_regions; main++)
    for (guint r = 0; areas[main] > least && r < art->n_regions; r++)
      is_like[r] |= areas[r] == 0 && regions[r].bones == 0 &&
                    ib_color_distance(regions[r].color, regions[main].color) < SAME_COLOR;
  g_autoptr(IbMask) scraps = mask_of_regions(art, is_like);
  keep_groups(figure, scraps, is_scrap);
  ib_mask_add(fill, scraps);
}

IbMask *ib_find_appendages(const IbFlatArt *art, const IbSkeleton *skeleton, const IbBone *rest,
                           guint trunk, const IbLimbLayout *layout) {
  g_autoptr(GArray) members = list_members(skeleton, rest, trunk, layout);
  float thinnest = G_MAXFLOAT;
  for (guint m = 0; m < members->len; m++)
    thinnest = MIN(thinnest, g_array_index(members, Member, m).capsule.radius);
  Figure figure = {
      art, rest, layout, members,
      (int)MAX(thinnest / SAMPLES_PER_RADIUS, ib_flat_art_span(art) / (2 * MOST_SAMPLES)) + 1};
  g_autofree Region *regions = survey_regions(&figure);
  g_autofree gboolean *are_loose = g_new0(gboolean, art->n_regions + 1);
  gboolean has_loose = FALSE;
  for (guint r = 0; r < art->n_regions; r++)
    has_loose |= are_loose[r] = is_loose(&regions[r]);
  if (!has_loose)
    return NULL;

  g_autoptr(IbMask) fill = mask_of_regions(art, are_loose);
  keep_groups(&figure, fill, is_appendage);
  if (ib_rect_is_empty(ib_mask_bounds(fill)))
    return NULL;
  /* Line art has no colours to tell a scrap of a cape from a pocket. */
  if (!art->is_line_art)
    add_scraps(&figure, regions, fill);
  return g_steal_pointer(&fill);
}
