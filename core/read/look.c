/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/look.h"

static void read_look(IbKey *key, IbDrawChoice draw) {
  if (key->layer) {
    key->picture = key->layer->picture;
    ib_pixels_ref(key->picture.pixels);
  }
  key->draws_strokes = draw == IB_DRAW_AUTO ? !key->picture.pixels || key->strokes->len > 0
                                            : draw == IB_DRAW_STROKES;
}

void ib_read_looks(IbScene *scene, IbWarnings *warnings G_GNUC_UNUSED) {
  for (guint k = 0; k < scene->keys->len; k++)
    read_look(ib_scene_key(scene, k), scene->settings.draw);
}
