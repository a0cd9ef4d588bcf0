import type { FormKey, Path } from "../engine/protocol";
import { labelOf } from "../forms/help";
import { Field, Remove, TextInput } from "../forms/inputs";
import { keyIn, wordsOf } from "../forms/keys";
import { contents, matchupNames, useForm } from "../study/inspection";
import { dotted } from "../study/toml";
import { choice, choose } from "../study/workspace";
import { Select } from "../ui/controls";
import { range } from "../ui/lists";

/** A key of the study, and the values to try for it. */
export interface Axis {
  table: Path;
  key: FormKey | undefined;
  keys: FormKey[];
  values: string;
  vary: string | undefined;
}

const choiceKey = (place: number, part: string) => `sweep.${place}.${part}`;
const nameOf = ({ table = [], key }: Partial<Axis> = {}) => dotted([...table, key?.key ?? ""]);
const tablesToVary = (): Path[] => {
  const { units, ancestries, armies, fighters, qualities, terrain } = contents.value;
  const rows = {
    units,
    ancestries,
    armies,
    fighters,
    matchups: matchupNames(),
    qualities: qualities.filter((quality) => !quality.isReadyMade).map(({ name }) => name),
    terrain: terrain.map((kind) => kind.terrain),
  };
  return [
    ...Object.entries(rows).flatMap(([table, names]) => names.map((name) => [table, name])),
    ["rules", "d20"],
    ["rules", "3d6"],
    ["rules", "personal"],
  ];
};

/** Every choice that it may have, or a few numbers round the one that it has. */
function usualValues({ kind, choices, barred, inForce, range: ends }: FormKey): string {
  if (kind === "choice") return choices.filter((word) => !barred.includes(word)).join(", ");
  const now = Math.round(Number(wordsOf(inForce)[0]));
  if (kind === "flag") return "true, false";
  return ends && !Number.isNaN(now) ? `${Math.max(ends[0], now - 4)}..${Math.min(ends[1], now + 4)}` : "";
}

export const axisCount = (): number => (choice("sweep.axes") === "2" ? 2 : 1);

export function useAxis(place: number): Axis {
  const tables = tablesToVary();
  const table = tables.find((path) => dotted(path) === choice(choiceKey(place, "table"))) ?? tables[place] ?? [];
  const keys =
    useForm(place < axisCount() ? table : undefined)?.keys.filter(
      ({ kind, choices, barred }) =>
        ["whole", "number", "damage", "flag", "choice", "portion"].includes(kind) &&
        (barred.length === 0 || barred.length < choices.length),
    ) ?? [];
  const key = keyIn(keys, choice(choiceKey(place, "key")) ?? "armor") ?? keys.find((other) => other.range) ?? keys[0];
  const isTypedForIt = [undefined, nameOf({ table, key })].includes(choice(choiceKey(place, "valuesFor")));
  const values = (isTypedForIt ? choice(choiceKey(place, "values")) : undefined) ?? (key ? usualValues(key) : "");
  return { table, key, keys, values, vary: key && values !== "" ? `${nameOf({ table, key })}=${values}` : undefined };
}

export function Axes({ axes }: { axes: Axis[] }) {
  // Typed values wait for their key while others are chosen.
  const setter = (place: number, part: string) => (value: string) => {
    const valuesFor = choiceKey(place, "valuesFor");
    if (part === "values" || choice(valuesFor) === undefined) choose(valuesFor, nameOf(axes[place]));
    choose(choiceKey(place, part), value);
  };
  return (
    <>
      {range(axisCount()).map((place) => {
        const { table = [], key, keys = [], values = "" } = axes[place] ?? {};
        return (
          <div key={place} class="ask" role="group" aria-label={place === 0 ? "What to vary" : "What else to vary"}>
            <Select
              label="In"
              value={dotted(table)}
              options={tablesToVary().map((path) => ({ value: dotted(path), label: path.join(": ") }))}
              onChange={setter(place, "table")}
            />
            <Select
              label="Vary"
              value={key?.key}
              options={keys.map((other) => ({ value: other.key, label: labelOf(table, other.key) }))}
              onChange={setter(place, "key")}
            />
            <Field label="Over" hint="Such as light, heavy or 10..20 or 10..20:2" isWide>
              {(labels) => <TextInput {...labels} value={values} onText={setter(place, "values")} />}
            </Field>
          </div>
        );
      })}
      {axisCount() === 1 ? (
        <p>
          <button class="link" onClick={() => choose("sweep.axes", "2")}>
            Vary a second key
          </button>
        </p>
      ) : (
        <p class="aside">
          Every pair of values is fought.{" "}
          <Remove what="the second key" onClick={() => choose("sweep.axes", undefined)} />
        </p>
      )}
    </>
  );
}
