/* A count that lasts many seconds with SLOW_SETTINGS, so that it can be stopped, and few without. */
#ifndef PERFTD_TESTS_LONG_COUNT_H
#define PERFTD_TESTS_LONG_COUNT_H

#include "support/program.h"

/* From the start position, as published. */
#define LONG_DEPTH "8"
#define LONG_NODES "84998978956"

#define SLOW_SETTINGS "--kernel", "scalar", "--hash", "0", "--threads", "1"

/* The store's one checkpoint, as `checkpoint list` shows it; NULL if there is none. */
const json_t *only_checkpoint(void);

json_int_t finished_units(void);

/* Returns once the store holds more finished units than this. */
void await_units_beyond(json_int_t count);

json_int_t integer_at(const json_t *object, const char *key);

/* Runs SQL on the test's store. */
void alter_store(const char *sql);

#endif
