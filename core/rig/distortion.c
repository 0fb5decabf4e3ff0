/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/distortion.h"

#include "core/rig/fragments.h"

/* A patch is drawn into a web if it grows this many times more than its bone does. The webs may
 * have the second share of the art's area, once stretched. */
#define WEB_STRETCH 3.5f
#define MOST_WEB 0.04f

/* The same factor for a skirt, which has to span both legs. */
#define CLOTH_STRETCH 6

/* Art may spread, as a skirt does, but this is the most that it may lose of its width, as a mean
 * over all of it. The inside of a joint does not count until it loses the second share. */
#define MOST_CRUSH 0.09f
#define JOINT_CRUSH 0.5f

/* A chain with less weight than this does not share a vertex. */
#define LEAST_WEIGHT 0.02f

/* A limb is judged against no more than this many times its own area, so that a thin arm can be
 * seen to be ruined. Its area counts as at least the second share of the figure's. */
#define LIMB_AREAS 5
#define SMALLEST_LIMB 0.05f

/* A guessed cut shows once it has moved this many of its limb's radii from the body. */
#define OPEN_RADII 1

/* A limb is out of its socket once its start is this many radii from it. */
#define DISLOCATED_RADII 3

typedef struct {
  float web, crush; /* 1 is the limit of each, for art of unit area */
  float area;       /* of all the bone's paint */
  IbRect box;
} Place;

/* Art that two chains share has no joint to excuse a crush. */
static gboolean is_shared(const IbSkeleton *skeleton, const IbWeights *weights) {
  return weights->weights[1] > LEAST_WEIGHT &&
         skeleton->links[weights->bones[0]].chain != skeleton->links[weights->bones[1]].chain;
}

static gboolean is_cloth(const IbSkinnedMesh *skinned, const IbSkeleton *skeleton,
                         const IbWeights *weights) {
  guint chain = skeleton->links[weights->bones[0]].chain;
  for (guint i = 0; skinned->cloths && i < 2 * skinned->cloths->len; i++)
    if (skeleton->links[g_array_index(skinned->cloths, IbCloth, i / 2).first[i % 2]].chain == chain)
      return TRUE;
  return FALSE;
}

/* The principal stretches of a patch. The least is negative if it is folded over. */
typedef struct {
  float most, least;
} Stretches;

/* `at` has the posed corners of a square with that side. `sense` is -1 in a mirrored figure. */
static Stretches measure_stretches(const IbPoint *at, float side, float sense) {
  IbPoint across = ib_sub(ib_lerp(at[1], at[3], 0.5f), ib_lerp(at[0], at[2], 0.5f)),
          down = ib_sub(ib_lerp(at[2], at[3], 0.5f), ib_lerp(at[0], at[1], 0.5f)),
          turned = ib_scale(ib_point(down.y, -down.x), sense);
  float scale = ib_norm(ib_add(across, turned)), shear = ib_norm(ib_sub(across, turned));
  return (Stretches){(scale + shear) / (2 * side), (scale - shear) / (2 * side)};
}

/* The start of a limb is meant to be swept round its socket. */
static gboolean is_in_socket(const IbSkinnedMesh *skinned, const IbPatch *patch) {
  IbAttachment attachment = skinned->attachment;
  for (int i = 0; attachment.radius > 0 && attachment.join == IB_LIMB_SOCKET && i < 4; i++) {
    const IbWeights *weights = &skinned->weights[patch->corners[i]];
    if (weights->bones[0] == attachment.bones[1] ||
        (weights->bones[1] == attachment.bones[1] && weights->weights[1] > 0))
      return TRUE;
  }
  return FALSE;
}

/* Adds each bad patch to the place of its strongest bone, and returns the area of all the paint. */
static float check_mesh(const IbSkinnedMesh *skinned, const IbPoint *moved,
                        const IbSkeleton *skeleton, const IbSkin *skin, Place *places) {
  const IbMesh *mesh = skinned->textured->mesh;
  float side = mesh->square * ib_affine_zoom(ib_skin_scaling(skin)),
        sense = copysignf(1, ib_affine_area(ib_skin_scaling(skin)));
  const GArray *painted = skinned->textured->order;
  float area = 0;
  for (guint i = 0; i < painted->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, g_array_index(painted, guint, i));
    const guint *corners = patch->corners;
    float paint = ib_textured_mesh_paint(skinned->textured, patch);
    area += paint;
    IbPoint at[] = {moved[corners[0]], moved[corners[1]], moved[corners[2]], moved[corners[3]]};
    const IbWeights *weights = &skinned->weights[corners[0]];
    Place *place = &places[weights->bones[0]];
    place->area += paint;
    if (paint == 0 || is_in_socket(skinned, patch))
      continue;
    Stretches stretches = measure_stretches(at, side, sense);
    float own = ib_skin_stretch(skin, weights->bones[0]), growth = stretches.most / MAX(own, 1),
          web = growth > (is_cloth(skinned, skeleton, weights) ? CLOTH_STRETCH : WEB_STRETCH)
                    ? growth
                    : 0,
          crush = MIN(own, 1) - stretches.least;
    crush = crush > (is_shared(skeleton, weights) ? 0 : JOINT_CRUSH) ? crush : 0;
    place->web += paint * web / MOST_WEB;
    place->crush += paint * crush / MOST_CRUSH;
    if (web > 0 || crush > MOST_CRUSH)
      place->box = ib_rect_union(place->box, ib_rect_around(at, 4, 0));
  }
  return area;
}

