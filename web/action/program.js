import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { input, request, variable } from "./inputs.js";

function ownVersion() {
  const project = readFileSync(new URL("../../CMakeLists.txt", import.meta.url), "utf8");
  return /project\(sandtable VERSION (\S+)/.exec(project)?.[1] ?? "";
}

/** From the releases of the repository that this action is in. */
async function download() {
  const repository = variable("GITHUB_ACTION_REPOSITORY");
  if (repository === "") throw new Error("An action that is used by its path has no releases. Give it a package.");
  const version = input("version").replace(/^v/, "") || ownVersion();
  const processor = new Map([
    ["linux x64", "x86_64"],
    ["linux arm64", "aarch64"],
  ]).get(`${process.platform} ${process.arch}`);
  const name = processor ? `sandtable-${version}-linux-${processor}.tar.gz` : `sandtable-${version}.tgz`;
  const folder = `${variable("GITHUB_SERVER_URL")}/${repository}/releases/download/v${version}`;

  const archive = Buffer.from(await (await request(`${folder}/${name}`)).arrayBuffer());
  const checksums = (await (await request(`${folder}/SHA256SUMS`)).text()).split("\n");
  if (!checksums.includes(`${createHash("sha256").update(archive).digest("hex")}  ${name}`))
    throw new Error(`${name} does not have the checksum that its release gives.`);
  return archive;
}

/**
 * Unpacks sandtable into a folder, and gives the words that start it.
 * @returns {Promise<[string, ...string[]]>}
 */
export async function unpackProgram(/** @type {string} */ folder) {
  if (input("package") && input("version")) throw new Error("Give a version or a package, but not both.");
  const archive = input("package") ? readFileSync(input("package")) : await download();
  execFileSync("tar", ["-xzf", "-", "--strip-components=1"], { cwd: folder, input: archive });
  const script = join(folder, "sandtable.js");
  return existsSync(script) ? [process.execPath, script] : [join(folder, "sandtable")];
}
