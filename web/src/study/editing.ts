// Every change that a form makes to the study.
import { call } from "../engine/pool";
import {
  type FormKey,
  isFailure,
  type Listed,
  type Mention,
  type Path,
  type Problem,
  reasonOf,
  type TextFile,
} from "../engine/protocol";
import { keyIn, renamedValue, wordsInForce } from "../forms/keys";
import { complain, tell } from "../shell/notice";
import { capitalised, spaced } from "../ui/format";
import { distinct } from "../ui/lists";
import { Document } from "./Document";
import { inspect, inspected, type Inspected, inspectedNow } from "./inspection";
import type { Study } from "./study";
import { listText, quoted } from "./toml";
import { changeFiles, choice, expectEdit, fileName, files, studyId, undoable } from "./workspace";

export interface EditOptions {
  /** Edits of one kind in quick succession are undone as one. */
  kind?: string;
  /**
   * Names a control whose new value replaces its last. Its edits in a row all start from the study as it was before
   * the first, so a value that is only passed through leaves no trace.
   */
  control?: string;
  /** More of the word that the control's last edit began. If it is refused, the whole word is. */
  isSameWord?: boolean;
  /** Made in the same step. */
  choices?: Study["choices"];
  /** If the engine then finds new errors, the edit is not made, and this is said with them. */
  refusal?: string;
  /** Said once it is made. */
  news?: string;
}

/** A change throws it to say why it cannot be made. */
export class Refusal extends Error {
  constructor(
    message?: string,
    readonly reasons?: string[],
  ) {
    super(message);
  }
}

export const problemText = ({ file, line, message }: Problem): string =>
  file ? `${file}${line ? `, line ${line}` : ""}: ${message}` : message;

const withText = (text: string): TextFile[] => files.peek().with(0, { name: fileName.peek(), text });
let queue: Promise<unknown> = Promise.resolve();

/** The last edit, and the study before its control's first edit, before its word, and after it. */
let last:
  | { control?: string; start: Inspected; beforeWord: readonly TextFile[]; after: readonly TextFile[] }
  | undefined;

// A change looks things up with these, and not in what was on the screen, which may be behind or ahead of its document.
export const filesNow = (): readonly TextFile[] => last?.start.files ?? files.peek();
export const matchupsNow = (): Listed[] => last?.start.inspection?.contents.matchups ?? [];

async function keysIn(texts: readonly TextFile[], table: Path): Promise<FormKey[]> {
  const known = texts === last?.start.files ? last.start.forms.get(JSON.stringify(table)) : undefined;
  return (known ?? (await inspect(texts, [table])).forms.get(JSON.stringify(table)))?.keys ?? [];
}

export const keysNow = (table: Path): Promise<FormKey[]> => keysIn(filesNow(), table);

/** What the engine makes of a change that is under way. */
export const inspectChanged = (document: Document, tables?: Path[]): Promise<Inspected> =>
  inspect(withText(document.text), tables);

/** Those that the study does not have already. */
export async function newErrorsIn(document: Document): Promise<string[]> {
  const known = new Set(last?.start.complaints.errors.map(({ message }) => message));
  return (await inspectChanged(document)).complaints.errors
    .map(({ message }) => message)
    .filter((message) => !known.has(message));
}

type Change = (document: Document) => void | Promise<void>;

async function changedText(
  { files: [main], inspection }: Inspected,
  change: Change,
  refusal: string | undefined,
): Promise<string> {
  const document = new Document(main?.text ?? "", inspection?.respellings);
  await change(document);
  const errors = refusal === undefined ? [] : await newErrorsIn(document);
  if (errors.length > 0) throw new Refusal(refusal, errors);
  return document.text;
}

async function apply(
  change: Change,
  { kind, control, isSameWord, choices, refusal, news }: EditOptions,
  id: string,
): Promise<void> {
  const now = await inspectedNow();
  const isInRow =
    control !== undefined && last?.control === control && last.start.id === id && last.after === now.files;
  const { start, beforeWord } = last && isInRow ? last : { start: now, beforeWord: now.files };
  const step = (last = { control, start, beforeWord: isSameWord ? beforeWord : now.files, after: now.files });
  const keep = (text: string, chosen?: Study["choices"]) => {
    if (files.peek() !== now.files || studyId.peek() !== id)
      throw new Refusal("The study changed meanwhile, so your last edit was not made.");
    if (text !== now.files[0]?.text) changeFiles(withText(text), chosen, kind);
    step.after = files.peek();
  };
  keep(
    await changedText(start, change, refusal).catch((error: unknown) => {
      keep(step.beforeWord[0]?.text ?? "");
      throw error;
    }),
    choices,
  );
  if (news !== undefined) tell(news, files.peek() === now.files ? {} : undoable);
}

