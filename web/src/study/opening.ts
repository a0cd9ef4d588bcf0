// Files, pasted cells and links, on their way into the workspace.
import { batch } from "@preact/signals";
import { call } from "../engine/pool";
import { type AnyFile, type Failure, isFailure, reasonOf, type TextFile } from "../engine/protocol";
import { vocabulary } from "../engine/vocabulary";
import { complain, tell } from "../shell/notice";
import { askWhich } from "../shell/prompts";
import { goTo } from "../shell/screen";
import { Archive } from "./archive";
import { problemText } from "./editing";
import { isBaseline, nameWithin } from "./includes";
import { complaintsIn } from "./inspection";
import { isLink, studyIn } from "./link";
import { placeSheets, type ReadSheet } from "./sheets";
import { baselineOf, isGame, titleOf } from "./study";
import { changeFiles, files, keepVisited, openStudy, study, undoable, visit, withFile } from "./workspace";

interface Opened extends TextFile {
  sheet?: ReadSheet;
}

/** Says why something was not opened. */
export type Refuse = (text: string, details?: string[]) => void;

/** An archive of reports may be larger than a study. */
const mostArchiveBytes = 2 ** 28;
const mostBytes = () => vocabulary.peek()?.limits.fileBytes ?? 0;
const isArchive = (name: string) => /\.zip$/i.test(name);
const troubleIn = (failure: Failure) => complaintsIn(failure).errors.map(problemText);

