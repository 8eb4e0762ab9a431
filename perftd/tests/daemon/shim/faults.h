/* What a test shares, through a mapped file, with the library that it preloads into the daemon. */
#ifndef PERFTD_TESTS_FAULTS_H
#define PERFTD_TESTS_FAULTS_H

#include <stdatomic.h>

#define FAULTS_FILE "faults.map"

typedef struct {
    atomic_int write_error, sync_error; /* errno values; 0 lets the calls through */
    atomic_int opens_read_only;         /* as on a read-only file system */
    atomic_int allocation_odds;         /* one in this many fails; 0: none */
    atomic_int injected, syncs;         /* counted by the library */
} Faults;

#endif
