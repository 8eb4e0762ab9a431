#include "cli/suggest.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

static size_t smaller(size_t one, size_t other) {
    return one < other ? one : other;
}

/* Insertions, deletions, substitutions and swaps of neighbours. */
static size_t edit_distance(const char *typed, size_t rows, const char *known, size_t columns) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (!i || !j)
                continue;
            const size_t differs = tolower((unsigned char)typed[i - 1]) != known[j - 1];
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && typed[i - 1] == known[j - 2] && typed[i - 2] == known[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

void suggestion_consider(Suggestion *suggestion, const char *known) {
    const size_t length = suggestion->typed_length;
    if (!length || length > LONGEST_WORD || strlen(known) > LONGEST_WORD)
        return;
    const size_t distance = strncmp(suggestion->typed, known, length) == 0
                                ? 1
                                : edit_distance(suggestion->typed, length, known, strlen(known));
    if (distance <= (length > 4 ? 2U : 1U) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
