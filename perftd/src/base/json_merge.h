/* Building a JSON object that is either whole or NULL. */
#ifndef PERFTD_BASE_JSON_MERGE_H
#define PERFTD_BASE_JSON_MERGE_H

#include <jansson.h>

/* The first object with the members of the second; NULL if either is. Takes both references. */
static inline json_t *json_merged(json_t *object, json_t *more) {
    if (json_object_update(object, more) != 0) {
        json_decref(object);
        object = NULL;
    }
    json_decref(more);
    return object;
}

#endif
