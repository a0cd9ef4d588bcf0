import { strToU8, zipSync } from "fflate";
import { pathsOf } from "./archive";
import { mainFile, type Study, titleOf } from "./study";

type Entry = readonly [path: string, content: Blob];

const blobOf = (text: string) => new Blob([strToU8(text)], { type: "application/toml" });

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function downloadArchive(name: string, entries: Entry[]): Promise<void> {
  const contents = await Promise.all(
    entries.map(async ([path, blob]) => [path, new Uint8Array(await blob.arrayBuffer())] as const),
  );
  // Storing is quick enough for the page's own thread, and compressing is not.
  download(name, new Blob([zipSync(Object.fromEntries(contents), { level: 0 })], { type: "application/zip" }));
}

function entriesIn(folder: string, files: Study["files"]): Entry[] {
  const paths = pathsOf(files.map(({ name }) => name));
  return files.map(({ text }, i) => [folder + (paths[i] ?? ""), blobOf(text)]);
}

/** One file, or an archive if it has companions. */
export async function downloadStudy(study: Study): Promise<void> {
  if (study.files.length === 1) download(mainFile(study).name, blobOf(mainFile(study).text));
  else await downloadArchive(`${titleOf(study)}.zip`, entriesIn("", study.files));
}

/** With the study that they came from, so that this archive opens again too. */
export const downloadReports = (reports: Entry[], files: Study["files"]): Promise<void> =>
  downloadArchive("reports.zip", [...reports, ...entriesIn("study/", files)]);
