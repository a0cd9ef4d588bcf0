import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, win32 } from "node:path";
import { test } from "node:test";
import { lockFiles } from "../command/locks";
import { posixArguments, toPosix, toWindows } from "../command/windows";

test("a path of Windows is absolute for the program if it has a drive, and comes back the same", () => {
  for (const path of ["C:\\", "d:\\my games\\a.toml", "C:/games", "\\\\server\\share\\a.toml", "..\\a.toml", "a"]) {
    assert.equal(toPosix(path).startsWith("/"), win32.isAbsolute(path));
    assert.equal(win32.normalize(toWindows(toPosix(path))), win32.normalize(path));
  }
  assert.equal(toWindows("/C:"), "C:/");
});

test("backslashes stay in settings", () => {
  assert.deepEqual(posixArguments(["run", "a\\b.toml", "--out=D:\\r", "--set", 'a="\\n"', "--vary=a=\\"]), [
    "run",
    "a/b.toml",
    "--out=/D:/r",
    "--set",
    'a="\\n"',
    "--vary=a=\\",
  ]);
});

test("a lock is refused while its holder runs, and ends when its file is closed", () => {
  const folder = mkdtempSync(join(tmpdir(), "locks-"));
  const opened = () => ({ nfd: 0, path: join(folder, "file"), flags: 0, seekable: true });
  const files = { close: (stream: object) => void stream };
  const lock = lockFiles(files);

  const running = join(folder, `file-held-by-${process.ppid}`);
  writeFileSync(running, "");
  assert.throws(() => lock(opened()), { code: "EAGAIN" });
  rmSync(running);

  writeFileSync(join(folder, "file-held-by-2000000000"), "");
  const stream = opened();
  lock(stream);
  assert.throws(() => lock(opened()), { code: "EAGAIN" });
  files.close(stream);
  assert.deepEqual(readdirSync(folder), []);
  rmSync(folder, { recursive: true });
});
