// What the page and web/engine say to each other.
import type { Terrain } from "../field/board";
import type { Answer } from "../report/answer";

/** Keys in their standard spelling. In a list, a key is a number from 0. */
export type Path = readonly string[];

export interface Problem {
  file: string | null;
  line: number | null;
  key: string | null;
  message: string;
}
export interface Complaints {
  errors: Problem[];
  notes: string[];
}

export interface Request {
  command: string;
  operands: string[];
  flags: [string, string][];
}

interface Count {
  name: string;
  count: string;
}
export type Value = string | string[] | Count[];

export interface FormKey {
  key: string;
  kind:
    | "text"
    | "whole"
    | "number"
    | "damage"
    | "flag"
    | "choice"
    | "choices"
    | "portion"
    | "percent"
    | "effects"
    | "texts"
    | "counts"
    | "table"
    | "rows"
    | "list";
  range?: [number, number];
  choices: string[];
  barred: string[];
  names: string[];
  inForce?: Value;
  given?: Value;
  /** Where it is given. */
  file?: string;
  problems: string[];
}

export interface Form {
  keys: FormKey[];
  problems: string[];
}

export interface Quality {
  name: string;
  isReadyMade: boolean;
  effects: string[];
}
export type StudyTerrain = Terrain & { isBuiltIn: boolean };
export interface Listed {
  name: string;
  a: string;
  b: string;
}

export interface Contents {
  units: string[];
  armies: string[];
  fighters: string[];
  matchups: Listed[];
  ancestries: string[];
  qualities: Quality[];
  veterancies: string[];
  settings: string[];
  terrain: StudyTerrain[];
  /** Those that arrive once a battle has begun. */
  lateUnits: string[];
  hasCampaign: boolean;
  /** The keys that the table `fixes` overrules. */
  fixed: Path[];
}

export interface Respelling {
  path: Path;
  typed: string | number;
}

export interface Inspection {
  complaints: Complaints;
  contents: Contents;
  terms: Form;
  forms: Form[];
  respellings: Respelling[];
}

export interface Mention {
  table: Path;
  key: FormKey;
}

export interface Sheet {
  table: string;
  rows: { name: string; toml: string }[];
  /** All that it holds, as the text of a study. */
  study: string;
  notes: string[];
}

export interface EffectKind {
  word: string;
  takes: "nothing" | "bonus" | "amount" | "name" | "modifier";
  example: string;
  mayBeForEnemy: boolean;
  mayHaveLimit: boolean;
  mayHaveChance: boolean;
  mayHaveTrigger: boolean;
}

export interface Vocabulary {
  version: string;
  commands: Record<string, { answers: string } | undefined>;
  effects: {
    kinds: EffectKind[];
    conditions: string[];
    triggers: string[];
    states: string[];
    blows: string[];
    types: string[];
  };
  limits: { fileBytes: number; mapSide: number };
}

export type ReportPart = Blob | Uint8Array<ArrayBuffer>;

export interface Result {
  answer: Answer;
  /** The files that the request asked to have written. */
  written: Record<string, string | undefined>;
  /** The CSV reports, by file name. */
  reports: [string, ReportPart[]][];
}

/** For each call, what it takes and what it gives. */
export interface Calls {
  ask: [Request, Result];
  inspect: [{ file: string; tables: Path[] }, Inspection];
  mentions: [{ file: string; table: string; name: string }, { mentions: Mention[] }];
  open: [{ file: string }, { text: string; sheet?: Sheet }];
  vocabulary: [object, Vocabulary];
  /** The worker's own: each sheet of a workbook as CSV, or why it is left out. */
  workbook: [object, { sheets: TextFile[]; refusals: string[] }];
}

export type Failure = Complaints | { isTooLarge: true };

export interface TextFile {
  name: string;
  text: string;
}
export type AnyFile = TextFile | { name: string; bytes: Uint8Array };

export type ToWorker =
  | { module: WebAssembly.Module }
  | { call: keyof Calls; message: object; files: readonly AnyFile[] };
export type FromWorker =
  | { command: string }
  | { progress: number }
  | { find: string }
  | { reply: object; mustEnd: boolean };

export const failureOf = (message: string): Complaints => ({
  errors: [{ file: null, line: null, key: null, message }],
  notes: [],
});
export const isFailure = (reply: object): reply is Failure => "errors" in reply || "isTooLarge" in reply;
export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
