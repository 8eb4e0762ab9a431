#include "base/json_memory.h"

#include <jansson.h>
#include <stdlib.h>

static _Thread_local bool failed;

static void *allocate(size_t size) {
    void *block = failed ? NULL : malloc(size);
    failed = !block;
    return block;
}

void json_memory_watch(void) {
    json_set_alloc_funcs(allocate, free);
}

bool json_memory_failed(void) {
    const bool answer = failed;
    failed = false;
    return answer;
}
