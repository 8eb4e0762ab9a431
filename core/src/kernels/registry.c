#include <perft/kernel.h>

#include "rules/error.h"

#include <string.h>

struct pf_kernel {
    const char *name;
};

static const pf_kernel scalar = {"scalar"};

const pf_kernel *pf_kernel_at(size_t index) {
    return index == 0 ? &scalar : NULL;
}

const char *pf_kernel_name(const pf_kernel *kernel) {
    return kernel->name;
}

bool pf_kernel_supported(const pf_kernel *kernel) {
    return kernel == &scalar;
}

const pf_kernel *pf_kernel_best(void) {
    return &scalar;
}

pf_status pf_kernel_find(const pf_kernel **out, const char *name, pf_error *err) {
    if (strcmp(name, scalar.name) != 0)
        return REFUSE(err, PF_INVALID, "there is no kernel '%.40s'", name);
    *out = &scalar;
    return PF_OK;
}