/* The box round the smear between a socket and a limb that is pulled out of it; or an empty one. */
static IbRect find_dislocation(IbAttachment attachment, const IbSkin *skin) {
  if (attachment.radius == 0 || attachment.join != IB_LIMB_SOCKET)
    return (IbRect){0};
  IbPoint ends[] = {ib_skin_point_by(skin, attachment.bones[0], attachment.root.head),
                    ib_skin_point_by(skin, attachment.bones[1], attachment.root.head)};
  float radius = attachment.radius * ib_affine_zoom(ib_skin_scaling(skin));
  return ib_distance(ends[0], ends[1]) > DISLOCATED_RADII * radius ? ib_rect_around(ends, 2, radius)
                                                                   : (IbRect){0};
}

/* The box round a doubtful cut, if the pose has opened it; or an empty one. */
static IbRect find_open_guess(IbAttachment attachment, const IbSkinnedMesh *skinned,
                              const IbPoint *moved, const IbSkin *skin) {
  const IbMesh *mesh = skinned->textured->mesh;
  IbRect box = {0};
  float opening = 0;
  for (guint i = 0; !ib_rect_is_empty(attachment.guess) && i < mesh->vertices->len; i++) {
    IbPoint point = g_array_index(mesh->vertices, IbPoint, i);
    if (!ib_rect_has(ib_rect_grow(attachment.guess, mesh->square), (int)point.x, (int)point.y))
      continue;
    box = ib_rect_union(box, ib_rect_around(&moved[i], 1, 1));
    opening =
        MAX(opening, ib_distance(moved[i], ib_skin_point_by(skin, attachment.bones[1], point)));
  }
  return opening > OPEN_RADII * attachment.radius * ib_affine_zoom(ib_skin_scaling(skin))
             ? box
             : (IbRect){0};
}

static IbRect find_web_or_crush(const IbBoundPixels *bound, const IbSkeleton *skeleton,
                                IbPoint *const *moved, const IbSkin *skin) {
  g_autofree Place *places = g_new0(Place, bound->n_bones);
  float area = 0, crush = 0, most_web = 0;
  for (guint m = 0; m < bound->meshes->len; m++)
    area += check_mesh(ib_bound_pixels_mesh(bound, m), moved[m], skeleton, skin, places);
  Place crushed = {0}, webbed = {0};
  for (guint chain = 0; area > 0 && chain < ib_skeleton_chains(skeleton); chain++) {
    Place limb = {0}, worst = {0};
    for (guint b = skeleton->first_bone[chain]; b < skeleton->first_bone[chain + 1]; b++) {
      crushed = places[b].crush > crushed.crush ? places[b] : crushed;
      worst = places[b].web > worst.web ? places[b] : worst;
      crush += places[b].crush / area;
      limb.web += places[b].web;
      limb.area += places[b].area;
    }
    float web = limb.web / MIN(LIMB_AREAS * MAX(limb.area, SMALLEST_LIMB * area), area);
    webbed = web > most_web ? worst : webbed;
    most_web = MAX(most_web, web);
  }
  if (MAX(crush, most_web) <= 1)
    return (IbRect){0};
  return crush > most_web ? crushed.box : webbed.box;
}

/* The pieces of a cut-out are free to part, so each piece that was cut is looked at by itself. */
static IbRect find_tear(const IbBoundPixels *bound, IbPoint *const *moved) {
  const IbSkinnedMesh *meshes = (IbSkinnedMesh *)bound->meshes->data;
  IbRect box = {0};
  for (guint first = 0, end = 0, piece = 0; ib_rect_is_empty(box) && first < bound->meshes->len;
       first = end, piece++) {
    while (end < bound->meshes->len && meshes[end].piece == meshes[first].piece)
      end++;
    if (end > first + 1)
      box = ib_find_fragment(g_array_index(bound->uncut, IbSkinnedMesh, piece).textured->mesh,
                             meshes + first, moved + first, end - first);
  }
  return box;
}

IbRect ib_find_distortion(const IbBoundPixels *bound, const IbSkeleton *skeleton,
                          const IbSkin *skin) {
  if (ib_skin_is_rigid(skin))
    return (IbRect){0};
  g_autoptr(GPtrArray) posed = ib_bound_pixels_vertices(bound, skin);
  IbPoint *const *moved = (IbPoint **)posed->pdata;
  IbRect box = find_web_or_crush(bound, skeleton, moved, skin);
  box = ib_rect_is_empty(box) ? find_tear(bound, moved) : box;
  for (guint m = 0; ib_rect_is_empty(box) && m < bound->meshes->len; m++) {
    const IbSkinnedMesh *skinned = ib_bound_pixels_mesh(bound, m);
    box = find_open_guess(skinned->attachment, skinned, moved[m], skin);
    box = ib_rect_is_empty(box) ? find_dislocation(skinned->attachment, skin) : box;
  }
  return box;
}
