/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/transforms.h"

#include "core/model/spacing.h"
#include "core/model/tally.h"
#include "core/motion/route.h"

/* The edges of a line that is sampled from a route. */
#define ROUTE_STEPS 96

/* The keys that give one channel, or that start a route. */
typedef struct {
  GArray *times;   /* double */
  GPtrArray *keys; /* IbTransformKey */
} Channel;

typedef struct {
  const IbTransformKey *to;
  IbRoute *route;
} Journey;

struct IbTransforms {
  GArray *keys;
  IbPoint pivot;
  guint unrouted; /* the first key whose route has not been added */
  Channel channels[IB_CHANNELS];
  Channel routes, oriented;
  Journey *journeys; /* for each key */
  IbPoint facing;    /* the way that the art points as it is drawn, if a route orients it */
  float side;        /* the sign of its x, or 0 if the art is never mirrored */
};

static IbTransformKey *key_at(const IbTransforms *transforms, guint index) {
  return &g_array_index(transforms->keys, IbTransformKey, index);
}

static const Journey *journey_from(const IbTransforms *transforms, const IbTransformKey *key) {
  return &transforms->journeys[key - key_at(transforms, 0)];
}

static Channel new_channel(void) {
  return (Channel){g_array_new(FALSE, FALSE, sizeof(double)), g_ptr_array_new()};
}

static void clear_channel(Channel *channel) {
  g_array_unref(channel->times);
  g_ptr_array_unref(channel->keys);
}

static void add_key(Channel *channel, IbTransformKey *key) {
  guint index = channel->keys->len;
  while (index > 0 && (IbTransformKey *)channel->keys->pdata[index - 1] > key)
    index--;
  g_array_insert_val(channel->times, index, key->time);
  g_ptr_array_insert(channel->keys, (int)index, key);
}

/* The index of the channel's last key at or before that time, or else 0. It must have a key. */
static guint find_key(const Channel *channel, double time) {
  const double *times = (double *)channel->times->data;
  guint last = channel->times->len - 1;
  time += IB_TIME_EPSILON;
  return last == 0 || time >= times[last] ? last : ib_bracket(times, last + 1, time);
}

static double progress(const IbTransformKey *from, const IbTransformKey *to, double time) {
  double since = time - from->time;
  return since < IB_TIME_EPSILON
             ? 0
             : ib_ease_with(from->easing, &from->curve, since / (to->time - from->time));
}

static double value_at(const IbTransforms *transforms, IbChannel index, double time,
                       double otherwise) {
  const Channel *channel = &transforms->channels[index];
  if (channel->keys->len == 0)
    return otherwise;
  guint k = find_key(channel, time);
  const IbTransformKey *from = channel->keys->pdata[k];
  if (k + 1 == channel->keys->len)
    return from->values[index];
  const IbTransformKey *to = channel->keys->pdata[k + 1];
  return from->values[index] + progress(from, to, time) * (to->values[index] - from->values[index]);
}

/* Makes the key give x and y, if it does not, and returns the pivot's position there. */
static IbPoint pass_through(IbTransforms *transforms, IbTransformKey *key, IbPoint position) {
  for (IbChannel c = IB_CHANNEL_X; c <= IB_CHANNEL_Y; c++)
    if (!ib_transform_key_gives(key, c)) {
      ib_transform_key_set(key, c, position.raw[c] - transforms->pivot.raw[c]);
      add_key(&transforms->channels[c], key);
    }
  return ib_add(transforms->pivot, ib_point(key->values[IB_CHANNEL_X], key->values[IB_CHANNEL_Y]));
}

static IbPoint keyed_position(const IbTransforms *transforms, double time) {
  return ib_add(transforms->pivot, ib_point(value_at(transforms, IB_CHANNEL_X, time, 0),
                                            value_at(transforms, IB_CHANNEL_Y, time, 0)));
}

static void add_journey(IbTransforms *transforms, IbTransformKey *key, IbTransformKey *to,
                        const IbCurve *curve, IbHandling handling) {
  g_autoptr(IbLine) drawn = ib_curve_flatten(curve, IB_FLATNESS);
  g_autoptr(IbLine) line = ib_line_mapped(drawn, ib_affine_shift(ib_scale(handling.shift, -1)));
  IbPoint start =
      pass_through(transforms, key,
                   handling.was_let_go ? keyed_position(transforms, key->time) : line->points[0]);
  IbPoint end = pass_through(transforms, to, ib_line_point(line, ib_line_edges(line)));
  IbRoute *route = ib_route_new(line, (double[]){0, 1}, start, end);
  transforms->journeys[key - key_at(transforms, 0)] = (Journey){to, route};
  add_key(&transforms->routes, key);
  if (!key->orients || ib_norm(ib_route_heading(route, 0)) == 0)
    return;

  /* Art is taken to be drawn level, and to face the side for which its first route sets off. A
   * track that was let go points as its parent left it. */
  if (transforms->oriented.keys->len == 0) {
    float side = ib_route_doubles_back(route, 1, 0) ? -1 : 1;
    transforms->facing = handling.was_let_go ? ib_route_heading(route, 0) : ib_point(side, 0);
    transforms->side = handling.was_let_go ? 0 : side;
  }
  add_key(&transforms->oriented, key);
}

