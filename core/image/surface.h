/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "core/system/memory-guard.h"

/* Like cairo_image_surface_create(), but calls ib_out_of_memory() if the allocation fails. */
static inline cairo_surface_t *ib_surface_new(cairo_format_t format, int width, int height) {
  cairo_surface_t *surface = cairo_image_surface_create(format, width, height);
  if (cairo_surface_status(surface) == CAIRO_STATUS_NO_MEMORY)
    ib_out_of_memory();
  return surface;
}
