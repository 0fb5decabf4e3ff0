/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/scene-graph.h"

#include "core/art/key-shape.h"
#include "core/plan/travel.h"

/* A child that was picked up by a parent squashed below this share of its size would be flung away
 * as that grew again. */
#define LEAST_STRETCH 0.05f

typedef struct Node Node;

/* One stretch of time with one parent. */
typedef struct {
  double time;
  const Node *parent;   /* or NULL */
  int bone;             /* of the parent's skeleton, or -1 */
  float along;          /* the share of that bone at which the child rides */
  gboolean only_shifts; /* the child follows that point, and is not turned or scaled */

  /* What earlier parents have done to the child is kept as a turn about its pivot and a shift, so
   * that its own x and y still run along the canvas. */
  IbAffine turn;
  IbPoint shift;
  IbAffine offset; /* from there to the frame that carries it */
} Attachment;

struct Node {
  const IbTrack *track;
  const IbTrackArt *art;
  const IbPoses *poses;
  IbPoint pivot;
  IbTransforms *transforms; /* NULL if it is still */
  IbTravel *travel;         /* NULL unless it advances or carries */
  GArray *attachments;      /* Attachment, in time order; NULL until they are found */
};

struct IbSceneGraph {
  const IbScene *scene;  /* the art's */
  const IbScene *placed; /* that which has the routes */
  Node *nodes;           /* for each track */
};

static IbPlacement placement_of(const Node *node, double time);

/* The pivot, moved as far as the keys have moved the art. A flip or a turn leaves it in place. */
static IbPoint travelled_pivot(const Node *node, double time) {
  return ib_add(node->pivot, ib_sub(ib_travel_centre(node->travel, time),
                                    ib_travel_centre(node->travel, node->art->times[0])));
}

/* The frame that the parent's keys give the child, on the canvas as the parent is drawn. */
static IbAffine frame_in_keys(const Attachment *attachment, double time) {
  const Node *parent = attachment->parent;
  if (attachment->bone < 0)
    return ib_affine_shift(travelled_pivot(parent, time));
  g_autofree IbBone *bones = ib_poses_at(parent->poses, time);
  const IbBone *bone = &bones[attachment->bone];
  float girth = ib_poses_girth_at(parent->poses, time);
  IbPoint along = ib_polar(1, ib_angle(ib_bone_vector(bone)));
  return (IbAffine){ib_scale(along, fabsf(girth)), ib_scale(ib_perpendicular(along), girth),
                    ib_lerp(bone->head, bone->tail, attachment->along)};
}

static IbAffine passed_on(const Attachment *attachment, IbAffine frame) {
  return attachment->only_shifts ? ib_affine_shift(frame.shift) : frame;
}

static IbAffine carrier_at(const Attachment *attachment, double time) {
  const Node *parent = attachment->parent;
  if (!parent)
    return ib_affine_identity();
  IbAffine frame = frame_in_keys(attachment, ib_track_time(&parent->art->clock, time).time);
  return passed_on(attachment, ib_affine_then(frame, placement_of(parent, time).transform));
}

/* The one that holds at that time, or NULL. */
static const Attachment *attachment_at(const Node *node, double time) {
  for (guint i = node->attachments->len; i-- > 0;)
    if (g_array_index(node->attachments, Attachment, i).time <= time + IB_TIME_EPSILON)
      return &g_array_index(node->attachments, Attachment, i);
  return NULL;
}

/* What its parents add to `own`, which is the node's own transform at that time. */
static IbAffine inherited_at(const Node *node, IbAffine own, double time) {
  const Attachment *attachment = attachment_at(node, time);
  if (!attachment)
    return ib_affine_identity();
  IbPoint pivot = ib_affine_apply(own, node->pivot);
  IbAffine kept = ib_affine_through(attachment->turn, pivot, ib_add(pivot, attachment->shift));
  return ib_affine_then(ib_affine_then(kept, attachment->offset), carrier_at(attachment, time));
}

static IbPlacement own_placement(const Node *node, double time) {
  IbTrackTime own = ib_track_time(&node->art->clock, time);
  IbPlacement placement = ib_transforms_at(node->transforms, own.stepped);
  if (node->art->clock.loop == IB_LOOP_ADVANCE)
    placement.transform =
        ib_affine_then(ib_affine_shift(ib_travel_advance(node->travel, own)), placement.transform);
  placement.opacity *= own.shows;
  return placement;
}

