/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/split-occlusion.h"

#include <string.h>

#include "core/geom/order.h"

/* The heaviest islands of each side are tried, if they have this many pixels. */
#define MOST_ISLANDS 24
#define LEAST_MASS 30

/* Points of an outline that vote for a shift, and the best shifts that are looked at. */
#define VOTERS 48
#define MOST_SHIFTS 8

/* The shares of those votes, and of its pixels, that must be there unchanged. */
#define LEAST_VOTES 0.3f
#define LEAST_SHOWN 0.6f

/* What holds it is heavier by this factor at least, or it would be the same thing retouched. */
#define HEAVIER 1.1f

typedef struct {
  int x, y;
  guint votes;
} Shift;

/* An island of one picture, and the other picture, from which it is to be taken. */
typedef struct {
  const IbIsland *island;
  IbPixels *own, *other;
} Guest;

static void clear_peel(gpointer peel) {
  ib_pixels_unref(((IbOccluded *)peel)->pictures[0]);
  ib_pixels_unref(((IbOccluded *)peel)->pictures[1]);
}

static gboolean is_there(const Guest *guest, int x, int y, Shift shift) {
  return ib_rect_has(guest->other->rect, x + shift.x, y + shift.y) &&
         memcmp(ib_pixels_at(guest->own, x, y),
                ib_pixels_at(guest->other, x + shift.x, y + shift.y), guest->own->pixel_size) == 0;
}

static int compare_places(gconstpointer a, gconstpointer b) {
  const Shift *first = a, *second = b;
  return first->y != second->y ? IB_COMPARE(first->y, second->y) : IB_COMPARE(first->x, second->x);
}

static int compare_votes(gconstpointer a, gconstpointer b) {
  const Shift *first = a, *second = b;
  return first->votes != second->votes
             ? IB_COMPARE(second->votes, first->votes)
             : IB_COMPARE(abs(first->x) + abs(first->y), abs(second->x) + abs(second->y));
}

/* Each voter is an end of a strip, and votes for every like end of the host. Most votes first. */
static GArray *vote(const Guest *guest, const IbIsland *host) {
  g_autoptr(GArray) ballots = g_array_new(FALSE, FALSE, sizeof(Shift));
  const GArray *strips = guest->island->strips;
  for (guint voter = 0; voter < VOTERS; voter++) {
    IbStrip own = g_array_index(strips, IbStrip, (gsize)voter * strips->len / VOTERS);
    int is_last = voter % 2, x = own.x + is_last * (own.n - 1);
    for (guint i = 0; i < host->strips->len; i++) {
      IbStrip other = g_array_index(host->strips, IbStrip, i);
      Shift shift = {other.x + is_last * (other.n - 1) - x, other.y - own.y, 1};
      if (is_there(guest, x, own.y, shift))
        g_array_append_val(ballots, shift);
    }
  }
  g_array_sort(ballots, compare_places);
  GArray *shifts = g_array_new(FALSE, FALSE, sizeof(Shift));
  for (guint i = 0; i < ballots->len; i++)
    if (i > 0 && compare_places((Shift *)ballots->data + i - 1, (Shift *)ballots->data + i) == 0)
      g_array_index(shifts, Shift, shifts->len - 1).votes++;
    else
      g_array_append_val(shifts, g_array_index(ballots, Shift, i));
  g_array_sort(shifts, compare_votes);
  return shifts;
}

static float share_shown(const Guest *guest, Shift shift) {
  const GArray *strips = guest->island->strips;
  gsize all = 0, shown = 0;
  for (const IbStrip *s = (IbStrip *)strips->data; s < (IbStrip *)strips->data + strips->len; s++)
    for (int x = s->x; x < s->x + s->n; x++, all++)
      shown += is_there(guest, x, s->y, shift);
  return all > 0 ? (float)shown / all : 0;
}

