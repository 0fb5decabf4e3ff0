/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/translucency.h"

#include <glib/gi18n-lib.h>

/* Alpha levels from FAINTEST to DENSEST change visibly when they are made opaque or transparent.
 * Levels within EVEN of each other count as equal. */
#define FAINTEST 24
#define DENSEST 200
#define EVEN 1

/* The most that alpha changes across three pixels of a glow or a shadow. A steeper slope is an
 * edge. */
#define GENTLE 32

/* A line one pixel wide reaches at least half alpha. One that stays under this level is lost. */
#define THIN 112

/* Up to this many pixels are too few to warn of. */
#define NOTICEABLE 24

/* A partly transparent pixel is a ridge if no neighbour is more opaque, and a flat if none differs
 * much. `sign` is 1 to add the area's pixels to the counts, and -1 to remove them. */
static void count(IbTranslucency *stats, const IbPixels *frame, IbRect area, int sign) {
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
      stats->ridges += sign * (most - *alpha <= EVEN);
      stats->flats += sign * (most - least <= GENTLE);
      stats->faint_ridges += sign * (most - *alpha <= EVEN && most < THIN);
    }
  }
}

void ib_translucency_add(IbTranslucency *stats, const IbFrameStream *stream) {
  IbRect area =
      ib_rect_intersect(ib_rect_grow(stream->changed, 1), ib_rect_grow(stream->frame->rect, -1));
  count(stats, stream->before, area, -1);
  count(stats, stream->frame, area, 1);
  if (stats->ridges + stats->flats > stats->worst)
    stats->worst_frame = stream->index;
  stats->worst = MAX(stats->worst, stats->ridges + stats->flats);
  stats->fewest_ridges =
      stream->index == 0 ? stats->ridges : MIN(stats->fewest_ridges, stats->ridges);
  stats->most_ridges = MAX(stats->most_ridges, stats->ridges);
  stats->most_lost = MAX(stats->most_lost, MAX(stats->flats, stats->faint_ridges));
}

void ib_translucency_warn(const IbTranslucency *stats, IbWarnings *warnings) {
  /* A hairline is a ridge too, but on every frame. Only a fade makes the number of ridges vary
   * much. */
  if (stats->most_lost > NOTICEABLE || stats->most_ridges > 3 * stats->fewest_ridges + NOTICEABLE)
    ib_warn(warnings,
            _("Something fades or is partly transparent, most of all on frame %u, but a GIF's "
              "transparency is all or nothing. Set a background or a matte color, or export as "
              "WebP."),
            stats->worst_frame + 1);
}
