#include "platform/mpi/module.hpp"

#include <limits>

#include <mpi.h>

#include "sandtable/base/errors.hpp"

namespace sandtable::detail {
namespace {

/// MPI's own handler ends the whole job at an error, so no call's result needs checking.
class World : public MpiWorld {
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

  void leave(int status, bool has_failed) override {
    if (has_failed && ranks_ > 1) MPI_Abort(MPI_COMM_WORLD, status);
    MPI_Finalize();
  }

 private:
  int rank_ = 0;
  int ranks_ = 1;
};

}  // namespace

MpiWorld* sandtable_join_mpi_world() {
  static World world;
  return &world;
}

}  // namespace sandtable::detail