/** True once it is made, and the engine has seen it. Edits are made in the order of their calls. */
export function edit(change: Change, options: EditOptions = {}): Promise<boolean> {
  const id = studyId.peek();
  const made = queue
    .then(() => apply(change, options, id))
    .then(inspected)
    .then(
      () => true,
      (error: unknown) => {
        if (error instanceof Refusal) complain(error.message, error.reasons);
        else complain("The form cannot make this change. Make it in the study's text.", [reasonOf(error)]);
        return false;
      },
    );
  queue = made;
  expectEdit(made);
  return made;
}

/** A form can overrule a key of an included file, but cannot take it away. */
export function requireOwn(keys: FormKey[]): void {
  const included = keys.find(({ file }) => file !== undefined && file !== fileName.peek());
  if (included)
    throw new Refusal(
      `${included.file ?? ""} gives the ${spaced(included.key)}, so change that in its text, under Study.`,
    );
}

/** A key's new value as TOML, or undefined for its default; or how to make that from the key as it then is. */
export type NewValue = string | undefined | ((now: FormKey) => string | undefined);

export async function valueFor(table: Path, key: string, value: NewValue): Promise<string | undefined> {
  if (typeof value === "string") return value;
  const now = (await keysNow(table)).filter((other) => other.key === key);
  const toml = now[0] && value?.(now[0]);
  if (toml === undefined) requireOwn(now);
  return toml;
}

/** With no value, the key goes back to its default. */
export function put(document: Document, path: Path, value: string | undefined): void {
  const [table, name] = path;
  const listed = table === "matchups" ? matchupsNow().find((matchup) => matchup.name === name) : undefined;
  // One from an included file is merged with its namesake here.
  if (listed && !document.has(path.slice(0, 2)))
    document.append(
      ["matchups"],
      [
        ["name", quoted(listed.name)],
        ["a", quoted(listed.a)],
        ["b", quoted(listed.b)],
      ],
      listed.name,
    );
  if (value === undefined) document.remove(path);
  else document.set(path, value);
}

export interface RowEdit {
  table: string;
  name: string;
  key: string;
  value: string;
}

/** The study's `fixes` win over a row's own keys, so a key that they have is set there. */
export async function putInForce(document: Document, edits: readonly RowEdit[]): Promise<void> {
  const fixes = new Set(last?.start.inspection?.contents.fixed.map((path) => JSON.stringify(path)));
  const fixed = edits.filter(({ table, name, key }) => fixes.has(JSON.stringify([table, name, key])));
  const rowOfFix = ({ table, name }: RowEdit) => ["fixes", table, name];
  for (const change of fixed) document.set([...rowOfFix(change), change.key], change.value);
  // A fix lapses once the value that it replaced is edited, and then the row's own key counts again.
  const forms = fixed.length > 0 ? (await inspectChanged(document, fixed.map(rowOfFix))).forms : undefined;
  for (const change of edits) {
    const fix = keyIn(forms?.get(JSON.stringify(rowOfFix(change)))?.keys, change.key);
    const isOverruled = fix?.given !== undefined && JSON.stringify(fix.given) === JSON.stringify(fix.inForce);
    if (!isOverruled) document.set([change.table, change.name, change.key], change.value);
  }
}

/** A value that is made from the last one, as a list is, adds to that and does not replace it. */
export function optionsForKey(path: Path, value: NewValue, isSameWord?: boolean): EditOptions {
  return typeof value === "function" ? {} : { kind: JSON.stringify(path), control: JSON.stringify(path), isSameWord };
}

export const setKey = (table: Path, key: string, value: NewValue, isSameWord?: boolean): Promise<boolean> =>
  edit(
    async (document) => {
      put(document, [...table, key], await valueFor(table, key, value));
    },
    optionsForKey([...table, key], value, isSameWord),
  );

