/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/copies.h"

#include <string.h>

/* A changed copy is known by having kept more than this share of the original. */
#define MOSTLY_KEPT 0.4f

/* The greatest size or position in a record: twice the size of GIMP's largest image. */
#define REACH (1 << 20)

/* The first word of the line that follows a picture's, and has its mean colours. */
#define MEANS "means"

enum {
  DIGEST,
  LOOK,
  LEFT,
  TOP,
  WIDTH,
  HEIGHT,
  TILES,
  NAME,
  FIELDS
};

struct IbCopies {
  GArray *states;   /* IbDigest, of the layer as a whole */
  GArray *pictures; /* IbCopied, by state and from the bottom */
  GPtrArray *lines; /* GStrv: the fields that those point to */
};

static gboolean shows(const IbLayer *child) {
  return child->visible && child->picture.pixels;
}

/* Images store this number, in which all modes but Normal and Multiply are one. */
static int look_of(IbPicture picture) {
  gboolean multiplies =
      ib_blend_mode(picture.blend) == IB_MODE_MULTIPLY && ib_blend_keeps_backdrop(picture.blend);
  return (ib_blend_covers(picture.blend) ? 0
          : multiplies                   ? 10000
                                         : 20000) +
         (int)lroundf(1000 * picture.opacity);
}

static IbDigest digest_layer(const IbLayer *layer) {
  IbDigest digest = ib_pixels_hash(layer->picture.pixels);
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    if (shows(layer->children->pdata[i]))
      digest = ib_digest_word(
          digest, ib_pixels_hash(((IbLayer *)layer->children->pdata[i])->picture.pixels));
  return digest;
}

static void add_picture(GString *state, IbPicture picture, const char *name) {
  IbRect rect = picture.pixels->rect;
  g_autofree char *tiles = ib_tiles_digest(picture.pixels);
  g_autofree char *escaped = g_uri_escape_string(name, " #", TRUE);
  g_string_append_printf(state, "%016" G_GINT64_MODIFIER "x %d %d %d %d %d %s %s\n",
                         ib_pixels_hash(picture.pixels), look_of(picture), rect.x, rect.y,
                         rect.width, rect.height, tiles, escaped);
  g_autofree char *means = ib_cell_means_save(picture.pixels);
  g_string_append_printf(state, MEANS " %s\n", means);
}

char *ib_copies_add(const IbLayer *layer) {
  g_autoptr(GString) state = g_string_new(NULL);
  g_string_printf(state, "%016" G_GINT64_MODIFIER "x\n", digest_layer(layer));
  if (!layer->children && layer->picture.pixels)
    add_picture(state, (IbPicture){layer->picture.pixels, 1, IB_BLEND_NORMAL}, "");
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    if (shows(child))
      add_picture(state, child->picture, child->item.name);
  }
  const char *record = layer->item.copies ? layer->item.copies : "";
  return g_strconcat(record, strstr(record, state->str) ? "" : state->str, NULL);
}

static int read_number(const char *field) {
  gint64 number = g_ascii_strtoll(field, NULL, 10);
  return (int)CLAMP(number, -REACH, REACH);
}

/* Returns whether the line made sense. */
static gboolean read_picture(IbCopies *copies, GStrv fields) {
  char *name = g_uri_unescape_string(fields[NAME], NULL);
  g_free(fields[NAME]);
  fields[NAME] = name;
  IbRect rect = {read_number(fields[LEFT]), read_number(fields[TOP]), read_number(fields[WIDTH]),
                 read_number(fields[HEIGHT])};
  IbCopied copied = {copies->states->len,
                     g_ascii_strtoull(fields[DIGEST], NULL, 16),
                     read_number(fields[LOOK]),
                     (IbTiles){rect, fields[TILES]},
                     name,
                     NULL};
  gboolean is_valid = name && ib_tiles_are_valid(copied.tiles);
  g_array_append_vals(copies->pictures, &copied, is_valid);
  return is_valid;
}

static void clear_copied(gpointer copied) {
  g_free(((IbCopied *)copied)->means);
}

