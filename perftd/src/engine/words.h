/* An engine's command line. */
#ifndef PERFTD_ENGINE_WORDS_H
#define PERFTD_ENGINE_WORDS_H

#include "base/failure.h"

#include <stddef.h>

/* Start it as {0}. `items` ends with NULL, as exec wants it. */
typedef struct {
    char **items;
    size_t count, capacity;
} Words;

/* Splits as a shell would, by quotes and backslashes, and expands nothing but a leading ~/.
 * Call words_free whether or not this succeeds. */
bool words_split(Words *out, const char *command, Failure *failure);

/* Makes the program an absolute path, found on PATH or among Debian's games, and likewise any argument
 * that starts with ../, so that the command works from another folder. */
bool words_resolve(Words *words, Failure *failure);

bool words_add(Words *words, const char *word);
bool words_mention(const Words *words, const char *part);
void words_free(Words *words);

#endif
