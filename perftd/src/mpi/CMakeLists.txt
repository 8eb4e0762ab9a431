# A program of its own, so that perftd does not depend on MPI.
find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_executable(perftd-mpi main.c coordinator.c messages.c worker.c)
  target_link_libraries(perftd-mpi PRIVATE perftd_cli MPI::MPI_C)
else()
  message(STATUS "MPI was not found, so perftd-mpi is left out")
endif()
