// How hard a screen's question is worked at.
import { wordsInForce } from "../forms/keys";
import type { Flags } from "../shell/Jobs";
import { useForm } from "../study/inspection";
import { choice, choose } from "../study/workspace";
import { Select } from "../ui/controls";
import { number } from "../ui/format";

const counts = [200, 2000, 10_000, 100_000, 1_000_000];
const exact = "exact";

/** A study's own count suits single duels, and would keep these answers waiting. A check finds the count that it needs. */
const usualTrials = new Map(
  Object.entries({
    armies: "200",
    battle: "2000",
    campaign: "2000",
    loadouts: "2000",
    personal: exact,
    sweep: "10000",
    workshop: "2000",
  }),
);
const solvable = ["run", "personal"];
const trialsOf = (name: string) => choice(`${name}.trials`) ?? usualTrials.get(name) ?? "";

export const effortFlags = (name: string): Flags =>
  trialsOf(name) === exact ? { method: "auto" } : { trials: trialsOf(name) };

export function Trials({ name }: { name: string }) {
  const options = [
    { value: "", label: "The default" },
    ...counts.map((count) => ({ value: String(count), label: number(count) })),
    ...(solvable.includes(name) ? [{ value: exact, label: "Exact, where it can be" }] : []),
  ];
  return (
    <Select
      label="Trials"
      value={trialsOf(name)}
      options={options}
      onChange={(trials) => choose(`${name}.trials`, trials)}
    />
  );
}

/** Those of the study that units fight in. */
export const useSystems = (): string[] =>
  wordsInForce(useForm([])?.keys, "systems").filter((system) => system !== "personal");
