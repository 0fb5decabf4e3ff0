/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/pictures.h"

#include "core/image/wipe.h"
#include "core/plan/on-demand.h"
#include "core/plan/still.h"

struct IbPicturePlan {
  const IbTrackArt *art;
  IbObjectPlan *objects;
  GHashTable *bent;     /* from an IbCel to the IbPixels that its guides bend it into */
  GHashTable *textures; /* IbPixels to IbTexture */
  GHashTable *unmasked; /* if masks move: from an IbKeyArt to the IbStillPlan of its layer */
  const IbGapUse *use;
  IbOnDemand *wipes; /* IbWipe, for each gap of a track that is a wipe; else NULL */
};

static void add_texture(IbPicturePlan *plan, IbPixels *pixels) {
  if (pixels && !g_hash_table_contains(plan->textures, pixels))
    g_hash_table_insert(
        plan->textures, pixels,
        ib_texture_new(pixels, ib_cuts_by(plan->art->snapshot->canvas, pixels->rect)));
}

static void add_unmasked(IbPicturePlan *plan, const IbKeyArt *key) {
  IbPicture picture = {ib_layer_unmasked(key->layer), 1, key->picture.blend};
  g_hash_table_insert(plan->unmasked, (gpointer)key,
                      ib_still_plan_new(picture, key->passes_through ? key->layer : NULL, NULL,
                                        FALSE, plan->art->snapshot->canvas));
}

static IbPicture picture_of(const IbPicturePlan *plan, const IbCel *cel) {
  IbPicture picture = cel->picture;
  IbPixels *bent = g_hash_table_lookup(plan->bent, cel);
  picture.pixels = bent ? bent : picture.pixels;
  return picture;
}

static gpointer make_wipe(guint gap, gpointer data) {
  const IbTrackArt *art = ((const IbPicturePlan *)data)->art;
  return ib_wipe_new(ib_art_key(art, gap)->picture.pixels,
                     ib_art_key_at(art, gap + 1)->picture.pixels, art->wiped,
                     art->snapshot->format);
}

IbPicturePlan *ib_picture_plan_new(const IbTrackArt *art, const IbGapUse *use,
                                   const IbStrokePlan *strokes, IbProblemLog *problems) {
  IbPicturePlan *plan = g_new(IbPicturePlan, 1);
  *plan = (IbPicturePlan){
      .art = art,
      .bent = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ib_pixels_unref),
      .textures = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ib_texture_free),
      .unmasked = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ib_still_plan_free),
      .use = use};
  plan->objects = ib_object_plan_new((IbCelMatcher){art, strokes, plan->bent, problems}, use);
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (art->moves_masks)
      add_unmasked(plan, key);
    add_texture(plan, key->picture.pixels);
    add_texture(plan, key->paper.pixels);
    for (guint i = 0; i < key->cels->len; i++)
      add_texture(plan, picture_of(plan, &g_array_index(key->cels, IbCel, i)).pixels);
  }
  if (!ib_rect_is_empty(art->wiped))
    plan->wipes = ib_on_demand_new(ib_art_gaps(art), make_wipe, (GDestroyNotify)ib_wipe_free, plan);
  for (guint gap = 0; plan->wipes && gap < ib_art_gaps(art); gap++)
    if (use->is_crossed[gap])
      ib_on_demand_expect(plan->wipes, gap);
  return plan;
}

void ib_picture_plan_free(IbPicturePlan *plan) {
  ib_object_plan_free(plan->objects);
  g_hash_table_unref(plan->textures);
  g_hash_table_unref(plan->unmasked);
  g_hash_table_unref(plan->bent);
  g_clear_pointer(&plan->wipes, ib_on_demand_free);
  g_free(plan);
}

const IbObjectPlan *ib_picture_plan_objects(const IbPicturePlan *plan) {
  return plan->objects;
}

void ib_picture_plan_drop_until(const IbPicturePlan *plan, guint frame) {
  ib_span_matches_drop_until(ib_object_plan_matches(plan->objects), frame);
  for (guint gap = 0; plan->wipes && gap < ib_art_gaps(plan->art); gap++)
    if (plan->use->last_frame[gap] == frame)
      ib_on_demand_drop(plan->wipes, gap);
}

guint ib_picture_plan_count_matched(const IbPicturePlan *plan) {
  return ib_span_matches_count_made(ib_object_plan_matches(plan->objects)) +
         (plan->wipes ? ib_on_demand_count_made(plan->wipes) : 0);
}

static IbSpriteSource source_of(const IbPicturePlan *plan, IbPicture picture, float share) {
  return (IbSpriteSource){g_hash_table_lookup(plan->textures, picture.pixels), ib_affine_identity(),
                          .opacity = share * picture.opacity};
}

static void add_cel(const IbPicturePlan *plan, const IbCel *cel, IbDrawing *drawing) {
  IbPicture picture = picture_of(plan, cel);
  IbSprite sprite = {
      .sources = {source_of(plan, picture, 1)}, .blend = cel->own_blend, .depth = cel->depth};
  sprite.sources[0].mask = cel->mask;
  if (picture.pixels)
    g_array_append_val(drawing->sprites, sprite);
}

void ib_picture_plan_show_key(const IbPicturePlan *plan, const IbKeyArt *key, IbDrawing *drawing) {
  g_array_set_size(drawing->sprites, 0);
  add_cel(plan, &(IbCel){.picture = key->picture}, drawing);
  ib_drawing_hide_strokes(drawing);
  drawing->opacity = key->picture.opacity;
  drawing->blend = key->picture.blend;
}

