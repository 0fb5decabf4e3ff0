/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/cleanup.h"

#include <string.h>

#include "core/export/draft.h"
#include "core/export/process.h"
#include "plugin/parasites.h"

/* A parasite's name is this and the run's process id. */
#define PREFIX "inbetween-run-"

/* An item's mark is a global parasite. Its name is this, the process id and the item's id, and it
 * holds the image's id. */
#define ITEM_PREFIX "inbetween-item-"

static char *own_name(void) {
  return g_strdup_printf(PREFIX "%d", ib_process_id());
}

void ib_cleanup_mark(GimpImage *image) {
  g_autofree char *name = own_name();
  ib_image_set_unsaved_text(image, name, "");
}

void ib_cleanup_unmark(GimpImage *image) {
  g_autofree char *name = own_name();
  gimp_image_detach_parasite(image, name);
}

static char *item_parasite_name(GimpItem *item) {
  return g_strdup_printf(ITEM_PREFIX "%d-%d", ib_process_id(), gimp_item_get_id(item));
}

void ib_cleanup_mark_item(GimpItem *item, GimpImage *image) {
  g_autofree char *name = item_parasite_name(item);
  g_autofree char *text = g_strdup_printf("%d", gimp_image_get_id(image));
  ib_global_set_text(name, 0, text);
}

void ib_cleanup_unmark_item(GimpItem *item) {
  g_autofree char *name = item_parasite_name(item);
  gimp_detach_parasite(name);
}

void ib_cleanup_mark_folder(const char *folder) {
  g_autofree char *name = own_name();
  if (folder)
    ib_global_set_text(name, GIMP_PARASITE_PERSISTENT, folder);
  else
    gimp_detach_parasite(name);
}

/* Whether the name is `prefix` and the id of a run whose leftovers are to go. */
typedef gboolean (*RunTest)(const char *name, const char *prefix);

static gboolean is_this_run(const char *name, const char *prefix) {
  return g_str_has_prefix(name, prefix) &&
         g_ascii_strtoll(name + strlen(prefix), NULL, 10) == ib_process_id();
}

static gboolean is_marked(GimpImage *image, RunTest is_target) {
  g_auto(GStrv) names = gimp_image_get_parasite_list(image);
  for (char **name = names; name && *name; name++)
    if (is_target(*name, PREFIX))
      return TRUE;
  return FALSE;
}

static void clear_folder(const char *parasite_name) {
  g_autofree char *folder = ib_global_take_text(parasite_name);
  if (folder)
    ib_drafts_clear(folder);
}

/* An item that has outlived its image is not safe to touch. */
static void clear_item(const char *parasite_name) {
  g_autofree char *image = ib_global_take_text(parasite_name);
  int id = (int)g_ascii_strtoll(strrchr(parasite_name, '-') + 1, NULL, 10);
  if (image && gimp_image_id_is_valid((int)g_ascii_strtoll(image, NULL, 10)) &&
      gimp_item_id_is_valid(id))
    gimp_item_delete(gimp_item_get_by_id(id));
}

static void clear_items_and_images(RunTest is_target) {
  g_auto(GStrv) names = gimp_get_parasite_list();
  for (char **name = names; name && *name; name++)
    if (is_target(*name, ITEM_PREFIX))
      clear_item(*name);

  g_autofree GimpImage **images = gimp_get_images();
  for (GimpImage **image = images; image && *image; image++)
    if (is_marked(*image, is_target))
      gimp_image_delete(*image);
}

void ib_cleanup_killed_runs(void) {
  clear_items_and_images(ib_process_has_ended);
  g_auto(GStrv) names = gimp_get_parasite_list();
  for (char **name = names; name && *name; name++)
    if (ib_process_has_ended(*name, PREFIX))
      clear_folder(*name);
}

void ib_cleanup_this_run(void) {
  clear_items_and_images(is_this_run);
}
