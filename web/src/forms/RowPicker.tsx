import { askForName } from "../shell/prompts";
import { deleteRow, edit, renameRow } from "../study/editing";
import { contenderNames, contents, written } from "../study/inspection";
import { freeName } from "../study/study";
import type { Entries } from "../study/toml";
import { choose } from "../study/workspace";
import { Select } from "../ui/controls";
import { asWord } from "./keys";

interface Props {
  table: "units" | "fighters";
  noun: string;
  label: string;
  /** The choice that holds the chosen name. */
  choiceKey: string;
  name: string | undefined;
  /** Called just before another row is chosen. */
  onLeave?: () => void;
}

export const askForNewName = (noun: string, taken = contenderNames()) =>
  askForName(`A new ${noun}`, freeName(`new ${noun}`, taken), taken);

/** The `word` is how the engine spells what is `typed`. A row that is being renamed may keep its word. */
export async function askForWord(title: string, own: string, words: string[]) {
  const isFree = (typed: string) => asWord(typed) === asWord(own) || !words.includes(asWord(typed));
  const typed = await askForName(title, own, isFree);
  return typed === undefined || typed === own ? undefined : { typed, word: asWord(typed) };
}

export async function askToRename(table: string, from: string, taken = contenderNames()): Promise<void> {
  const to = await askForName(`Rename ${from}`, from, taken);
  if (to !== undefined) await renameRow(table, from, to);
}

/** A button for each label that has an action. */
export function RowActions({ label, actions }: { label?: string; actions: Record<string, (() => unknown) | false> }) {
  return (
    <div class="actions" role={label === undefined ? undefined : "group"} aria-label={label}>
      {Object.entries(actions).map(
        ([text, act]) =>
          act && (
            <button key={text} class="quiet" onClick={() => act()}>
              {text}
            </button>
          ),
      )}
    </div>
  );
}

/** Picks a row of one of the study's tables, and adds, renames and deletes them. */
export function RowPicker({ table, noun, label, choiceKey, name, onLeave }: Props) {
  const isOwn = name !== undefined && written.value.has([table, name]);
  const add = async (title: string, suggestion: string, entries: () => Entries) => {
    const added = await askForName(title, freeName(suggestion, contenderNames()), contenderNames());
    if (added === undefined) return;
    onLeave?.();
    await edit((document) => document.set([table, added], entries()), { choices: { [choiceKey]: added } });
  };
  return (
    <div class="row-picker">
      {name !== undefined && (
        <Select
          label={label}
          value={name}
          options={contents.value[table]}
          onChange={(chosen) => {
            onLeave?.();
            choose(choiceKey, chosen);
          }}
        />
      )}
      <RowActions
        label={`${label}: ${table}`}
        actions={{
          [`New ${noun}`]: () => add(`A new ${noun}`, `new ${noun}`, () => []),
          Copy: isOwn && (() => add(`A copy of ${name}`, name, () => written.peek().entries([table, name]))),
          Rename: isOwn && (() => askToRename(table, name)),
          Delete: isOwn && (() => deleteRow(table, name)),
        }}
      />
    </div>
  );
}
