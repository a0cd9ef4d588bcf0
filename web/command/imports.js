// A library for Emscripten's linker: what system_calls.cpp imports. Node's main thread has the files, so it makes each call.
addToLibrary({
  node_access__proxy: "sync",
  node_access__deps: ["$UTF8ToString"],
  node_access: (/** @type {number} */ path, /** @type {number} */ mode) =>
    Module.systemCalls.access(UTF8ToString(path), mode),
  node_flock__proxy: "sync",
  node_flock: (/** @type {number} */ descriptor) => Module.systemCalls.flock(descriptor),
  node_fsync__proxy: "sync",
  node_fsync: (/** @type {number} */ descriptor) => Module.systemCalls.fsync(descriptor),
  node_exit__proxy: "sync",
  node_exit: (/** @type {number} */ status) => process.exit(status),
  // Emscripten's own counts the machine's cores, even those that this process may not use.
  emscripten_num_logical_cores__proxy: "sync",
  emscripten_num_logical_cores: () => Module.cores,
});
