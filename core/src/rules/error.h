#ifndef PERFT_RULES_ERROR_H
#define PERFT_RULES_ERROR_H

#include <perft/status.h>

/* Fills in *err unless it is NULL. */
__attribute__((format(printf, 3, 4))) void pf_error_set(pf_error *err, pf_status status, const char *format,
                                                        ...);

/* Yields the status. A macro, so that static analysis sees that a refusal is never PF_OK. */
#define REFUSE(err, status, ...) (pf_error_set(err, status, __VA_ARGS__), (status))

#endif