/** The other keys of a unit or an event give way to a choice: the engine says which cease to fit, and which are then needed. */
export async function setChoice(table: Path, key: string, value: NewValue): Promise<boolean> {
  const cleared: string[] = [];
  const faultsIn = (keys: FormKey[]) => keys.filter(({ problems }) => problems.length > 0).map((other) => other.key);
  const isMade = await edit(
    async (document) => {
      const oldFaults = faultsIn(await keysNow(table));
      put(document, [...table, key], await valueFor(table, key, value));
      let keys = await keysIn(withText(document.text), table);
      const newFaults = faultsIn(keys).filter((other) => other !== key && !oldFaults.includes(other));
      for (const misfit of newFaults.filter((other) => document.has([...table, other]))) {
        document.remove([...table, misfit]);
        cleared.push(spaced(misfit));
      }
      if (cleared.length > 0) keys = await keysIn(withText(document.text), table);
      const engine = keys.find((other) => other.key === "engine" && other.barred.length === 0)?.choices[0];
      if (engine && oldFaults.length === 0 && faultsIn(keys).length > 0)
        document.set([...table, "engine"], quoted(engine));
    },
    { control: JSON.stringify([...table, key]) },
  );
  const why = `as this ${table[0] === "units" ? "unit" : "event"} cannot have what it had`;
  if (isMade && cleared.length > 0)
    tell(`${capitalised(cleared.join(", "))} went back to the default, ${why}.`, undoable);
  return isMade;
}

async function mentionsOf(table: string, name: string): Promise<Mention[]> {
  const reply = await call("mentions", { file: fileName.peek(), table, name }, files.peek());
  return isFailure(reply) ? [] : reply.mentions;
}

/** The screens' choices that hold a row's name, by its table. */
const choicesOfRows = new Map(
  Object.entries({
    units: ["duel.a", "duel.b"],
    fighters: ["fighter"],
    matchups: ["battle"],
    ancestries: ["workshop.ancestries"],
    qualities: ["workshop.qualities"],
  }),
);

/** A price to keep is a key of a table, or words as in "spears = 100". */
async function renamePin(document: Document, from: string, to: string) {
  const path = ["prices", "pin"];
  const typed = document.read(path);
  if (typeof typed !== "string" && !Array.isArray(typed)) {
    document.rename(path, new Map([[from, to]]));
    return;
  }
  const pins = wordsInForce(await keysNow(["prices"]), "pin");
  const isOfUnit = (pin: string) => pin.slice(0, pin.lastIndexOf(" = ")) === from;
  if (pins.some(isOfUnit))
    document.set(path, listText(pins.map((pin) => (isOfUnit(pin) ? to + pin.slice(from.length) : pin))));
}

/** Whatever names it follows. Its own key is written as it was `typed`. */
export function renameRow(table: string, from: string, to: string, typed = to): Promise<boolean> {
  const choices = Object.fromEntries(
    (choicesOfRows.get(table) ?? []).filter((key) => choice(key) === from).map((key) => [key, to]),
  );
  const names = new Map([[from, to]]);
  return edit(
    async (document) => {
      for (const { table: place, key } of await mentionsOf(table, from))
        put(document, [...place, key.key], renamedValue(key, names));
      if (table === "matchups") put(document, [table, from, "name"], quoted(to));
      else document.rename([table], new Map([[from, typed]]));
      document.rename(["fixes", table], names);
      if (table === "units") await renamePin(document, from, to);
    },
    { choices, refusal: `${from} keeps its name, since the new one would break the study.` },
  );
}

/** In milliseconds. Its second tap would fall on the row that has taken the deleted one's place. */
const doubleTap = 600;
let lastDeletion = 0;

export async function deleteRow(table: string, name: string): Promise<void> {
  if (Date.now() - lastDeletion < doubleTap) return;
  lastDeletion = Date.now();
  await edit(
    async (document) => {
      document.remove([table, name]);
      const users = distinct((await mentionsOf(table, name)).map((mention) => mention.table.slice(0, 2).join(": ")));
      // A built-in row is only set back to its own numbers, and so may stay in use.
      if (users.length > 0 && (await newErrorsIn(document)).length > 0)
        throw new Refusal(`${name} is still in use. Take it out of these first: ${users.join("; ")}.`);
    },
    { refusal: `${name} is still in use.`, news: `Deleted ${name}.` },
  );
}
