/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* The islands of two pictures while they are being paired: which are still free, and which are tied
 * to each other by guides. */

typedef struct {
  IbGuideLine *line;
  IbIsland *islands[2]; /* what it lies on */
} IbTie;

typedef struct {
  IbPixels *pictures[2]; /* borrowed; one may be NULL */
  IbSurface surface;
  GPtrArray *islands[2]; /* IbIsland */
  GHashTable *taken;     /* a set of those */
  GArray *ties;          /* IbTie; none if no guide moves */
} IbBoard;

/* `lines` are IbGuideLine, which it borrows. */
IbBoard *ib_board_new(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines);
void ib_board_free(IbBoard *board);

/* A new object of all that is free on a side; NULL if nothing is. */
IbObject *ib_board_rest(const IbBoard *board, int side);

gboolean ib_board_is_free(const IbBoard *board, const IbObject *object);
double ib_board_free_mass(const IbBoard *board, const IbObject *object);
void ib_board_take(IbBoard *board, const IbObject *object);
void ib_board_put_back(IbBoard *board, const IbObject *object);

gboolean ib_board_has_tie(const IbBoard *board, const IbIsland *island);

/* Whether a guide leads from one of the two to something that is not the other. */
gboolean ib_board_parts(const IbBoard *board, IbObject *const objects[2]);

/* A new array of the IbGuideLine that lie on an object of the first picture. */
GPtrArray *ib_board_lines_on(const IbBoard *board, const IbObject *object);

gboolean ib_guide_lines_move(const GPtrArray *lines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbBoard, ib_board_free)
