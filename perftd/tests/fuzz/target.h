/* What every fuzz target defines and uses. */
#ifndef PERFTD_TESTS_FUZZ_TARGET_H
#define PERFTD_TESTS_FUZZ_TARGET_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert, it holds in a release build too. */
#define PROPERTY(condition)                                                                                  \
    ((condition) ? (void)0                                                                                   \
                 : (fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #condition), abort()))

/* For the caller to free. */
static inline char *as_string(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    PROPERTY(text);
    return text;
}

#endif
