/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/tags.h"

#include <string.h>

#include "core/names/times.h"

typedef enum {
  TAG_NONE = 0,
  TAG_ROLE = 1 << 0,
  TAG_TRACK = 1 << 1,
  TAG_OTHER = 1 << 2,
  TAG_ANY = TAG_ROLE | TAG_TRACK | TAG_OTHER,
} TagKind;

static const IbTags no_tags = {.time = {-1, -1}, .at = {-1, -1}};

static const struct {
  const char *word;
  IbRole role;
} role_words[] = {
    {"key", IB_ROLE_KEY},      {"still", IB_ROLE_STILL},     {"ignore", IB_ROLE_IGNORED},
    {"keyframe", IB_ROLE_KEY}, {"ignored", IB_ROLE_IGNORED},
};

static GRegex *compile_once(GRegex **regex, const char *pattern) {
  if (g_once_init_enter(regex))
    g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, NULL));
  return *regex;
}

/* Round, square or full-width brackets, with the space before them. */
static GRegex *brackets(void) {
  static GRegex *regex;
  return compile_once(&regex, "\\s?[(\\[（]([^()\\[\\]（）]*)[)\\]）]");
}

/* These tags need only a space to set them apart, as in "(key 300ms)". */
#define BARE_WORDS "key|keyframe|still|then|loop|cut"

static GRegex *between_words(void) {
  static GRegex *regex;
  return compile_once(&regex,
                      ",\\s|;|(?<=[a-z]),|(?<=" BARE_WORDS ") (?=\\w)|\\b (?=(?:" BARE_WORDS ")$)");
}

/* A number with no unit, or in words, was meant as a start. "(at home)" was not. */
static gboolean parse_start(const char *word, IbTags *tags) {
  static GRegex *regex;
  if (ib_time_parse(word, &tags->at, &tags->unreadable_start))
    return TRUE;
  compile_once(&regex, "^(?:[-+−–/:0-9.,' ]*[0-9]|(?:one|two|three|four|five|six|seven|eight|nine|"
                       "ten)(?: (?:s|secs?|seconds?|frames?))?)$");
  gboolean is_number = g_regex_match(regex, word, 0, NULL);
  tags->unreadable_start |= is_number;
  return is_number;
}

static gboolean parse_track_word(const char *word, IbTags *tags) {
  if (g_str_equal(word, "loop"))
    tags->loops = TRUE;
  else if (g_str_equal(word, "cut"))
    tags->cuts = TRUE;
  else if (g_str_equal(word, "rest"))
    tags->is_rest = TRUE;
  else
    return g_str_has_prefix(word, "at") && parse_start(word + 2 + strspn(word + 2, " "), tags);
  return TRUE;
}

static TagKind parse_word(const char *word, IbTags *tags) {
  for (gsize i = 0; i < G_N_ELEMENTS(role_words); i++)
    if (g_str_equal(word, role_words[i].word)) {
      tags->role = role_words[i].role;
      return TAG_ROLE;
    }
  if (g_str_equal(word, "combine") || g_str_equal(word, "unknown disposal"))
    tags->disposal = IB_DISPOSAL_KEEP;
  else if (g_str_equal(word, "replace"))
    tags->disposal = IB_DISPOSAL_CLEAR;
  else if (g_str_equal(word, "!"))
    tags->disposal = tags->disposal == IB_DISPOSAL_KEEP ? IB_DISPOSAL_UNDO : tags->disposal;
  else if (g_str_equal(word, "then"))
    tags->continues = TRUE;
  else if (g_str_equal(word, "folder"))
    tags->is_folder = TRUE;
  else if (parse_track_word(word, tags))
    return TAG_TRACK;
  else if (!ib_time_parse(word, &tags->time, &tags->unreadable))
    return TAG_NONE;
  return TAG_OTHER;
}

static gboolean is_time(const char *word) {
  return ib_time_parse(word, &(IbTagTime){0}, &(gboolean){0});
}

/* The words have no spaces at their ends. A comma within a time, as in "1min, 30s", splits none. */
static GStrv split_bracket(const GMatchInfo *match) {
  g_autofree char *typed = g_match_info_fetch(match, 1);
  g_autofree char *plain = g_utf8_normalize(typed, -1, G_NORMALIZE_ALL_COMPOSE);
  g_autofree char *lower = g_utf8_strdown(plain, -1);
  GStrv words = g_regex_split(between_words(), lower, 0);
  guint kept = 0;
  for (char **word = words; *word; word++) {
    g_strstrip(*word);
    if (kept > 0 && is_time(words[kept - 1]) && is_time(*word)) {
      g_autofree char *first = words[--kept], *second = *word;
      *word = g_strjoin(" ", first, second, NULL);
    }
    words[kept++] = *word;
  }
  words[kept] = NULL;
  return words;
}

