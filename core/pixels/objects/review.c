/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/review.h"

#include "core/pixels/edges/novelty.h"
#include "core/pixels/flow/mask.h"
#include "core/render/flow.h"

/* The square root of the most pixels that a figure is drawn on. */
#define MAX_SIZE 180

/* A tear is this length of novel edge within PLACE of one point, as shares of the figure's size.
 * That is for a key that has come half way. It scales with the way by this power, as limbs that
 * have closed up make new edges too. */
#define TEAR 0.21f
#define TEAR_POWER 1.5f
#define PLACE 0.12f

/* A moment so short that nothing moves in it, as a share of the gap. */
#define MOMENT 0.002f

/* The colour distance of a change that is seen as a jump. */
#define JUMP 0.2f

/* The least jump that is a defect. Where the warp crushes the art, a smaller one shows that it is
 * no squash and stretch, but a wrong match. Pixel art moves in steps, so a jump shows less in it.
 */
typedef struct {
  float anywhere, where_crushed;
} JumpLimits;

static const JumpLimits smooth_limits = {0.16f, 0.055f}, pixel_art_limits = {0.26f, 0.18f};

/* The most damage that passes for squash and stretch. */
#define MAX_SQUASH 0.45f

/* Paint is in one piece as far as it has this alpha, and a loose piece is noticed if it has
 * MIN_PIECE solid pixels. */
#define JOINED 0.15f
#define MIN_PIECE 3

/* A frame may have this many times the haze of a key, and this share of the figure's square more.
 */
#define HAZE_GROWTH 1.3f
#define NEW_HAZE 0.002f

/* Frames are drawn in the first key's pixels times `scale`, with no global motion. */
struct IbReviewer {
  GPtrArray *sheet;  /* the one link, borrowed */
  float scale, size; /* the size is the figure's, in the frames' pixels */
  gboolean is_pixel_art;
  IbNovelty *novelty;
  guint pieces; /* the most that either key is in */
  gsize haze;   /* the most pixels of it that either key has */
};

static const IbFlow *flow_at(const GPtrArray *links, guint index) {
  return ((IbLink *)links->pdata[index])->flow;
}

/* A new array with the place of each vertex in the frame at `t`. */
static IbPoint *places_at(const IbReviewer *reviewer, const IbLattice *lattice, float t) {
  IbTrajectoryWeights now = ib_trajectory_weights(t);
  IbPoint *places = g_new(IbPoint, lattice->vertices->len);
  for (guint i = 0; i < lattice->vertices->len; i++)
    places[i] = ib_scale(ib_trajectory_at(&ib_lattice_vertex(lattice, i)->trajectory, now),
                         reviewer->scale);
  return places;
}

static IbRect bounds_at(const IbReviewer *reviewer, const GPtrArray *links, float t) {
  IbRect bounds = {0};
  for (guint i = 0; i < links->len; i++)
    for (int side = 0; side < 2; side++) {
      const IbLattice *lattice = flow_at(links, i)->lattices[side];
      g_autofree IbPoint *places = places_at(reviewer, lattice, t);
      bounds = ib_rect_union(bounds, ib_rect_around(places, lattice->vertices->len, 3));
    }
  return bounds;
}

/* Returns a new raster of perceptual colours. */
static IbRaster *draw(const IbReviewer *reviewer, const GPtrArray *links, float t, IbRect rect) {
  g_autoptr(IbCanvas) canvas = ib_canvas_new((IbRect){0, 0, rect.width, rect.height}, NULL);
  IbAffine view =
      ib_affine_of((IbSimilarity){ib_point(reviewer->scale, 0), ib_point(-rect.x, -rect.y)});
  for (guint i = 0; i < links->len; i++) {
    const IbLink *link = links->pdata[i];
    IbAffine back = ib_affine_then(ib_affine_invert(link->flow->global_motion), view);
    IbSprite sprite = {.sources = {{link->ends[0].texture, view, .opacity = 1 - t},
                                   {link->ends[1].texture, back, .opacity = t}},
                       .flow = link->flow,
                       .t = t};
    ib_render_flow(&sprite, canvas);
  }
  IbRaster *frame = ib_raster_new(rect);
  for (int y = 0; y < rect.height; y++) {
    const IbColor *row = ib_canvas_touch(canvas, 0, y, rect.width);
    for (int x = 0; x < rect.width; x++)
      *ib_raster_at(frame, rect.x + x, rect.y + y) = ib_color_as_seen(row[x]);
  }
  return frame;
}

typedef struct {
  guint count;
  IbPoint smallest; /* a point of the smallest */
} Pieces;

