/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/image/surface.h"
#include "ui/editor/overlay.h"

/* The share of the brush's radius between dabs. */
#define DAB_SPACING 0.4f

/* Pixels on the longer side of the overlay, and the least side of a square in it. */
#define OVERLAY_SIDE 1024
#define LEAST_SQUARE 12

/* How much the colours of the other bones show while one is selected. */
#define UNSELECTED 0.35

typedef struct {
  IbTake *take; /* that the overlay is of, with that bone selected; or NULL */
  int bone;
  cairo_surface_t *overlay;
  double scale;
} State;

typedef struct {
  const State *state;
  cairo_t *cr;
} Painting;

static const char *hint(const IbSession *session) {
  if (ib_work_rest_key(ib_session_work(session)) < 0)
    return _("Weights say which bone moves what. Draw a skeleton with the Bones tool first.");
  return session->bone < 0
             ? _("Each color is the art that one bone moves. Click a bone to paint its weights.")
             : _("Drag to give art to this bone, and with Ctrl to take it away. Click another "
                 "bone to pick it.");
}

static void finish(IbHand *hand) {
  State *state = hand->state;
  g_clear_pointer(&state->take, ib_take_unref);
  g_clear_pointer(&state->overlay, cairo_surface_destroy);
}

static GdkRGBA blend_colors(const IbWeights *weights, int selected) {
  GdkRGBA sum = {0};
  for (int i = 0; i < IB_INFLUENCES; i++) {
    GdkRGBA color = ib_nth_color(weights->bones[i]);
    double share = weights->weights[i];
    sum.red += share * color.red;
    sum.green += share * color.green;
    sum.blue += share * color.blue;
    sum.alpha += share * (selected < 0 || weights->bones[i] == selected ? 0.85 : UNSELECTED);
  }
  return sum;
}

static void paint_piece(const IbMesh *mesh, const IbWeights *weights, gpointer data) {
  const Painting *painting = data;
  double side = MAX(mesh->square * mesh->pixel_size * painting->state->scale + 1, LEAST_SQUARE);
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    if (patch->is_air)
      continue;
    GdkRGBA color = blend_colors(&weights[patch->corners[0]], painting->state->bone);
    IbPoint centre = ib_scale(patch->centre, painting->state->scale);
    gdk_cairo_set_source_rgba(painting->cr, &color);
    cairo_rectangle(painting->cr, centre.x - side / 2, centre.y - side / 2, side, side);
    cairo_fill(painting->cr);
  }
}

static void make_overlay(IbHand *hand, IbTake *take) {
  State *state = hand->state;
  IbRect canvas = take->work->image->canvas;
  double scale = (double)OVERLAY_SIDE / MAX(canvas.width, canvas.height);
  finish(hand);
  *state = (State){ib_take_ref(take), hand->session->bone,
                   ib_surface_new(CAIRO_FORMAT_ARGB32, (int)ceil(canvas.width * scale),
                                  (int)ceil(canvas.height * scale)),
                   scale};
  g_autoptr(cairo_t) cr = cairo_create(state->overlay);
  cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
  ib_plan_show_weights(take->plan, paint_piece, &(Painting){state, cr});
}

static gboolean press(IbHand *hand) {
  const IbSkeleton *skeleton = hand->edit->take->skeleton;
  if (skeleton && hand->session->bone < 0) {
    ib_session_select_bone(hand->session, ib_hand_bone(hand, skeleton->bones, skeleton->n));
    return FALSE;
  }
  return skeleton != NULL;
}

static void add_dabs(const IbHand *hand) {
  const IbSession *session = hand->session;
  g_autoptr(IbLine) line = ib_hand_line(hand, FALSE);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  guint steps = (guint)(measure->length / (DAB_SPACING * session->dab_radius));
  for (guint i = 0; i <= steps; i++) {
    IbWorkNote dab = {ib_bone_head(hand->edit->take->skeleton, session->bone),
                      hand->modifiers & GDK_CONTROL_MASK ? 0 : session->dab_weight,
                      ib_measure_point(measure, (double)i / MAX(steps, 1)), session->dab_radius};
    g_array_append_val(hand->edit->work->dabs, dab);
  }
}

static void release(IbHand *hand) {
  const IbSkeleton *skeleton = hand->edit->take->skeleton;
  int clicked = hand->has_moved ? -1 : ib_hand_bone(hand, skeleton->bones, skeleton->n);
  if (clicked >= 0) {
    ib_session_select_bone(hand->session, clicked);
    return;
  }
  add_dabs(hand);
  ib_session_commit(hand->session, hand->edit, NULL);
}

static void draw_brush(cairo_t *cr, const IbHand *hand) {
  const IbSession *session = hand->session;
  GdkRGBA color = ib_nth_color(session->bone);
  color.alpha = 0.4;
  for (guint i = 0; hand->has_moved && i < hand->trace->len; i++)
    cairo_line_to(cr, g_array_index(hand->trace, IbPenSample, i).at.x,
                  g_array_index(hand->trace, IbPenSample, i).at.y);
  ib_stroke_in(cr, hand, color, 2 * session->dab_radius / hand->pixel);
  if (hand->is_inside)
    cairo_arc(cr, hand->at.x, hand->at.y, session->dab_radius, 0, 2 * G_PI);
  ib_stroke_in(cr, hand, ib_nth_color(session->bone), 1.5);
}

/* Thin, so that it does not hide the weights of a stroke that it lies along. */
static void draw_bone(cairo_t *cr, const IbHand *hand, IbBone bone, guint index) {
  gboolean is_selected = (int)index == hand->session->bone;
  cairo_move_to(cr, bone.head.x, bone.head.y);
  cairo_line_to(cr, bone.tail.x, bone.tail.y);
  ib_stroke_in(cr, hand, (GdkRGBA){0, 0, 0, 0.8}, is_selected ? 2.5 : 1);
  ib_draw_dot(cr, hand, bone.tail, 2, (GdkRGBA){1, 1, 1, 1});
  ib_draw_dot(cr, hand, ib_lerp(bone.head, bone.tail, 0.5f), is_selected ? 7 : 4.5,
              ib_nth_color(index));
}

static void draw(IbHand *hand, cairo_t *cr) {
  const State *state = hand->state;
  IbTake *take = hand->session->take;
  if (!take || !take->plan || !take->skeleton)
    return;
  if (state->take != take || state->bone != hand->session->bone)
    make_overlay(hand, take);
  ib_draw_veil(cr, hand);
  cairo_save(cr);
  cairo_scale(cr, 1 / state->scale, 1 / state->scale);
  cairo_set_source_surface(cr, state->overlay, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
  cairo_paint(cr);
  cairo_restore(cr);
  for (guint i = 0; i < take->skeleton->n; i++)
    draw_bone(cr, hand, take->skeleton->bones[i], i);
  if (state->bone >= 0)
    draw_brush(cr, hand);
}

const IbTool ib_weights_tool = {
    .label = N_("Weights"),
    .tooltip = N_("Paint which bone moves each part of the figure"),
    .icon = "gimp-tool-airbrush",
    .accelerator = "w",
    .options = IB_OPTIONS_WEIGHTS,
    .works_at_rest = TRUE,
    .shows_pointer = TRUE,
    .veils = TRUE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .release = release,
    .finish = finish,
    .draw = draw,
};
