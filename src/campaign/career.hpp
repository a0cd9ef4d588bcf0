#pragma once

#include <vector>

#include "sandtable/rules/unit.hpp"

namespace sandtable::detail::campaign {

/// The veterancies in order of tier. A rank is an index into them.
class Ranks {
 public:
  explicit Ranks(const D20Rules& rules);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::string& name(std::size_t rank) const { return names_[rank]; }
  [[nodiscard]] const Veterancy& operator[](std::size_t rank) const { return rows_[rank]; }
  [[nodiscard]] std::size_t of(std::string_view veterancy) const;
  /// Those below it are conscripts.
  [[nodiscard]] std::size_t recruit() const { return recruit_; }

 private:
  std::vector<std::string> names_;
  std::vector<Veterancy> rows_;
  std::size_t recruit_ = 0;
};

/// One unit's rank, and all that moves it.
class Career {
 public:
  Career(const Ranks& ranks, std::size_t rank) : ranks_(&ranks), rank_(rank) {}

  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] bool is_conscript() const { return rank_ < ranks_->recruit(); }

  /// Such training again would change nothing.
  [[nodiscard]] bool has_had(Training training) const {
    return (lost_.empty() ? whole_ : with_this_gear_).training >= training;
  }

  void gain(Decimal experience);
  void train(Training training);
  void decree(std::size_t rank);
  /// The builds must outlive the career.
  void refit(const Build& before, const Build& after);

 private:
  struct Record {
    Decimal experience;
    Training training = Training::none;

    [[nodiscard]] bool earns(const Veterancy& veterancy) const;
  };
  struct LostRank {
    std::size_t rank;
    const Build* held_with;
  };

  void advance();

  const Ranks* ranks_;
  std::size_t rank_;
  Record whole_;
  Record with_this_gear_;
  std::vector<LostRank> lost_;  // The latest last.
};

}  // namespace sandtable::detail::campaign
