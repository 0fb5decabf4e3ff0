/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/names/frame-words.h"

#include <stddef.h>

const char *const ib_frame_words[] = {
    "bildruta", "billede", "cadrul",  "cuadro",     "einzelbild",  "fotograma", "fotogramma",
    "frame",    "i-frame", "image",   "imagevidéo", "imatgevidèo", "kaader",    "kadar",
    "kadras",   "kadrs",   "kare",    "khung",      "klatka",      "képkocka",  "marc",
    "markoa",   "okvir",   "políčko", "quadro",     "ramme",       "rammi",     "ruutu",
    "skeudenn", "sličica", "snímkač", "çerçeve",    "πλαίσιο",     "кадар",     "кадр",
    "кадър",    "المشهد",  "चौकट",    "फ्रेम",        "ফ্রেম",        "ਫਰੇਮ",       "ચોકઠું",
    "ಚೌಕಟ್ಟು",    "གཞི་ཁྲམ་",  "ဘောင်",    "კადრი",      "ស៊ុម",          "フレーム",  "帧",
    "畫格",     "第帧",    "第畫格",  "프레임",     NULL,
};
