#pragma once

namespace sandtable::detail {

/// Throws std::logic_error: the fault is in the program, and not in its input.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace sandtable::detail

/// Checked in every build, since a broken invariant here gives wrong odds rather than a crash.
#define SANDTABLE_ASSERT(condition) \
  ((condition) ? void() : ::sandtable::detail::fail_assertion(#condition, __FILE_NAME__, __LINE__))

/// For the end of a switch that has returned in every case, and for cases that callers rule out.
#define SANDTABLE_UNREACHABLE() \
  ::sandtable::detail::fail_assertion("\"this is never reached\"", __FILE_NAME__, __LINE__)
