/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/lzw.h"

#include <string.h>

#define CODES 4096

/* A full dictionary is judged by each run of this many codes. */
#define WINDOW 256

/* A string's uses are counted up to this, which bounds the error that it may have. */
#define MOST_USES 63

/* Sixteenths of a pixel's error that go to the right, and below it to the left, middle and right.
 * They add up to less than all of it, so that an error that no index can make good dies away. */
#define TO_RIGHT 6
#define TO_LOWER_LEFT 2
#define TO_LOWER 5
#define TO_LOWER_RIGHT 1

/* For a pixel that may be left transparent. */
typedef enum {
  LONGEST_MATCH, /* whichever extends a known string, or else as the pixel before */
  ALWAYS_CLEAR,
  NEVER_CLEAR,
  N_STRATEGIES,
} Strategy;

/* A string of two or more indices. */
typedef struct {
  IbRgb color; /* of its last index */
  guint16 sibling;
  guint8 index, uses;
} Node;

/* The dictionary is a trie. A code of 0 means none, since no string of two or more has it. */
struct IbLzw {
  guint16 longer[CODES][IB_PALETTE_SIZE]; /* a string with an index added */
  Node nodes[CODES];
  guint16 first_child[CODES], parent[CODES];
  guint first_code, next_code;
};

/* One pass over an image. */
typedef struct {
  IbLzw *lzw;
  const IbLzwImage *image;
  Strategy strategy;
  guint8 *indices;
  int string; /* the code of the pixels that are not yet written */

  GString *bytes;
  guint64 bits; /* those not yet in `bytes` */
  guint n_bits;

  /* The pixel at which the dictionary and the window began, and the codes written since. */
  gsize dictionary_start, dictionary_codes, window_start;
} Pass;

typedef int Error[3];

IbLzw *ib_lzw_new(void) {
  return g_new0(IbLzw, 1);
}

void ib_lzw_free(IbLzw *lzw) {
  g_free(lzw);
}

int ib_lzw_depth(const IbPalette *palette) {
  return CLAMP((int)g_bit_storage(palette->n), 2, 8);
}

/* The codes after the indices' own are Clear and End of Information. */
static void empty_dictionary(IbLzw *lzw, int depth) {
  for (guint code = lzw->first_code; code < lzw->next_code; code++)
    lzw->longer[lzw->parent[code]][lzw->nodes[code].index] = lzw->first_child[lzw->parent[code]] =
        0;
  lzw->next_code = lzw->first_code = (1u << depth) + 2;
}

static void put_code(Pass *pass, guint code) {
  pass->bits |= (guint64)code << pass->n_bits;
  for (pass->n_bits += g_bit_storage(pass->lzw->next_code - 1); pass->n_bits >= 8;
       pass->n_bits -= 8, pass->bits >>= 8)
    g_string_append_c(pass->bytes, (char)pass->bits);
}

/* A full dictionary is kept for as long as its strings are longer than they were on average while
 * it was filled and used, which is what a new one can be expected to give. */
static gboolean is_worn_out(Pass *pass, gsize at) {
  if (pass->dictionary_codes % WINDOW != 0)
    return FALSE;
  gsize recent = at - pass->window_start;
  pass->window_start = at;
  return pass->lzw->next_code == CODES &&
         recent * pass->dictionary_codes < (at - pass->dictionary_start) * WINDOW;
}

/* Writes the string, which the pixel `at` does not extend, and begins another with that. */
static void end_string(Pass *pass, gsize at, int index) {
  IbLzw *lzw = pass->lzw;
  put_code(pass, pass->string);
  pass->dictionary_codes++;
  if (is_worn_out(pass, at)) {
    put_code(pass, lzw->first_code - 2);
    empty_dictionary(lzw, ib_lzw_depth(pass->image->palette));
    pass->dictionary_start = at;
    pass->dictionary_codes = 0;
  } else if (lzw->next_code < CODES) {
    guint code = lzw->next_code++;
    lzw->parent[code] = pass->string;
    lzw->nodes[code] = (Node){ib_palette_color(pass->image->palette, index),
                              lzw->first_child[pass->string], index, 0};
    lzw->longer[pass->string][index] = lzw->first_child[pass->string] = code;
  }
  pass->string = index;
}

static inline int choose_exactly(const Pass *pass, IbLzwPixel pixel, gsize at) {
  int clear = pass->image->clear;
  if (!pixel.may_be_clear || clear < 0)
    return pixel.index;
  if (pixel.is_clear || pass->strategy != LONGEST_MATCH || at == 0)
    return pixel.is_clear || pass->strategy == ALWAYS_CLEAR ? clear : pixel.index;
  const guint16 *longer = pass->lzw->longer[pass->string];
  gboolean goes_clear = !longer[pixel.index] == !longer[clear]
                            ? pass->indices[at - 1] != pixel.index
                            : longer[clear] != 0;
  return goes_clear ? clear : pixel.index;
}

static inline IbRgb color_of(const IbLzwImage *image, IbLzwPixel pixel, int index) {
  if (index != image->clear)
    return ib_palette_color(image->palette, index);
  return pixel.may_be_clear || pixel.leeway == IB_LEEWAY_PASSING ? pixel.under : IB_NO_RGB;
}

static inline int error_of(IbRgb color, const Error wanted) {
  return color == IB_NO_RGB ? G_MAXINT
                            : ib_color_error(wanted[0] - ib_rgb_channel(color, 0),
                                             wanted[1] - ib_rgb_channel(color, 1),
                                             wanted[2] - ib_rgb_channel(color, 2));
}