static Pieces pieces_of(const IbRaster *frame) {
  gsize area = ib_rect_area(frame->rect);
  g_autoptr(IbMask) paint = ib_mask_new(frame->rect);
  for (gsize i = 0; i < area; i++)
    paint->values[i] = IB_MASK_FULL * (frame->colors[i].a > JOINED);
  guint n, least = G_MAXUINT;
  g_autofree guint *labels = ib_mask_label(paint, &n), *solid = g_new0(guint, n + 1);
  Pieces pieces = {0};
  for (gsize i = 0; i < area; i++)
    pieces.count += frame->colors[i].a > 0.5f && ++solid[labels[i]] == MIN_PIECE;
  for (gsize i = 0; i < area; i++)
    if (solid[labels[i]] >= MIN_PIECE && solid[labels[i]] < least) {
      least = solid[labels[i]];
      pieces.smallest = ib_mask_point(paint, i);
    }
  return pieces;
}

/* A new mask of the half-transparent areas, without the soft edges of the paint. */
static IbMask *haze_of(const IbRaster *frame) {
  IbMask *haze = ib_mask_new(frame->rect);
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    haze->values[i] =
        IB_MASK_FULL * (frame->colors[i].a > JOINED && frame->colors[i].a < 1 - JOINED);
  ib_mask_erode(haze, 1);
  return haze;
}

IbReviewer *ib_reviewer_new(IbLink *sheet, gboolean is_pixel_art) {
  float size = sqrtf(ib_rect_area(sheet->ends[0].texture->pixels->rect));
  IbReviewer *reviewer = g_new(IbReviewer, 1);
  *reviewer = (IbReviewer){g_ptr_array_new(), MIN(MAX_SIZE / size, 1), MIN(size, MAX_SIZE),
                           .is_pixel_art = is_pixel_art};
  GPtrArray *links = reviewer->sheet;
  g_ptr_array_add(links, sheet);
  g_autoptr(IbRaster) first = draw(reviewer, links, 0, bounds_at(reviewer, links, 0));
  g_autoptr(IbRaster) second = draw(reviewer, links, 1, bounds_at(reviewer, links, 1));
  reviewer->novelty = ib_novelty_new((const IbRaster *[]){first, second});
  for (int side = 0; side < 2; side++) {
    const IbRaster *key = side ? second : first;
    g_autoptr(IbMask) haze = haze_of(key);
    gsize hazy = ib_mask_count(haze);
    guint pieces = pieces_of(key).count;
    reviewer->haze = MAX(reviewer->haze, hazy);
    reviewer->pieces = MAX(reviewer->pieces, pieces);
  }
  return reviewer;
}

void ib_reviewer_free(IbReviewer *reviewer) {
  g_ptr_array_unref(reviewer->sheet);
  ib_novelty_free(reviewer->novelty);
  g_free(reviewer);
}

/* The frames on either side of the cut. */
typedef struct {
  IbRaster *at[2];
} Frames;

static Frames frames_of(const IbReviewer *reviewer, const GPtrArray *links) {
  float cut = flow_at(links, 0)->cut_time;
  IbRect rect = bounds_at(reviewer, links, cut);
  return (Frames){
      {draw(reviewer, links, cut - MOMENT, rect), draw(reviewer, links, cut + MOMENT, rect)}};
}