IbCopies *ib_copies_read(const IbLayer *original) {
  IbCopies *copies = g_new(IbCopies, 1);
  *copies = (IbCopies){g_array_new(FALSE, FALSE, sizeof(IbDigest)),
                       g_array_new(FALSE, FALSE, sizeof(IbCopied)),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
  g_auto(GStrv) lines = g_strsplit(original->item.copies ? original->item.copies : "", "\n", -1);
  g_array_set_clear_func(copies->pictures, clear_copied);
  gboolean follows_picture = FALSE;
  for (char **line = lines; *line; line++) {
    GStrv fields = g_strsplit(*line, " ", FIELDS);
    guint n = g_strv_length(fields);
    g_ptr_array_add(copies->lines, fields);
    if (n == 1)
      g_array_append_vals(copies->states, &(IbDigest){g_ascii_strtoull(*line, NULL, 16)}, 1);
    else if (n == 2 && follows_picture && g_str_equal(fields[0], MEANS))
      g_array_index(copies->pictures, IbCopied, copies->pictures->len - 1).means =
          ib_cell_means_load(fields[1]);
    follows_picture = n == FIELDS && read_picture(copies, fields);
  }
  return copies;
}

void ib_copies_free(IbCopies *copies) {
  g_array_unref(copies->states);
  g_array_unref(copies->pictures);
  g_ptr_array_unref(copies->lines);
  g_free(copies);
}

static const IbCopied *copied_at(const IbCopies *copies, guint index) {
  return &g_array_index(copies->pictures, IbCopied, index);
}

const GArray *ib_copies_pictures(const IbCopies *copies) {
  return copies->pictures;
}

gboolean ib_copies_are_current(const IbCopies *copies, const IbLayer *original) {
  if (copies->states->len != 1 || !ib_copies_have_layer(copies, original))
    return copies->states->len == 0;
  for (guint i = 0; original->children && i < original->children->len; i++) {
    const IbLayer *child = original->children->pdata[i];
    if (shows(child) && !ib_copies_have_look(copies, child->item.name, child->picture))
      return FALSE;
  }
  return TRUE;
}

gboolean ib_copies_have_layer(const IbCopies *copies, const IbLayer *copy) {
  IbDigest digest = copies->states->len > 0 ? digest_layer(copy) : 0;
  for (guint i = 0; i < copies->states->len; i++)
    if (g_array_index(copies->states, IbDigest, i) == digest)
      return TRUE;
  return FALSE;
}

const IbCopied *ib_copies_find(const IbCopies *copies, const IbPixels *pixels) {
  IbDigest digest = copies->pictures->len > 0 ? ib_pixels_hash(pixels) : 0;
  for (guint i = copies->pictures->len; i-- > 0;)
    if (copied_at(copies, i)->pixels == digest)
      return copied_at(copies, i);
  const IbCopied *best = NULL;
  float most = MOSTLY_KEPT;
  for (guint i = 0; i < copies->pictures->len; i++) {
    float kept = ib_tiles_share_kept(copied_at(copies, i)->tiles, pixels);
    best = kept > most ? copied_at(copies, i) : best;
    most = MAX(kept, most);
  }
  return best;
}

gboolean ib_copies_have_look(const IbCopies *copies, const char *name, IbPicture picture) {
  for (guint i = 0; i < copies->pictures->len; i++)
    if (g_str_equal(copied_at(copies, i)->name, name) &&
        copied_at(copies, i)->look == look_of(picture))
      return TRUE;
  return FALSE;
}

gboolean ib_copies_have_order(const IbCopies *copies, const GPtrArray *names) {
  guint found = 0;
  for (guint i = 0; found < names->len && i < copies->pictures->len; i++) {
    if (i > 0 && copied_at(copies, i)->state != copied_at(copies, i - 1)->state)
      found = 0;
    found += g_str_equal(copied_at(copies, i)->name, names->pdata[found]);
  }
  return found == names->len;
}

gboolean ib_copies_lack_child(const IbCopies *copies, const IbItem *child) {
  for (guint i = 0; i < copies->pictures->len; i++)
    if (g_str_equal(copied_at(copies, i)->name, child->name))
      return FALSE;
  return copies->states->len > 0;
}
