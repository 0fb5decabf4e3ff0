/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/contacts.h"

#include "core/geom/line-index.h"
#include "core/strokes/match/descriptor.h"

/* An end can touch its own stroke only beyond this many reaches along it. */
#define OWN_REACHES 4

typedef struct {
  guint sites[2];
} Touch;

typedef struct {
  const GPtrArray *morphs;
  float reach;
  GArray *sites; /* first every morph's ends and corners, in order; then points that they touch */
  guint *first_site; /* of each morph, and one past the last */
  GArray *touches;
} Finder;

static const IbMorph *morph_at(const Finder *finder, guint index) {
  return finder->morphs->pdata[index];
}

static IbSite *site_at(const Finder *finder, guint index) {
  return &g_array_index(finder->sites, IbSite, index);
}

static IbPoint position(const Finder *finder, const IbSite *site, int side) {
  return ib_morph_point(morph_at(finder, site->morph), site->along[side]).at[side];
}

static void add_own_sites(Finder *finder, guint index) {
  const IbMorph *morph = morph_at(finder, index);
  guint n = morph->n - (ib_morph_is_closed(morph) || morph->length == 0);
  for (guint i = 0; i < n; i++) {
    const IbMorphPoint *point = &morph->points[i];
    gboolean stays =
        ib_morph_is_paired(morph) && ib_distance(point->at[0], point->at[1]) < IB_SAME_POSITION;
    IbSite site = {.morph = index, .along = {morph->along[i], morph->along[i]}, .pinned = stays};
    if (point->is_joint)
      g_array_append_val(finder->sites, site);
  }
}

/* Returns the distance from `point` to the morph's line in one key, and sets `along` to the nearest
 * point. Points within `skip` of `own` along the morph are left out. */
static float find_nearest(const IbMorph *morph, int side, IbPoint point, double own, double skip,
                          double *along) {
  float least = G_MAXFLOAT;
  for (guint i = 0; i + 1 < morph->n; i++) {
    IbPoint a = morph->points[i].at[side], b = morph->points[i + 1].at[side];
    float share = ib_project(point, a, b), distance = ib_distance(point, ib_lerp(a, b, share));
    double here = morph->along[i] + share * (morph->along[i + 1] - morph->along[i]);
    if (distance < least && fabs(here - own) >= skip) {
      least = distance;
      *along = here;
    }
  }
  return least;
}

/* Returns the index of the touched morph's end or corner there, or else of a new site. */
static guint site_for(Finder *finder, IbSite touched) {
  const IbMorph *morph = morph_at(finder, touched.morph);
  for (guint i = finder->first_site[touched.morph]; i < finder->first_site[touched.morph + 1];
       i++) {
    double along = site_at(finder, i)->along[0];
    if (MAX(fabs(along - touched.along[0]), fabs(along - touched.along[1])) * morph->length <=
        MIN(finder->reach, 1))
      return i;
  }
  if (ib_morph_is_closed(morph))
    touched.along[1] = touched.along[0] + remainder(touched.along[1] - touched.along[0], 1);
  touched.pinned = morph->still && ib_morph_is_paired(morph);
  return g_array_append_val(finder->sites, touched)->len - 1;
}

/* Adds a touch if the site is within reach of the target in each key that its own morph is in. */
static gboolean try_touch(Finder *finder, guint index, guint target) {
  IbSite site = *site_at(finder, index), touched = {.morph = target};
  const IbMorph *own = morph_at(finder, site.morph), *other = morph_at(finder, target);
  if (own->partners.is_enclosed && other->still)
    return FALSE;
  if (own == other && (ib_morph_is_closed(own) || (site.along[0] > 0 && site.along[0] < 1)))
    return FALSE;

  double skip = own == other ? OWN_REACHES * finder->reach / MAX(own->length, 1) : 0;
  for (int side = 0; side < 2; side++)
    if (own->partners.strokes[side] &&
        (!other->partners.strokes[side] ||
         find_nearest(other, side, position(finder, &site, side), site.along[0], skip,
                      &touched.along[side]) > finder->reach))
      return FALSE;
  for (int side = 0; side < 2; side++)
    if (!own->partners.strokes[side])
      touched.along[side] = touched.along[!side];

  Touch touch = {{index, site_for(finder, touched)}};
  if (!site.pinned || !site_at(finder, touch.sites[1])->pinned)
    g_array_append_val(finder->touches, touch);
  return TRUE;
}

/* A site of an unmatched stroke takes only one touch, preferably on a paired stroke, so that it
 * cannot tie together two strokes that move apart. */
