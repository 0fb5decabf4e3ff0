/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"
#include "core/render/preview-renderer.h"

/* Renders prepared scenes for the screen, on one thread. It caches the still layers between
 * calls. */
typedef struct IbEditorRenderer IbEditorRenderer;

/* A temporary change that previews a drag, so that no new plan is needed until the drag ends. */
typedef struct {
  GArray *chains; /* the ids of the stroke chains that `map` moves; or NULL */
  IbAffine map;
  GArray *bones;   /* IbBone: a pose; or NULL */
  IbScene *placed; /* the scene with other pivots, transforms or routes; or NULL */
} IbTweak;

static inline gboolean ib_tweak_is_set(const IbTweak *tweak) {
  return tweak->chains || tweak->bones || tweak->placed;
}

IbTweak ib_tweak_copy(const IbTweak *tweak);
void ib_tweak_clear(IbTweak *tweak);

typedef struct {
  int shrink;        /* a draft is drawn this many times smaller; 1 gives the filter's own frames */
  int longest;       /* then it is reduced until no side is longer than this */
  gboolean is_bare;  /* with no still layers */
  float least_width; /* of a line in a draft's own pixels, so that it shows in a thumbnail */
} IbQuality;

IbEditorRenderer *ib_editor_renderer_new(void);
void ib_editor_renderer_free(IbEditorRenderer *renderer);

/* Whether the prepared scene can show a tweak to that scene, as its active track is placed already.
 */
gboolean ib_prepared_can_place(const IbPreparedScene *prepared, const IbScene *placed);

/* A new plan with the tweak's placements; NULL if it has none that can be shown. */
IbPlan *ib_prepared_placed_plan(const IbPreparedScene *prepared, const IbTweak *tweak);

/* A new draw list for a time in milliseconds, with a tweak applied unless that is NULL. It always
 * has a drawing of the active track, and hidden tracks are faded out. */
IbDrawList *ib_prepared_tweaked(const IbPreparedScene *prepared, double time, const IbTweak *tweak);

/* The same with the active track in its rest pose, where it was drawn. */
IbDrawList *ib_prepared_at_rest(const IbPreparedScene *prepared);

/* The prepared scene must have a plan. The new surface shows the whole canvas, rounded up to whole
 * pixels of its own. `scale` gets the size of one of those in canvas pixels. */
cairo_surface_t *ib_editor_renderer_render(IbEditorRenderer *renderer,
                                           const IbPreparedScene *prepared, const IbDrawList *list,
                                           IbQuality quality, int *scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEditorRenderer, ib_editor_renderer_free)
