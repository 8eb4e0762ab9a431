/* Adding another store's contents to this one. */
#ifndef PERFTD_STORE_MERGE_H
#define PERFTD_STORE_MERGE_H

#include "store/store.h"

#include <stddef.h>

/* What was new. These add up over calls. */
typedef struct {
    size_t timings, accepted_changes, gates, runs, suites;
} Merged;

/* Copies timings, accepted changes, gates, verification runs and imported suites that are not here yet: all
 * of them, or on failure none. Two suites with one name and different contents are a failure. Jobs and
 * checkpoints belong to their own store. No transaction may be open. */
bool store_merge(Merged *totals, Store *store, const char *other_path, Failure *failure);

#endif
