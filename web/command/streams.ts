// Emscripten takes every standard stream for a terminal, and every file for one that can seek.
import { fstatSync } from "node:fs";
import { isatty, type WriteStream } from "node:tty";

const sleep = (milliseconds: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

export function connectStreams({ FS, ERRNO_CODES }: Program): void {
  const outputs = [process.stdout, process.stderr].filter(({ fd }) => isatty(fd));
  const terminals = new Map<number, WriteStream>(outputs.map((terminal) => [terminal.fd, terminal]));
  for (const descriptor of [0, 1, 2]) {
    const terminal = terminals.get(descriptor);
    FS.getStreamChecked(descriptor).tty = terminal && {
      ops: { ioctl_tiocgwinsz: () => [terminal.rows, terminal.columns] },
    };
  }

  const { open, write } = FS;
  FS.open = (path, flags, mode) => {
    const stream = open(path, flags, mode);
    const status = fstatSync(stream.nfd);
    stream.seekable = status.isFile() || status.isDirectory();
    return stream;
  };
  FS.write = (stream, heap, start, length, position) => {
    // A console of Windows would take bytes in its own code page.
    const terminal = terminals.get(stream.nfd);
    if (terminal !== undefined) {
      terminal.write(Buffer.from(heap.subarray(start, start + length)));
      return length;
    }
    // Node has made its pipes refuse a write while they are full.
    for (;;) {
      try {
        return write(stream, heap, start, length, position);
      } catch (error) {
        if ((error as { errno?: number }).errno !== ERRNO_CODES.EAGAIN) throw error;
        sleep(2);
      }
    }
  };
}
