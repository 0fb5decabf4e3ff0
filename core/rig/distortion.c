/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/distortion.h"

/* A patch is drawn into a web if a side grows this many times more than its bone does. */
#define WEB_STRETCH 6

/* The shares of the art's area that may be such webs, once stretched, or folded over at one bone.
 */
#define MOST_WEB 0.02f
#define MOST_FOLDED 0.06f

/* A limb is torn off once its joint is this many of its radii from its place on the body. */
#define TORN_RADII 2

typedef struct {
  float badness; /* 1 is the limit, for art of unit area */
  IbRect box;
} Place;

/* Adds each bad patch to the place of its strongest bone, and returns the area of all. */
static float check_mesh(const IbSkinnedMesh *skinned, const IbSkin *skin, Place *places) {
  const IbMesh *mesh = skinned->textured->mesh;
  g_autofree IbPoint *moved = ib_skin_mesh(skin, mesh, skinned->weights);
  float side = mesh->square * ib_affine_zoom(ib_skin_scaling(skin)),
        sense = copysignf(1, ib_affine_area(ib_skin_scaling(skin)));
  const GArray *painted = skinned->textured->order;
  for (guint i = 0; i < painted->len; i++) {
    const guint *corners = ib_mesh_patch(mesh, g_array_index(painted, guint, i))->corners;
    IbPoint at[] = {moved[corners[0]], moved[corners[1]], moved[corners[2]], moved[corners[3]]};
    IbPoint across = ib_sub(ib_lerp(at[1], at[3], 0.5f), ib_lerp(at[0], at[2], 0.5f)),
            down = ib_sub(ib_lerp(at[2], at[3], 0.5f), ib_lerp(at[0], at[1], 0.5f));
    guint bone = skinned->weights[corners[0]].bones[0];
    float stretch =
        MAX(ib_norm(across), ib_norm(down)) / (side * MAX(ib_skin_stretch(skin, bone), 1));
    float badness = stretch > WEB_STRETCH ? stretch / MOST_WEB
                                          : (sense * ib_cross(across, down) < 0) / MOST_FOLDED;
    if (badness == 0)
      continue;
    places[bone].badness += badness * mesh->square * mesh->square;
    places[bone].box = ib_rect_union(places[bone].box, ib_rect_around(at, 4, 0));
  }
  return (float)painted->len * mesh->square * mesh->square;
}

/* The box round the gap, if a limb that was cut free has left its socket; or an empty one. */
static IbRect find_gap(IbSocket socket, const IbSkin *skin) {
  IbPoint ends[] = {ib_skin_point_by(skin, socket.bones[0], socket.point),
                    ib_skin_point_by(skin, socket.bones[1], socket.point)};
  float radius = socket.radius * ib_affine_zoom(ib_skin_scaling(skin));
  return radius > 0 && ib_distance(ends[0], ends[1]) > TORN_RADII * radius
             ? ib_rect_around(ends, 2, radius)
             : (IbRect){0};
}

IbRect ib_find_distortion(const IbBoundPixels *bound, const IbSkin *skin) {
  for (guint m = 0; m < bound->meshes->len; m++) {
    IbRect gap = find_gap(ib_bound_pixels_mesh(bound, m)->socket, skin);
    if (!ib_rect_is_empty(gap))
      return gap;
  }
  g_autofree Place *places = g_new0(Place, bound->n_bones);
  float area = 0;
  for (guint m = 0; m < bound->meshes->len; m++)
    area += check_mesh(ib_bound_pixels_mesh(bound, m), skin, places);
  Place worst = {area, {0}};
  for (guint b = 0; b < bound->n_bones; b++)
    worst = places[b].badness > worst.badness ? places[b] : worst;
  return worst.box;
}
