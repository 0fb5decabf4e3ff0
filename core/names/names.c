/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/names.h"

#include <string.h>

#include "core/names/gimp-words.h"
#include "core/names/tags.h"

char *ib_name_fold(const char *name) {
  g_autofree char *bare = ib_tags_strip(name);
  g_autofree char *lower = g_utf8_casefold(bare, -1);
  g_autofree char *plain = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL_COMPOSE);

  GString *folded = g_string_new(NULL);
  gboolean after_space = FALSE;
  for (const char *c = plain; *c; c = g_utf8_next_char(c)) {
    gunichar character = g_utf8_get_char(c);
    if (g_unichar_isspace(character)) {
      after_space = TRUE;
    } else if (g_unichar_type(character) != G_UNICODE_FORMAT) {
      if (after_space && character != ':' && folded->len > 0 && folded->str[folded->len - 1] != ':')
        g_string_append_c(folded, ' ');
      g_string_append_unichar(folded, character);
      after_space = FALSE;
    }
  }
  return g_string_free(folded, FALSE);
}

/* Where the digits that end the first `length` bytes begin. */
static gsize start_of_number(const char *name, gsize length) {
  while (length > 0 && g_ascii_isdigit(name[length - 1]))
    length--;
  return length;
}

static gboolean strip_counter(char *name) {
  gsize length = strlen(name), digits = start_of_number(name, length);
  if (digits == length || digits == 0 || name[digits - 1] != '#')
    return FALSE;
  name[digits - 1] = '\0';
  g_strchomp(name);
  return TRUE;
}

static char **fold_once(char ***words, const char *const *source) {
  if (g_once_init_enter(words)) {
    char **folded = g_new0(char *, g_strv_length((char **)source) + 1);
    for (guint i = 0; source[i]; i++)
      folded[i] = ib_name_fold(source[i]);
    g_once_init_leave(words, folded);
  }
  return *words;
}

static gboolean strip_copy_word(char *name) {
  static char **words;
  gsize length = strlen(name);
  for (char **word = fold_once(&words, ib_copy_words); *word; word++) {
    const char *suffix = strchr(*word, '*') + 1;
    gsize before = suffix - 1 - *word, extra = strlen(*word) - 1;
    if (length > extra && strncmp(name, *word, before) == 0 && g_str_has_suffix(name, suffix)) {
      memmove(name, name + before, length - extra);
      name[length - extra] = '\0';
      return TRUE;
    }
  }
  return FALSE;
}

char *ib_name_stem(const char *folded) {
  char *stem = g_strdup(folded);
  while (strip_counter(stem) || strip_copy_word(stem))
    continue;
  return stem;
}

gboolean ib_name_is_copy(const char *folded) {
  g_autofree char *name = g_strdup(folded);
  strip_counter(name);
  return strip_copy_word(name);
}

gboolean ib_name_is_default(const char *folded) {
  static char **words;
  g_autofree char *name = g_strdup(folded);
  strip_counter(name);
  return g_strv_contains((const char **)fold_once(&words, ib_layer_words), name);
}

gboolean ib_name_is_from_svg(const char *folded) {
  static char **words;
  g_autofree char *stem = ib_name_stem(folded);
  return g_str_has_suffix(stem, ".svg") ||
         g_strv_contains((const char **)fold_once(&words, ib_imported_path_words), stem) ||
         g_regex_match_simple(
             "^(path|rect|circle|ellipse|line|poly(line|gon)|svg|xmlid)_?[-0-9]+_?$", stem, 0, 0);
}

int ib_name_frame_number(const char *folded) {
  static char **words;
  g_autofree char *stem = ib_name_stem(folded);
  const char *digits = strpbrk(stem, "0123456789");
  g_autoptr(GString) word = g_string_new(NULL);
  for (const char *c = stem; *c; c++)
    if (!strchr("0123456789. ", *c))
      g_string_append_c(word, *c);
  if (!digits || !g_strv_contains((const char **)fold_once(&words, ib_frame_words), word->str))
    return -1;
  return (int)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT);
}

/* Whether the `length` bytes from `dot` are a file extension. The end of a time tag such as "(5.s)"
 * is not one. */
static gboolean is_extension(const char *dot, gssize length) {
  return g_ascii_isalpha(dot[1]) && length <= 5 && !g_strstr_len(dot, length, ")") &&
         !g_strstr_len(dot, length, "]") && !g_strstr_len(dot, length, "）");
}

/* The offset at which the number in a name of `length` bytes ends, or would be added: before a file
 * extension, and inside the brackets of "scan (2)". */
static gsize end_of_number(const char *name, gsize length) {
  const char *dot = g_strrstr_len(name, (gssize)length, ".");
  if (dot && is_extension(dot, name + length - dot))
    length = dot - name;
  if (length == 0 || name[length - 1] != ')')
    return length;
  gsize digits = start_of_number(name, length - 1);
  return digits > 0 && digits < length - 1 && name[digits - 1] == '(' ? length - 1 : length;
}

