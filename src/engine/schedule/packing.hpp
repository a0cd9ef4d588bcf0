#pragma once

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "sandtable/engine/distribution.hpp"

// Results as bytes, for another process of the same build.

namespace sandtable {

template <class Archive, class Enum, class T>
void serialize(Archive& archive, ByEnum<Enum, T>& by) {
  archive(by.values);
}

template <class Archive>
void serialize(Archive& archive, Bin& bin) {
  archive(bin.value, bin.weight);
}

template <class Archive>
void serialize(Archive& archive, Casualties& of) {
  archive(of.full, of.lost, of.fates, of.lost_by_outcome);
}

template <class Archive>
void serialize(Archive& archive, ArmyResult& of) {
  archive(of.units, of.dealt, of.troops_lost, of.gold_lost, of.equipment_lost);
}

template <class Archive>
void serialize(Archive& archive, BattleResult& of) {
  archive(of.armies, of.stalemates);
}

template <class Archive>
void serialize(Archive& archive, Distribution& of) {
  archive(of.trials, of.outcomes, of.rounds, of.sides, of.battle);
}

namespace detail {

template <class... Values>
std::string pack(const Values&... values) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(values...);
  return std::move(bytes).str();
}

template <class... Values>
void unpack_into(const std::string& packed, Values&... values) {
  std::istringstream bytes(packed);
  cereal::BinaryInputArchive archive(bytes);
  archive(values...);
}

}  // namespace detail
}  // namespace sandtable
