#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "engine/kernel/flowchart_tables.hpp"

// Gives each lane the row of a FieldTable that its index names.
namespace sandtable::detail {

/// An instruction or two a field, where the processor has one for a column of `Size` entries.
template <class Lanes, class Entry, std::size_t Size>
struct LookUpInColumns {
  using N = typename Lanes::Number;

  const Entry* columns;

  SANDTABLE_INLINE void operator()(N index, Mask<N> /*is_wanted*/, auto& item) const {
    const Entry* column = columns;
    for_each_field(
        item, [&](N & field) __attribute__((always_inline)) {
          field = Lanes::template look_up<Size>(column, index);
          column += FieldTable::column_size<Entry>;
        });
  }
};

/// For a table of any size: it loads each lane's row, and transposes eight fields at a time.
template <class Lanes>
struct LookUpInRows {
  using N = typename Lanes::Number;
  static constexpr std::size_t at_once = FieldTable::fields_at_once;

  const std::int16_t* rows;
  std::size_t row_size;

  SANDTABLE_INLINE void operator()(N index, Mask<N> is_wanted, auto& item) const {
    std::array<std::int16_t, Lanes::width>
        numbers;  // NOLINT(*-member-init): the next line fills it.
    Lanes::store(is_wanted ? index : N{}, numbers.data());

    std::array<N, at_once> fields{};
    std::size_t next = 0;
    for_each_field(
        item, [&](N & field) __attribute__((always_inline)) {
          if (next % at_once == 0) {
            fields = transposed([&](std::size_t lane) __attribute__((always_inline)) {
              return rows + static_cast<std::size_t>(numbers[lane]) * row_size + next;
            });
          }
          field = fields[next++ % at_once];
        });
  }

 private:
  // Three perfect shuffles transpose eight by eight, within each 128 bits of the vectors.
  SANDTABLE_INLINE static std::array<N, at_once> transposed(auto row_of) {
    std::array<N, at_once> now;  // NOLINT(*-member-init)
#pragma GCC unroll 8
    for (std::size_t i = 0; i < at_once; ++i)
      now[i] = Lanes::load_parts([&](std::size_t part) __attribute__((always_inline)) {
        return row_of(part * at_once + i);
      });
#pragma GCC unroll 3
    for (int pass = 0; pass < 3; ++pass) {
      const std::array<N, at_once> before = now;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < at_once / 2; ++i) {
        now[2 * i] = Lanes::template interleave<0>(before[i], before[i + at_once / 2]);
        now[2 * i + 1] = Lanes::template interleave<1>(before[i], before[i + at_once / 2]);
      }
    }
    return now;
  }
};

/// Calls `loop(look_up)` with the quickest way that serves the table.
template <class Lanes>
SANDTABLE_INLINE void with_look_up(const FieldTable& table, auto loop) {
  using InBytes = LookUpInColumns<Lanes, std::int8_t, FieldTable::column_size<std::int8_t>>;
  if constexpr (has_byte_lanes<typename Lanes::Number>) {
    loop(InBytes{table.byte_columns.data()});
  } else {
    if constexpr (Lanes::has_look_up) {
      if (table.size <= 32)
        return loop(LookUpInColumns<Lanes, std::int16_t, 32>{table.columns.data()});
      if (!table.columns.empty())
        return loop(LookUpInColumns<Lanes, std::int16_t, FieldTable::column_size<std::int16_t>>{
            table.columns.data()});
    }
    if constexpr (Lanes::has_byte_look_up) {
      if (!table.byte_columns.empty()) return loop(InBytes{table.byte_columns.data()});
    }
    loop(LookUpInRows<Lanes>{table.rows.data(), table.row_size});
  }
}

/// One item of the list, in every lane.
template <class Lanes, template <class> class ItemOf>
SANDTABLE_INLINE auto item_at(const std::vector<ItemOf<std::int16_t>>& list,
                              const FieldTable& table, std::size_t index) {
  if constexpr (Lanes::width == 1) {
    return list[index];
  } else {
    using N = typename Lanes::Number;
    ItemOf<N> item;
    const std::int16_t* next = &table.rows[index * table.row_size];
    for_each_field(
        item, [&](N & field) __attribute__((always_inline)) { field = all<N>(*next++); });
    return item;
  }
}

/// Calls `loop(look_up)`, where `look_up(index, is_wanted)` gives each lane that item of the
/// list.
template <class Lanes, template <class> class ItemOf>
SANDTABLE_INLINE void with_items(const std::vector<ItemOf<std::int16_t>>& list,
                                 const FieldTable& table, auto loop) {
  using N = typename Lanes::Number;
  if constexpr (Lanes::width == 1) {
    loop([items = list.data()](N index, bool is_wanted) -> auto& {
      return items[is_wanted ? index : 0];
    });
  } else {
    with_look_up<Lanes>(
        table, [&](auto look_up) __attribute__((always_inline)) {
          loop([look_up](N index, Mask<N> is_wanted) __attribute__((always_inline)) {
            ItemOf<N> item;
            look_up(index, is_wanted, item);
            return item;
          });
        });
  }
}

}  // namespace sandtable::detail
