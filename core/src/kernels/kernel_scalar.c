/* 64 positions in each general register: plain C for any processor. */
#include "rules/bits.h"

typedef uint64_t Bits;

INLINE bool any(Bits bits) {
    return bits != 0;
}

#define KERNEL_CODE pf_code_scalar
#include "kernels/sliced/kernel_template.h"
