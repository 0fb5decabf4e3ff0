/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/image/surface.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"

/* The share of the brush's radius between dabs. */
#define DAB_SPACING 0.4f

/* Pixels on the longer side of the overlay, and the least side of a square in it. */
#define OVERLAY_SIDE 1024
#define MIN_SQUARE 12

/* The opacity of the other bones' colours while one is selected. */
#define UNSELECTED_ALPHA 0.35

typedef struct {
  IbPreparedScene *prepared; /* the overlay was made for this and `bone`; or NULL */
  int bone;
  cairo_surface_t *overlay;
  double scale;
} State;

typedef struct {
  const State *state;
  cairo_t *cr;
} OverlayContext;

static const char *hint(const IbSession *session) {
  if (!ib_scene_rest_key(ib_session_scene(session)))
    return _("Weights say which bone moves what. Draw a skeleton with the Bones tool first.");
  return session->bone < 0
             ? _("Each color is the art that one bone moves. Click a bone to paint its weights.")
             : _("Drag to give art to this bone, and with Ctrl to take it away. Click another "
                 "bone to pick it.");
}

static void finish(IbToolContext *context) {
  State *state = context->state;
  g_clear_pointer(&state->prepared, ib_prepared_unref);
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
    sum.alpha += share * (selected < 0 || weights->bones[i] == selected ? 0.85 : UNSELECTED_ALPHA);
  }
  return sum;
}

static void paint_piece(const IbMesh *mesh, const IbWeights *weights, gpointer data) {
  const OverlayContext *overlay = data;
  double side = MAX(mesh->square * mesh->pixel_size * overlay->state->scale + 1, MIN_SQUARE);
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    if (patch->is_air)
      continue;
    GdkRGBA color = blend_colors(&weights[patch->corners[0]], overlay->state->bone);
    IbPoint centre = ib_scale(patch->centre, overlay->state->scale);
    gdk_cairo_set_source_rgba(overlay->cr, &color);
    cairo_rectangle(overlay->cr, centre.x - side / 2, centre.y - side / 2, side, side);
    cairo_fill(overlay->cr);
  }
}

static void make_overlay(IbToolContext *context, IbPreparedScene *prepared) {
  State *state = context->state;
  IbRect canvas = prepared->scene->image->canvas;
  double scale = (double)OVERLAY_SIDE / MAX(canvas.width, canvas.height);
  finish(context);
  *state = (State){ib_prepared_ref(prepared), context->session->bone,
                   ib_surface_new(CAIRO_FORMAT_ARGB32, (int)ceil(canvas.width * scale),
                                  (int)ceil(canvas.height * scale)),
                   scale};
  g_autoptr(cairo_t) cr = cairo_create(state->overlay);
  cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
  ib_plan_show_weights(prepared->plan, prepared->scene->active->id, paint_piece,
                       &(OverlayContext){state, cr});
}

static gboolean press(IbToolContext *context) {
  const IbSkeleton *skeleton = context->edit->prepared->skeleton;
  if (skeleton && context->session->bone < 0) {
    ib_session_select_bone(context->session, ib_pick_bone(context, skeleton->bones, skeleton->n));
    return FALSE;
  }
  return skeleton != NULL;
}

static void add_dabs(const IbToolContext *context) {
  const IbSession *session = context->session;
  g_autoptr(IbLine) line = ib_drag_line(context, FALSE);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  guint steps = (guint)(measure->length / (DAB_SPACING * session->dab_radius));
  for (guint i = 0; i <= steps; i++) {
    IbBoneValue dab = {ib_bone_head(context->edit->prepared->skeleton, session->bone),
                       context->modifiers & ib_primary_mask() ? 0 : session->dab_weight,
                       ib_measure_point(measure, (double)i / MAX(steps, 1)), session->dab_radius};
    g_array_append_val(context->edit->scene->active->dabs, dab);
  }
}

static void release(IbToolContext *context) {
  const IbSkeleton *skeleton = context->edit->prepared->skeleton;
  int clicked = context->has_moved ? -1 : ib_pick_bone(context, skeleton->bones, skeleton->n);
  if (clicked >= 0) {
    ib_session_select_bone(context->session, clicked);
    return;
  }
  add_dabs(context);
  ib_session_commit(context->session, context->edit, NULL);
}

static void draw_brush(cairo_t *cr, const IbToolContext *context) {
  const IbSession *session = context->session;
  GdkRGBA color = ib_nth_color(session->bone);
  color.alpha = 0.4;
  for (guint i = 0; context->has_moved && i < context->samples->len; i++)
    cairo_line_to(cr, g_array_index(context->samples, IbPenSample, i).at.x,
                  g_array_index(context->samples, IbPenSample, i).at.y);
  ib_cairo_stroke(cr, context, color, 2 * session->dab_radius / context->pixel);
  if (context->is_inside)
    cairo_arc(cr, context->at.x, context->at.y, session->dab_radius, 0, 2 * G_PI);
  ib_cairo_stroke(cr, context, ib_nth_color(session->bone), 1.5);
}

/* The bone is a thin line, so that it does not hide the weights of a stroke that it lies along. */
static void draw_bone(cairo_t *cr, const IbToolContext *context, IbBone bone, guint index) {
  gboolean is_selected = (int)index == context->session->bone;
  cairo_move_to(cr, bone.head.x, bone.head.y);
  cairo_line_to(cr, bone.tail.x, bone.tail.y);
  ib_cairo_stroke(cr, context, (GdkRGBA){0, 0, 0, 0.8}, is_selected ? 2.5 : 1);
  ib_draw_dot(cr, context, bone.tail, 2, (GdkRGBA){1, 1, 1, 1});
  ib_draw_dot(cr, context, ib_lerp(bone.head, bone.tail, 0.5f), is_selected ? 7 : 4.5,
              ib_nth_color(index));
}

static void draw(IbToolContext *context, cairo_t *cr) {
  const State *state = context->state;
  IbPreparedScene *prepared = context->session->prepared;
  if (!prepared || !prepared->plan || !prepared->skeleton)
    return;
  if (state->prepared != prepared || state->bone != context->session->bone)
    make_overlay(context, prepared);
  ib_fade_canvas(cr, context);
  cairo_save(cr);
  cairo_scale(cr, 1 / state->scale, 1 / state->scale);
  cairo_set_source_surface(cr, state->overlay, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
  cairo_paint(cr);
  cairo_restore(cr);
  for (guint i = 0; i < prepared->skeleton->n; i++)
    draw_bone(cr, context, prepared->skeleton->bones[i], i);
  if (state->bone >= 0)
    draw_brush(cr, context);
}

const IbTool ib_weights_tool = {
    .label = N_("Weights"),
    .tooltip = N_("Paint which bone moves each part of the figure"),
    .icon = "gimp-tool-airbrush",
    .accelerator = "w",
    .options = IB_OPTIONS_WEIGHTS,
    .works_at_rest = TRUE,
    .shows_pointer = TRUE,
    .fades_canvas = TRUE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .release = release,
    .finish = finish,
    .draw = draw,
};