static IbPlacement placement_of(const Node *node, double time) {
  IbPlacement own = own_placement(node, time);
  return (IbPlacement){ib_affine_then(own.transform, inherited_at(node, own.transform, time)),
                       own.opacity};
}

static int find_bone(const Node *parent, const IbParentKey *key) {
  if (!parent->poses || !key->has_bone ||
      !ib_path_has_joint(ib_track_first_bones(parent->track), key->bone, TRUE))
    return -1;
  return ib_poses_find_named_bone(parent->poses, key->bone);
}

/* A bone's length differs a little from pose to pose, so the child rides at the point of it that is
 * nearest to `point`. `time` is among the parent's keys. */
static float share_of_bone(const Attachment *attachment, IbPoint point, double time) {
  if (attachment->bone < 0)
    return 0;
  g_autofree IbBone *bones = ib_poses_at(attachment->parent->poses, time);
  const IbBone *bone = &bones[attachment->bone];
  return ib_project(point, bone->head, bone->tail);
}

static gboolean is_flat(IbAffine a) {
  return fabsf(ib_affine_area(a)) <= LEAST_STRETCH * MAX(ib_norm(a.x), ib_norm(a.y));
}

static void bind(const Node *node, Attachment *attachment) {
  const Node *parent = attachment->parent;
  double time = attachment->time;
  IbAffine placed = parent ? placement_of(parent, time).transform : ib_affine_identity();
  attachment->turn = attachment->offset = ib_affine_identity();
  attachment->only_shifts = node->track->kind == IB_TRACK_CAMERA;
  if (parent && time < node->art->clock.start + IB_TIME_EPSILON) {
    attachment->along = share_of_bone(attachment, node->pivot, parent->art->times[0]);
    attachment->offset =
        ib_affine_invert(passed_on(attachment, frame_in_keys(attachment, parent->art->times[0])));
    return;
  }

  IbAffine own = own_placement(node, time).transform;
  IbPoint pivot = ib_affine_apply(own, node->pivot);
  attachment->turn = inherited_at(node, own, time);
  IbPoint position = ib_affine_apply(attachment->turn, pivot);
  attachment->shift = ib_sub(position, pivot);
  if (!parent)
    return;
  attachment->only_shifts |= is_flat(placed);
  attachment->along = share_of_bone(attachment, ib_affine_apply(ib_affine_invert(placed), position),
                                    ib_track_time(&parent->art->clock, time).time);
  attachment->offset = ib_affine_invert(carrier_at(attachment, time));
}

static void need_travel(Node *node) {
  if (!node->travel)
    node->travel = ib_travel_new(node->art, node->poses);
}

/* A route depends on where the earlier parents have left the track, and a later parent on where the
 * route has. So both are added in order of time, after the parents' own. There is no circle. */
static gboolean attach(const IbSceneGraph *graph, Node *node, GError **error) {
  if (node->attachments || !node->art)
    return TRUE;
  node->attachments = g_array_new(FALSE, FALSE, sizeof(Attachment));
  const GArray *keys = node->track->parents;
  const IbScene *placed = graph->placed;
  Attachment attachment = {0};
  IbHandling handling = {0};
  for (guint i = 0; i < keys->len; i++) {
    const IbParentKey *key = &g_array_index(keys, IbParentKey, i);
    if (!ib_transforms_add_routes(node->transforms, placed, key->time, handling, error))
      return FALSE;
    handling.was_let_go |= attachment.parent != NULL;
    attachment = (Attachment){key->time, .bone = -1};
    if (ib_scene_find_track(graph->scene, key->track) &&
        graph->nodes[ib_scene_track_index(graph->scene, key->track)].art) {
      Node *parent = &graph->nodes[ib_scene_track_index(graph->scene, key->track)];
      if (!attach(graph, parent, error))
        return FALSE;
      need_travel(parent);
      attachment = (Attachment){key->time, parent, .bone = find_bone(parent, key)};
    }
    bind(node, &attachment);
    g_array_append_val(node->attachments, attachment);
    handling.shift = attachment.shift;
  }
  return ib_transforms_add_routes(node->transforms, placed, G_MAXDOUBLE, handling, error);
}

