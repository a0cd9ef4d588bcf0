import type { TextFile } from "../engine/protocol";

/** A study as the browser keeps it and a link carries it. This is format 1, which every later release must read. */
export interface Study {
  /** The study's own file, and then what it includes and its baseline. */
  files: readonly TextFile[];
  /** What is chosen on the screens, such as the two units of the duel. */
  choices: Readonly<Record<string, string | undefined>>;
}

const studyFormat = 1;

export const mainFile = (study: Study): TextFile => study.files[0] ?? { name: "study.toml", text: "" };
export const titleOf = (study: Study): string => mainFile(study).name.replace(/\.toml$/i, "");
export const isGame = (study: Study): boolean => /^\s*\[game(\.actions)?\]/m.test(mainFile(study).text);
export const haveSameTexts = (x: readonly TextFile[], y: readonly TextFile[]): boolean =>
  x.length === y.length && x.every(({ text }, i) => text === y[i]?.text);
export const areSameFiles = (x: readonly TextFile[], y: readonly TextFile[]): boolean =>
  haveSameTexts(x, y) && x.every(({ name }, i) => name === y[i]?.name);

/** The name that `check` looks for beside a study's file. */
export const baselineOf = (file: string): string => file.replace(/(\.\w+)?$/, ".baseline.toml");

/** A title that can name a file, and that no one would take for a baseline's. */
export const titleFrom = (typed: string): string => typed.replace(/[\\/:*?"<>|]|^\.|\.(?=baseline$)/g, "-");

export function retitled(study: Study, title: string): Study {
  const [from, to] = [mainFile(study).name, `${title}.toml`];
  const names = new Map([
    [from, to],
    [baselineOf(from), baselineOf(to)],
  ]);
  return { ...study, files: study.files.map(({ name, text }) => ({ name: names.get(name) ?? name, text })) };
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const isTextFile = (value: unknown): value is TextFile =>
  isRecord(value) && typeof value.name === "string" && typeof value.text === "string";

export const packed = ({ files, choices }: Study): object => ({ format: studyFormat, files, choices });

/** Throws, with the reason, at whatever is no study. */
export function unpacked(json: unknown): Study {
  if (isRecord(json) && typeof json.format === "number" && json.format > studyFormat)
    throw new Error("it was made by a newer sandtable");
  if (!isRecord(json) || !Array.isArray(json.files) || json.files.length === 0 || !json.files.every(isTextFile))
    throw new Error("it holds no study");
  const choices = Object.entries(isRecord(json.choices) ? json.choices : {}).filter(
    ([, value]) => typeof value === "string",
  );
  return {
    files: json.files.map(({ name, text }) => ({ name: name.toWellFormed(), text })),
    choices: Object.fromEntries(choices) as Study["choices"],
  };
}

/** `name`, or else "name 2", "name 3" and so on. */
export function freeName(name: string, taken: readonly string[] | ReadonlySet<string>, gap = " "): string {
  let free = name;
  for (let number = 2; "has" in taken ? taken.has(free) : taken.includes(free); ++number)
    free = `${name}${gap}${number}`;
  return free;
}
