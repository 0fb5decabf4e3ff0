/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/times.h"

/* The units, in the languages that the interface is translated into and a few more. */
#define MILLISECONDS "ms|мс|mse[ckg]s?|mill?ise(?:conde?s?|kunden?|gundos?)|ミリ秒|毫秒"
#define SECONDS "s|se[ckg]s?|se(?:cond[eio]?s?|kunden?|gundos?)|с|сек|секунд[аы]?|秒|초"
#define MINUTES "mins?|minut(?:e[ns]?|os?|i)|мин|минут[аы]?|分"
#define FRAMES "f|fr|frames?|bild(?:er)?|images?|fotogramas?|cuadros?"
#define NUMBER_WORD                                                                                \
  "(?:(?:an?|one|two|three|half|eine|zwei|drei|halbe|une?|deux|trois|demie?|dos|tres|medio) ?)+"
#define NUMBER "[-+−–/:0-9.,' ]*[0-9][.,]?"

static GRegex *compile_once(GRegex **regex, const char *pattern) {
  if (g_once_init_enter(regex))
    g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, NULL));
  return *regex;
}

static gboolean has_group(const GMatchInfo *match, const char *group) {
  g_autofree char *text = g_match_info_fetch_named(match, group);
  return text && *text;
}

/* Accepts a point or a comma as the decimal mark. If `whole` is set, as it is for milliseconds, a
 * mark before three digits separates thousands instead. Returns a negative value if the text is not
 * a number. */
static double parse_number(char *text, gboolean whole) {
  if (whole && g_regex_match_simple("^[1-9][0-9]{0,2}([.,' ][0-9]{3})+$", text, 0, 0)) {
    char *kept = text;
    for (const char *c = text; *c; c++)
      if (g_ascii_isdigit(*c))
        *kept++ = *c;
    *kept = '\0';
  }
  char *end;
  double number = g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
  return *end == '\0' ? number : -1;
}

gboolean ib_time_parse(const char *text, IbTagTime *time, gboolean *unreadable) {
  static GRegex *regex;
  compile_once(&regex, "^(?<number>" NUMBER ") ?(?:(?<ms>" MILLISECONDS ")|(?<s>" SECONDS
                       ")|(?<min>" MINUTES ")|" FRAMES ")(?!\\pL)\\.? *");
  IbTagTime sum = {-1, -1};
  gboolean is_readable = TRUE;
  do {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
      return FALSE;
    double unit = has_group(match, "ms")    ? 1
                  : has_group(match, "s")   ? 1000
                  : has_group(match, "min") ? 60000
                                            : 0;
    g_autofree char *digits = g_match_info_fetch_named(match, "number");
    double number = parse_number(digits, unit == 1);
    is_readable &= number >= 0;
    if (unit > 0)
      sum.milliseconds = MAX(sum.milliseconds, 0) + unit * number;
    else
      sum.frames = MAX(sum.frames, 0) + number;
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    text += end;
  } while (*text);

  if (is_readable && (sum.milliseconds < 0 || sum.frames < 0))
    *time = sum;
  else
    *unreadable = TRUE;
  return TRUE;
}

gboolean ib_time_is_mentioned(const char *text) {
  static GRegex *regex;
  compile_once(
      &regex, "[0-9½¼¾] ?(?:" MILLISECONDS "|" SECONDS "|" MINUTES "|" FRAMES ")(?!\\pL)|"
              "^[0-9.,]+ "
              "?(?:[\"′]|ms|se[ckg]|minu|mill?is|hour|heure|hora|stunde|сек|秒|(?:[hm]|hr|fps)\\b)|"
              "^[0-9]*[.,:][0-9:.,]*[0-9]$|^" NUMBER_WORD "[- ](?:" SECONDS "|" MINUTES ")$");
  return g_regex_match(regex, text, 0, NULL);
}
