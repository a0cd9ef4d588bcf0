// What the game master sets. Each field is a key of a position.
import { useState } from "preact/hooks";
import { Field } from "../../forms/inputs";
import type { Rows } from "../../report/rows.generated";
import { Select } from "../../ui/controls";
import { play } from "./playing";

interface Setting {
  key: string;
  label: string;
  value: string;
  options?: string[];
  hint?: string;
}

/** `owner` is a unit's tag, or empty for the battle. Only what is changed is set. */
function Settings({ owner, settings }: { owner: string; settings: Setting[] }) {
  const [typed, setTyped] = useState<Partial<Record<string, string>>>({});
  const changes = settings.flatMap(({ key, value }) => {
    const now = typed[key]?.trim() ?? value;
    return now === value ? [] : [`${owner} ${key} ${now || "none"}`.trim()];
  });
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void play(`set ${changes.join("; ")}`).then((isTaken) => {
      if (isTaken) setTyped({});
    });
  };
  return (
    <form onSubmit={onSubmit}>
      <div class="fields">
        {settings.map(({ key, label, value, options, hint }) => {
          const onChange = (text: string) => setTyped({ ...typed, [key]: text });
          return options ? (
            <Select key={key} label={label} value={typed[key] ?? value} options={options} onChange={onChange} />
          ) : (
            <Field key={key} label={label} hint={hint}>
              {(labels) => (
                <input
                  {...labels}
                  type="text"
                  autocomplete="off"
                  autocapitalize="off"
                  value={typed[key] ?? value}
                  onInput={(event) => onChange(event.currentTarget.value)}
                />
              )}
            </Field>
          );
        })}
      </div>
      <button type="submit" disabled={changes.length === 0}>
        Set it
      </button>
    </form>
  );
}

const fates = ["standing", "withdrew", "shattered", "destroyed"];

export function UnitByHand({ unit, hasTiles }: { unit: Rows["forces.csv"]; hasTiles: boolean }) {
  const { tag, left, at, facing, state, conditions } = unit;
  const onTiles: Setting[] = [
    { key: "at", label: "Tile", value: at ?? "" },
    { key: "facing", label: "Facing", value: facing ?? "north", options: ["north", "east", "south", "west"] },
    {
      key: "conditions",
      label: "Conditions",
      value: [conditions ?? [], fates.includes(state) || state === "awaited" ? [] : state].flat().join(", "),
      hint: "Such as: broken, poisoned for 2 turns",
    },
  ];
  const settings = [
    { key: hasTiles ? "health" : "strength", label: hasTiles ? "Health" : "Unit Strength", value: String(left) },
    { key: "fate", label: "Fate", value: fates.includes(state) ? state : "standing", options: fates },
    { key: "engaged", label: "Engaged with", value: unit.engaged?.replaceAll(" ", ", ") ?? "" },
    ...(hasTiles ? onTiles : []),
  ];
  return <Settings key={tag} owner={tag} settings={settings} />;
}

export function BattleByHand({ turn, hasTiles }: { turn: Rows["turn.csv"]; hasTiles: boolean }) {
  const whose = { key: "turn", label: "Whose turn", value: turn.to_act ?? "a", options: ["a", "b"] };
  return (
    <Settings
      owner=""
      settings={[{ key: "round", label: "Round", value: String(turn.round) }, ...(hasTiles ? [whose] : [])]}
    />
  );
}
