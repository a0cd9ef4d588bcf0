// Studies in zip archives: where their files go, and getting them back.
import { unzipSync } from "fflate";
import type { TextFile } from "../engine/protocol";
import { sum } from "../ui/lists";
import { folderOf, includesOf, isBaseline } from "./includes";
import { baselineOf } from "./study";

const stepsOf = (path: string) => path.split(/[\\/:]/).filter((step) => step !== "" && step !== ".");
const walked = (from: string[], steps: string[]) =>
  steps.reduce((at, step) => (step === ".." ? at.slice(0, -1) : [...at, step]), from);
const isStudy = (path: string) => /\.toml$/i.test(path) && !isBaseline(path);

/** Paths that stay inside the archive. Where a study includes "../x", all the rest go down a folder to make room. */
export function pathsOf(names: string[]): string[] {
  const steps = names.map(stepsOf);
  const start = Array<string>(Math.max(...steps.map((path) => path.filter((step) => step === "..").length))).fill(
    "study",
  );
  return steps.map((path) => walked(start, path).join("/") || "file");
}

function relativePath(from: string[], to: string[]): string {
  const parting = from.findIndex((step, i) => step !== to[i]);
  const shared = parting < 0 ? from.length : parting;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** It unpacks only what is asked for, since reports can be large. Every call throws, with the reason, at what it cannot read. */
export class Archive {
  /** Of its files, in order. A Mac's archives have hidden ones beside them. */
  readonly paths: string[] = [];
  #sizes = new Map<string, number>();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly mostBytes: number,
  ) {
    unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        if (!/\/$|(^|\/)\./.test(name)) this.paths.push(name);
        this.#sizes.set(name, originalSize);
        return false;
      },
    });
  }

  files(paths: readonly string[]): { name: string; bytes: Uint8Array }[] {
    const size = sum(paths.map((path) => this.#sizes.get(path) ?? 0));
    if (size > this.mostBytes) throw new Error(`it unpacks to more than ${this.mostBytes / 2 ** 20} MiB`);
    const wanted = new Set(paths);
    return Object.entries(unzipSync(this.bytes, { filter: ({ name }) => wanted.has(name) })).map(([name, bytes]) => ({
      name,
      bytes,
    }));
  }

  /**
   * Each study's files, and the paths that belong to none. The app saves a study with its own file first, and
   * all that follow are then its companions. In any other archive a study has what it includes, and its baseline.
   */
  studies(): { studies: TextFile[][]; others: string[] } {
    const candidates = this.#texts(this.paths.filter(isStudy));
    const included = new Set(candidates.flatMap(includesOf).map((path) => walked([], stepsOf(path)).join("/")));
    const mains = candidates.filter(({ name }) => !included.has(name));
    const first = mains.find(({ name }) => name === this.paths[0]);
    const others = new Set(this.paths);
    const studies = (first ? [first] : mains).map((main) => {
      const names = this.#namesFrom(main, candidates, first ? this.paths : []);
      for (const path of names.keys()) others.delete(path);
      const texts = new Map(this.#texts([...names.keys()]).map(({ name, text }) => [name, text]));
      return [main.name, ...this.paths.filter((path) => path !== main.name && names.has(path))].map((path) => ({
        name: names.get(path) ?? path,
        text: texts.get(path) ?? "",
      }));
    });
    return { studies, others: [...others] };
  }

  /** For the path of each of a study's files, the name by which the study knows it. */
  #namesFrom(main: TextFile, candidates: TextFile[], extras: string[]): Map<string, string> {
    const home = stepsOf(folderOf(main.name));
    const mainName = relativePath(home, stepsOf(main.name));
    const names = new Map([[main.name, mainName]]);
    const add = (name: string) => {
      const path = walked(home, stepsOf(name)).join("/");
      if (this.#sizes.has(path) && !names.has(path)) names.set(path, name);
    };
    // A map's loop reaches what is added meanwhile.
    for (const [path, name] of names)
      includesOf({ name, text: candidates.find((file) => file.name === path)?.text ?? "" }).forEach(add);
    add(baselineOf(mainName));
    for (const path of extras.filter((extra) => !names.has(extra))) names.set(path, relativePath(home, stepsOf(path)));
    return names;
  }

  /** The engine has no say here, so that a study comes back whole with whatever errors it was saved with. */
  #texts(paths: readonly string[]): TextFile[] {
    return this.files(paths).map(({ name, bytes }) => {
      try {
        return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n") };
      } catch {
        throw new Error(`its file ${name} is not UTF-8 text`);
      }
    });
  }
}
