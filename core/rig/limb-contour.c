/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-contour.h"

#include "core/geom/quantile.h"
#include "core/rig/limb-shape.h"

#define RADIUS_SAMPLES 15

/* Inner lines make a limb seem thinner than it is, so its radius is above the median. */
#define RADIUS_QUANTILE 0.65f

/* A ray is this many radii long. */
#define RAY_RADII 3.5f

/* A colour distance that is a clear edge between two flat colours. */
#define CLEAR_EDGE 0.08f

/* The costs, for each pixel of the contour, of running inside the art at all, of doing so where
 * there is no edge, and for each edge that lies between it and the bone. */
#define INSIDE_COST 0.3f
#define NO_EDGE_COST 0.7f
#define CROSSING_COST 0.25f

/* The cost for each radius by which it strays from the limb's radius, and how much of that applies
 * at the tip, where there may be a hand or a foot. */
#define STRAYING_COST 0.6f
#define AT_TIP 0.2f

/* The share of that cost for being thinner. It is low, so that where a line ends the contour goes
 * straight on, and takes no corner of the body. */
#define THINNER_COST 0.2f

/* The cost of being a radius nearer to another bone than to its own: inside the art, and at the
 * silhouette, which is then the far side of another limb. */
#define TRESPASS_COST 0.4f
#define BEYOND_COST 1.2f

/* That changes slowly, and is measured once in this many pixels. */
#define TRESPASS_STEP 8

/* A line within this many radii of the bone is a fold or a seam, and not the limb's edge. */
#define THINNEST 0.6f

/* The silhouette costs nothing within this many radii. */
#define FREE_RADII 1.6f

/* The cost for each pixel that it moves along the rays. */
#define ROUGHNESS_COST 0.3f

typedef struct {
  IbPoint from, way;
  float radius, strictness;
} Ray;

static IbColor color_on(const IbFlatArt *art, const Ray *ray, float distance) {
  return ib_raster_sample(art->raster, ib_step(ray->from, ray->way, distance));
}

static gboolean is_inside(const IbFlatArt *art, const Ray *ray, float distance) {
  return ib_mask_has_point(art->silhouette, ib_step(ray->from, ray->way, distance));
}

/* From 0 to 1. A line belongs to the limb, so only its far side is an edge. */
static float edge_strength(const IbFlatArt *art, const Ray *ray, float distance) {
  int region = ib_flat_art_region_at(art, ib_step(ray->from, ray->way, distance));
  if (region >= 0 &&
      region == ib_flat_art_region_at(art, ib_step(ray->from, ray->way, distance - 1)) &&
      region == ib_flat_art_region_at(art, ib_step(ray->from, ray->way, distance + 1)))
    return 0;
  IbColor inner = color_on(art, ray, distance - 1), outer = color_on(art, ray, distance + 1);
  float inner_ink = ib_flat_art_inkiness(art, inner), outer_ink = ib_flat_art_inkiness(art, outer);
  float change = ib_color_distance(inner, outer), strength = change / (change + CLEAR_EDGE / 3);
  return art->ink_width > 0
             ? MAX(inner_ink - outer_ink, 0.6f * strength * (1 - inner_ink) * (1 - outer_ink))
             : strength;
}

/* The distances to the first edge and to the silhouette, as x and y. Neither is over `limit`. */
static IbPoint cast(const IbFlatArt *art, const Ray *ray, float limit) {
  float edge = limit;
  int distance = 1;
  for (; distance < limit && is_inside(art, ray, distance); distance++)
    if (edge == limit && distance > 2 && edge_strength(art, ray, distance) > 0.65f)
      edge = distance;
  return ib_point(MIN(edge, distance), distance);
}

float ib_limb_radius(const IbFlatArt *art, const IbBone *bone, const GArray *others) {
  IbPoint across = ib_perpendicular(ib_unit(ib_bone_vector(bone)));
  float radii[RADIUS_SAMPLES],
      limit = MAX(art->raster->rect.width, art->raster->rect.height) / 4.0f;
  for (int i = 0; i < RADIUS_SAMPLES; i++) {
    IbPoint at = ib_bones_sample(bone, i, RADIUS_SAMPLES);
    IbPoint left = cast(art, &(Ray){.from = at, .way = across}, limit),
            right = cast(art, &(Ray){.from = at, .way = ib_scale(across, -1)}, limit);
    /* The side that is free shows the thickness best, unless the bone lies right at it. */
    float free_side = MIN(left.y, right.y);
    radii[i] = MIN(MAX(left.x, right.x), MIN((left.y + right.y) / 2, 1.25f * free_side));
    /* An edge on one side only may well be the body's far side. */
    radii[i] = MIN(radii[i], MAX(ib_bones_distance(others, at) / 2, MIN(left.x, right.x)));
  }
  return MAX(ib_quantile(radii, RADIUS_SAMPLES, RADIUS_QUANTILE), 2);
}

