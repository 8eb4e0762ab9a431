/* Cells of comma-separated files (RFC 4180) that are safe to open in a spreadsheet. */
#ifndef PERFTD_BASE_CSV_H
#define PERFTD_BASE_CSV_H

#include "base/text.h"

/* Appends one cell of text, without a separator, quoted if it needs to be. Text that a spreadsheet would
 * take for a formula gets an apostrophe in front, so write negative numbers yourself. */
void csv_add_cell(Text *out, const char *cell);

/* An unquoted cell without the apostrophe that csv_add_cell put in front. */
const char *csv_unguarded(const char *cell);

#endif
