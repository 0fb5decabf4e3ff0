/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/labels.h"

/* Characters that a label asks room for. It uses more if it is given more. */
#define LINE_WIDTH 10
#define PARAGRAPH_WIDTH 30

static GtkWidget *with_attribute(GtkWidget *label, PangoAttribute *attribute) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, attribute);
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
  return label;
}

GtkWidget *ib_line_label_new(const char *text) {
  /* Numbered names differ at the end, so the middle is cut out. */
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "single-line-mode", TRUE,
                      "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", LINE_WIDTH, NULL);
}

GtkWidget *ib_heading_new(const char *text) {
  return with_attribute(ib_line_label_new(text), pango_attr_weight_new(PANGO_WEIGHT_BOLD));
}

GtkWidget *ib_caption_new(const char *text) {
  GtkWidget *label = ib_line_label_new(text);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
  gtk_widget_set_opacity(label, 0.7);
  return with_attribute(label, pango_attr_scale_new(PANGO_SCALE_SMALL));
}

GtkWidget *ib_paragraph_new(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "width-chars", PARAGRAPH_WIDTH, "max-width-chars",
                      PARAGRAPH_WIDTH, "selectable", TRUE, NULL);
}
