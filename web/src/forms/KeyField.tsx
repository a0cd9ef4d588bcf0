// The control for one key, by the kind that the engine gives it.
import { useRef } from "preact/hooks";
import type { FormKey, Path } from "../engine/protocol";
import { vocabulary } from "../engine/vocabulary";
import { sides } from "../report/answer";
import type { NewValue } from "../study/editing";
import { contents, matchupNames } from "../study/inspection";
import { countsText, listText, quoted, typedText } from "../study/toml";
import { Options } from "../ui/controls";
import { plainAmount, spaced } from "../ui/format";
import { distinct, range } from "../ui/lists";
import { Effects } from "./Effects";
import { diceHint, hintOf, labelOf, useNamedSides } from "./help";
import { type Change, Chips, CountList, Field, type Labels, Picker, TextInput } from "./inputs";
import { type Counts, countsOf, wordsOf } from "./keys";

export type SetValue = (value: NewValue, isSameWord?: boolean) => unknown;

const mostInMenu = 8;
/** In a key that goes this high, as gold does, 20,000 means what it does all over the page. */
const leastGrouped = 1e6;

/** The comma in "spears = 5,000" does not begin another item. */
const withoutGrouping = (text: string) =>
  text.replace(/=\s*[1-9]\d{0,2}(,\d{3})+\b/g, (gold) => gold.replaceAll(",", ""));

/** A word that the engine refuses stays in its list, until someone takes it out. */
function listOf({ kind, given, inForce, problems }: FormKey): string[] {
  if (kind !== "choices" || problems.length === 0) return wordsOf(inForce);
  return typeof given === "string" ? given.split(/[,;]/).map((word) => word.trim()) : wordsOf(given);
}

/** A few whole numbers, such as the tiers, are chosen from a menu too. */
const isMenu = ({ key, kind, names, range: ends }: FormKey) =>
  kind === "choice" ||
  kind === "flag" ||
  (kind === "whole" && ends !== undefined && ends[1] - ends[0] < mostInMenu) ||
  // What a unit guards may be a tile too, so that is typed.
  (kind === "text" && names.length > 0 && key !== "guards");

/** A list of units and sorts of unit, as a unit's targets are. */
const takesSorts = ({ kind, names }: Pick<FormKey, "kind" | "names">) =>
  kind === "texts" && names.includes("qualities");

/** Words for many units at once. */
function sortsOfUnit(): string[] {
  const { ancestries, veterancies, qualities } = contents.value;
  const traits = qualities.map(({ name }) => name).sort();
  return [...(vocabulary.value?.effects.types ?? []), ...ancestries, ...veterancies, ...traits];
}

function optionsOf({ kind, choices, names, barred, range: ends }: FormKey) {
  if (kind === "flag")
    return [
      { value: "true", label: "yes" },
      { value: "false", label: "no" },
    ];
  if (ends)
    return range(ends[1] - ends[0] + 1, ends[0]).map((number) => ({ value: String(number), label: String(number) }));
  const { units, armies, fighters, qualities } = contents.value;
  const tables = new Map(Object.entries({ units, armies, fighters, matchups: matchupNames() }));
  if (takesSorts({ kind, names }))
    return distinct([...units, ...sortsOfUnit()]).map((name) => ({
      value: name,
      label: units.includes(name) ? name : `any ${spaced(name)}`,
    }));
  if (choices.length === 0)
    return names.flatMap((table) => tables.get(table) ?? []).map((name) => ({ value: name, label: name }));
  const effects = new Map(
    names.includes("qualities") && kind === "choices"
      ? qualities.map(({ name, effects: phrases }) => [name, phrases.join("; ")])
      : [],
  );
  return (effects.size > 0 ? [...choices].sort() : choices).map((word) => ({
    value: word,
    label: [spaced(word), effects.get(word)].filter(Boolean).join(": "),
    disabled: barred.includes(word),
  }));
}

