/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/imported.h"

#include "core/names/names.h"

/* Milliseconds for which browsers show a frame whose delay is 0 or IB_SLOWED_DELAY. */
#define DEFAULT_DELAY 100

static gboolean is_named_as_frame(const IbClassifiedLayer *layer) {
  if (layer->layer->item.origin != IB_ORIGIN_USER || layer->tags.role == IB_ROLE_STILL)
    return FALSE;
  return ib_disposal_is_patch(layer->tags.disposal) || layer->layer->apng.is_known ||
         (layer->tags.time.milliseconds >= 0 && ib_name_frame_number(layer->folded) >= 0);
}

/* Whether the layer just under the named frames is their first. It needs a test of its own, as GIMP
 * calls a GIF's first frame "Background". */
static gboolean starts_animation(const IbClassifiedLayer *layer, const IbClassifiedLayer *next) {
  int number = ib_name_frame_number(next->folded);
  if (layer->tags.role == IB_ROLE_STILL || number == 0 || number == 1)
    return FALSE;
  return ib_disposal_is_patch(next->tags.disposal) || ib_tags_give_time(&layer->tags) ||
         number == 2 ||
         (next->layer->apng.is_known && ib_rect_covers(layer->layer->bounds, next->layer->bounds));
}

void ib_imported_find(IbClassification *classes) {
  int first = -1, last = -1;
  for (guint i = 0; i < classes->layers->len; i++)
    if (is_named_as_frame(ib_classified_layer(classes, i))) {
      first = first < 0 ? (int)i : first;
      last = (int)i;
    }
  if (first > 0 && starts_animation(ib_classified_layer(classes, first - 1),
                                    ib_classified_layer(classes, first)))
    first--;
  for (int i = first; first < last && i <= last; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    layer->is_frame = layer->tags.role != IB_ROLE_STILL;
    IbApngFrame apng = layer->layer->apng;
    /* GIMP loses the delay of an APNG's first frame. Without the file, the second's stands in. */
    if (i == first && !apng.is_known) {
      apng = ib_classified_layer(classes, i + 1)->layer->apng;
      apng.delay = layer->layer->apng.delay > 0 ? layer->layer->apng.delay : apng.delay;
    }
    if (layer->is_frame && apng.is_known && !ib_tags_give_time(&layer->tags))
      layer->tags.time.milliseconds = apng.delay;
  }
}

GPtrArray *ib_imported_skipped(const IbClassification *classes, const IbClassifiedLayer *frame) {
  GPtrArray *skipped = g_ptr_array_new();
  for (guint i = frame->index + 1; frame->is_frame && i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->is_frame && layer->role == IB_ROLE_KEY)
      break;
    if (layer->is_frame && ib_tags_give_time(&layer->tags))
      g_ptr_array_add(skipped, layer);
  }
  return skipped;
}

double ib_imported_delay(const IbClassifiedLayer *frame, double frame_rate) {
  double time = ib_tags_time(&frame->tags, frame_rate);
  return time > 0 && time != IB_SLOWED_DELAY ? time : DEFAULT_DELAY;
}

double ib_imported_time(const IbClassification *classes, const IbClassifiedLayer *frame,
                        double frame_rate) {
  const IbClassifiedLayer *next =
      ib_classified_layer(classes, MIN(frame->index + 1, classes->layers->len - 1));
  /* GIMP gives no time to the first frame of a GIF that has no delays. */
  if (!ib_tags_give_time(&frame->tags) && next->tags.time.milliseconds != 0)
    return -1;
  g_autoptr(GPtrArray) skipped = ib_imported_skipped(classes, frame);
  double total = ib_imported_delay(frame, frame_rate);
  for (guint i = 0; i < skipped->len; i++)
    total += ib_imported_delay(skipped->pdata[i], frame_rate);
  return total;
}
