#pragma once

#include <cstdio>
#include <memory>

namespace sandtable::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { (void)std::fclose(file); }
};

using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

}  // namespace sandtable::detail