/** Its studies, each with its companions, go to `whole`. With none, it gives the files in it. */
function unpack(name: string, bytes: Uint8Array, whole: TextFile[][], trouble: string[]): AnyFile[] {
  try {
    if (bytes.length > mostArchiveBytes) throw new Error("it is too large for a browser");
    const archive = new Archive(bytes, mostBytes());
    if (archive.paths.length === 0) throw new Error("it is empty");
    const { studies, others } = archive.studies();
    if (studies.length === 0)
      return archive.files(others).map((file) => ({ ...file, name: file.name.replace(/.*\//, "") }));
    whole.push(...studies);
    if (others.length > 0)
      trouble.push(`No study in ${name} includes these, so they are left out: ${others.join(", ")}.`);
  } catch (error) {
    trouble.push(`${name} cannot be opened as a zip: ${reasonOf(error)}.`);
  }
  return [];
}

/** What cannot be read goes to `trouble`. */
async function read(file: AnyFile, trouble: string[]): Promise<Opened[]> {
  if (/\.xls[xm]$/i.test(file.name)) {
    const workbook = await call("workbook", {}, [file]);
    const { sheets, refusals } = isFailure(workbook) ? { sheets: [], refusals: troubleIn(workbook) } : workbook;
    trouble.push(...(sheets.length + refusals.length === 0 ? [`${file.name} is empty`] : refusals));
    return (await Promise.all(sheets.map((sheet) => read(sheet, trouble)))).flat();
  }
  const reply = await call("open", { file: file.name }, [file]);
  const { name } = file;
  if (!isFailure(reply))
    return [{ name, text: reply.text.replaceAll("\r\n", "\n"), sheet: reply.sheet && { ...reply.sheet, name } }];
  trouble.push(...troubleIn(reply));
  return [];
}

/** These texts, and those of the opened files that they include or that are a baseline. The ones taken go to `joined`. */
function withCompanions(texts: readonly TextFile[], opened: Opened[], joined: Set<Opened>): readonly TextFile[] {
  let whole = texts;
  // Each companion may ask for more.
  for (let waiting = opened, count = -1; waiting.length !== count; ) {
    count = waiting.length;
    waiting = waiting.filter((file) => {
      const name = isBaseline(file.name) ? baselineOf(texts[0]?.name ?? "") : nameWithin(whole, file.name);
      if (name === undefined) return true;
      whole = withFile(whole, { name, text: file.text });
      joined.add(file);
      return false;
    });
  }
  return whole;
}

/** False if that would replace one of the study's files, and the user would rather not. */
async function enlargeStudy(enlarged: readonly TextFile[]): Promise<boolean> {
  const before = files.peek();
  const replaced = before.filter(({ text }, i) => text !== enlarged[i]?.text).map(({ name }) => name);
  if (replaced.length > 0) {
    const line = `${titleOf(study.peek())} already has ${replaced.join(", ")}, with other contents.`;
    if (!(await askWhich("Replace it?", [line], { replace: "Replace it" })) || files.peek() !== before) return false;
  }
  if (replaced.length > 0 || enlarged.length > before.length) changeFiles(enlarged);
  return true;
}

/** A study opens beside the others. A file that a study includes, or its baseline, joins it. True if anything was taken. */
async function openFiles(given: readonly AnyFile[], refuse: Refuse): Promise<boolean> {
  const whole: TextFile[][] = [];
  const trouble: string[] = [];
  const loose = given.flatMap((file) =>
    isArchive(file.name) && "bytes" in file ? unpack(file.name, file.bytes, whole, trouble) : [file],
  );
  const opened = (await Promise.all(loose.map((file) => read(file, trouble)))).flat();
  const isCompanion = ({ name }: Opened) =>
    isBaseline(name) || nameWithin([...opened, ...files.peek()], name) !== undefined;
  const mains = opened.filter((file) => !file.sheet && !isCompanion(file));
  const [rest, joined] = [opened.filter((file) => !mains.includes(file)), new Set<Opened>()];
  const studies = [...whole, ...mains.map(({ name, text }) => withCompanions([{ name, text }], rest, joined))];

  const before = files.peek();
  const titles = studies.map((texts) => {
    openStudy({ files: texts, choices: {} });
    return titleOf(study.peek());
  });
  if (studies.length === 0 && !(await enlargeStudy(withCompanions(before, rest, joined)))) return false;
  const strays = rest.filter((file) => !joined.has(file));
  for (const { name } of strays.filter((file) => !file.sheet))
    trouble.push(`${name} belongs to another study, so open it by itself.`);

  if (studies.length > 0 && isGame(study.peek())) goTo("game");
  const isTaken = studies.length > 0 || joined.size > 0;
  const news =
    studies.length > 0
      ? `Opened ${titles.join(", ")}. Your other studies are kept.`
      : `${[...joined].map(({ name }) => name).join(", ")} joined the study.`;
  const isEnlarged = studies.length === 0 && files.peek() !== before;
  if (isTaken) tell(news, { ...(isEnlarged && undoable), details: trouble, isTrouble: trouble.length > 0 });
  const sheets = strays.flatMap(({ sheet }) => sheet ?? []);
  if (sheets.length === 0 && !isTaken) refuse("That could not be opened.", trouble);
  if (sheets.length === 0) return isTaken;
  return placeSheets(sheets, trouble).catch((error: unknown) => {
    refuse("That could not be opened.", [reasonOf(error)]);
    return false;
  });
}

export async function openDropped(list: FileList | null | undefined): Promise<void> {
  // One byte past the limit is enough for it to be refused.
  const bytesOf = async (file: File) =>
    file.slice(0, (isArchive(file.name) ? mostArchiveBytes : mostBytes()) + 1).arrayBuffer();
  const given = await Promise.all(
    [...(list ?? [])].map(async (file) => ({ name: file.name, bytes: new Uint8Array(await bytesOf(file)) })),
  ).catch(() => complain("That could not be opened. If it is a folder, open the files in it."));
  if (given?.length) await openFiles(given, complain);
}

export async function openLink(link: string, refuse: Refuse = complain): Promise<boolean> {
  try {
    const {
      files: texts,
      choices: { screen = "", ...choices },
    } = await studyIn(link, mostBytes());
    batch(() => {
      visit({ files: texts, choices });
      goTo(screen);
    });
    const news = `Opened ${titleOf(study.peek())} from a link. It is kept once you change it. Your own studies stay as they are.`;
    tell(news, { action: { label: "Keep it", act: keepVisited } });
    return true;
  } catch (error) {
    refuse(`That link cannot be opened: ${reasonOf(error)}.`);
    return false;
  }
}

/** A link, a study's text, or cells from a spreadsheet. True if it was taken. */
export function openPasted(text: string, refuse: Refuse = complain): Promise<boolean> {
  const linesLike = (line: RegExp) => text.match(line)?.length ?? 0;
  // A title above cells may look like a key.
  const isStudy =
    linesLike(/^[ \t]*(\[+[\w"'][^\t\n]*\]+\s*(#.*)?$|[\w."-]+ *= *\S)/gm) >
    linesLike(/^[^\s=#[{"'][^=\n]*[\t,;][^=\n]*$/gm);
  return isLink(text)
    ? openLink(text, refuse)
    : openFiles([{ name: isStudy ? "pasted.toml" : "the pasted cells.tsv", text }], refuse);
}
