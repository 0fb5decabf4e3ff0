/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/shape.h"

void ib_shape_clear(IbShape *shape) {
  g_clear_pointer(&shape->curve, ib_curve_free);
  g_clear_pointer(&shape->pressure, g_array_unref);
}

GArray *ib_shapes_new(void) {
  GArray *shapes = g_array_new(FALSE, FALSE, sizeof(IbShape));
  g_array_set_clear_func(shapes, (GDestroyNotify)ib_shape_clear);
  return shapes;
}

void ib_curve_transform(IbCurve *curve, IbAffine map) {
  for (IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++)
    *node = (IbNode){ib_affine_apply(map, node->in), ib_affine_apply(map, node->anchor),
                     ib_affine_apply(map, node->out)};
}
