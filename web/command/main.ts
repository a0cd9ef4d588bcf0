// The npm package's command: it runs the program, compiled to WebAssembly, on this machine's files.
import { accessSync, fsyncSync } from "node:fs";
import { availableParallelism, constants } from "node:os";
import start from "program";
import { lockFiles } from "./locks";
import { connectStreams } from "./streams";
import { posixArguments, toWindows, translatePaths } from "./windows";

const isWindows = process.platform === "win32";

function systemCallsOf({ FS, ERRNO_CODES }: Program): SystemCalls {
  function errnoOf(call: () => void): number {
    try {
      call();
      return 0;
    } catch (error) {
      return ERRNO_CODES[(error as NodeJS.ErrnoException).code ?? ""] ?? ERRNO_CODES.EIO;
    }
  }
  const lock = lockFiles(FS);
  return {
    access: (path, mode) => errnoOf(() => accessSync(isWindows ? toWindows(path) : path, mode)),
    flock: (descriptor) => errnoOf(() => lock(FS.getStreamChecked(descriptor))),
    fsync: (descriptor) => errnoOf(() => fsyncSync(FS.getStreamChecked(descriptor).nfd)),
  };
}

const words = process.argv.slice(2);
void start({
  arguments: isWindows ? posixArguments(words) : words,
  preRun(program) {
    Object.assign(program.ENV, process.env);
    program.cores = availableParallelism();
  },
  onRuntimeInitialized() {
    connectStreams(this);
    if (isWindows) translatePaths(this);
    this.systemCalls = systemCallsOf(this);
    for (const name of ["SIGINT", "SIGTERM"] as const)
      process.on(name, () => this._sandtable_signal(constants.signals[name]));
  },
  onExit: (status) => process.exit(status),
});