static void find_touches_of(Finder *finder, guint index, const guint *near, guint n) {
  gboolean paired = ib_morph_is_paired(morph_at(finder, site_at(finder, index)->morph));
  for (int target_paired = TRUE; target_paired >= paired; target_paired--)
    for (guint i = 0; i < n; i++)
      if (ib_morph_is_paired(morph_at(finder, near[i])) == target_paired &&
          try_touch(finder, index, near[i]) && !paired)
        return;
}

static IbLineIndex *index_side(const Finder *finder, int side) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint m = 0; m < finder->morphs->len; m++) {
    const IbMorph *morph = morph_at(finder, m);
    IbLine *line = ib_line_new(NULL, morph->n, FALSE);
    for (guint i = 0; i < morph->n; i++)
      line->points[i] = morph->points[i].at[side];
    g_ptr_array_add(lines, line);
  }
  return ib_line_index_new((const IbLine *const *)lines->pdata, lines->len, finder->reach);
}

static void find_touches(Finder *finder) {
  g_autoptr(IbLineIndex) first = index_side(finder, 0);
  g_autoptr(IbLineIndex) second = index_side(finder, 1);
  for (guint i = 0, own_sites = finder->sites->len; i < own_sites; i++) {
    int side = !morph_at(finder, site_at(finder, i)->morph)->partners.strokes[0];
    guint near[IB_MOST_NEAR_LINES];
    guint n =
        ib_line_index_near(side ? second : first, position(finder, site_at(finder, i), side), near);
    find_touches_of(finder, i, near, n);
  }
}

static IbSite attach_site(const Finder *finder, IbSite site, const IbSite *parent,
                          guint parent_index) {
  site.parent = (int)parent_index;
  site.joint = parent->joint;
  for (int side = 0; side < 2; side++) {
    gboolean both_exist = morph_at(finder, site.morph)->partners.strokes[side] &&
                          morph_at(finder, parent->morph)->partners.strokes[side];
    site.gap[side] = ib_sub(position(finder, &site, both_exist ? side : !side),
                            position(finder, parent, both_exist ? side : !side));
  }
  return site;
}

/* Lists the sites joint by joint, breadth first, from a pinned site where there is one. */
static GArray *list_joints(const Finder *finder, GSList **neighbours) {
  guint n = finder->sites->len, joints = 0;
  GArray *listed = g_array_sized_new(FALSE, FALSE, sizeof(IbSite), n);
  g_autofree guint *sources = g_new(guint, n);
  g_autofree gboolean *done = g_new0(gboolean, n);

  for (guint visit = 0; visit < 2 * n; visit++) {
    guint root = visit % n;
    IbSite site = *site_at(finder, root);
    if (done[root] || !(visit < n ? site.pinned : neighbours[root] != NULL))
      continue;
    site.parent = -1;
    site.joint = joints++;
    done[root] = TRUE;
    sources[listed->len] = root;
    g_array_append_val(listed, site);
    for (guint i = listed->len - 1; i < listed->len; i++)
      for (GSList *link = neighbours[sources[i]]; link; link = link->next) {
        guint next = GPOINTER_TO_UINT(link->data);
        if (done[next])
          continue;
        done[next] = TRUE;
        sources[listed->len] = next;
        site = attach_site(finder, *site_at(finder, next), &g_array_index(listed, IbSite, i), i);
        g_array_append_val(listed, site);
      }
  }
  return listed;
}

GArray *ib_contacts_find(const GPtrArray *morphs, float reach) {
  g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(IbSite));
  g_autoptr(GArray) touches = g_array_new(FALSE, FALSE, sizeof(Touch));
  g_autofree guint *first_site = g_new0(guint, morphs->len + 1);
  Finder finder = {morphs, reach, sites, first_site, touches};
  for (guint m = 0; m < morphs->len; m++) {
    add_own_sites(&finder, m);
    first_site[m + 1] = sites->len;
  }
  find_touches(&finder);

  g_autofree GSList **neighbours = g_new0(GSList *, sites->len + 1);
  for (guint i = 0; i < touches->len; i++)
    for (int end = 0; end < 2; end++) {
      const guint *pair = g_array_index(touches, Touch, i).sites;
      neighbours[pair[end]] = g_slist_prepend(neighbours[pair[end]], GUINT_TO_POINTER(pair[!end]));
    }
  GArray *listed = list_joints(&finder, neighbours);
  for (guint i = 0; i < sites->len; i++)
    g_slist_free(neighbours[i]);
  return listed;
}
