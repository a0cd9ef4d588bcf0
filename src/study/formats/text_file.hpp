#pragma once

#include <filesystem>
#include <string>

#include "sandtable/study/files.hpp"
#include "study/formats/node.hpp"

namespace sandtable::detail {

/// A whole UTF-8 file, less any byte-order mark. Throws InputError, which blames `asked_by` if the
/// file cannot be opened.
std::string read_text_file(const FileSource& files, const std::filesystem::path& file,
                           const Origin& asked_by = {});

}  // namespace sandtable::detail
