/* Noticing that Jansson ran out of memory, which its parser and its setters can hide. */
#ifndef PERFTD_BASE_JSON_MEMORY_H
#define PERFTD_BASE_JSON_MEMORY_H

#include <stdbool.h>

/* Call once, before starting threads. From then on, after one allocation has failed on a thread, all its
 * later ones do too, until it asks below. (The parser overruns a token that it could save only in part.) */
void json_memory_watch(void);

/* Whether JSON that this thread has read or built since it last asked may be incomplete. */
bool json_memory_failed(void);

#endif
