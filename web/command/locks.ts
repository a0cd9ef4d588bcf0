// Node has no flock. A process that wants a file puts a marker with its number beside it, and then looks for the
// markers of others that still run. Of two that try at once, at least one sees the other.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

function isRunning(number: number): boolean {
  try {
    return process.kill(number, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function isWantedByAnother(folder: string, prefix: string): boolean {
  return readdirSync(folder).some((name) => {
    const number = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : 0;
    if (!(number > 0) || number === process.pid) return false;
    if (isRunning(number)) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  });
}

/** Gives a function that locks an open file until it is closed, or else throws EAGAIN. */
export function lockFiles(FS: Pick<Files, "close">): (stream: Stream) => void {
  const markers = new Map<Stream, string>();
  function release(stream: Stream) {
    const marker = markers.get(stream);
    if (marker !== undefined) rmSync(marker, { force: true });
    markers.delete(stream);
  }
  const { close } = FS;
  FS.close = (stream) => {
    close(stream);
    release(stream);
  };
  process.on("exit", () => [...markers.keys()].forEach(release));

  return (stream) => {
    const folder = dirname(stream.path);
    const prefix = `${basename(stream.path)}-held-by-`;
    const marker = join(folder, `${prefix}${process.pid}`);
    if (![...markers.values()].includes(marker)) {
      writeFileSync(marker, "");
      markers.set(stream, marker);
      if (!isWantedByAnother(folder, prefix)) return;
      release(stream);
    }
    throw Object.assign(new Error(`${stream.path} is locked`), { code: "EAGAIN" });
  };
}
