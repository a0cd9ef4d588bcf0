#include "study/read/builtin.hpp"

#include "base/embedded.hpp"
#include "study/formats/toml_in.hpp"
#include "study/read/merge.hpp"

namespace sandtable::detail {

const Node& builtin_tree() {
  static const Node tree = [] {
    Node root;
    for (const char* file : {"rules/d20.toml", "rules/3d6.toml", "rules/personal.toml",
                             "rules/ancestries.toml", "rules/terrain.toml"}) {
      merge(root, parse_toml(embedded_file(file), {}));
    }
    return root;
  }();
  return tree;
}

const Node& trait_library_tree() {
  static const Node tree = parse_toml(embedded_file("rules/traits.toml"), {});
  return tree;
}

}  // namespace sandtable::detail
