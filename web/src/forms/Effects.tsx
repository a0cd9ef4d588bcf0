import { useState } from "preact/hooks";
import type { EffectKind, Vocabulary } from "../engine/protocol";
import { vocabulary } from "../engine/vocabulary";
import { complaints, contents } from "../study/inspection";
import { Fold, Lines, Select } from "../ui/controls";
import { chosenAmong, distinct } from "../ui/lists";
import { useUnapplied } from "./draft";
import { effectMeanings } from "./help";
import { type Change, Field, type Labels, Remove, TextInput } from "./inputs";

const limits = [
  { value: "", label: "every time" },
  "once",
  "2 times",
  "3 times",
  "5 times",
  "every 2 rounds",
  "every 3 rounds",
  "after 3 times",
];
const chances = [
  { value: "", label: "for certain" },
  ...[10, 25, 50, 75].map((share) => `${share}% of the time`),
  "on a failed morale check",
];
const auras = [
  { value: "", label: "the unit itself" },
  ...["allies", "enemies"].flatMap((whom) =>
    [1, 2, 3].map((tiles) => ({ value: `${whom} within ${tiles}:`, label: `${whom} within ${tiles}` })),
  ),
];
const aimed = ["one ally within 2", "one enemy within 6", "cone of 3"].map((label) => ({ value: `${label}:`, label }));
const durations = [{ value: "", label: "for the whole fight" }, "for 1 turn", "for 2 turns", "for 3 turns"];

/** The word in a kind's example that someone would change: its number, or its trait. */
const variableOf = ({ takes, example, word }: EffectKind) =>
  takes === "nothing" || takes === "modifier"
    ? ""
    : (example.split(" ")[takes === "bonus" ? 0 : word.split(" ").length] ?? "");

type Part = "kind" | "whose" | "condition" | "word" | "limit" | "duration" | "chance" | "aura" | "trigger";

/** Puts a phrase together from menus. The engine judges it once it is added. */
function Builder({ grammar, onAdd }: { grammar: Vocabulary["effects"]; onAdd: (phrase: string) => void }) {
  const [parts, setParts] = useState<Partial<Record<Part, string>>>({ kind: "heals" });
  const [variables, setVariables] = useState<Partial<Record<string, string>>>({});
  const part = (name: keyof typeof parts) => ({
    value: parts[name] ?? "",
    onChange: (value: string) => setParts({ ...parts, [name]: value }),
  });
  const kind = grammar.kinds.find(({ word }) => word === parts.kind);
  if (!kind) return null;

  const { ancestries, qualities, veterancies, settings, terrain } = contents.value;
  const traits = qualities.map(({ name }) => name).sort();
  const terrains = terrain.map((other) => other.terrain);
  const isDistance = parts.condition === "within" || parts.condition === "beyond";
  const words = isDistance
    ? ["1", "2", "3", "4", "6", "8"]
    : parts.condition === "in"
      ? [...grammar.blows, ...settings]
      : distinct([
          ...grammar.states.slice(2),
          ...grammar.states,
          ...terrains.map((name) => `in_${name}`),
          ...grammar.types,
          ...traits,
          ...ancestries,
          ...veterancies,
        ]);
  const word = chosenAmong(words, parts.word);
  const variable = variables[kind.word] ?? variableOf(kind);
  const setVariable = (text: string) => setVariables({ ...variables, [kind.word]: text });
  const hasDuration = / for \d/.test(kind.example);
  const signed = /^\d/.test(variable) ? `+${variable}` : variable;
  const takesTerrain = kind.word === "ignores";
  const trigger = kind.mayHaveTrigger ? parts.trigger : undefined;
  const isPower = trigger === grammar.triggers.at(-1);
  const whom = isPower ? [...auras, ...aimed] : auras;
  const aura = whom.find(({ value }) => value === parts.aura)?.value ?? "";
  const mayHaveLimit = Boolean(trigger) || (kind.mayHaveLimit && !aura);
  const mayBeForEnemy = kind.mayBeForEnemy || (Boolean(trigger) && !isPower && !aura);
  const phrase = [
    aura,
    mayBeForEnemy && parts.whose,
    kind.takes === "bonus" ? `${signed} ${kind.word}` : `${kind.word} ${variable}`.trim(),
    hasDuration && parts.duration,
    trigger,
    parts.condition && `${parts.condition} ${word ?? ""}`,
    kind.mayHaveChance && parts.chance,
    mayHaveLimit && parts.limit,
  ]
    .filter(Boolean)
    .join(" ");

  return (
    <div class="builder">
      <div class="fields">
        <Select label="What" {...part("kind")} options={grammar.kinds.map((other) => other.word)} />
        {kind.takes === "name" && (
          <Select
            label={takesTerrain ? "Which trait or terrain" : "Which trait"}
            value={variable}
            options={takesTerrain ? distinct([...traits, ...terrains]) : traits}
            onChange={setVariable}
          />
        )}
        {(kind.takes === "bonus" || kind.takes === "amount") && (
          <Field label="How much">
            {(labels) => <TextInput {...labels} value={variable} step={1} onText={setVariable} />}
          </Field>
        )}
        {hasDuration && <Select label="How long" {...part("duration")} options={durations} />}
        {kind.mayHaveTrigger && (
          <Select
            label="On what"
            {...part("trigger")}
            options={grammar.triggers.map((value) => ({ value, label: value || "as its turn begins" }))}
          />
        )}
        {mayBeForEnemy && (
          <Select
            label="Whose"
            {...part("whose")}
            options={[
              { value: "", label: "its own" },
              { value: "enemy", label: "its enemy's" },
            ]}
          />
        )}
        <Select label="When" {...part("condition")} options={[{ value: "", label: "always" }, ...grammar.conditions]} />
        {parts.condition && (
          <Select
            label={
              isDistance
                ? "Tiles"
                : parts.condition === "in"
                  ? "In what"
                  : `${parts.condition.endsWith("against") ? "The enemy" : "The unit"} is`
            }
            {...part("word")}
            value={word}
            options={words}
          />
        )}
        {kind.mayHaveChance && <Select label="How likely" {...part("chance")} options={chances} />}
        {mayHaveLimit && <Select label="How often" {...part("limit")} options={limits} />}
        <Select label="For whom" {...part("aura")} value={aura} options={whom} />
      </div>
      <p class="hint">{effectMeanings.get(kind.word)}</p>
      <button onClick={() => onAdd(phrase)}>Add “{phrase}”</button>
    </div>
  );
}

