#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "dice/lanes.hpp"

namespace sandtable::detail {

/// Some of the words of a vector, which it can move to the front and back again.
#if defined(__AVX512BW__)

template <class Words>
class Selection {
 public:
  Selection() = default;
  /// Those whose highest bit is set.
  SANDTABLE_INLINE explicit Selection(Words mask)
      : bits_(_mm512_cmplt_epi32_mask((__m512i)mask, __m512i{})) {}

  [[nodiscard]] SANDTABLE_INLINE std::size_t size() const {
    return static_cast<std::size_t>(std::popcount(bits_));
  }
  [[nodiscard]] SANDTABLE_INLINE Words to_front(Words words) const {
    return (Words)_mm512_maskz_compress_epi32(bits_, (__m512i)words);
  }
  [[nodiscard]] SANDTABLE_INLINE Words from_front(Words front, Words others) const {
    return (Words)_mm512_mask_expand_epi32((__m512i)others, bits_, (__m512i)front);
  }

 private:
  __mmask16 bits_;
};

#elif defined(__AVX2__)

/// AVX2 can only permute, so these say where each word comes from, for every selection.
struct WordOrders {
  std::array<std::array<std::int8_t, 8>, 256> to_front{}, from_front{};
};

constexpr WordOrders word_orders = [] {
  WordOrders orders;
  for (unsigned bits = 0; bits < 256; ++bits) {
    orders.from_front[bits].fill(-1);
    for (std::uint8_t word = 0, count = 0; word < 8; ++word) {
      if (((bits >> word) & 1U) == 0) continue;
      orders.to_front[bits][count] = static_cast<std::int8_t>(word);
      orders.from_front[bits][word] = static_cast<std::int8_t>(count++);
    }
  }
  return orders;
}();

template <class Words>
class Selection {
 public:
  Selection() = default;
  SANDTABLE_INLINE explicit Selection(Words mask)
      : bits_(static_cast<unsigned>(_mm256_movemask_ps((__m256)mask))) {}

  [[nodiscard]] SANDTABLE_INLINE std::size_t size() const {
    return static_cast<std::size_t>(std::popcount(bits_));
  }
  [[nodiscard]] SANDTABLE_INLINE Words to_front(Words words) const {
    return (Words)_mm256_permutevar8x32_epi32((__m256i)words, widened(word_orders.to_front[bits_]));
  }
  [[nodiscard]] SANDTABLE_INLINE Words from_front(Words front, Words others) const {
    const __m256i order = widened(word_orders.from_front[bits_]);
    return (Words)_mm256_blendv_epi8(_mm256_permutevar8x32_epi32((__m256i)front, order),
                                     (__m256i)others, order);
  }

 private:
  SANDTABLE_INLINE static __m256i widened(const std::array<std::int8_t, 8>& order) {
    return _mm256_cvtepi8_epi32(_mm_loadu_si64(order.data()));
  }

  unsigned bits_;
};

#else

template <class Words>
class Selection;

#endif

}  // namespace sandtable::detail
