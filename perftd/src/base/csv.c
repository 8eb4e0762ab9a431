#include "base/csv.h"

#include <string.h>

/* Looks past apostrophes too, so that taking one off on reading restores any text. */
static bool needs_guard(const char *cell) {
    cell += strspn(cell, "' ");
    return *cell && strchr("=+-@\t\r\n", *cell);
}

void csv_add_cell(Text *out, const char *cell) {
    /* Semicolons and tabs are the separator in some locales. */
    const bool quoted = cell[strcspn(cell, ",;\"\t\r\n")] || *cell == ' ' || *cell == '#';
    text_add(out, quoted ? "\"" : "");
    text_add(out, needs_guard(cell) ? "'" : "");
    for (const char *quote; (quote = strchr(cell, '"')); cell = quote + 1) {
        text_append(out, cell, (size_t)(quote - cell));
        text_add(out, "\"\"");
    }
    text_add(out, cell);
    text_add(out, quoted ? "\"" : "");
}

const char *csv_unguarded(const char *cell) {
    return *cell == '\'' && needs_guard(cell) ? cell + 1 : cell;
}