/* Trades error against bits. The tolerance is taken off the error of an index that extends the
 * string, and again if it is the transparent one. Half of it more is taken off for each doubling of
 * the longer string's uses, since a string that is much used is likely to go on. */
static inline int choose_loosely(const Pass *pass, IbLzwPixel pixel, const Error wanted) {
  const IbLzw *lzw = pass->lzw;
  const IbLzwImage *image = pass->image;
  int tolerance = image->tolerances[pixel.leeway];
  int own = error_of(color_of(image, pixel, pixel.index), wanted);
  int kept = image->clear < 0 ? G_MAXINT
                              : error_of(color_of(image, pixel, image->clear), wanted) - tolerance;
  int chosen = kept <= own ? image->clear : pixel.index, least = own + tolerance + 1;
  for (guint code = lzw->first_child[pass->string]; code; code = lzw->nodes[code].sibling) {
    Node node = lzw->nodes[code];
    int error = node.index == image->clear ? kept : error_of(node.color, wanted);
    error -= tolerance * (int)(g_bit_storage(2 * node.uses + 1) - 1) / 2;
    chosen = error < least ? node.index : chosen;
    least = MIN(least, error);
  }
  return chosen;
}

/* `here` and `below` are the errors that have been diffused to this pixel and the one under it. */
static inline int choose_and_diffuse(const Pass *pass, IbLzwPixel pixel, Error *here,
                                     Error *below) {
  Error wanted;
  for (int c = 0; c < 3; c++)
    wanted[c] = CLAMP(ib_rgb_channel(pixel.aim, c) + here[0][c] / 16, 0, 255);
  int index = choose_loosely(pass, pixel, wanted);
  IbRgb color = color_of(pass->image, pixel, index);
  for (int c = 0; c < 3; c++) {
    int error = wanted[c] - ib_rgb_channel(color, c);
    here[1][c] += TO_RIGHT * error;
    below[-1][c] += TO_LOWER_LEFT * error;
    below[0][c] += TO_LOWER * error;
    below[1][c] += TO_LOWER_RIGHT * error;
  }
  return index;
}

static void encode_row(Pass *pass, int y, Error *errors, Error *below) {
  int width = pass->image->width;
  gsize at = (gsize)y * width;
  for (int x = 0; x < width; x++, at++) {
    IbLzwPixel pixel = pass->image->pixels[at];
    int index = pixel.leeway == IB_LEEWAY_NONE || at == 0
                    ? choose_exactly(pass, pixel, at)
                    : choose_and_diffuse(pass, pixel, errors + x, below + x);
    pass->indices[at] = index;
    guint longer = pass->lzw->longer[pass->string][index];
    if (at == 0) {
      pass->string = index;
    } else if (longer) {
      pass->string = (int)longer;
      pass->lzw->nodes[longer].uses += pass->lzw->nodes[longer].uses < MOST_USES;
    } else {
      end_string(pass, at, index);
    }
  }
}

/* Gives up, and returns NULL, unless it takes fewer bytes than `most`. */
static GBytes *encode(Pass pass, gsize most) {
  IbLzw *lzw = pass.lzw;
  g_autoptr(GString) bytes = pass.bytes = g_string_new(NULL);
  empty_dictionary(lzw, ib_lzw_depth(pass.image->palette));
  put_code(&pass, lzw->first_code - 2);

  /* Two rows, each with a margin of one pixel. */
  gsize stride = pass.image->width + 2;
  g_autofree Error *errors = g_new0(Error, 2 * stride);
  for (int y = 0; y < pass.image->height && bytes->len < most; y++) {
    Error *row = errors + y % 2 * stride, *below = errors + (y + 1) % 2 * stride;
    memset(below, 0, stride * sizeof *below);
    encode_row(&pass, y, row + 1, below + 1);
  }
  /* A decoder adds a code after the last string too, which may make the next one wider. */
  put_code(&pass, pass.string);
  pass.bits |= (guint64)(lzw->first_code - 1) << pass.n_bits;
  pass.n_bits += g_bit_storage(MIN(lzw->next_code, CODES - 1));
  for (guint bit = 0; bit < pass.n_bits; bit += 8)
    g_string_append_c(bytes, (char)(pass.bits >> bit));
  return bytes->len < most ? g_string_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

/* The strategies are worth a pass each only if they decide many of the pixels. */
static gboolean has_many_choices(const IbLzwImage *image) {
  gsize n = (gsize)image->width * image->height, choices = 0, loose = 0;
  for (const IbLzwPixel *pixel = image->pixels; pixel < image->pixels + n; pixel++) {
    choices += pixel->may_be_clear && !pixel->is_clear && pixel->leeway == IB_LEEWAY_NONE;
    loose += pixel->leeway != IB_LEEWAY_NONE;
  }
  return image->clear >= 0 && choices > loose;
}

GBytes *ib_lzw_encode(IbLzw *lzw, const IbLzwImage *image, guint8 *indices) {
  GBytes *best = encode((Pass){lzw, image, LONGEST_MATCH, .indices = indices}, G_MAXSIZE);
  if (!has_many_choices(image))
    return best;
  gsize n = (gsize)image->width * image->height;
  g_autofree guint8 *others = g_malloc(n);
  for (Strategy strategy = LONGEST_MATCH + 1; strategy < N_STRATEGIES; strategy++) {
    GBytes *bytes = encode((Pass){lzw, image, strategy, .indices = others}, g_bytes_get_size(best));
    if (!bytes)
      continue;
    g_bytes_unref(best);
    best = bytes;
    memcpy(indices, others, n);
  }
  return best;
}