static gboolean has_only_strokes_of(const IbDrawing *drawing, const IbKeyArt *key) {
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (!ib_key_art_has_stroke(key, drawn->from) && !ib_key_art_has_stroke(key, drawn->to))
      return FALSE;
  }
  return TRUE;
}

/* Whether the key's picture is all that there is to show on its frame. Under a camera, strokes are
 * drawn afresh, since that is sharper than resampling their ink. */
static gboolean picture_is_enough(const IbPicturePlan *plan, const IbMoment *moment,
                                  const IbDrawing *drawing) {
  const IbKeyArt *key = ib_moment_nearer_key(moment);
  if (ib_key_art_is_insert(key))
    return TRUE;
  if (drawing->sprites->len > 0)
    return FALSE;
  if (key->picture_is_strokes)
    return has_only_strokes_of(drawing, key) && !moment->is_viewed;
  return ib_key_art_picture_is_cels(key) && !ib_key_art_is_bent(key, plan->bent);
}

static void add_papers(const IbPicturePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  /* A painted key with no paper brings its own background, which fades in over the other key's
   * paper. So that paper is kept whole, and does not fade. */
  IbPicture from = moment->keys[0]->paper, to = moment->keys[1]->paper;
  if (!ib_moment_is_key(moment) && moment->keys[from.pixels != NULL]->cels->len > 0) {
    from = from.pixels ? from : to;
    to = to.pixels ? to : from;
  }
  float t = ib_clamp01(moment->t);
  IbSprite sprite = {.sources = {source_of(plan, from, 1 - t), source_of(plan, to, t)},
                     .join = IB_SOURCES_FADE,
                     .depth = -G_MAXDOUBLE,
                     .t = t};
  if (from.pixels || to.pixels)
    g_array_append_val(drawing->sprites, sprite);
}

static gboolean shows_strokes(const IbMoment *moment, int side) {
  const IbKeyArt *key = moment->keys[side], *other = moment->keys[!side];
  return ib_key_art_is_insert(key) ? ib_key_art_is_insert(other) || other->draws_strokes
                                   : key->draws_strokes;
}

static void set_strokes_opacity(const IbMoment *moment, IbDrawing *drawing) {
  float t = ib_clamp01(moment->t);
  drawing->opacity = 0;
  for (int side = 0; side < 2; side++)
    if (shows_strokes(moment, side))
      drawing->opacity += moment->keys[side]->picture.opacity * (side ? t : 1 - t);
  if (drawing->opacity == 0)
    ib_drawing_hide_strokes(drawing);
}

static void set_look(const IbMoment *moment, IbDrawing *drawing) {
  const IbKeyArt *key = ib_moment_nearer_key(moment);
  drawing->blend = key->picture.blend;
  drawing->passes_through = key->passes_through && key->cels->len > 0;
  drawing->filters = drawing->passes_through ? key->layer->filters : NULL;
}

/* Makes the sprites, which are the keys' masks, the mask of the nearer key's layer. */
static void show_through_mask(const IbPicturePlan *plan, const IbMoment *moment,
                              IbDrawing *drawing) {
  const IbStillPlan *layer = g_hash_table_lookup(plan->unmasked, ib_moment_nearer_key(moment));
  IbDrawing *mask = drawing->mask = ib_drawing_new();
  GArray *none = mask->sprites;
  mask->sprites = drawing->sprites;
  drawing->sprites = none;
  mask->is_pixel_art = plan->art->settings.pixel_art;
  drawing->inverts_mask = plan->art->inverts_masks;
  ib_still_plan_draw(layer, drawing);
}

static void draw_art(const IbPicturePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  gboolean has_paper = ib_object_plan_draw(plan->objects, moment, drawing);
  const IbKeyArt *key = ib_moment_is_key(moment) ? ib_moment_nearer_key(moment) : NULL;
  if (key && !plan->art->is_posed && picture_is_enough(plan, moment, drawing)) {
    ib_picture_plan_show_key(plan, key, drawing);
    return;
  }
  for (guint i = 0; key && i < key->cels->len; i++)
    add_cel(plan, &g_array_index(key->cels, IbCel, i), drawing);
  if (!has_paper)
    add_papers(plan, moment, drawing);
  if (plan->art->is_posed)
    return;
  set_strokes_opacity(moment, drawing);
  set_look(moment, drawing);
}

static void draw_wipe(const IbPicturePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  if (moment->t <= 0 || moment->t >= 1) {
    ib_picture_plan_show_key(plan, ib_moment_nearer_key(moment), drawing);
    return;
  }
  g_autoptr(GBytes) wipe = ib_on_demand_get(plan->wipes, moment->gap);
  g_autoptr(IbPixels) mask = ib_wipe_at(ib_on_demand_value(wipe), moment->t);
  IbTexture *texture = ib_texture_new(mask, ib_cuts_by(plan->art->snapshot->canvas, mask->rect));
  g_ptr_array_add(drawing->held,
                  g_bytes_new_with_free_func(texture, sizeof *texture,
                                             (GDestroyNotify)ib_texture_free, texture));
  IbSprite sprite = {.sources = {{texture, ib_affine_identity(), .opacity = 1}}};
  g_array_append_val(drawing->sprites, sprite);
}

void ib_picture_plan_draw(const IbPicturePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  if (plan->wipes)
    draw_wipe(plan, moment, drawing);
  else
    draw_art(plan, moment, drawing);
  drawing->fade = ib_mix(moment->keys[0]->fade, moment->keys[1]->fade, ib_clamp01(moment->t));
  if (plan->art->moves_masks && !ib_key_art_is_retouched(ib_moment_nearer_key(moment)))
    show_through_mask(plan, moment, drawing);
}
