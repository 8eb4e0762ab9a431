/* Holding replies to the OpenAPI file. */
#ifndef PERFTD_TESTS_CONTRACT_H
#define PERFTD_TESTS_CONTRACT_H

#include "daemon.h"

json_t *contract_document(void);

/* Fails the test unless the file describes this status, content type and body for the request. */
void contract_check(const Request *request, const Reply *reply);

/* Whether some reply of this test had the status, for that method (in lower case) and path template. */
bool contract_seen(const char *method, const char *path, const char *status);

/* NULL if the value fits the named schema; else where it does not. */
const char *contract_violation(const json_t *value, const char *schema_name);

#endif