static TagKind parse_bracket(const GMatchInfo *match, IbTags *tags) {
  g_auto(GStrv) words = split_bracket(match);
  IbTags found = *tags;
  unsigned kinds = TAG_NONE;
  for (char **word = words; *word; word++) {
    TagKind kind = parse_word(*word, &found);
    if (kind == TAG_NONE) {
      for (word = words; *word; word++)
        tags->unreadable |= ib_time_is_mentioned(*word);
      return TAG_NONE;
    }
    kinds |= kind;
  }
  *tags = found;
  return kinds;
}

/* Appends the bracket's tags of those kinds, each in a bracket of its own. */
static void append_tags(const GMatchInfo *match, TagKind kinds, GString *result) {
  g_auto(GStrv) words = split_bracket(match);
  IbTags tags = no_tags;
  for (char **word = words; *word; word++)
    if (parse_word(*word, &tags) & kinds)
      g_string_append_printf(result, " (%s)", *word);
}

/* Which tags to remove from a name, and what has been removed so far. */
typedef struct {
  TagKind kept; /* the kinds that stay in the name */
  IbTags tags;
  TagKind collected;
  GString *removed; /* collects the tags of those kinds */
  guint count;
} Extraction;

static gboolean drop_tag(const GMatchInfo *match, GString *result, gpointer data) {
  Extraction *extraction = data;
  TagKind kinds = parse_bracket(match, &extraction->tags);
  g_autofree char *text = g_match_info_fetch(match, 0);
  if (!(kinds & ~extraction->kept)) {
    g_string_append(result, text);
    return FALSE;
  }
  extraction->count++;
  if (extraction->kept)
    append_tags(match, extraction->kept, result);
  if (extraction->collected)
    append_tags(match, extraction->collected, extraction->removed);

  /* The match includes the space before the tag, which must stay if a word follows directly. */
  int end;
  g_match_info_fetch_pos(match, 0, NULL, &end);
  if (*text == ' ' && g_unichar_isalnum(g_utf8_get_char(g_match_info_get_string(match) + end)))
    g_string_append_c(result, ' ');
  return FALSE;
}

/* This repeats, since removing one tag may expose another, as in "(then (80ms))". */
static char *without_tags(const char *name, Extraction *extraction) {
  char *bare = g_strdup(name);
  do {
    g_autofree char *before = bare;
    extraction->count = 0;
    bare = g_regex_replace_eval(brackets(), before, -1, 0, 0, drop_tag, extraction, NULL);
  } while (extraction->count > 0);
  return g_strstrip(bare);
}

/* Whether the name ends with a time in curly brackets, or in a bracket that was left open. */
static gboolean has_misbracketed_time(const char *bare) {
  static GRegex *regex;
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(compile_once(&regex, "[({\\[]([^(){}\\[\\]]*)\\}?$"), bare, 0, &match))
    return FALSE;
  g_auto(GStrv) words = split_bracket(match);
  return words[0] && is_time(words[0]);
}

IbTags ib_tags_parse(const char *name) {
  Extraction extraction = {.tags = no_tags};
  g_autofree char *bare = without_tags(name, &extraction);
  extraction.tags.unreadable |= has_misbracketed_time(bare);
  return extraction.tags;
}

char *ib_tags_strip(const char *name) {
  return without_tags(name, &(Extraction){.tags = no_tags});
}

char *ib_tags_of_track(const char *name) {
  Extraction extraction = {.tags = no_tags, .collected = TAG_TRACK, .removed = g_string_new(NULL)};
  g_free(without_tags(name, &extraction));
  return g_string_free(extraction.removed, FALSE);
}

char *ib_tags_strip_track(const char *name) {
  return without_tags(name, &(Extraction){.kept = TAG_ANY & ~TAG_TRACK, .tags = no_tags});
}

/* The other tags stay where they were typed. If they would then parse differently, they are moved
 * to the end. */
static char *without_role(const char *name) {
  TagKind kinds = TAG_ANY & ~TAG_ROLE;
  g_autofree char *in_place = without_tags(name, &(Extraction){.kept = kinds, .tags = no_tags});
  g_autoptr(GString) others = g_string_new(NULL);
  g_autoptr(GString) others_left = g_string_new(NULL);
  Extraction left = {.tags = no_tags, .collected = kinds, .removed = others_left};
  g_autofree char *bare =
      without_tags(name, &(Extraction){.tags = no_tags, .collected = kinds, .removed = others});
  g_autofree char *bare_left = without_tags(in_place, &left);
  if (left.tags.role == IB_ROLE_UNDECIDED && g_str_equal(bare, bare_left) &&
      g_string_equal(others, others_left))
    return g_steal_pointer(&in_place);
  return g_strconcat(bare, others->str, NULL);
}

char *ib_tags_set_role(const char *name, IbRole role) {
  g_autofree char *bare = without_role(name);
  for (gsize i = 0; i < G_N_ELEMENTS(role_words); i++)
    if (role_words[i].role == role)
      return g_strdup_printf("%s (%s)", bare, role_words[i].word);
  return g_steal_pointer(&bare);
}
