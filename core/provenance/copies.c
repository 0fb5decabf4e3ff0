/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/copies.h"

#include <string.h>

/* The greatest size or position in a record: twice the size of GIMP's largest image. */
#define REACH (1 << 20)

/* How the record of a copy starts, and what stands for pixels that are left out. */
#define FROM "from "
#define NO_PIXELS "-"

enum {
  DIGEST,
  LOOK,
  LEFT,
  TOP,
  WIDTH,
  HEIGHT,
  PIXELS,
  NAME,
  FIELDS
};

struct IbCopies {
  GArray *states;      /* IbDigest, of the layer as a whole */
  GArray *pictures;    /* IbCopied, by state and from the bottom */
  GPtrArray *lines;    /* GStrv: the fields of each, as they are stored */
  GPtrArray *names;    /* what the pictures point to */
  GPtrArray *recorded; /* IbRecorded: likewise */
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

static const IbCopied *copied_at(const IbCopies *copies, guint index) {
  return &g_array_index(copies->pictures, IbCopied, index);
}

static const IbCopied *find_digest(const IbCopies *copies, IbDigest digest) {
  for (guint i = copies->pictures->len; i-- > 0;)
    if (copied_at(copies, i)->pixels == digest)
      return copied_at(copies, i);
  return NULL;
}

/* The state that a copy came from, or 0. */
static IbDigest origin_of(const IbItem *copy) {
  return copy->copies && g_str_has_prefix(copy->copies, FROM)
             ? g_ascii_strtoull(copy->copies + strlen(FROM), NULL, 16)
             : 0;
}

static gboolean has_state(const IbCopies *copies, IbDigest digest) {
  for (guint i = 0; i < copies->states->len; i++)
    if (g_array_index(copies->states, IbDigest, i) == digest)
      return TRUE;
  return FALSE;
}

static gboolean has_original_below(const IbLayer *layer, const IbSnapshot *snapshot) {
  for (guint i = 0; i < snapshot->layers->len; i++) {
    const IbLayer *other = snapshot->layers->pdata[i];
    if (other->item.id == layer->item.id)
      break;
    g_autoptr(IbCopies) copies = ib_copies_read(other);
    if (has_state(copies, origin_of(&layer->item)))
      return TRUE;
  }
  return FALSE;
}

/* A new copy of an item's record, without its last state if that was cut short. */
static GString *whole_states(const IbItem *item) {
  GString *record = g_string_new(item->copies);
  if (g_str_has_suffix(record->str, "\n"))
    return record;
  gsize last_state = 0;
  for (const char *line = record->str, *end; (end = strchr(line, '\n')); line = end + 1)
    if (!memchr(line, ' ', end - line))
      last_state = line - record->str;
  return g_string_truncate(record, last_state);
}

static int read_number(const char *field) {
  gint64 number = g_ascii_strtoll(field, NULL, 10);
  return (int)CLAMP(number, -REACH, REACH);
}

static void read_picture(IbCopies *copies, GStrv fields) {
  char *name = g_uri_unescape_string(fields[NAME], NULL);
  g_ptr_array_add(copies->names, name);
  IbRect rect = {read_number(fields[LEFT]), read_number(fields[TOP]), read_number(fields[WIDTH]),
                 read_number(fields[HEIGHT])};
  IbDigest digest = g_ascii_strtoull(fields[DIGEST], NULL, 16);
  const IbCopied *same = find_digest(copies, digest);
  IbCopied copied = {copies->states->len, digest, read_number(fields[LOOK]), name,
                     same ? same->recorded : NULL};
  if (!g_str_equal(fields[PIXELS], NO_PIXELS)) {
    copied.recorded = ib_recorded_new(fields[PIXELS], rect);
    g_ptr_array_add(copies->recorded, copied.recorded);
  }
  g_array_append_vals(copies->pictures, &copied,
                      name && g_utf8_validate(name, -1, NULL) && copied.state > 0);
}

static IbCopies *read_record(const IbItem *item) {
  IbCopies *copies = g_new(IbCopies, 1);
  *copies = (IbCopies){g_array_new(FALSE, FALSE, sizeof(IbDigest)),
                       g_array_new(FALSE, FALSE, sizeof(IbCopied)),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)ib_recorded_free)};
  g_autoptr(GString) record = whole_states(item);
  g_auto(GStrv) lines = g_strsplit(record->str, "\n", -1);
  for (char **line = lines; *line; line++) {
    GStrv fields = g_strsplit(*line, " ", FIELDS);
    guint n = g_strv_length(fields);
    g_ptr_array_add(copies->lines, fields);
    if (n == 1)
      g_array_append_vals(copies->states, &(IbDigest){g_ascii_strtoull(*line, NULL, 16)}, 1);
    else if (n == FIELDS)
      read_picture(copies, fields);
  }
  return copies;
}

