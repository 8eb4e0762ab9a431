/* The nearest known word to a mistyped one. */
#ifndef PERFTD_CLI_SUGGEST_H
#define PERFTD_CLI_SUGGEST_H

#include <stddef.h>

typedef struct {
    const char *typed;
    size_t typed_length;
    const char *best; /* NULL while nothing is near */
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *known);

#endif
