/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* A guide line, and the island that it lies on in each picture. Those two islands must be
 * matched. */
typedef struct {
  IbGuideLine *line;
  IbIsland *islands[2]; /* the second is NULL if its picture has no islands */
} IbGuideAnchor;

/* The islands of two pictures while they are being matched. */
typedef struct {
  IbPixels *pictures[2]; /* borrowed; one may be NULL */
  IbSurface surface;
  GPtrArray *islands[2]; /* IbIsland */
  GHashTable *taken;     /* the set of islands that are matched; the others are free */
  GArray *anchors;       /* IbGuideAnchor; none if no guide moves */
} IbMatchState;

/* `lines` are IbGuideLine, which it borrows. */
IbMatchState *ib_match_state_new(IbPixels *const pictures[2], IbSurface surface,
                                 const GPtrArray *lines);
void ib_match_state_free(IbMatchState *state);

/* A new object of all the free islands of one side; NULL if there are none. */
IbObject *ib_match_state_unmatched(const IbMatchState *state, int side);

gboolean ib_match_state_is_free(const IbMatchState *state, const IbObject *object);
double ib_match_state_free_mass(const IbMatchState *state, const IbObject *object);
void ib_match_state_take(IbMatchState *state, const IbObject *object);
void ib_match_state_release(IbMatchState *state, const IbObject *object);

gboolean ib_match_state_has_guide(const IbMatchState *state, const IbIsland *island);

/* Whether a guide leads from one of the two objects to something other than the other. */
gboolean ib_match_state_guides_forbid(const IbMatchState *state, IbObject *const objects[2]);

/* A new array of the IbGuideLine that lie on an object of the first picture. */
GPtrArray *ib_match_state_lines_on(const IbMatchState *state, const IbObject *object);

/* Whether any of the IbGuideLine differs between the keys. */
gboolean ib_guide_lines_move(const GPtrArray *lines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMatchState, ib_match_state_free)
