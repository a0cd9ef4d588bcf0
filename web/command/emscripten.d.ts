// What the command uses of Emscripten's runtime.

interface Stream {
  nfd: number;
  path: string;
  flags: number;
  seekable: boolean;
  tty?: { ops: { ioctl_tiocgwinsz(): [rows: number, columns: number] } };
}

type Status = Omit<import("node:fs").Stats, "ino"> & { ino: number | bigint };

/** Emscripten's file system, which passes each call on to Node's. */
interface Files {
  ErrnoError: new (errno: number) => Error;
  getStreamChecked: (descriptor: number) => Stream;
  open: (path: string, flags: number, mode: number) => Stream;
  close: (stream: Stream) => void;
  write: (stream: Stream, heap: Int8Array, start: number, length: number, position?: number) => number;
  cwd: () => string;
  stat: (path: string, ofLink?: boolean) => Status;
  fstat: (descriptor: number) => Status;
  readlink: (path: string) => string;
  rename: (from: string, to: string) => void;
  lookupPath: (path: string, ...rest: unknown[]) => unknown;
  mkdir: Files["lookupPath"];
  readdir: Files["lookupPath"];
  rmdir: Files["lookupPath"];
  unlink: Files["lookupPath"];
}

/** Each gives an errno, or 0. */
interface SystemCalls {
  access(path: string, mode: number): number;
  flock(descriptor: number): number;
  fsync(descriptor: number): number;
}

interface Program {
  ENV: Record<string, string | undefined>;
  ERRNO_CODES: Record<string, number> & Record<"EAGAIN" | "EINVAL" | "EIO", number>;
  FS: Files;
  _sandtable_signal(signal: number): void;
  cores: number;
  systemCalls: SystemCalls;
}

declare module "program" {
  export default function start(options: {
    arguments: string[];
    preRun: (program: Program) => void;
    onRuntimeInitialized: (this: Program) => void;
    onExit: (status: number) => void;
  }): Promise<Program>;
}

// These are in scope for imports.js.
declare const Module: Program;
declare function addToLibrary(functions: Record<string, unknown>): void;
declare function UTF8ToString(address: number): string;
