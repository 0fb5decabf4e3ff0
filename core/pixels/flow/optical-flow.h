/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* How two pictures of one size, which nearly agree, must slip to meet: the first at p - v looks as
 * the second does at p + v. Variational optical flow from coarse to fine (Brox and others 2004), in
 * the halfway domain (Liao and others 2014), so that neither picture is favoured. */
typedef struct {
  IbRect rect;
  IbPoint *vectors; /* v, for each pixel */
} IbSlip;

/* The pictures lie at the origin, and have colours as studies do. `reach` is about the longest slip
 * to look for, in pixels. */
IbSlip *ib_slip_new(IbRaster *const pictures[2], float reach);
void ib_slip_free(IbSlip *slip);

/* At any point. */
IbPoint ib_slip_at(const IbSlip *slip, IbPoint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSlip, ib_slip_free)
