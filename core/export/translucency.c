/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/translucency.h"

#include <glib/gi18n-lib.h>

/* Levels of alpha: those that lose much by being cut to all or nothing, and the most by which
 * equals differ. */
#define FAINTEST 24
#define DENSEST 200
#define EVEN 1

/* Levels of alpha across three pixels. A gentler slope is a glow or a shadow, and not an edge. */
#define GENTLE 32

/* A level of alpha. A line a pixel wide reaches half; one that stays under this is lost. */
#define THIN 112

/* Pixels. Fewer are a speck. */
#define NOTICEABLE 24

/* A partly transparent pixel is a ridge if no neighbour is denser, and a flat if none differs much.
 */
static void count(IbTranslucency *haze, const IbPixels *frame, IbRect area, int sign) {
  gssize row = 4 * (gssize)frame->rect.width;
  const gssize around[] = {-row - 4, -row, -row + 4, -4, 4, row - 4, row, row + 4};
  for (int y = area.y; y < area.y + area.height; y++) {
    const guint8 *alpha = ib_pixels_at(frame, area.x, y) + 3;
    for (int x = 0; x < area.width; x++, alpha += 4) {
      if (*alpha < FAINTEST || *alpha > DENSEST)
        continue;
      int least = *alpha, most = *alpha;
      for (gsize i = 0; i < G_N_ELEMENTS(around); i++) {
        least = MIN(least, alpha[around[i]]);
        most = MAX(most, alpha[around[i]]);
      }
      haze->ridges += sign * (most - *alpha <= EVEN);
      haze->flats += sign * (most - least <= GENTLE);
      haze->wisps += sign * (most - *alpha <= EVEN && most < THIN);
    }
  }
}

void ib_translucency_add(IbTranslucency *haze, const IbFrameStream *stream) {
  IbRect area =
      ib_rect_intersect(ib_rect_grow(stream->changed, 1), ib_rect_grow(stream->frame->rect, -1));
  count(haze, stream->before, area, -1);
  count(haze, stream->frame, area, 1);
  if (haze->ridges + haze->flats > haze->worst)
    haze->haziest = stream->index;
  haze->worst = MAX(haze->worst, haze->ridges + haze->flats);
  haze->fewest_ridges = stream->index == 0 ? haze->ridges : MIN(haze->fewest_ridges, haze->ridges);
  haze->most_ridges = MAX(haze->most_ridges, haze->ridges);
  haze->most_spoilt = MAX(haze->most_spoilt, MAX(haze->flats, haze->wisps));
}

void ib_translucency_warn(const IbTranslucency *haze, IbWarnings *warnings) {
  /* A hairline is a ridge too, but on every frame alike. */
  if (haze->most_spoilt > NOTICEABLE || haze->most_ridges > 3 * haze->fewest_ridges + NOTICEABLE)
    ib_warn(warnings,
            _("Something fades or is partly transparent, most of all on frame %u, but a GIF's "
              "transparency is all or nothing. Set a background or a matte color, or export as "
              "WebP."),
            haze->haziest + 1);
}
