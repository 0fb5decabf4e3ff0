/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/apng-frames.h"

#include <string.h>

#include "plugin/parasites.h"

/* Bytes: of a PNG's signature, of a chunk's length, type and checksum, and before the delay in a
 * frame control chunk. */
#define SIGNATURE 8
#define CHUNK_OVERHEAD 12
#define DELAY_OFFSET 28

/* The format takes a denominator of 0 for 100. */
static double milliseconds_of(guint64 numerator, guint64 denominator) {
  return 1000.0 * numerator / (denominator ? denominator : 100);
}

/* The parasite has the fields of the frame control chunk, as text. */
IbApngFrame ib_apng_frame_read(GimpItem *item) {
  static const IbDisposal disposals[] = {IB_DISPOSAL_KEEP, IB_DISPOSAL_CLEAR, IB_DISPOSAL_UNDO};
  g_autofree char *text = ib_item_get_text(item, "apng-frame-data");
  g_auto(GStrv) words = text ? g_strsplit(text, " ", -1) : NULL;
  guint64 numerator, denominator, disposal, blend;
  if (!words || g_strv_length(words) < 4 ||
      !g_ascii_string_to_unsigned(words[0], 10, 0, G_MAXUINT16, &numerator, NULL) ||
      !g_ascii_string_to_unsigned(words[1], 10, 0, G_MAXUINT16, &denominator, NULL) ||
      !g_ascii_string_to_unsigned(words[2], 10, 0, G_N_ELEMENTS(disposals) - 1, &disposal, NULL) ||
      !g_ascii_string_to_unsigned(words[3], 10, 0, 1, &blend, NULL))
    return (IbApngFrame){0};
  return (IbApngFrame){TRUE, milliseconds_of(numerator, denominator), disposals[disposal],
                       blend == 0};
}

static guint64 big_endian(const char *bytes, int n) {
  guint64 value = 0;
  for (int i = 0; i < n; i++)
    value = value << 8 | (guint8)bytes[i];
  return value;
}

/* A first picture that has no frame control chunk before it is not a frame, and gives 0. */
static double first_delay_in(const char *png, guint64 size) {
  for (guint64 at = SIGNATURE;
       at + DELAY_OFFSET + 4 <= size && memcmp(png + at + 4, "IDAT", 4) != 0;
       at += CHUNK_OVERHEAD + big_endian(png + at, 4))
    if (memcmp(png + at + 4, "fcTL", 4) == 0)
      return milliseconds_of(big_endian(png + at + DELAY_OFFSET, 2),
                             big_endian(png + at + DELAY_OFFSET + 2, 2));
  return 0;
}

/* Returns the layer under the lowest that GIMP marked as a frame, or NULL. */
static IbLayer *find_first_frame(const GPtrArray *layers) {
  for (guint i = 0; i < layers->len; i++)
    if (((IbLayer *)layers->pdata[i])->apng.is_known)
      return i > 0 ? layers->pdata[i - 1] : NULL;
  return NULL;
}

void ib_apng_read_first_delay(GimpImage *image, IbSnapshot *snapshot) {
  IbLayer *first = find_first_frame(snapshot->layers);
  g_autoptr(GFile) file = first ? gimp_image_get_imported_file(image) : NULL;
  const char *path = file ? g_file_peek_path(file) : NULL;
  g_autoptr(GMappedFile) png = path ? g_mapped_file_new(path, FALSE, NULL) : NULL;
  if (png)
    first->apng.delay =
        first_delay_in(g_mapped_file_get_contents(png), g_mapped_file_get_length(png));
}