/* Returns the share that is shown at the best shift, or 0. */
static float find_shift(const Guest *guest, const GPtrArray *hosts, Shift *best) {
  float most = 0;
  for (guint h = 0; h < hosts->len; h++) {
    const IbIsland *host = hosts->pdata[h];
    if (host->moments.mass < HEAVIER * guest->island->moments.mass)
      break;
    g_autoptr(GArray) shifts = vote(guest, host);
    for (guint i = 0; i < MIN(shifts->len, MOST_SHIFTS); i++) {
      Shift shift = g_array_index(shifts, Shift, i);
      float shown = shift.votes >= LEAST_VOTES * VOTERS ? share_shown(guest, shift) : 0;
      if (shown > MAX(most, LEAST_SHOWN)) {
        most = shown;
        *best = shift;
      }
    }
  }
  return most;
}

/* Moves the island out of both pictures, into two of its own: where it is, and shifted. */
static void take_out(const Guest *guest, Shift shift, IbPixels **here, IbPixels **there) {
  IbRect rect = guest->island->rect;
  gsize size = guest->own->pixel_size;
  *here = ib_pixels_new(rect, guest->own->format);
  *there = ib_pixels_new((IbRect){rect.x + shift.x, rect.y + shift.y, rect.width, rect.height},
                         guest->own->format);
  const GArray *strips = guest->island->strips;
  for (const IbStrip *s = (IbStrip *)strips->data; s < (IbStrip *)strips->data + strips->len; s++) {
    memcpy(ib_pixels_at(*here, s->x, s->y), ib_pixels_at(guest->own, s->x, s->y), s->n * size);
    for (int x = s->x; x < s->x + s->n; x++)
      if (is_there(guest, x, s->y, shift))
        memset(ib_pixels_at(guest->other, x + shift.x, s->y + shift.y), 0, size);
    memset(ib_pixels_at(guest->own, s->x, s->y), 0, s->n * size);
  }
  memcpy((*there)->data, (*here)->data, ib_rect_area(rect) * size);
}

static int compare_masses(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbIsland *const *)b)->moments.mass, (*(IbIsland *const *)a)->moments.mass);
}

static GPtrArray *list_heaviest(const IbMatchState *board, const IbObject *rest) {
  GPtrArray *islands = g_ptr_array_new();
  for (guint i = 0; i < rest->islands->len; i++) {
    IbIsland *island = rest->islands->pdata[i];
    if (island->moments.mass >= LEAST_MASS && !ib_match_state_has_tie(board, island))
      g_ptr_array_add(islands, island);
  }
  g_ptr_array_sort(islands, compare_masses);
  g_ptr_array_set_size(islands, (int)MIN(islands->len, MOST_ISLANDS));
  return islands;
}

GArray *ib_split_occlusions(const IbMatchState *board, IbPixels *rests[2]) {
  g_autoptr(IbObject) first = ib_match_state_rest(board, 0);
  g_autoptr(IbObject) second = ib_match_state_rest(board, 1);
  if (!first || !second || first->islands->len == second->islands->len)
    return NULL;

  /* Things stand alone on the side that has more islands. */
  IbObject *sides[] = {first, second};
  int side = second->islands->len > first->islands->len;
  g_autoptr(GPtrArray) guests = list_heaviest(board, sides[side]);
  g_autoptr(GPtrArray) hosts = list_heaviest(board, sides[!side]);
  Guest guest = {.own = ib_object_texture(sides[side])->pixels,
                 .other = ib_object_texture(sides[!side])->pixels};
  g_autoptr(GArray) peels = g_array_new(FALSE, FALSE, sizeof(IbOccluded));
  g_array_set_clear_func(peels, clear_peel);
  for (guint i = 0; i < guests->len; i++) {
    Shift shift = {0};
    guest.island = guests->pdata[i];
    IbOccluded peel = {.shown = find_shift(&guest, hosts, &shift)};
    if (peel.shown == 0)
      continue;
    take_out(&guest, shift, &peel.pictures[side], &peel.pictures[!side]);
    g_array_append_val(peels, peel);
  }
  if (peels->len == 0)
    return NULL;
  rests[side] = ib_pixels_trim(guest.own);
  rests[!side] = ib_pixels_trim(guest.other);
  return g_steal_pointer(&peels);
}
