#include "client/curl_library.h"

#include <dlfcn.h>

bool curl_library_load(CurlLibrary *out, Failure *failure) {
    /* The one that the build found; or, on another system, whichever it has. */
    void *library = dlopen(CURL_FILE, RTLD_LAZY);
    library = library ? library : dlopen("libcurl.so.4", RTLD_LAZY);
    bool found = library != NULL;
#define FIND(name) found = found && (out->name = (__typeof__(out->name))dlsym(library, "curl_" #name));
    CURL_FUNCTIONS(FIND)
    return found || FAIL(failure, CAUSE_UNAVAILABLE, "the daemon's client needs libcurl: %s", dlerror());
}
