/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/cartoon.h"

const IbColor skin = {0.85f, 0.45f, 0.2f, 1}, coat = {0.02f, 0.12f, 0.5f, 1};
const IbColor near_leg = {0.1f, 0.4f, 0.1f, 1}, far_leg = {0.2f, 0.05f, 0.2f, 1};

/* A shader has no arguments, so this is the pose that it paints. */
static Cartoon current;

/* The distance outside a bar with round ends. */
static float outside(IbPoint point, IbPoint from, IbPoint to, float radius) {
  IbPoint along = ib_sub(to, from);
  float share = ib_clamp01(ib_dot(ib_sub(point, from), along) / (ib_dot(along, along) + 1e-6f));
  return ib_distance(point, ib_lerp(from, to, share)) - radius;
}

static IbColor lay_over(IbColor under, IbColor fill, float distance) {
  return distance < 0 ? fill : distance < current.outline ? black : under;
}

static IbPoint hang(IbPoint joint, float degrees, float length) {
  return ib_step(joint, TURN(90 + degrees), length);
}

/* The colour at a point of a piece that hangs from a joint, in the piece's own frame. */
static IbColor shade(IbColor color, IbPoint point, IbPoint joint, float degrees) {
  IbPoint own = ib_div(ib_sub(point, joint), TURN(90 + degrees));
  float light = 0.75f + 0.2f * sinf(own.y / 9) - 0.4f * (fmodf(own.x + 100, 23) < 4);
  return current.is_shaded ? ib_color_mix(black, color, light) : color;
}

static IbColor paint_pose(IbPoint p) {
  if (current.is_aliased)
    p = ib_scale(P(floorf(p.x * current.size) + 0.5f, floorf(p.y * current.size) + 0.5f),
                 1 / current.size);
  IbPoint hip = P(0, 20), shoulder = P(0, -40), elbow = hang(shoulder, current.arm, 42),
          hand = hang(elbow, current.arm + current.elbow, 38), eye = P(10, -84);
  IbColor color = {0};
  if (current.far_arm != 0)
    color = lay_over(color, red, outside(p, shoulder, hang(shoulder, current.far_arm, 62), 8));
  color = lay_over(color, far_leg, outside(p, hip, hang(hip, -current.legs, 75), 11));
  color = lay_over(color, near_leg, outside(p, hip, hang(hip, current.legs, 75), 11));
  color = lay_over(color, shade(current.has_red_coat ? red : coat, p, hip, 20),
                   outside(p, P(0, -30), P(0, 3), 30));
  color = lay_over(color, (IbColor){0.3f, 0.1f, 0.03f, 1}, outside(p, P(3, -82), P(3, -82), 22));
  if (current.blinks ? outside(p, P(4, -80), P(16, -80), 1.5f) < 0 : ib_distance(p, eye) < 6)
    color = white;

  float upper = outside(p, shoulder, elbow, 8),
        lower = MIN(outside(p, elbow, hand, 7), outside(p, hand, hand, 10));
  IbColor arm = upper < 0 ? shade(current.has_sleeve ? red : skin, p, shoulder, current.arm)
                          : shade(skin, p, elbow, current.arm + current.elbow);
  return lay_over(color, arm, MIN(upper, lower));
}

IbLayer *add_cartoon(IbSnapshot *image, const char *name, Cartoon pose) {
  current = pose;
  return add_picture(image, name, paint_pose, placed(pose.size, pose.size, 0, P(pose.x, 200)));
}

IbSnapshot *cartoons(Cartoon first, Cartoon second) {
  IbSnapshot *image = new_image();
  add_cartoon(image, "a", first);
  add_cartoon(image, "b", second);
  return image;
}

float share_in_place(const IbPixels *frame, Cartoon pose, IbColor color) {
  g_autoptr(IbSnapshot) image = new_image();
  const IbPixels *wanted = add_cartoon(image, "wanted", pose)->picture.pixels;
  IbRect rect = wanted->rect;
  float all = 0, found = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      if (ib_color_distance(color_at(wanted, x, y), color) < 0.02f) {
        all++;
        found += ib_color_distance(color_at(frame, x, y), color) < 0.12f;
      }
  g_assert_cmpfloat(all, >, 0);
  return found / all;
}