/* The rays go down one side, round the tip and up the other. They turn gradually at the joints. */
static GArray *make_rays(const IbBone *bones, const float *radii, guint n, float spacing) {
  float length = ib_bones_length(bones, n);
  GArray *rays = g_array_new(FALSE, FALSE, sizeof(Ray));
  guint steps = (guint)(length / spacing) + 1, bone, before, after;
  for (guint i = 0; i <= steps; i++) {
    float distance = length * i / steps;
    IbPoint at = ib_bones_point(bones, n, distance, &bone);
    IbPoint ahead = ib_sub(ib_bones_point(bones, n, distance + radii[bone], &after),
                           ib_bones_point(bones, n, distance - radii[bone], &before));
    g_array_append_vals(rays,
                        &(Ray){at, ib_perpendicular(ib_unit(ahead)),
                               (radii[before] + radii[after]) / 2,
                               ib_mix(AT_TIP, 1, ib_ramp(0, 2 * radii[bone], length - distance))},
                        1);
  }
  Ray tip = g_array_index(rays, Ray, steps);
  float turn = copysignf(G_PI, ib_cross(tip.way, ib_bone_vector(&bones[n - 1])));
  guint fan = (guint)(2 * G_PI * tip.radius / spacing) + 2;
  for (guint i = 1; i < fan; i++)
    g_array_append_vals(
        rays, &(Ray){tip.from, ib_mul(tip.way, ib_polar(1, turn * i / fan)), tip.radius, AT_TIP},
        1);
  for (guint i = steps + 1; i-- > 0;) {
    Ray other = g_array_index(rays, Ray, i);
    other.way = ib_scale(other.way, -1);
    g_array_append_val(rays, other);
  }
  return rays;
}

/* Adds the cost of each of the ray's `n` points, a pixel apart, to `costs`. */
static void add_ray_costs(const IbFlatArt *art, const Ray *ray, const GArray *others, float spacing,
                          float *costs, guint n) {
  float crossed = 0, trespass = 0, last_strength = 0;
  gboolean has_entered = FALSE, has_left = FALSE;
  for (guint i = 0; i < n; i++) {
    gboolean inside = is_inside(art, ray, i);
    float radii = i / ray->radius, strength = inside ? edge_strength(art, ray, i) : 0;
    crossed += CROSSING_COST * MAX(last_strength - strength, 0) * inside;
    float cost =
        inside ? INSIDE_COST + NO_EDGE_COST * (1 - strength) +
                     STRAYING_COST * ray->strictness * MAX(radii - 1, THINNER_COST * (1 - radii))
               : STRAYING_COST * ray->strictness * MAX(radii - FREE_RADII, 0);
    if (i % TRESPASS_STEP == 0)
      trespass = (i - ib_bones_distance(others, ib_step(ray->from, ray->way, i))) / ray->radius;
    cost += (inside ? TRESPASS_COST : BEYOND_COST) * ray->strictness * ib_clamp01(trespass) +
            inside * MAX(1 - radii / THINNEST, 0);
    /* Art beyond a gap is another limb's. */
    crossed += has_left && inside ? 0.25f : 0;
    costs[i] += spacing * (cost + MIN(crossed, 2));
    has_left |= has_entered && !inside;
    has_entered |= inside;
    last_strength = strength;
  }
}

/* Replaces each cost by the least for which the contour can move there, and records from where. */
static void spread_costs(float *costs, guint *from, guint n) {
  for (guint i = 0; i < n; i++)
    from[i] = i;
  for (guint step = 1; step < 2 * n - 1; step++) {
    guint to = step < n ? step : 2 * n - 2 - step, beside = step < n ? to - 1 : to + 1;
    if (costs[beside] + ROUGHNESS_COST < costs[to]) {
      costs[to] = costs[beside] + ROUGHNESS_COST;
      from[to] = from[beside];
    }
  }
}

/* Returns the distance of the contour along each ray. */
static guint *find_cheapest(const IbFlatArt *art, const GArray *rays, const GArray *others,
                            float spacing, guint n) {
  g_autofree float *costs = g_new0(float, n);
  g_autofree guint *from = g_new(guint, (gsize)rays->len * n);
  for (guint r = 0; r < rays->len; r++) {
    spread_costs(costs, from + (gsize)r * n, n);
    add_ray_costs(art, &g_array_index(rays, Ray, r), others, spacing, costs, n);
  }
  guint *distances = g_new(guint, rays->len), best = 0;
  for (guint i = 1; i < n; i++)
    best = costs[i] < costs[best] ? i : best;
  for (guint r = rays->len; r-- > 0; best = from[(gsize)r * n + best])
    distances[r] = best;
  return distances;
}

IbLine *ib_limb_contour(const IbFlatArt *art, const IbBone *bones, const float *radii, guint n,
                        const GArray *others) {
  float widest = 0;
  for (guint i = 0; i < n; i++)
    widest = MAX(widest, radii[i]);
  float spacing = MAX(widest / 10, 1.5f);
  g_autoptr(GArray) rays = make_rays(bones, radii, n, spacing);
  g_autofree guint *distances =
      find_cheapest(art, rays, others, spacing, (guint)(RAY_RADII * widest) + 2);
  g_autofree IbPoint *points = g_new(IbPoint, rays->len);
  for (guint r = 0; r < rays->len; r++) {
    /* The distances are whole pixels, and their mean with their neighbours' has no steps. */
    float sum = 0, count = 0;
    for (guint i = r - MIN(r, 2); i < MIN(r + 3, rays->len); i++) {
      gboolean is_near = ABS((int)distances[i] - (int)distances[r]) <= 2;
      sum += is_near * distances[i];
      count += is_near;
    }
    const Ray *ray = &g_array_index(rays, Ray, r);
    float distance = sum / count;
    gboolean is_free = !is_inside(art, ray, distances[r]) && !is_inside(art, ray, distance + 2);
    points[r] = ib_step(ray->from, ray->way, distance + is_free);
  }
  return ib_line_new(points, rays->len, TRUE);
}
