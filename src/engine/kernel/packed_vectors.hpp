#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <utility>

#include "engine/kernel/kernel.hpp"
#include "engine/kernel/selection.hpp"

namespace sandtable::detail {

/// Plays all of a group's vectors until few trials go on, and then packs those into a few full
/// vectors. Each would otherwise be played until the longest of its duels ends.
///
/// What a processor can move quickly is a word, which is as wide as two lanes or four. So a trial
/// is moved as a few words, and a vector in parts: one for each lane of a word.
template <class Lanes, class TrialVector>
class PackedVectors {
 public:
  SANDTABLE_INLINE explicit PackedVectors(std::span<TrialVector> vectors)
      : homes_(vectors), playing_(vectors), trials_(vectors.size() * Lanes::width) {}

  [[nodiscard]] SANDTABLE_INLINE bool go_on() const { return trials_ > 0; }

  SANDTABLE_INLINE void for_each(auto play) {
    for (TrialVector& vector : playing_) play(vector);
  }

  /// It only counts: the next step would have to wait for a shorter list of vectors.
  SANDTABLE_INLINE void sift(auto play) {
    std::size_t over = 0;
    for (TrialVector& vector : playing_) over += Lanes::count_negative(play(vector));
    trials_ = playing_.size() * Lanes::width - over;
    ++sifts_;
  }

  SANDTABLE_INLINE void pack_if_sparse(auto going) {
    if (100 * trials_ > most_percent * playing_.size() * Lanes::width) return;
    // It costs about one step. To pack a few vectors repays that only in a duel that drags on.
    const bool are_many = !is_packed() && playing_.size() >= 4;
    const bool drags_on = sifts_ >= 16 && playing_.size() > 1;
    if (!are_many && !drags_on) return;
    unpack<all_words>();
    pack(going);
    sifts_ = 0;
  }

  /// Puts each trial's `now` back in its own lane.
  SANDTABLE_INLINE void finish() { unpack<words_of_now>(); }

 private:
  using Words = typename Lanes::Words;

  static constexpr std::size_t most_percent = 30;
  static constexpr std::size_t most_packed = block_size * most_percent / 100 / Lanes::width + 1;
  static constexpr std::size_t part_size = sizeof(Words) / sizeof(std::uint32_t);
  static constexpr std::size_t part_count = Lanes::width / part_size;
  /// One word of each trial of a vector.
  using Parts = std::array<Words, part_count>;
  static constexpr std::size_t words_of_now = sizeof(TrialVector::now) / sizeof(Parts);
  static constexpr std::size_t all_words = words_of_now + 4;
  static_assert(sizeof(TrialVector::now) == 4 * sizeof(Words) &&
                sizeof(TrialVector::dice) == 4 * sizeof(Parts));

  /// Each part's trials, and where they begin among the packed ones.
  struct Taken {
    std::array<Selection<Words>, part_count> trials;
    std::array<std::size_t, part_count> from;
  };

  [[nodiscard]] SANDTABLE_INLINE bool is_packed() const { return playing_.data() != homes_.data(); }

  SANDTABLE_INLINE void pack(auto going) {
    std::size_t count = 0;
    for (Taken* next = taken_.data(); TrialVector & vector : homes_) {
      const auto goes_on = ~(Words)going(vector);
      Taken taken;  // NOLINT(*-member-init): the loop fills it.
      unrolled<part_count>([&](auto part) {
        // The last part's sign is the word's highest bit.
        taken.trials[part] = Selection<Words>(goes_on << (32 - 32 * (part + 1) / part_count));
        taken.from[part] = std::exchange(count, count + taken.trials[part].size());
      });
      unrolled<all_words>([&](auto word) {
        const Parts parts = word_of(vector, word);
        unrolled<part_count>([&](auto part) {
          store(taken.trials[part].to_front(parts[part]), word, taken.from[part]);
        });
      });
      *next++ = taken;
    }

    // The spare lanes get -1 for every number, which counts as over.
    unrolled<all_words>([&](auto word) {
      unrolled<part_count>([&](auto part) { store(~Words{}, word, count + part * part_size); });
    });
    playing_ = {packed_.data(), (count + Lanes::width - 1) / Lanes::width};
    for (std::size_t at = 0; TrialVector & vector : playing_) {
      unrolled<all_words>([&](auto word) {
        Parts parts;  // NOLINT(*-member-init): the loop fills it.
        unrolled<part_count>([&](auto part) { parts[part] = load(word, at + part * part_size); });
        set_word(vector, word, parts);
      });
      at += Lanes::width;
    }
  }

  template <std::size_t WordCount>
  SANDTABLE_INLINE void unpack() {
    if (!is_packed()) return;
    for (std::size_t at = 0; TrialVector & vector : playing_) {
      unrolled<WordCount>([&](auto word) {
        const Parts parts = word_of(vector, word);
        unrolled<part_count>([&](auto part) { store(parts[part], word, at + part * part_size); });
      });
      at += Lanes::width;
    }
    for (const Taken* next = taken_.data(); TrialVector & vector : homes_) {
      const Taken taken = *next++;
      unrolled<WordCount>([&](auto word) {
        Parts parts = word_of(vector, word);
        unrolled<part_count>([&](auto part) {
          parts[part] = taken.trials[part].from_front(load(word, taken.from[part]), parts[part]);
        });
        set_word(vector, word, parts);
      });
    }
  }

  /// A trial's first words have the four numbers of `now`, and the rest are its dice's.
  SANDTABLE_INLINE static void* place_of(TrialVector& vector, std::size_t word, std::size_t part) {
    if (word >= words_of_now) return &vector.dice.word(part, word - words_of_now);
    auto& [sides, third, fourth] = vector.now;
    return std::array{&sides.a, &sides.b, &third, &fourth}[word * part_count + part];
  }

  SANDTABLE_INLINE static Parts word_of(TrialVector& vector, std::size_t word) {
    Parts parts;  // NOLINT(*-member-init): the loop fills it.
    unrolled<part_count>(
        [&](auto part) { std::memcpy(&parts[part], place_of(vector, word, part), sizeof(Words)); });
    return word < words_of_now ? Lanes::transposed(parts) : parts;
  }

  SANDTABLE_INLINE static void set_word(TrialVector& vector, std::size_t word, Parts parts) {
    if (word < words_of_now) parts = Lanes::transposed(parts);
    unrolled<part_count>(
        [&](auto part) { std::memcpy(place_of(vector, word, part), &parts[part], sizeof(Words)); });
  }

  SANDTABLE_INLINE void store(Words words, std::size_t word, std::size_t at) {
    std::memcpy(&columns_[word][at], &words, sizeof words);
  }
  [[nodiscard]] SANDTABLE_INLINE Words load(std::size_t word, std::size_t at) const {
    Words words;
    std::memcpy(&words, &columns_[word][at], sizeof words);
    return words;
  }

  std::array<TrialVector, most_packed> packed_;
  // A whole vector may be stored just past the last trial.
  std::array<std::array<std::uint32_t, (most_packed + 1) * Lanes::width>, all_words> columns_;
  std::array<Taken, block_size / Lanes::width> taken_;  // From each home.
  std::span<TrialVector> homes_;                        // Where the trials began.
  std::span<TrialVector> playing_;                      // Those, or some of `packed_`.
  std::size_t trials_;                                  // That go on.
  int sifts_ = 0;                                       // Since the last packing.
};

}  // namespace sandtable::detail
