/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"
#include "core/render/preview-renderer.h"

/* Renders takes for the screen, on one thread. It keeps the still layers ready between calls. */
typedef struct IbEditorRenderer IbEditorRenderer;

/* What a drag in progress does to the drawing, so that no plan is made until it ends. */
typedef struct {
  GArray *chains; /* those that `map` moves; or NULL */
  IbAffine map;
  GArray *bones; /* IbBone: a pose; or NULL */
} IbTweak;

static inline gboolean ib_tweak_is_set(const IbTweak *tweak) {
  return tweak->chains || tweak->bones;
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

/* All that shows at a time, with a tweak, which may be NULL. It always has a drawing of the active
 * track. */
IbDrawList *ib_prepared_tweaked(const IbPreparedScene *prepared, double time, const IbTweak *tweak);

/* For a take that has a plan. The result shows the whole canvas, and perhaps a little more: `scale`
 * gets the canvas pixels in each of its own. */
cairo_surface_t *ib_editor_renderer_render(IbEditorRenderer *renderer,
                                           const IbPreparedScene *prepared, const IbDrawList *list,
                                           IbQuality quality, int *scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEditorRenderer, ib_editor_renderer_free)
