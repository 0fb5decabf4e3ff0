/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/filter.h"

static void clear_filter(gpointer data) {
  IbFilter *filter = data;
  filter->free_data(filter->data);
}

GArray *ib_filters_new(void) {
  GArray *filters = g_array_new(FALSE, FALSE, sizeof(IbFilter));
  g_array_set_clear_func(filters, clear_filter);
  return filters;
}

void ib_filters_run(const GArray *filters, IbRaster *raster, float zoom) {
  for (guint i = 0; i < filters->len; i++) {
    const IbFilter *filter = &g_array_index(filters, IbFilter, i);
    filter->run(filter->data, raster, zoom);
  }
}

gboolean ib_filters_equal(const GArray *these, const GArray *those) {
  if (!these || !those || these->len != those->len)
    return these == those;
  for (guint i = 0; i < these->len; i++)
    if (g_array_index(these, IbFilter, i).digest != g_array_index(those, IbFilter, i).digest)
      return FALSE;
  return TRUE;
}
