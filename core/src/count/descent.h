/* The top of the tree, one position at a time, until a subtree is small enough to walk in batches. */
#ifndef PERFT_COUNT_DESCENT_H
#define PERFT_COUNT_DESCENT_H

#include "count/crew.h"

Tally pf_descend(Worker *worker, const Part *part);

#endif
