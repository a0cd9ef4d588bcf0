#pragma once

#include "engine/schedule/relay.hpp"

// All that calls MPI is a library of its own, which --mpi loads. So the program starts without it.
namespace sandtable::detail {

class MpiWorld : public Cluster {
 public:
  virtual void leave(int status, bool has_failed) = 0;
};

extern "C" MpiWorld* sandtable_join_mpi_world();

}  // namespace sandtable::detail