IbCopies *ib_copies_read(const IbLayer *original) {
  return read_record(&original->item);
}

void ib_copies_free(IbCopies *copies) {
  g_array_unref(copies->states);
  g_array_unref(copies->pictures);
  g_ptr_array_unref(copies->lines);
  g_ptr_array_unref(copies->names);
  g_ptr_array_unref(copies->recorded);
  g_free(copies);
}

/* The pixels are added unless `known` is NULL, or has them. */
static void add_picture(GString *state, IbPicture picture, const char *name,
                        const IbCopies *known) {
  IbRect rect = picture.pixels->rect;
  IbDigest digest = ib_pixels_hash(picture.pixels);
  const IbCopied *same = known ? find_digest(known, digest) : NULL;
  g_autofree char *pixels = known && !(same && ib_recorded_pixels(same->recorded))
                                ? ib_recorded_save(picture.pixels)
                                : NULL;
  g_autofree char *escaped = g_uri_escape_string(name, " #", TRUE);
  g_string_append_printf(state, "%016" G_GINT64_MODIFIER "x %d %d %d %d %d %s %s\n", digest,
                         look_of(picture), rect.x, rect.y, rect.width, rect.height,
                         pixels ? pixels : NO_PIXELS, escaped);
}

static gboolean has_looks(const IbCopies *copies, const IbLayer *layer) {
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    if (shows(child) && !ib_copies_have_look(copies, child->item.name, child->picture))
      return FALSE;
  }
  return TRUE;
}

/* The state that a layer was copied from, as far as can be told, or 0. GIMP's Duplicate Layer
 * leaves no origin, but copies the whole record, whose last state is then the nearest. */
static IbDigest state_behind(const IbItem *item) {
  if (!item->copies || origin_of(item))
    return origin_of(item);
  g_autoptr(IbCopies) copies = read_record(item);
  return copies->states->len > 0 ? g_array_index(copies->states, IbDigest, copies->states->len - 1)
                                 : 0;
}

/* Whether some layer came from the state, or is just like it. */
static gboolean is_referred_to(IbDigest state, const IbLayer *original, const GPtrArray *layers) {
  for (guint i = 0; i < layers->len; i++)
    if (origin_of(layers->pdata[i]) == state)
      return TRUE;
  for (guint i = 0; i < layers->len; i++) {
    const IbLayer *layer = layers->pdata[i];
    if (layer->item.id == original->item.id
            ? digest_layer(layer) == state
            : !origin_of(&layer->item) &&
                  (state_behind(&layer->item) == state || digest_layer(layer) == state))
      return TRUE;
  }
  return FALSE;
}

static gboolean has_pixels(const IbCopies *copies, guint state) {
  for (guint i = 0; i < copies->pictures->len; i++)
    if (copied_at(copies, i)->state == state && copied_at(copies, i)->recorded)
      return TRUE;
  return FALSE;
}

/* A new copy of the layer's record, without the states that have pixels and that no layer refers
 * to. Pixels that a later state shares move to its line. */
