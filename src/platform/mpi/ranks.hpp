#pragma once

#include "engine/schedule/relay.hpp"

namespace sandtable::detail {

/// Joins the other processes that mpirun has started. Throws EnvironmentError if there is no MPI.
Cluster& join_ranks();

bool has_joined_ranks();

/// This process's rank, which is 0 if it has joined none.
int own_rank();

/// Parts from the other ranks, if any were joined. After a failure it ends them all, with this
/// status.
void leave_ranks(int status, bool has_failed);

}  // namespace sandtable::detail
