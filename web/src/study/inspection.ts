// What the engine makes of the open study. It is asked again after every change.
import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { call } from "../engine/pool";
import {
  type Complaints,
  type Contents,
  type Failure,
  failureOf,
  type Form,
  type Inspection,
  isFailure,
  type Listed,
  type Path,
  type TextFile,
} from "../engine/protocol";
import { spaced } from "../ui/format";
import { Document } from "./Document";
import { areSameFiles } from "./study";
import { files, studyId } from "./workspace";

export interface Inspected {
  id: string;
  files: readonly TextFile[];
  complaints: Complaints;
  /** Undefined if the text cannot be parsed. */
  inspection?: Inspection;
  forms: Map<string, Form | undefined>;
}

/** The tables whose forms are on the screen. Several parts of it may want the same. */
const wanted = signal<string[]>([]);
const seen = signal<Inspected | undefined>(undefined);
const current = computed(() => (seen.value?.id === studyId.value ? seen.value : undefined));

export const complaintsIn = (failure: Failure): Complaints =>
  "errors" in failure ? failure : failureOf("it is too large for a browser");

let lastInspected: Inspected | undefined;
const watchers = new Set<(texts: readonly TextFile[]) => void>();

/** Tells of each set of files as its inspection begins, until the result is called. */
export function watchInspections(watcher: (texts: readonly TextFile[]) => void): () => void {
  watchers.add(watcher);
  return () => {
    watchers.delete(watcher);
  };
}

/** What the engine makes of these files. An edit that asks first need not ask again once it is made. */
export async function inspect(texts: readonly TextFile[], also: Path[] = []): Promise<Inspected> {
  const [id, keys] = [studyId.peek(), [...new Set([...wanted.peek(), ...also.map((path) => JSON.stringify(path))])]];
  const isKnown =
    lastInspected?.id === id &&
    areSameFiles(lastInspected.files, texts) &&
    keys.every((key) => lastInspected?.forms.has(key));
  if (lastInspected && isKnown) return { ...lastInspected, files: texts };
  for (const watcher of watchers) watcher(texts);
  const reply = await call(
    "inspect",
    { file: texts[0]?.name ?? "", tables: keys.map((key) => JSON.parse(key) as Path) },
    texts,
  );
  const [complaints, inspection] = isFailure(reply) ? [complaintsIn(reply)] : [reply.complaints, reply];
  return (lastInspected = {
    id,
    files: texts,
    complaints,
    inspection,
    forms: new Map(keys.map((key, i) => [key, inspection?.forms[i]])),
  });
}

const isUpToDate = () =>
  seen.peek()?.files === files.peek() &&
  seen.peek()?.id === studyId.peek() &&
  wanted.peek().every((key) => seen.peek()?.forms.has(key));
let catchingUp: Promise<void> | undefined;

async function catchUp() {
  await Promise.resolve();
  try {
    while (!isUpToDate()) seen.value = await inspect(files.peek());
  } finally {
    catchingUp = undefined;
  }
}

/** Settles once the engine has seen the study as it is. */
export const inspected = (): Promise<void> => (catchingUp ??= catchUp());

export function watchStudy(): void {
  const inputs = computed(() => [files.value, studyId.value, wanted.value]);
  effect(() => {
    if (inputs.value.length > 0) void inspected();
  });
}

export const isInspected = computed(() => current.value !== undefined);
export const inspection = computed(() => current.value?.inspection);
export const complaints = computed(() => current.value?.complaints ?? { errors: [], notes: [] });
/** False from an edit until the engine has seen it. */
export const isSettled = computed(() => current.value?.files === files.value);

const nothing: Contents = {
  units: [],
  armies: [],
  fighters: [],
  matchups: [],
  ancestries: [],
  qualities: [],
  veterancies: [],
  settings: [],
  terrain: [],
  lateUnits: [],
  hasCampaign: false,
  fixed: [],
};
export const contents = computed(() => inspection.value?.contents ?? nothing);

/** Units, armies and fighters share their names. */
export const contenderNames = ({ units, armies, fighters } = contents.peek()): string[] => [
  ...units,
  ...armies,
  ...fighters,
];
export const battlesIn = ({ matchups, armies }: Contents): Listed[] =>
  matchups.filter(({ a, b }) => armies.includes(a) && armies.includes(b));
export const matchupNames = (): string[] => contents.value.matchups.map(({ name }) => name);

/** The study's own file as the engine last saw it, to look things up in. */
export const written = computed(
  () => new Document(inspection.value ? (current.value?.files[0]?.text ?? "") : "", inspection.value?.respellings),
);

/** A row's name as the study spells it, where the engine has made a word of it. */
export function typedName(table: string, word: string): string {
  const found = inspection.value?.respellings.find(
    ({ path }) => path.length === 2 && path[0] === table && path[1] === word,
  );
  return String(found?.typed ?? spaced(word));
}

/** What the engine makes of the study as it is. */
export async function inspectedNow(): Promise<Inspected> {
  await inspected();
  return seen.peek() ?? inspect(files.peek());
}

export function useForm(path: Path | undefined): Form | undefined {
  const key = path && JSON.stringify(path);
  useLayoutEffect(() => {
    if (key === undefined) return;
    wanted.value = [...wanted.peek(), key];
    return () => {
      wanted.value = wanted.peek().toSpliced(wanted.peek().indexOf(key), 1);
    };
  }, [key]);
  return key === undefined ? undefined : current.value?.forms.get(key);
}
