#include "cli/mpi.hpp"

#include <limits>

#include "sandtable/base/errors.hpp"

#ifdef SANDTABLE_MPI
#include <mpi.h>
#endif

namespace sandtable::detail::cli {

#ifdef SANDTABLE_MPI
namespace {

/// MPI's own handler ends the whole job at an error, so no call's result needs checking.
class World : public Cluster {
 public:
  World() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return ranks_; }

  std::vector<std::string> exchange(const std::string& mine) override {
    const std::uint64_t size = mine.size();
    std::vector<std::uint64_t> sizes(static_cast<std::size_t>(ranks_));
    MPI_Allgather(&size, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
    std::vector<int> counts;
    std::vector<int> starts;
    std::uint64_t total = 0;
    for (const std::uint64_t bytes : sizes) {
      counts.push_back(static_cast<int>(bytes));
      starts.push_back(static_cast<int>(total));
      total += bytes;
    }
    if (total > std::numeric_limits<int>::max())
      throw EnvironmentError(
          "the ranks have over 2 GiB of results to share at once; use fewer, with more threads "
          "each");
    std::string bytes(total, ' ');
    MPI_Allgatherv(mine.data(), static_cast<int>(size), MPI_BYTE, bytes.data(), counts.data(),
                   starts.data(), MPI_BYTE, MPI_COMM_WORLD);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < sizes.size(); ++i)
      parts.push_back(bytes.substr(static_cast<std::size_t>(starts[i]), sizes[i]));
    return parts;
  }

 private:
  int rank_ = 0;
  int ranks_ = 1;
};

}  // namespace

bool has_joined_ranks() {
  int is_initialised = 0;
  MPI_Initialized(&is_initialised);
  return is_initialised != 0;
}

Cluster& join_ranks() {
  static World world;
  return world;
}

int own_rank() { return has_joined_ranks() ? join_ranks().rank() : 0; }

void leave_ranks(int status, bool has_failed) {
  if (!has_joined_ranks()) return;
  if (has_failed && join_ranks().ranks() > 1) MPI_Abort(MPI_COMM_WORLD, status);
  MPI_Finalize();
}

#else

Cluster& join_ranks() {
  throw EnvironmentError("--mpi: this build has no MPI; install libopenmpi-dev and build again");
}

bool has_joined_ranks() { return false; }

int own_rank() { return 0; }

void leave_ranks(int /*status*/, bool /*has_failed*/) {}

#endif

}  // namespace sandtable::detail::cli
