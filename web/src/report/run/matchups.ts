// The tables of src/report/answers/run/matchup_cards.cpp.
import { type Answer, records, type Side } from "../answer";
import type { Rows } from "../rows.generated";

/** Its `a` and `b` are places in the table of names. */
export type Matchup = Rows["matchups"];

export const contenderOf = (answer: Answer, number: number): Rows["names"] =>
  records(answer, "names")[number] ?? { name: "", kind: "units" };

/** With its side, if both have the same. */
export const sideName = (answer: Answer, matchup: Matchup, side: Side): string =>
  contenderOf(answer, matchup[side]).name + (matchup.a === matchup.b ? ` (${side})` : "");

export const rowsAbout = <Name extends "advice" | "battle_units" | "details">(
  answer: Answer,
  table: Name,
  { system, matchup }: Matchup,
): Rows[Name][] => records(answer, table).filter((row) => row.system === system && row.matchup === matchup);

export const whatIsLost = (system: string): string => (system === "3d6" ? "Unit Strength" : "health");
