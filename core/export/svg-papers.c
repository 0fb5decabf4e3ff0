/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-papers.h"

#include "core/export/svg-stills.h"
#include "core/export/svg-text.h"
#include "core/image/moments.h"
#include "core/motion/moment.h"

/* Keys in a row share the pixels of a paper that looks the same. Later papers are in front. */
typedef struct {
  IbPicture picture;
  IbColor color; /* its mean */
} Paper;

static GArray *list_papers(const IbTrackArt *art) {
  GArray *papers = g_array_new(FALSE, FALSE, sizeof(Paper));
  for (guint k = 0; k < art->keys->len; k++) {
    IbPicture picture = ib_art_key(art, k)->paper;
    if (!picture.pixels || (k > 0 && picture.pixels == ib_art_key(art, k - 1)->paper.pixels))
      continue;
    IbMoments moments = {0};
    ib_moments_add_pixels(&moments, picture.pixels);
    if (moments.mass > 0)
      g_array_append_vals(papers, &(Paper){picture, ib_moments_color(&moments)}, 1);
  }
  return papers;
}

static float share_of(const Paper *paper, const IbMoment *moment) {
  float t = ib_clamp01(moment->t);
  return (moment->keys[0]->paper.pixels == paper->picture.pixels ? 1 - t : 0) +
         (moment->keys[1]->paper.pixels == paper->picture.pixels ? t : 0);
}

/* Of two papers that blend, the one behind is whole, and the one in front has its share. */
static float opacity_of(const GArray *papers, guint index, const IbMoment *moment,
                        IbSvgColors colors) {
  const Paper *paper = &g_array_index(papers, Paper, index);
  float share = share_of(paper, moment);
  for (const Paper *behind = (Paper *)papers->data; share > 0 && behind < paper; behind++)
    if (share_of(behind, moment) > 0) {
      colors.background = behind->color;
      return ib_svg_opacity(&colors, paper->color, share);
    }
  return share > 0 ? 1 : 0;
}

gboolean ib_svg_write_papers(const IbTrackArt *art, const IbTiming *timing, IbSvgClock clock,
                             const IbSvgColors *colors, GString *svg, GError **error) {
  g_autoptr(GArray) papers = list_papers(art);
  for (guint p = 0; p < papers->len; p++) {
    IbSvgAttribute opacity = {0};
    clock.now = 0;
    for (guint i = 0; i < timing->frames->len; i++) {
      IbMoment moment = ib_moment_in_scene(art, ib_timing_frame(timing, i)->time);
      g_autofree char *value = ib_svg_number(opacity_of(papers, p, &moment, *colors), 3);
      ib_svg_attribute_set(&opacity, &clock, value);
      clock.now += ib_timing_frame(timing, i)->delay;
    }
    ib_svg_attribute_open_group(&opacity, "opacity", "", &clock, svg);
    if (!ib_svg_write_picture(g_array_index(papers, Paper, p).picture, svg, error))
      return FALSE;
    g_string_append(svg, "</g>");
  }
  return TRUE;
}
