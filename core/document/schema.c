/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/schema.h"

#include "core/geom/dashes.h"
#include "core/model/limits.h"

/* The least radius of a weight dab, in pixels. A smaller one would miss every vertex of a mesh. */
#define MIN_RADIUS 0.1

#define ITEM(name, need) {name, IB_VALUE_ITEM, need, .least = 0}
#define INDEX(name, need) {name, IB_VALUE_WHOLE, need, .most = G_MAXINT}
#define LAYER_OR_PATH ITEM("layer", IB_NEED_EITHER), ITEM("path", IB_NEED_OPTIONAL)
#define STROKE ITEM("path", IB_NEED_ALWAYS), INDEX("stroke", IB_NEED_ALWAYS)
#define JOINT STROKE, INDEX("anchor", IB_NEED_ALWAYS)
#define SIGNED(name, kind, limit) {name, kind, .least = -(limit), .most = (limit)}
#define TIME(name, need) {name, IB_VALUE_NUMBER, need, .most = IB_MAX_TIME}
#define EASING {"easing", IB_VALUE_WORD, .words = ib_easing_choices}
#define CURVE SIGNED("curve", IB_VALUE_CURVE, IB_MAX_CURVE)
#define TURNS SIGNED("turns", IB_VALUE_WHOLE, IB_MAX_TURNS)

const IbChoice ib_direction_words[] = {
    {.name = "auto"}, {.name = "same"}, {.name = "reversed"}, {0}};
const IbChoice ib_cap_words[] = {{.name = "round"}, {.name = "butt"}, {.name = "square"}, {0}};
const IbChoice ib_join_words[] = {{.name = "round"}, {.name = "miter"}, {.name = "bevel"}, {0}};
const IbChoice ib_loop_words[] = {
    {.name = "once"}, {.name = "cycle"}, {.name = "ping-pong"}, {.name = "advance"}, {0}};

const char *const ib_channel_members[] = {"x", "y", "angle", "scale", "scale", "opacity"};

static const IbMember key_members[] = {
    LAYER_OR_PATH, EASING,
    CURVE,         {"inbetweens", IB_VALUE_WHOLE, .least = -1, .most = IB_MAX_INBETWEENS},
    TURNS,         {"pieces", .kind = IB_VALUE_ITEMS},
    {0},
};

static const IbMember stroke_members[] = {STROKE, {0}};

static const IbMember pair_members[] = {
    {"from", IB_VALUE_END, IB_NEED_ALWAYS, .members = stroke_members},
    {"to", IB_VALUE_END, IB_NEED_ALWAYS, .members = stroke_members},
    {"direction", IB_VALUE_WORD, .words = ib_direction_words},
    {0},
};

static const IbMember style_members[] = {
    ITEM("path", IB_NEED_ALWAYS),
    INDEX("stroke", IB_NEED_OPTIONAL),
    {"color", .kind = IB_VALUE_COLOR},
    {"fill", .kind = IB_VALUE_COLOR},
    {"width", IB_VALUE_NUMBER, .most = IB_MAX_STROKE_WIDTH},
    {"softness", IB_VALUE_NUMBER, .most = IB_MAX_SOFTNESS},
    {"cap", IB_VALUE_WORD, .words = ib_cap_words},
    {"join", IB_VALUE_WORD, .words = ib_join_words},
    {"dashes", IB_VALUE_DASHES, IB_NEED_BY_NEXT, .most = IB_MAX_DASH_LENGTH},
    {"dash-offset", IB_VALUE_NUMBER, .least = -IB_MAX_DASH_LENGTH, .most = IB_MAX_DASH_LENGTH},
    {"pressure", IB_VALUE_NUMBERS, .most = IB_MAX_PRESSURE},
    {0},
};

static const IbMember held_members[] = {LAYER_OR_PATH, {0}};

static const IbMember bone_members[] = {
    JOINT,
    {"depth", IB_VALUE_NUMBER, .least = -IB_MAX_DEPTH, .most = IB_MAX_DEPTH},
    {0},
};

static const IbMember weight_members[] = {
    JOINT,
    {"x", IB_VALUE_NUMBER, IB_NEED_ALWAYS, .least = -IB_MAX_COORDINATE, .most = IB_MAX_COORDINATE},
    {"y", IB_VALUE_NUMBER, IB_NEED_ALWAYS, .least = -IB_MAX_COORDINATE, .most = IB_MAX_COORDINATE},
    {"radius", IB_VALUE_NUMBER, IB_NEED_ALWAYS, .least = MIN_RADIUS, .most = IB_MAX_COORDINATE},
    {"weight", IB_VALUE_NUMBER, IB_NEED_ALWAYS, .most = 1},
    {0},
};

