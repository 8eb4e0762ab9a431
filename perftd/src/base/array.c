#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity)
        return true;
    if (wanted > SIZE_MAX / 4 / item_size)
        return false;
    const size_t grown = wanted > *capacity + *capacity / 2 + 8 ? wanted : *capacity + *capacity / 2 + 8;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}