static void clear_frames(Frames *frames) {
  ib_raster_free(frames->at[0]);
  ib_raster_free(frames->at[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frames, clear_frames)

/* The pixels that change at the cut, and their share of the figure. */
typedef struct {
  IbMask *changed;
  float share;
} Jump;

/* A sliver along an edge is no jump. The figure includes all that its lines enclose. */
static Jump jump_of(const Frames *frames) {
  const IbColor *before = frames->at[0]->colors, *after = frames->at[1]->colors;
  IbMask *changed = ib_mask_new(frames->at[0]->rect);
  g_autoptr(IbMask) figure = ib_mask_new(changed->rect);
  for (gsize i = 0; i < ib_rect_area(changed->rect); i++) {
    changed->values[i] =
        IB_MASK_FULL * (ib_color_max_norm(ib_color_sub(before[i], after[i])) > JUMP);
    figure->values[i] = IB_MASK_FULL * (MAX(before[i].a, after[i].a) > JUMP);
  }
  ib_mask_blur(changed, 1);
  ib_mask_close_and_fill(figure, 1);
  return (Jump){changed, ib_mask_count(changed) / (ib_mask_count(figure) + 1.0f)};
}

/* The box round where the mask is at least half as dense as anywhere. It blurs the mask. */
static IbRect densest_place(const IbReviewer *reviewer, IbMask *mask) {
  ib_mask_blur(mask, (int)(PLACE * reviewer->size));
  int most = 1;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    most = MAX(most, mask->values[i]);
  IbRect box = {0};
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    if (2 * mask->values[i] >= most)
      box = ib_rect_union(box, ib_rect_around((IbPoint[]){ib_mask_point(mask, i)}, 1, 1));
  return box;
}

static IbRect place_at(const IbReviewer *reviewer, IbPoint point) {
  return ib_rect_around(&point, 1, PLACE * reviewer->size);
}

/* Adds the box round all that the sheet takes to a place from either key. It takes in the defects
 * that it touches, and comes first. */
static void add_defect(const IbReviewer *reviewer, IbRect place) {
  const IbFlow *flow = flow_at(reviewer->sheet, 0);
  IbRect box = {0};
  for (int side = 0; side < 2; side++) {
    const IbLattice *lattice = flow->lattices[side];
    g_autofree IbPoint *places = places_at(reviewer, lattice, flow->cut_time);
    for (guint i = 0; i < lattice->vertices->len; i++)
      if (ib_rect_has(place, (int)floorf(places[i].x), (int)floorf(places[i].y)))
        box = ib_rect_union(box, ib_rect_around(&ib_lattice_vertex(lattice, i)->source, 1, 1));
  }
  for (guint i = flow->defects->len; i-- > 0;) {
    IbRect other = g_array_index(flow->defects, IbRect, i);
    if (!ib_rect_is_empty(ib_rect_intersect(box, other))) {
      box = ib_rect_union(box, other);
      g_array_remove_index(flow->defects, i);
    }
  }
  if (!ib_rect_is_empty(box))
    g_array_prepend_val(flow->defects, box);
}

/* Looks for a tear or a loose piece in the frame of a key that has come that share of the `way`. */
static IbBreak find_break(const IbReviewer *reviewer, const IbRaster *frame, float way,
                          IbRect *place) {
  Pieces pieces = pieces_of(frame);
  /* The many pieces of a sketch come and go. */
  if (pieces.count >= MAX(2 * reviewer->pieces, 2)) {
    *place = place_at(reviewer, pieces.smallest);
    return IB_BREAK_PLAIN;
  }
  g_autoptr(GArray) novel = ib_novelty_find(reviewer->novelty, frame);
  IbEdgeSample tear = ib_edge_samples_densest(novel, PLACE * reviewer->size);
  float tears = tear.length / (TEAR * reviewer->size);
  *place = place_at(reviewer, tear.at);
  return tears <= powf(2 * way, TEAR_POWER) ? IB_BREAK_NONE
         : tears <= 1                       ? IB_BREAK_SLIGHT
                                            : IB_BREAK_PLAIN;
}

/* Looks for haze at `t`. A web of it is left where both keys tear, and is widest away from the cut.
 */
static gboolean find_haze(const IbReviewer *reviewer, float t, IbRect *place) {
  g_autoptr(IbRaster) frame =
      draw(reviewer, reviewer->sheet, t, bounds_at(reviewer, reviewer->sheet, t));
  g_autoptr(IbMask) haze = haze_of(frame);
  if (ib_mask_count(haze) <= HAZE_GROWTH * reviewer->haze + NEW_HAZE * glm_pow2(reviewer->size))
    return FALSE;
  *place = densest_place(reviewer, haze);
  return TRUE;
}

IbReview ib_review_sheet(const IbReviewer *reviewer) {
  g_auto(Frames) frames = frames_of(reviewer, reviewer->sheet);
  float cut = flow_at(reviewer->sheet, 0)->cut_time;
  Jump jump = jump_of(&frames);
  IbReview review = {jump.share, .jump_place = densest_place(reviewer, jump.changed)};
  ib_mask_free(jump.changed);
  for (int side = 0; side < 2; side++) {
    IbRect *place = &review.break_places[side];
    review.breaks[side] = find_haze(reviewer, (cut + side) / 2, place)
                              ? IB_BREAK_PLAIN
                              : find_break(reviewer, frames.at[side], fabsf(cut - side), place);
  }
  return review;
}

void ib_review_report(const IbReviewer *reviewer, const IbReview *review) {
  const IbFlow *flow = flow_at(reviewer->sheet, 0);
  JumpLimits limits = reviewer->is_pixel_art ? pixel_art_limits : smooth_limits;
  if (review->jump < limits.where_crushed && flow->damage < MAX_SQUASH)
    g_array_set_size(flow->defects, 0);
  for (int side = 0; side < 2; side++)
    if (review->breaks[side] == IB_BREAK_PLAIN)
      add_defect(reviewer, review->break_places[side]);
  if (review->jump > limits.anywhere)
    add_defect(reviewer, review->jump_place);
}

float ib_review_layers(const IbReviewer *reviewer, const GPtrArray *links) {
  g_auto(Frames) frames = frames_of(reviewer, links);
  if (pieces_of(frames.at[0]).count > reviewer->pieces ||
      pieces_of(frames.at[1]).count > reviewer->pieces)
    return 1;
  Jump jump = jump_of(&frames);
  ib_mask_free(jump.changed);
  return jump.share;
}