function Menu({ formKey, onSet, ...labels }: Labels & { formKey: FormKey; onSet: SetValue }) {
  const { kind, given, inForce, problems } = formKey;
  const named = useNamedSides();
  const isOfSides = formKey.names.length === 0 && sides.every((side) => formKey.choices.includes(side));
  const options = optionsOf(formKey).map((option) =>
    isOfSides && /^[ab]$/.test(option.value) ? { ...option, label: named(`side ${option.value}`) } : option,
  );
  const [value = ""] = wordsOf(problems.length > 0 ? (given ?? inForce) : inForce);
  const isKnown = value === "" || options.some((option) => option.value === value);
  // The way back to no value stays where it was first seen.
  const isOptional = useRef(false);
  isOptional.current ||= inForce === undefined;
  const usual = useRef<string>();
  const onPick = (picked: string, isByKeys: boolean) => {
    // Arrow keys that come back to the default have chosen nothing.
    if (picked === "" || (isByKeys && picked === usual.current)) return onSet(undefined);
    return onSet(kind === "choice" || kind === "text" ? quoted(picked) : picked);
  };
  return (
    <Picker
      {...labels}
      value={value}
      onPick={onPick}
      onFocus={() => {
        usual.current = given === undefined ? value : undefined;
      }}
      options={[
        ...(isOptional.current ? [{ value: "", label: "–" }] : []),
        ...options,
        ...(isKnown ? [] : [value]),
        ...(!isOptional.current && given !== undefined ? [{ value: "", label: "(the default)" }] : []),
      ]}
    />
  );
}

function Control({ formKey, onSet, ...labels }: Labels & { formKey: FormKey; onSet: SetValue }) {
  const { kind, given, inForce } = formKey;
  const changeList: Change<string> = (change) => {
    onSet((now) => {
      const words = change(listOf(now));
      // A list of units may not be empty, and then the default is what is meant.
      return words.length === 0 && now.names.includes("units") ? undefined : listText(words);
    });
  };
  const changeCounts: Change<Counts[number]> = (change) => {
    onSet((now) => (change(countsOf(now)).length > 0 ? countsText(change(countsOf(now))) : undefined));
  };
  if (isMenu(formKey)) return <Menu {...labels} formKey={formKey} onSet={onSet} />;
  if (kind === "effects")
    return <Effects {...labels} phrases={listOf(formKey)} problems={formKey.problems} onChange={changeList} />;
  if (kind === "choices" || takesSorts(formKey))
    return <Chips {...labels} chosen={listOf(formKey)} options={optionsOf(formKey)} onChange={changeList} />;
  if (kind === "counts")
    return <CountList {...labels} counts={countsOf(formKey)} names={contents.value.units} onChange={changeCounts} />;

  const isLarge = (formKey.range?.[1] ?? 0) >= leastGrouped;
  const toml = (text: string) =>
    kind === "texts"
      ? listText(
          (formKey.key === "pin" ? withoutGrouping(text) : text)
            .split(",")
            .map((item) => item.trim())
            .filter(Boolean),
        )
      : typedText(isLarge ? plainAmount(text) : text);
  // Pins may be written as a table, which the engine puts into words.
  const isTable = kind === "texts" && given === undefined && formKey.file !== undefined;
  const suggestions = kind === "text" ? optionsOf(formKey) : [];
  const list = suggestions.length > 0 ? `${labels.id}-suggestions` : undefined;
  return (
    <>
      <TextInput
        {...labels}
        list={list}
        value={wordsOf(isTable ? inForce : given).join(", ")}
        placeholder={given === undefined ? wordsOf(inForce).join(", ") : undefined}
        step={["whole", "number", "damage"].includes(kind) ? 1 : undefined}
        inputMode={kind === "whole" && (formKey.range?.[0] ?? -1) >= 0 ? "numeric" : undefined}
        onText={(text, isSameWord) => onSet(text === "" ? undefined : toml(text), isSameWord)}
      />
      {list !== undefined && (
        <datalist id={list}>
          <Options options={suggestions} />
        </datalist>
      )}
    </>
  );
}

/** It is left out if the table's other keys leave it no choice. */
export function KeyField({ table, formKey, onSet }: { table: Path; formKey: FormKey; onSet: SetValue }) {
  const { key, kind, choices, barred, given, inForce, problems, file } = formKey;
  const named = useNamedSides();
  const open = choices.filter((word) => !barred.includes(word) && word !== inForce);
  if (barred.length > 0 && open.length === 0 && given === undefined) return null;
  if (kind === "choices" && optionsOf(formKey).length === 0 && given === undefined) return null;
  return (
    <Field
      label={named(labelOf(table, key))}
      hint={named(hintOf(table, key) ?? (kind === "damage" ? diceHint : ""))}
      problems={problems}
      isWide={["choices", "effects", "counts", "texts"].includes(kind)}
      onRemove={file === undefined ? undefined : () => onSet(undefined)}
    >
      {(labels) => <Control {...labels} formKey={formKey} onSet={onSet} />}
    </Field>
  );
}
