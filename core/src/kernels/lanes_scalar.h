/* One lane, in a general register. */
#ifndef PERFT_KERNELS_LANES_SCALAR_H
#define PERFT_KERNELS_LANES_SCALAR_H

#include "rules/bits.h"

typedef uint64_t Lanes;

INLINE Lanes if_any(Lanes test, Lanes value) {
    return test ? value : 0;
}

INLINE Lanes if_none(Lanes test, Lanes value) {
    return test ? 0 : value;
}

INLINE bool any_lane(Lanes lanes) {
    return lanes != 0;
}

#endif
