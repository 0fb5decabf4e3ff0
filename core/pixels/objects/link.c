/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/link.h"

/* A flow fits closely if it has conflicts in no more than these shares of what changes: in one
 * place, which may be a small thing that moved far, and in all. */
#define CLOSE_CONFLICT 0.0006f
#define CLOSE_CONFLICTS 0.004f

/* The colour distance across the edge of a picture that shows on a smooth ground. */
#define VISIBLE_SEAM 0.01f

static IbLink *link_new(IbLinkKind kind, IbObject *const objects[2]) {
  IbLink *link = g_new(IbLink, 1);
  *link = (IbLink){.kind = kind, .copy = ib_copy_unchanged()};
  for (int side = 0; side < 2; side++) {
    IbObject *object = objects[side];
    if (!object)
      continue;
    IbTexture *texture = ib_object_texture(object);
    link->ends[side] = (IbLinkEnd){texture, ib_moments_centre(&object->moments),
                                   object->moments.mass, ib_object_reach(object),
                                   ib_pixels_cover(texture->pixels, object->surface.canvas)};
    object->texture = NULL;
    ib_texture_shed(texture);
  }
  return link;
}

/* If two pictures differ visibly in colour, both show, and each must fill in where the other does
 * not reach. `typical` is a colour of the first. */
static void fit_transfers(IbLink *link, IbColor typical) {
  IbColorTransfer transfers[2];
  for (int side = 0; side < 2; side++)
    transfers[side] =
        ib_color_transfer_fit(link->ends[side].texture, link->ends[!side].texture,
                              side ? ib_affine_invert(link->copy.map) : link->copy.map);
  link->copy.tinted |=
      ib_color_distance(ib_color_transfer_apply(transfers, typical), typical) > VISIBLE_SEAM;
  if (link->copy.tinted)
    link->transfers = g_memdup2(transfers, sizeof transfers);
}

IbLink *ib_link_new_copy(IbObject *const objects[2], const IbCopy *copy) {
  IbLink *link = link_new(IB_LINK_COPY, objects);
  link->copy = *copy;
  /* When a photo fills both keys, its own edge must not show between them. */
  for (int side = 0; side < 2 && link->ends[0].fills_canvas && link->ends[1].fills_canvas; side++) {
    IbTexture *texture = link->ends[side].texture;
    if (ib_pixels_cover(texture->pixels, texture->pixels->rect))
      texture->cuts = IB_CUT_ALL;
  }
  if (link->ends[0].fills_canvas && link->ends[1].fills_canvas && !ib_link_stays(link))
    fit_transfers(link, ib_moments_color(&objects[0]->moments));
  return link;
}

IbLink *ib_link_new_fade(IbObject *const objects[2]) {
  return link_new(IB_LINK_FADE, objects);
}

/* Takes over the flow. The link fades instead if that is unreliable. */
static void set_flow(IbLink *link, IbFlow *flow) {
  if (!ib_flow_is_reliable(flow)) {
    ib_flow_free(flow);
    link->kind = IB_LINK_FADE;
    for (int side = 0; side < 2; side++)
      ib_texture_shed(link->ends[side].texture);
    return;
  }
  link->flow = flow;
  link->copy.map = ib_flow_global_motion(flow);
  link->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

IbLink *ib_link_new_flow(IbObject *const objects[2], GPtrArray *lines) {
  IbLink *link = link_new(objects[1] ? IB_LINK_FLOW : IB_LINK_BEND, objects);
  g_autoptr(GArray) guides = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  for (guint i = 0; i < lines->len; i++) {
    const IbGuideLine *line = lines->pdata[i];
    g_array_append_vals(guides, line->data, line->len);
  }
  set_flow(link, ib_flow_new((const IbTexture *[]){link->ends[0].texture, link->ends[1].texture},
                             (IbGuide *)guides->data, guides->len));
  for (guint i = 0; link->flow && i < lines->len; i++)
    g_ptr_array_add(link->lines, g_array_ref(lines->pdata[i]));
  return link;
}

IbLink *ib_link_new_rigid(IbObject *const objects[2], IbAffine global_motion) {
  IbLink *link = link_new(IB_LINK_FLOW, objects);
  set_flow(link,
           ib_flow_new_rigid((const IbTexture *[]){link->ends[0].texture, link->ends[1].texture},
                             global_motion));
  return link;
}

/* The similarity that best follows the first key's lattice. */
static IbAffine fit_flow(const IbFlow *flow) {
  IbFit fit = {0};
  for (guint i = 0; i < flow->lattices[0]->vertices->len; i++) {
    const IbLatticeVertex *vertex = ib_lattice_vertex(flow->lattices[0], i);
    if (vertex->cut_depth > 0)
      ib_fit_add(&fit, vertex->source, ib_vertex_in_other_key(vertex, 0, flow->global_motion), 1);
  }
  return ib_affine_of(ib_fit_solve(&fit, ib_point(1, 0), 1));
}

static gboolean fits_closely(const IbFlow *flow) {
  return ib_flow_is_reliable(flow) && flow->largest_conflict <= CLOSE_CONFLICT * flow->changed &&
         flow->conflict <= CLOSE_CONFLICTS * flow->changed;
}

IbLink *ib_link_new_direct(IbObject *const objects[2]) {
  IbCopy copy;
  if (ib_copy_find_exact(objects, &copy))
    return ib_link_new_copy(objects, &copy);
  g_autoptr(IbFlow) flow = ib_flow_new_direct(
      (const IbTexture *[]){ib_object_texture(objects[0]), ib_object_texture(objects[1])});
  if (fits_closely(flow) && ib_copy_find_near(objects, fit_flow(flow), &copy))
    return ib_link_new_copy(objects, &copy);
  IbLink *link = link_new(IB_LINK_FLOW, objects);
  set_flow(link, g_steal_pointer(&flow));
  return link;
}

gboolean ib_link_fits_closely(const IbLink *link) {
  return link->flow ? fits_closely(link->flow) : link->kind == IB_LINK_COPY;
}

void ib_link_free(IbLink *link) {
  g_clear_pointer(&link->flow, ib_flow_free);
  g_clear_pointer(&link->lines, g_ptr_array_unref);
  g_free(link->transfers);
  ib_texture_free(link->ends[0].texture);
  ib_texture_free(link->ends[1].texture);
  g_free(link);
}

IbPoint ib_link_start(const IbLink *link) {
  return link->ends[0].texture
             ? link->ends[0].centre
             : ib_affine_apply(ib_affine_invert(link->copy.map), link->ends[1].centre);
}

float ib_link_cost(const IbLink *link) {
  float mass = (link->ends[0].mass + link->ends[1].mass) / 2;
  return mass * (link->flow ? ib_flow_cost(link->flow) : link->kind == IB_LINK_FADE);
}

gboolean ib_link_stays(const IbLink *link) {
  return ib_affine_distance(link->copy.map, ib_affine_identity(),
                            ib_link_body(link)->texture->pixels->rect) < 0.01f;
}

float ib_links_cost(const GPtrArray *links) {
  float cost = 0;
  for (guint i = 0; i < links->len; i++)
    cost += ib_link_cost(links->pdata[i]);
  return cost;
}

gboolean ib_links_are_flawed(const GPtrArray *links) {
  for (guint i = 0; i < links->len; i++) {
    const IbLink *link = links->pdata[i];
    if (link->kind == IB_LINK_FADE || (link->flow && link->flow->defects->len > 0))
      return TRUE;
  }
  return FALSE;
}
