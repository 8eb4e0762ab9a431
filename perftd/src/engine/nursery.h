/* Where one engine's processes live: a scratch folder, and a keeper process that kills them and removes
 * the folder when we close it or die. Only pausing and the clock may be used from other threads. */
#ifndef PERFTD_ENGINE_NURSERY_H
#define PERFTD_ENGINE_NURSERY_H

#include "base/failure.h"

#include <sys/types.h>

typedef struct Nursery Nursery;

bool nursery_open(Nursery **out, Failure *failure);
void nursery_close(Nursery *nursery);

/* Starts a program in a process group of its own, with these three as its standard files. */
bool nursery_spawn(pid_t *out, Nursery *nursery, char *const *words, const int files[3], Failure *failure);

/* Kills it with its descendants, and returns its status as wait gives it. */
int nursery_kill(Nursery *nursery, pid_t process);

/* Later processes start in our own working folder. False if they already did. */
bool nursery_leave_scratch(Nursery *nursery);

/* Later processes run on this core; -1 for any. */
bool nursery_pin(Nursery *nursery, int core);

void nursery_set_paused(Nursery *nursery, bool paused);

/* Seconds on a clock that stands still during a pause. */
double nursery_clock(Nursery *nursery);

#endif
