#pragma once

#include <cstddef>

extern "C" {

/// Takes one piece of a reply. The channels are "command" for the same request as a command line,
/// "progress", "find", "rows NAME" for part of a CSV report, and last of all "reply".
using SandtableEmit = void (*)(const char* channel, const char* text, std::size_t size);

/// The browser's one way into the engine. `message` is JSON, as web/src/engine/protocol.ts has it,
/// and `bytes` holds its files end to end.
void sandtable_serve(const char* message, const char* bytes, SandtableEmit emit);
}
