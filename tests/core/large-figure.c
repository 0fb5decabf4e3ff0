/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/large-figure.h"

IbSnapshot *add_large_figure_of(IbSnapshot *image, int limbs) {
  IbLayer *layer = add_painted(image, "a", (IbRect){200, 40, 1500, 1000}, (IbColor){0});
  paint(layer, (IbRect){200, 40, 1500, 200}, red);
  add_layer(image, "b");
  IbPath *rest = add_bones(image, "a", NULL), *posed = add_bones(image, "b", NULL);
  for (int limb = 0; limb < limbs; limb++) {
    int x = 200 + (750 + 1500 * limb) / limbs;
    paint(layer, (IbRect){x - 440 / limbs, 240, 880 / limbs, 800}, blue);
    g_ptr_array_add(rest->curves, OPEN(P(x, 140), P(x, 600), P(x, 1030)));
    g_ptr_array_add(posed->curves, OPEN(P(x, 140), P(x + 40, 598), P(x + 150, 1010)));
  }
  return image;
}
