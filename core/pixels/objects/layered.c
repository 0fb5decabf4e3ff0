/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/layered.h"

#include "core/pixels/layers/layers.h"
#include "core/pixels/objects/match-state.h"

/* Layers are tried once a flow has a defect or this ib_flow_cost(), and are taken if they leave
 * less than CLEAR_WIN of that. Layers that explain less have scraps round them, which look worse
 * than a repaired sheet. */
#define MIN_COST 0.05f
#define CLEAR_WIN 0.15f

static IbLink *link_layer(const IbDrawingLayer *layer, IbSurface surface) {
  g_autoptr(GPtrArray) no_lines = g_ptr_array_new();
  g_autoptr(IbMatchState) state = ib_match_state_new(layer->pictures, surface, no_lines);
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  return ib_link_new_near((IbObject *[]){first, second}, layer->map);
}

void ib_link_add_in_layers(IbLink *link, IbSurface surface, GPtrArray *links) {
  gboolean is_worth_trying = !surface.is_see_through && link->kind == IB_LINK_FLOW &&
                             !link->flow->fills_canvas && link->lines->len == 0 &&
                             (ib_flow_cost(link->flow) >= MIN_COST || link->flow->defects->len > 0);
  g_autoptr(GArray) layers =
      is_worth_trying ? ib_drawing_layers_find((IbPixels *[]){link->ends[0].texture->pixels,
                                                              link->ends[1].texture->pixels},
                                               link->flow, surface.is_pixel_art)
                      : NULL;
  g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func((GDestroyNotify)ib_link_free);
  float cost = 0, allowed = CLEAR_WIN * ib_link_cost(link);
  for (guint i = 0; layers && i < layers->len && cost < allowed; i++) {
    IbLink *layer = link_layer(&g_array_index(layers, IbDrawingLayer, i), surface);
    layer->rank = (int)i;
    layer->figure = i > 0 ? own->pdata[0] : layer;
    cost += ib_link_cost(layer);
    g_ptr_array_add(own, layer);
  }
  if (layers && cost < allowed) {
    ib_link_free(link);
    g_ptr_array_extend_and_steal(links, g_steal_pointer(&own));
  } else {
    g_ptr_array_add(links, link);
  }
}
