/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/filter.h"

/* A filter that only maps colours can be learnt from one picture, in the manner of a Hald CLUT: the
 * picture holds a lattice of colours, and the filter's result on it is a lookup table. */

/* The levels of each channel. Each is a multiple of 5 in 8 bits, so the lattice is exact there. */
#define IB_TABLE_LEVELS 52

/* Returns new opaque pixels with every colour of a lattice of that many levels, two or more, in the
 * space of `format`. */
IbPixels *ib_color_table_lattice(int levels, const Babl *format);

/* The filter that turns the lattice into `mapped`, which is NULL if nothing is left. It
 * interpolates tetrahedrally, so that greys depend only on greys. */
IbFilter ib_color_table_filter(const IbPixels *lattice, const IbPixels *mapped);
