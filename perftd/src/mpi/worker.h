/* Every rank but 0: counts the units that it is given, with its own threads and table. */
#ifndef PERFTD_MPI_WORKER_H
#define PERFTD_MPI_WORKER_H

/* Returns when rank 0 says stop. It never prints: rank 0 reports its failures. */
void worker_run(unsigned workers_on_host);

#endif
