#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(Failure *failure, Cause cause, const char *format, ...) {
    Failure result = {.cause = cause}; /* apart, since an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    *failure = result;
}

void failure_prefix(Failure *failure, const char *format, ...) {
    char context[sizeof failure->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    failure_set(failure, failure->cause, "%s: %s", context, failure->message);
}