static const IbMember pin_members[] = {JOINT, {0}};

static const IbMember transform_members[] = {
    TIME("time", IB_NEED_ALWAYS),
    SIGNED("x", IB_VALUE_NUMBER, IB_MAX_COORDINATE),
    SIGNED("y", IB_VALUE_NUMBER, IB_MAX_COORDINATE),
    SIGNED("angle", IB_VALUE_NUMBER, IB_MAX_ANGLE),
    SIGNED("scale", IB_VALUE_SCALE, IB_MAX_SCALE),
    {"opacity", IB_VALUE_NUMBER, .most = 1},
    EASING,
    CURVE,
    ITEM("route", IB_NEED_BY_NEXT),
    {"orient", .kind = IB_VALUE_BOOLEAN},
    {0},
};

static const IbMember carrier_members[] = {
    INDEX("stroke", IB_NEED_ALWAYS), INDEX("anchor", IB_NEED_ALWAYS), {0}};

static const IbMember piece_members[] = {
    LAYER_OR_PATH,
    {"bone", IB_VALUE_OBJECT, IB_NEED_ALWAYS, .members = carrier_members},
    {0},
};

static const IbMember parent_members[] = {
    TIME("time", IB_NEED_ALWAYS),
    {"track", IB_VALUE_TRACK, .need = IB_NEED_ALWAYS},
    {"bone", IB_VALUE_OBJECT, .members = carrier_members},
    {0},
};

static const IbMember track_members[] = {
    {"name", IB_VALUE_TEXT, .need = IB_NEED_ALWAYS},
    {"layers", .kind = IB_VALUE_ITEMS},
    {"paths", .kind = IB_VALUE_ITEMS},
    TIME("start", IB_NEED_OPTIONAL),
    TIME("end", IB_NEED_OPTIONAL),
    {"loop", IB_VALUE_WORD, .words = ib_loop_words},
    EASING,
    TURNS,
    {"step", IB_VALUE_WHOLE, .least = 1, .most = IB_MAX_STEP},
    SIGNED("pivot", IB_VALUE_POINT, IB_MAX_COORDINATE),
    {"transforms", IB_VALUE_ENTRIES, .most = IB_MAX_TRANSFORMS, .members = transform_members},
    {"parents", IB_VALUE_ENTRIES, .most = IB_MAX_TRANSFORMS, .members = parent_members},
    {0},
};

const IbMember ib_document_members[] = {
    {"version", IB_VALUE_WHOLE, IB_NEED_ALWAYS, .least = 1, .most = IB_DOCUMENT_VERSION},
    {"wait", IB_VALUE_NUMBER, .most = IB_MAX_DURATION},
    {"duration", IB_VALUE_NUMBER, .least = 1, .most = IB_MAX_TIME},
    {"tracks", IB_VALUE_ENTRIES, .most = IB_MAX_TRACKS, .members = track_members},
    {"keys", IB_VALUE_ENTRIES, .members = key_members},
    {"pairs", IB_VALUE_ENTRIES, .members = pair_members},
    {"styles", IB_VALUE_ENTRIES, .members = style_members},
    {"held", IB_VALUE_ENTRIES, .members = held_members},
    {"bones", IB_VALUE_ENTRIES, .members = bone_members},
    {"weights", IB_VALUE_ENTRIES, .members = weight_members},
    {"pins", IB_VALUE_ENTRIES, .members = pin_members},
    {"pieces", IB_VALUE_ENTRIES, .members = piece_members},
    {"editor", .kind = IB_VALUE_FREE},
    {0},
};

const IbMember ib_reference_members[] = {
    {"id", IB_VALUE_TEXT, .need = IB_NEED_ALWAYS},
    {"name", IB_VALUE_TEXT, .need = IB_NEED_ALWAYS},
    INDEX("strokes", IB_NEED_OPTIONAL),
    INDEX("anchors", IB_NEED_OPTIONAL),
    SIGNED("canvas", IB_VALUE_POINT, IB_MAX_COORDINATE),
    SIGNED("corner", IB_VALUE_POINT, IB_MAX_COORDINATE),
    SIGNED("size", IB_VALUE_POINT, IB_MAX_COORDINATE),
    {0},
};

const IbMember *ib_member_find(const IbMember *members, const char *name) {
  for (const IbMember *member = members; member->name; member++)
    if (g_str_equal(member->name, name))
      return member;
  return NULL;
}

int ib_word_find(const IbChoice *words, const char *word) {
  for (int i = 0; words[i].name; i++)
    if (g_strcmp0(words[i].name, word) == 0)
      return i;
  return -1;
}
