/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/still.h"

struct IbStillPlan {
  IbPicture picture;
  const IbLayer *group;      /* or NULL */
  IbTexture *texture, *mask; /* each may be NULL */
  GPtrArray *children;       /* IbStillPlan */
};

static IbTexture *new_texture(IbPixels *pixels, IbRect canvas) {
  return pixels ? ib_texture_new(pixels, ib_cuts_by(canvas, pixels->rect)) : NULL;
}

IbStillPlan *ib_still_plan_new(IbPicture picture, const IbLayer *group, IbPixels *mask,
                               gboolean is_lowest, IbRect canvas) {
  if (is_lowest && !group)
    picture.blend = ib_blend_as_lowest(picture.blend);
  IbStillPlan *plan = g_new(IbStillPlan, 1);
  *plan = (IbStillPlan){picture, group, new_texture(group ? NULL : picture.pixels, canvas),
                        new_texture(group ? mask : NULL, canvas),
                        g_ptr_array_new_with_free_func((GDestroyNotify)ib_still_plan_free)};
  for (guint i = 0; group && i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (child->visible)
      g_ptr_array_add(plan->children,
                      ib_still_plan_new(child->picture, child->passes_through ? child : NULL,
                                        child->mask, is_lowest && plan->children->len == 0,
                                        canvas));
  }
  return plan;
}

void ib_still_plan_free(IbStillPlan *plan) {
  g_clear_pointer(&plan->texture, ib_texture_free);
  g_clear_pointer(&plan->mask, ib_texture_free);
  g_ptr_array_unref(plan->children);
  g_free(plan);
}

static void add_sprite(const IbTexture *texture, IbDrawing *drawing) {
  IbSprite sprite = {.sources = {{texture, ib_affine_identity(), .opacity = 1}}};
  g_array_append_vals(drawing->sprites, &sprite, texture != NULL);
}

static IbDrawing *new_drawing_like(const IbDrawing *model) {
  IbDrawing *drawing = ib_drawing_new();
  drawing->is_pixel_art = model->is_pixel_art;
  return drawing;
}

void ib_still_plan_draw(const IbStillPlan *plan, IbDrawing *drawing) {
  drawing->fade *= plan->picture.opacity;
  drawing->blend = plan->picture.blend;
  drawing->passes_through = plan->group != NULL;
  drawing->filters = plan->group ? plan->group->filters : NULL;
  add_sprite(plan->texture, drawing);
  if (plan->mask)
    add_sprite(plan->mask, drawing->mask = new_drawing_like(drawing));
  for (guint i = 0; i < plan->children->len; i++) {
    IbDrawing *child = new_drawing_like(drawing);
    ib_still_plan_draw(plan->children->pdata[i], child);
    ib_drawing_add_child(drawing, child);
  }
}
