// The program knows only POSIX paths, so on Windows it sees each drive or share as a folder of the root:
// C:\games\a.toml is /C:/games/a.toml.
import { fstatSync, lstatSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { win32 } from "node:path";

const drive = String.raw`[a-z]:|\\\\[^\\/]+\\[^\\/]+`;

export function toPosix(path: string): string {
  const root = new RegExp(String.raw`^(${drive})(?=[\\/]|$)`, "i").exec(path)?.[0] ?? "";
  return (root && "/") + root + path.slice(root.length).replaceAll("\\", "/");
}

export function toWindows(path: string): string {
  // The C library puts its temporary files there.
  if (path.startsWith("/tmp/tmpfile_")) return win32.join(tmpdir(), win32.basename(path));
  return path.replace(new RegExp(`^/(${drive})(/|$)`, "i"), "$1/");
}

/** A backslash is a path's, except in the values that `--set` and `--vary` give. */
export function posixArguments(words: string[]): string[] {
  return words.map((word, place) => {
    const [, flag = "", value = ""] = /^(--[a-z-]+=)?(.*)$/s.exec(word) ?? [];
    return /^--(set|vary)=?$/.test(flag || (words[place - 1] ?? "")) ? word : flag + toPosix(value);
  });
}

export function translatePaths({ FS, ERRNO_CODES }: Program): void {
  const { cwd, open, stat, fstat, readlink, rename } = FS;
  for (const name of ["lookupPath", "mkdir", "readdir", "rmdir", "unlink"] as const) {
    const call = FS[name];
    FS[name] = (path, ...rest) => call(toWindows(path), ...rest);
  }
  FS.cwd = () => toPosix(cwd());
  FS.rename = (from, to) => rename(toWindows(from), toWindows(to));
  FS.readlink = (path) => {
    stat(toWindows(path), true);
    if (!lstatSync(toWindows(path)).isSymbolicLink()) throw new FS.ErrnoError(ERRNO_CODES.EINVAL);
    return toPosix(readlink(toWindows(path)));
  };
  // Windows cannot cut short a file that is open for appending. Emscripten seeks to its end anyway.
  const append = 0o2000;
  FS.open = (path, flags, mode) => Object.assign(open(toWindows(path), flags & ~append, mode), { flags });
  // A file's number has 64 bits there, and two could round to one double.
  FS.stat = (path, ofLink) =>
    Object.assign(stat(toWindows(path), ofLink), {
      ino: (ofLink ? lstatSync : statSync)(toWindows(path), { bigint: true }).ino,
    });
  FS.fstat = (descriptor) =>
    Object.assign(fstat(descriptor), { ino: fstatSync(FS.getStreamChecked(descriptor).nfd, { bigint: true }).ino });
}
