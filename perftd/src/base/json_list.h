/* Building a JSON array that is either whole or NULL. */
#ifndef PERFTD_BASE_JSON_LIST_H
#define PERFTD_BASE_JSON_LIST_H

#include <jansson.h>

/* Takes the reference to `item`. If either is NULL, or memory runs out, *array becomes NULL. */
static inline void json_append(json_t **array, json_t *item) {
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

#endif