/* The bounds of the first key that has art, or of a camera's first shot. */
static IbBox find_box(const Node *node) {
  IbRect canvas = node->art->snapshot->canvas;
  IbBox box = {ib_point(0, 0), ib_point(canvas.width, canvas.height)};
  if (node->track->kind == IB_TRACK_CAMERA && ib_art_key(node->art, 0)->camera) {
    IbSimilarity shot = ib_art_key(node->art, 0)->shot;
    return ib_box_around(
        (IbPoint[]){ib_similarity_apply(shot, box.low), ib_similarity_apply(shot, box.high)}, 2);
  }
  for (guint k = 0; k < node->art->keys->len; k++)
    if (ib_key_box(ib_art_key(node->art, k)->shows, &box))
      break;
  return box;
}

static void prepare_node(Node *node) {
  IbBox box = find_box(node);
  node->pivot = node->track->has_pivot ? node->track->pivot : ib_lerp(box.low, box.high, 0.5f);
  node->transforms = ib_transforms_new(node->track->transforms, node->pivot);
  if (node->art->clock.loop == IB_LOOP_ADVANCE)
    need_travel(node);
}

IbSceneGraph *ib_scene_graph_new(const IbSceneArt *art, const IbScene *placed,
                                 const IbPoses *const *poses, GError **error) {
  const IbScene *scene = art->scene;
  g_autoptr(IbSceneGraph) graph = g_new(IbSceneGraph, 1);
  *graph = (IbSceneGraph){scene, placed, g_new0(Node, scene->tracks->len)};
  for (guint t = 0; t < scene->tracks->len; t++) {
    Node *node = &graph->nodes[t];
    const IbTrack *track = ib_scene_find_track(placed, ib_scene_track(scene, t)->id);
    *node = (Node){track ? track : ib_scene_track(scene, t), ib_scene_art_track(art, t),
                   .poses = poses[t]};
    if (node->art)
      prepare_node(node);
  }
  for (guint t = 0; t < scene->tracks->len; t++)
    if (!attach(graph, &graph->nodes[t], error))
      return NULL;
  return g_steal_pointer(&graph);
}

void ib_scene_graph_free(IbSceneGraph *graph) {
  for (guint t = 0; t < graph->scene->tracks->len; t++) {
    Node *node = &graph->nodes[t];
    g_clear_pointer(&node->transforms, ib_transforms_free);
    g_clear_pointer(&node->travel, ib_travel_free);
    g_clear_pointer(&node->attachments, g_array_unref);
  }
  g_free(graph->nodes);
  g_free(graph);
}

IbPlacement ib_scene_graph_at(const IbSceneGraph *graph, guint track, double time) {
  const Node *node = &graph->nodes[track];
  return node->art ? placement_of(node, time) : (IbPlacement){ib_affine_identity(), 1};
}

IbTransformState ib_scene_graph_state(const IbSceneGraph *graph, guint track, double time) {
  const Node *node = &graph->nodes[track];
  IbTransformState state = {.pivot = node->pivot,
                            .axes = ib_affine_identity(),
                            .transform = ib_scene_graph_at(graph, track, time).transform};
  if (!node->art) {
    for (IbChannel c = 0; c < IB_CHANNELS; c++)
      state.values[c] = ib_channel_default(c);
    const IbPixels *pixels = ib_track_key(node->track, 0)->picture.pixels;
    state.pivot = pixels ? ib_rect_centre(pixels->rect) : state.pivot;
    return state;
  }
  ib_transforms_values(node->transforms, time, state.values);
  const Attachment *attachment = attachment_at(node, time);
  if (attachment)
    state.axes =
        ib_affine_then(ib_affine_then(ib_affine_shift(attachment->shift), attachment->offset),
                       carrier_at(attachment, time));
  return state;
}

IbLine *ib_scene_graph_route(const IbSceneGraph *graph, guint track, double from, double to) {
  const Node *node = &graph->nodes[track];
  g_autoptr(IbLine) line = node->art ? ib_transforms_route(node->transforms, from, to) : NULL;
  const Attachment *attachment = line ? attachment_at(node, from) : NULL;
  return attachment ? ib_line_mapped(line, ib_affine_shift(attachment->shift))
                    : g_steal_pointer(&line);
}