int ib_name_number(const char *folded) {
  g_autofree char *stem = ib_name_stem(folded);
  gsize end = end_of_number(stem, strlen(stem)), digits = start_of_number(stem, end);
  return digits < end ? (int)MIN(g_ascii_strtoull(stem + digits, NULL, 10), G_MAXINT) : -1;
}

char *ib_name_family(const char *folded) {
  g_autofree char *stem = ib_name_stem(folded);
  gsize end = start_of_number(stem, end_of_number(stem, strlen(stem)));
  while (end > 0 && strchr(" _-.#(", stem[end - 1]))
    end--;
  stem[end] = '\0';
  /* A copy may have been numbered since: "ball copy 2". */
  return ib_name_stem(stem);
}

/* The numbering by the last number before the `family`'s end; none if it has no number there. */
static IbNumbering find_inner_number(const char *family) {
  gsize end = strlen(family);
  while (end > 0 && !g_ascii_isdigit(family[end - 1]))
    end--;
  gsize digits = start_of_number(family, end);
  if (digits == end)
    return (IbNumbering){.number = -1};
  return (IbNumbering){g_strdup_printf("%.*s#%s", (int)digits, family, family + end),
                       .number = (int)MIN(g_ascii_strtoull(family + digits, NULL, 10), G_MAXINT)};
}

static void mark_relatives(IbNumbering *all, guint n) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  for (IbNumbering *own = all; own < all + n; own++) {
    IbNumbering *first = own->family ? g_hash_table_lookup(firsts, own->family) : NULL;
    if (first)
      first->has_relative = own->has_relative = TRUE;
    else if (own->family)
      g_hash_table_insert(firsts, own->family, own);
  }
}

IbNumbering *ib_names_find_numbering(const GPtrArray *names) {
  IbNumbering *found = g_new0(IbNumbering, names->len + 1);
  g_autofree IbNumbering *inner = g_new0(IbNumbering, names->len + 1);
  for (guint i = 0; i < names->len; i++)
    found[i] =
        (IbNumbering){ib_name_family(names->pdata[i]), .number = ib_name_number(names->pdata[i])};
  mark_relatives(found, names->len);
  for (guint i = 0; i < names->len; i++)
    if (!found[i].has_relative)
      inner[i] = find_inner_number(found[i].family);
  mark_relatives(inner, names->len);
  for (guint i = 0; i < names->len; i++) {
    g_free(inner[i].has_relative ? found[i].family : inner[i].family);
    found[i] = inner[i].has_relative ? inner[i] : found[i];
  }
  return found;
}

/* Where the tags that end the name begin. */
static gsize start_of_tags(const char *name) {
  for (const char *c = name; *c; c = g_utf8_next_char(c)) {
    g_autofree char *rest = strchr(" ([", *c) ? ib_tags_strip(c) : NULL;
    if (rest && !*rest)
      return c - name;
  }
  return strlen(name);
}

char *ib_name_next(const char *name, GHashTable *taken) {
  gsize end = end_of_number(name, start_of_tags(name)), digits = start_of_number(name, end);
  gboolean numbered = digits < end && end - digits < 10;
  guint64 number = numbered ? g_ascii_strtoull(name + digits, NULL, 10) : 1;
  for (;;) {
    g_autofree char *next = g_strdup_printf(
        "%.*s%s%0*" G_GUINT64_FORMAT "%s", (int)(numbered ? digits : end), name,
        numbered ? "" : " ", numbered ? (int)(end - digits) : 1, ++number, name + end);
    g_autofree char *folded = ib_name_fold(next);
    if (!g_hash_table_contains(taken, folded))
      return g_steal_pointer(&next);
  }
}

GQuark ib_name_part_of_layer(const char *name) {
  g_autofree char *folded = ib_name_fold(name), *stem = ib_name_stem(folded);
  return g_quark_from_string(stem);
}

char *ib_name_for_series(const char *first, guint keys) {
  g_autofree char *bare = ib_tags_strip(first);
  g_autofree char *stem = g_strndup(bare, start_of_number(bare, end_of_number(bare, strlen(bare))));
  gsize length = strlen(stem);
  while (length > 0 && strchr(" _-#.", stem[length - 1]))
    length--;
  return keys > 1 && length > 0 ? g_strndup(stem, length) : g_steal_pointer(&bare);
}

char *ib_name_for_path(const char *layer_name, const char *part) {
  g_autofree char *bare = ib_tags_strip(layer_name);
  return part ? g_strchomp(g_strdup_printf("%s: %s", bare, part)) : g_steal_pointer(&bare);
}