gboolean ib_transforms_add_routes(IbTransforms *transforms, const IbScene *scene, double time,
                                  IbHandling handling, GError **error) {
  guint n = transforms->keys->len;
  for (; transforms->unrouted < n && key_at(transforms, transforms->unrouted)->time < time;
       transforms->unrouted++) {
    IbTransformKey *key = key_at(transforms, transforms->unrouted);
    const IbPath *path = key->route ? ib_snapshot_path(scene->image, key->route) : NULL;
    const IbCurve *curve = ib_scene_route(scene, key->route);
    guint next = transforms->unrouted;
    while (curve && next < n && key_at(transforms, next)->time <= key->time)
      next++;
    if (path && !ib_check_path(path, error))
      return FALSE;
    if (curve && next < n)
      add_journey(transforms, key, key_at(transforms, next), curve, handling);
  }
  return TRUE;
}

IbTransforms *ib_transforms_new(const GArray *keys, IbPoint pivot) {
  IbTransforms *transforms = g_new(IbTransforms, 1);
  *transforms = (IbTransforms){g_array_copy((GArray *)keys), pivot, .routes = new_channel(),
                               .oriented = new_channel(), .journeys = g_new0(Journey, keys->len)};
  for (IbChannel c = 0; c < IB_CHANNELS; c++) {
    transforms->channels[c] = new_channel();
    for (guint k = 0; k < keys->len; k++)
      if (ib_transform_key_gives(key_at(transforms, k), c))
        add_key(&transforms->channels[c], key_at(transforms, k));
  }
  return transforms;
}

void ib_transforms_free(IbTransforms *transforms) {
  for (guint k = 0; k < transforms->keys->len; k++)
    g_clear_pointer(&transforms->journeys[k].route, ib_route_free);
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    clear_channel(&transforms->channels[c]);
  clear_channel(&transforms->routes);
  clear_channel(&transforms->oriented);
  g_free(transforms->journeys);
  g_array_unref(transforms->keys);
  g_free(transforms);
}

/* The key that starts the latest route at that time, or else the first; NULL if there is no route.
 */
static const IbTransformKey *find_route(const IbTransforms *transforms, double time) {
  const Channel *routes = &transforms->routes;
  return routes->keys->len > 0 ? routes->keys->pdata[find_key(routes, time)] : NULL;
}

static IbPoint position_at(const IbTransforms *transforms, double time) {
  const IbTransformKey *key = find_route(transforms, time);
  const Journey *journey = key ? journey_from(transforms, key) : NULL;
  if (journey && time > key->time && time < journey->to->time)
    return ib_route_at(journey->route, progress(key, journey->to, time));
  return keyed_position(transforms, time);
}

/* The art keeps the heading of a route's end until the next one that orients it. */
static IbAffine orientation_at(const IbTransforms *transforms, double time) {
  const Channel *oriented = &transforms->oriented;
  if (oriented->keys->len == 0)
    return ib_affine_identity();
  const IbTransformKey *key = oriented->keys->pdata[find_key(oriented, time)];
  const Journey *journey = journey_from(transforms, key);
  float t = progress(key, journey->to, time), side = transforms->side;
  IbAffine turn = ib_affine_of(
      (IbSimilarity){.turn = ib_div(ib_route_heading(journey->route, t), transforms->facing)});
  if (side != 0 && ib_route_doubles_back(journey->route, side, t))
    turn.y = ib_scale(turn.y, -1);
  return turn;
}

/* Whole quarter turns are exact, so that they keep to the pixel grid. */
static IbPoint rotation_by(double degrees) {
  double radians = remainder(degrees, 360) * G_PI / 180;
  return remainder(degrees, 90) == 0 ? ib_point(round(cos(radians)), round(sin(radians)))
                                     : ib_polar(1, radians);
}

IbPlacement ib_transforms_at(const IbTransforms *transforms, double time) {
  IbPoint turn = rotation_by(value_at(transforms, IB_CHANNEL_ANGLE, time, 0));
  IbAffine own = {
      .x = ib_scale(turn, value_at(transforms, IB_CHANNEL_SCALE_X, time, 1)),
      .y = ib_scale(ib_perpendicular(turn), value_at(transforms, IB_CHANNEL_SCALE_Y, time, 1))};
  return (IbPlacement){ib_affine_through(ib_affine_then(own, orientation_at(transforms, time)),
                                         transforms->pivot, position_at(transforms, time)),
                       ib_clamp01(value_at(transforms, IB_CHANNEL_OPACITY, time, 1))};
}

void ib_transforms_values(const IbTransforms *transforms, double time, double values[IB_CHANNELS]) {
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    values[c] = value_at(transforms, c, time, ib_channel_default(c));
  IbPoint offset = ib_sub(position_at(transforms, time), transforms->pivot);
  values[IB_CHANNEL_X] = offset.x;
  values[IB_CHANNEL_Y] = offset.y;
}

IbLine *ib_transforms_route(const IbTransforms *transforms, double from, double to) {
  const IbTransformKey *key = find_route(transforms, from);
  const Journey *journey = key ? journey_from(transforms, key) : NULL;
  if (!journey || key->time > from + IB_TIME_EPSILON || journey->to->time < to - IB_TIME_EPSILON)
    return NULL;
  float first = progress(key, journey->to, from), last = progress(key, journey->to, to);
  IbLine *line = ib_line_new(NULL, ROUTE_STEPS + 1, FALSE);
  for (guint i = 0; i < line->n; i++)
    line->points[i] = ib_route_at(journey->route, ib_mix(first, last, (float)i / ROUTE_STEPS));
  return line;
}
