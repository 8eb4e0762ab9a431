/* Preloaded into the daemon, to fail its writes and allocations while a test says so. */
#include "faults.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static Faults none;
static Faults *faults = &none;

__attribute__((constructor)) static void map_faults(void) {
    const int file = open(FAULTS_FILE, O_RDWR);
    void *shared = mmap(NULL, sizeof *faults, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared != MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        faults = shared;
    close(file);
}

#define DECLARE_NEXT(name)                                                                                   \
    static __typeof__(name) *next;                                                                           \
    if (!next)                                                                                               \
    next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

static bool inject(int error) {
    if (error) {
        faults->injected++;
        errno = error;
    }
    return error;
}

static bool allocation_fails(void) {
    static atomic_uint_fast64_t calls;
    const int odds = faults->allocation_odds;
    return odds && inject((++calls * UINT64_C(0x9e3779b97f4a7c15) >> 40) % (unsigned)odds ? 0 : ENOMEM);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved ones.
ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
    DECLARE_NEXT(pwrite64);
    return inject(faults->write_error) ? -1 : next(file, bytes, count, offset);
}

int fdatasync(int file) {
    DECLARE_NEXT(fdatasync);
    faults->syncs++;
    return inject(faults->sync_error) ? -1 : next(file);
}

int fsync(int file) {
    DECLARE_NEXT(fsync);
    faults->syncs++;
    return inject(faults->sync_error) ? -1 : next(file);
}

int open64(const char *path, int flags, ...) {
    DECLARE_NEXT(open64);
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return inject(faults->opens_read_only && (flags & O_ACCMODE) != O_RDONLY ? EROFS : 0)
               ? -1
               : next(path, flags, mode);
}

void *malloc(size_t size) {
    DECLARE_NEXT(malloc);
    return allocation_fails() ? NULL : next(size);
}

void *calloc(size_t count, size_t size) {
    DECLARE_NEXT(calloc);
    return allocation_fails() ? NULL : next(count, size);
}

void *realloc(void *block, size_t size) {
    DECLARE_NEXT(realloc);
    return allocation_fails() ? NULL : next(block, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
