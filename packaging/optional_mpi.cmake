# Only --mpi loads MPI, so the package must not depend on it. CPack has no setting for that, but it
# takes a whole command where it looks for the program.
set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -xlibopenmpi3)
