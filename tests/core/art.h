/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/documents.h"

/* Draws keys for the tests of strokes, and measures what lies between them. */

/* The curves of one key, which it owns. */
typedef GPtrArray Art;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, g_ptr_array_unref)

Art *art_of(IbCurve *const *curves);
#define ART(...) art_of((IbCurve *[]){__VA_ARGS__, NULL})
#define NO_ART art_of((IbCurve *[]){NULL})
Art *art_copy(const Art *art);

/* These change the first art in place, and return it. The second is taken over. */
Art *art_join(Art *art, Art *more);
Art *art_moved(Art *art, IbPoint pivot, IbPoint turn, IbPoint shift);

/* The same lines in another order and direction, and from other start nodes. If `places` is not
 * NULL, it is told where each curve went. */
Art *art_redrawn(const Art *art, guint *places);

#define MIDDLE P(200, 200)
#define DEGREES(angle) ((angle) * IB_PI / 180)
#define TURN(angle) ib_polar(1, DEGREES(angle))
#define UNTURNED P(1, 0)

IbCurve *box(float left, float top, float right, float bottom);
IbCurve *arc(IbPoint from, IbPoint to, float bow); /* bows to the right of its way */
IbCurve *blob(IbPoint centre, float radius);       /* random, smooth and simple */

/* About the middle of the canvas. */
Art *scribbles(guint n);
Art *face(float smile); /* head, two eyes, nose, mouth and a brow */

/* Degrees clockwise from the right, of the upper and lower half of each arm, then each leg. */
typedef struct {
  IbPoint hip;
  float limbs[4][2];
} Stance;

#define HALF_LIMB 45

/* Torso, head, and four limbs: each one stroke, or two if `in_halves`. */
Art *stick_figure(Stance local, gboolean in_halves);

/* Takes over the art. The first adds an empty layer too. */
void add_art_key(IbSnapshot *image, const char *name, Art *art);
void add_art(IbSnapshot *image, const char *name, Art *art);

/* An image of the keys "a", "b" and so on, which takes them over. */
IbSnapshot *image_of(Art *const *keys);
#define IMAGE(...) image_of((Art *[]){__VA_ARGS__, NULL})

/* The same for two keys in which each curve is a path of its own, so that overlaps are filled. */
IbSnapshot *image_of_shapes(Art *first, Art *second);

/* Takes over the art. NULL settings are the defaults. */
IbAnimation *animate_keys(const IbSettings *settings, Art *const *keys);
#define ANIMATE(settings, ...) animate_keys(settings, (Art *[]){__VA_ARGS__, NULL})

/* Red shapes with no outline. */
const IbSettings *filled(void);

/* The first mark that leaves the stroke of that rank in its key, or NULL. */
const IbDrawnStroke *drawn_from(const IbDrawing *drawing, guint rank);

/* All of that mark, at a position. */
IbLine *line_at(const IbAnimation *animation, double position, guint rank);
IbPoint centre_at(const IbAnimation *animation, double position, guint rank);
float length_at(const IbAnimation *animation, double position, guint rank);

/* The rank of its partner in the first gap, or -1. */
int partner_of(const IbAnimation *animation, guint rank);

guint strokes_at(const IbAnimation *animation, double position);
float distance_to(const IbLine *line, IbPoint point);

/* The greatest distance from any mark to the art, or back. Takes over the art. */
float off_art(const IbAnimation *animation, double position, Art *wanted);

/* The marks as art. */
Art *art_at(const IbAnimation *animation, double position);

/* The greatest change in any channel of any pixel, 0 to 1. */
float pixel_change(const IbAnimation *animation, double from, double to);
