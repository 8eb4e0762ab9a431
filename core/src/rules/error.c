#include "rules/error.h"

#include <stdarg.h>
#include <stdio.h>

void pf_error_set(pf_error *err, pf_status status, const char *format, ...) {
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    err->status = status;
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}