static GString *prune(const IbLayer *layer, const IbSnapshot *snapshot) {
  g_autoptr(IbCopies) copies = ib_copies_read(layer);
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  g_autoptr(GHashTable) unwritten = g_hash_table_new(g_str_hash, g_str_equal);
  GString *record = g_string_new(NULL);
  gboolean keeps = TRUE;
  for (guint i = 0, state = 0; i < copies->lines->len; i++) {
    char *fields[FIELDS + 1] = {NULL};
    guint n = g_strv_length(copies->lines->pdata[i]);
    memcpy(fields, copies->lines->pdata[i], n * sizeof *fields);
    if (n == 1) {
      IbDigest digest = g_array_index(copies->states, IbDigest, state++);
      keeps = !has_pixels(copies, state) || is_referred_to(digest, layer, layers);
    }
    if (n == FIELDS && !g_str_equal(fields[PIXELS], NO_PIXELS))
      g_hash_table_insert(unwritten, fields[DIGEST], fields[PIXELS]);
    if (!keeps || n == 0)
      continue;
    if (n == FIELDS && g_hash_table_contains(unwritten, fields[DIGEST])) {
      fields[PIXELS] = g_hash_table_lookup(unwritten, fields[DIGEST]);
      g_hash_table_remove(unwritten, fields[DIGEST]);
    }
    g_autofree char *line = g_strjoinv(" ", fields);
    g_string_append_c(g_string_append(record, line), '\n');
  }
  return record;
}

char *ib_copies_add(const IbLayer *layer, const IbSnapshot *snapshot, char **of_copy) {
  GString *record = prune(layer, snapshot);
  g_autoptr(IbCopies) copies = read_record(&(IbItem){.copies = record->str});
  const IbCopies *known = has_original_below(layer, snapshot) ? NULL : copies;
  IbDigest digest = digest_layer(layer);
  *of_copy = g_strdup_printf(FROM "%016" G_GINT64_MODIFIER "x\n",
                             known ? digest : origin_of(&layer->item));
  if (has_state(copies, digest) && has_looks(copies, layer))
    return g_string_free(record, FALSE);
  g_string_append_printf(record, "%016" G_GINT64_MODIFIER "x\n", digest);
  if (!layer->children && layer->picture.pixels)
    add_picture(record, (IbPicture){layer->picture.pixels, 1, IB_BLEND_NORMAL}, "", known);
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    if (shows(child))
      add_picture(record, child->picture, child->item.name, known);
  }
  return g_string_free(record, FALSE);
}

const GArray *ib_copies_pictures(const IbCopies *copies) {
  return copies->pictures;
}

gboolean ib_copies_have_layer(const IbCopies *copies, const IbLayer *copy) {
  IbDigest digest = copies->states->len > 0 ? digest_layer(copy) : 0;
  for (guint i = 0; i < copies->states->len; i++)
    if (g_array_index(copies->states, IbDigest, i) == digest &&
        ib_copies_could_be_from(copies, &copy->item, i + 1))
      return TRUE;
  return FALSE;
}

const IbCopied *ib_copies_find(const IbCopies *copies, const IbPixels *pixels) {
  return copies->pictures->len > 0 ? find_digest(copies, ib_pixels_hash(pixels)) : NULL;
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

gboolean ib_copies_could_be_from(const IbCopies *copies, const IbItem *copy, guint state) {
  IbDigest origin = origin_of(copy);
  return g_array_index(copies->states, IbDigest, state - 1) == origin || !has_state(copies, origin);
}

gboolean ib_copies_lack_child(const IbCopies *copies, const IbItem *copy, const IbItem *child) {
  for (guint i = 0; i < copies->pictures->len; i++)
    if (g_str_equal(copied_at(copies, i)->name, child->name) &&
        ib_copies_could_be_from(copies, copy, copied_at(copies, i)->state))
      return FALSE;
  return copies->states->len > 0;
}
