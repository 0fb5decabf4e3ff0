/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/documents.h"

/* Skeletons and art for the tests of bones. Angles are in degrees. */

#define SHOULDER P(100, 200)
#define ELBOW P(200, 200)

IbPoint heading(float length, float degrees);

/* Two bones of 100 pixels from SHOULDER; the second turns from the first. */
IbCurve *arm(float upper, float fore);

/* A path of bones for the layer of that name. */
IbPath *add_bones_of(IbSnapshot *image, const char *layer, IbCurve *const *chains);
#define add_bones(image, layer, ...) add_bones_of(image, layer, (IbCurve *[]){__VA_ARGS__, NULL})

/* An empty layer, and its bones. */
#define add_pose(image, name, ...) (add_layer(image, name), add_bones(image, name, __VA_ARGS__))

/* The key "a": a red bar 20 pixels thick along arm(0, 0), with those bones. */
IbSnapshot *painted_arm(void);

/* Sets pixels of a layer that has some, and returns the layer. */
IbLayer *paint(IbLayer *layer, IbRect rect, IbColor color);

IbBone bone_at(const IbAnimation *animation, double position, guint index);
IbColor color_near(const IbPixels *pixels, IbPoint point);

/* The greatest difference in any byte within `area`. */
int most_changed(const IbPixels *a, const IbPixels *b, IbRect area);

#define assert_color(color, wanted) g_assert_cmpfloat(ib_color_distance(color, wanted), <, 0.02)
