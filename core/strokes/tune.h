#pragma once
#include <glib.h>
#include <stdlib.h>
#define TUNE(name, value) (__extension__({ static float v = -1e9f; if (v == -1e9f) v = getenv(name) ? atof(getenv(name)) : (value); v; }))
#define DEBUG(...) do { if (TUNE("DBG", 0)) g_printerr(__VA_ARGS__); } while (0)
