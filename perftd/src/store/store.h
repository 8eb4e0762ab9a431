/* The SQLite file that holds references and results. One Store serves one thread at a time. */
#ifndef PERFTD_STORE_STORE_H
#define PERFTD_STORE_STORE_H

#include "base/failure.h"

typedef struct Store Store;

/* Opens `path`, else PERFTD_DB, else the file in the XDG data directory; makes or migrates it as needed.
 * A newer or foreign file is refused and left untouched. */
bool store_open(Store **out, const char *path, Failure *failure);

/* Accepts NULL. Rolls back an open transaction. */
void store_close(Store *store);

const char *store_path(const Store *store);

/* Starts a write transaction, waiting for other writers. Transactions nest. */
bool store_begin(Store *store, Failure *failure);

/* Commits if `succeeded`, else rolls back and keeps *failure. Returns whether it committed. */
bool store_end(Store *store, bool succeeded, Failure *failure);

#endif
