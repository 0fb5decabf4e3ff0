/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/animation.h"

/* Builds snapshots and measures results, so that the core is tested without GIMP. */

/* In place of g_test_init(). Random numbers are the same on every run unless --seed is given. */
void fixture_init(int *argc, char ***argv);

#define P(x, y) ib_point(x, y)
#define POINTS(...) (IbPoint[]){__VA_ARGS__}, G_N_ELEMENTS(((IbPoint[]){__VA_ARGS__}))
#define OPEN(...) curve_through(POINTS(__VA_ARGS__), FALSE)
#define CLOSED(...) curve_through(POINTS(__VA_ARGS__), TRUE)

#define assert_near(a, b, within) g_assert_cmpfloat_with_epsilon(a, b, within)
#define assert_at(point, wanted, within) g_assert_cmpfloat(ib_distance(point, wanted), <=, within)

extern const IbColor black, white, red, green, blue;

IbCurve *curve_through(const IbPoint *points, guint n, gboolean closed);
IbCurve *ellipse(IbPoint centre, float across, float down, guint nodes);
IbCurve *circle(IbPoint centre, float radius);
IbCurve *bar(float y); /* from x = 100 to 300 */

/* A smooth open curve about `size` pixels long. */
IbCurve *random_curve(IbPoint start, float size);
float random_between(float low, float high);

/* Changes the curve in place, and returns it: multiplied by `turn` about `pivot`, then shifted. */
IbCurve *moved(IbCurve *curve, IbPoint pivot, IbPoint turn, IbPoint shift);
IbCurve *reversed(IbCurve *curve);
IbCurve *copied(const IbCurve *curve);

/* 400 x 400, 8-bit sRGB. Items go on top, and paths take over their curves. */
IbSnapshot *new_image(void);
IbLayer *add_layer(IbSnapshot *image, const char *name);
IbLayer *add_painted(IbSnapshot *image, const char *name, IbRect rect, IbColor color);
IbBlend in_mode(IbMode mode);
IbPath *add_path_of(IbSnapshot *image, const char *name, IbCurve *const *curves);
#define add_path(image, name, ...) add_path_of(image, name, (IbCurve *[]){__VA_ARGS__, NULL})

/* An empty layer, and a path of the same name. */
#define add_key(image, name, ...) (add_layer(image, name), add_path(image, name, __VA_ARGS__))

/* Must succeed. NULL settings are the defaults. */
IbAnimation *animate(IbSnapshot *image, const IbSettings *settings);
gboolean has_warning(const IbAnimation *animation, const char *text);

static inline const IbTrackArt *lead_of(const IbAnimation *animation) {
  return ib_plan_lead(animation->plan);
}

/* All that shows at a position among the lead's keys, and just the lead's drawing. */
IbDrawList *list_at(const IbAnimation *animation, double position);
IbDrawing *drawing_at(const IbAnimation *animation, double position);

IbPixels *render_plan(const IbPlan *plan, double time);
IbPixels *render(const IbAnimation *animation, double position);
IbColor color_at(const IbPixels *pixels, int x, int y); /* transparent outside */
double total_alpha(const IbPixels *pixels);

/* The greatest distance from either line to the other. */
float lines_apart(const IbLine *a, const IbLine *b);

/* From the curve, which it frees, to the nearest mark. */
float off_by(const IbDrawing *drawing, IbCurve *wanted);