interface PhraseProps {
  label: string;
  phrase: string;
  isInvalid: boolean;
  onPhrase: (text: string) => void;
}

/** Half a phrase means nothing, so the study takes it only on Enter, or when it is left. */
function Phrase({ label, phrase, isInvalid, onPhrase }: PhraseProps) {
  const [typed, setTyped] = useState(phrase);
  useUnapplied(typed.trim() !== phrase.trim());
  return (
    <input
      type="text"
      aria-label={label}
      spellcheck={false}
      autocapitalize="off"
      value={typed}
      aria-invalid={isInvalid}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => onPhrase(event.currentTarget.value.trim())}
    />
  );
}

/** The engine's notes begin with their place and the phrase. */
const notesOn = (phrase: string) =>
  distinct(
    complaints.value.notes.flatMap((note) =>
      note
        .split(`"${phrase}" `)
        .slice(1, 2)
        .map((rest) => `This ${rest}.`),
    ),
  );

export function Effects({
  phrases,
  problems,
  onChange,
  ...labels
}: Labels & { phrases: string[]; problems: string[]; onChange: Change<string> }) {
  const [typed, setTyped] = useState("");
  const grammar = vocabulary.value?.effects;
  const add = (phrase: string) => {
    if (phrase.trim() !== "") onChange((now) => [...now, phrase.trim()]);
  };
  const replace = (old: string, phrase: string) =>
    onChange((now) => now.map((own, i) => (i === now.indexOf(old) ? phrase : own)).filter(Boolean));
  const addTyped = () => {
    add(typed);
    setTyped("");
  };
  return (
    <div class="effects">
      {phrases.map((phrase, i) => (
        <div key={`${i} ${phrase}`}>
          <div class="toolbar">
            <Phrase
              label={`Effect ${i + 1}`}
              phrase={phrase}
              isInvalid={problems.some((problem) => problem.includes(`"${phrase}": `))}
              onPhrase={(text) => replace(phrase, text)}
            />
            <Remove what={phrase} onClick={() => replace(phrase, "")} />
          </div>
          <Lines tone="warning" texts={notesOn(phrase)} />
        </div>
      ))}
      <div class="toolbar">
        <input
          type="text"
          {...labels}
          aria-invalid={false}
          placeholder="Such as: +2 damage against cavalry"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter") addTyped();
          }}
        />
        <button onClick={addTyped}>Add</button>
      </div>
      {grammar && (
        <Fold title="Help me write one">
          <Builder grammar={grammar} onAdd={add} />
        </Fold>
      )}
    </div>
  );
}
