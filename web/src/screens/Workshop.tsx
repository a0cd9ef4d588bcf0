import { useState } from "preact/hooks";
import { askForWord, RowActions } from "../forms/RowPicker";
import { TableForm } from "../forms/TableForm";
import { Report } from "../report/Report";
import { AskButton, FullOutcome, requestOf, useJob } from "../shell/Jobs";
import { goTo } from "../shell/screen";
import { deleteRow, edit, renameRow } from "../study/editing";
import { contenderNames, contents, typedName, written } from "../study/inspection";
import { freeName } from "../study/study";
import { quoted } from "../study/toml";
import { choose, keptChoice } from "../study/workspace";
import { Fold, Select, Switch } from "../ui/controls";
import { capitalised, spaced } from "../ui/format";
import { effortFlags, Trials } from "./Effort";
import { fixedKeys, readyTrait, type Table, Verdict, withTypedNames } from "./Verdict";

const kinds = {
  ancestries: {
    noun: "ancestry",
    model: "human",
    first: [
      "attack",
      "damage",
      "defense",
      "health",
      "morale",
      "movement",
      "tier",
      "cost_multiple",
      "qualities",
      "effects",
    ],
  },
  qualities: {
    noun: "trait",
    model: undefined,
    first: ["effects", "attack", "damage", "defense", "health", "morale", "movement", "tier", "cost", "cost_multiple"],
  },
};

const namesIn = (table: Table) =>
  table === "ancestries" ? contents.value.ancestries : contents.value.qualities.map(({ name }) => name);

function RowEditor({ table }: { table: Table }) {
  const { noun, model, first } = kinds[table];
  const choiceKey = `workshop.${table}`;
  const isOwn = (row: string) => written.value.has([table, row]);
  const names = [...namesIn(table)].sort((x, y) => Number(isOwn(y)) - Number(isOwn(x)));
  const row = keptChoice(
    choiceKey,
    names.map((value) => ({ value, label: `${typedName(table, value)}${isOwn(value) ? " (yours)" : ""}` })),
  );
  const name = row.value ?? "";
  const ready = table === "qualities" ? readyTrait(name) : undefined;
  // A fix that is emptied on the way to another number keeps its field.
  const [edited, setEdited] = useState<string[]>();
  const fixed = edited ?? fixedKeys(table, name);

  const add = async (title: string, like: string | undefined) => {
    const added = await askForWord(title, "", namesIn(table));
    if (added !== undefined)
      await edit((document) => document.set([table, added.typed], like === undefined ? [] : [["like", quoted(like)]]), {
        choices: { [choiceKey]: added.word },
      });
  };
  const rename = async () => {
    const to = await askForWord(`Rename ${typedName(table, name)}`, typedName(table, name), namesIn(table));
    choose(choiceKey, name);
    if (to !== undefined) await renameRow(table, name, to.word, to.typed);
  };
  const tryInDuel = async () => {
    const unit = freeName(
      table === "ancestries" ? `${spaced(name)} unit` : `unit with ${spaced(name)}`,
      contenderNames(),
    );
    await edit(
      (document) =>
        document.set(
          ["units", unit],
          [table === "ancestries" ? ["ancestry", quoted(name)] : ["qualities", `[${quoted(name)}]`]],
        ),
      { choices: { "duel.a": unit } },
    );
    goTo("duel");
  };

  return (
    <div class="beside even">
      <section class="card" aria-label={`The ${noun}`}>
        <div class="row-picker">
          <Select label={capitalised(noun)} {...row} />
          <RowActions
            actions={{
              [`New ${noun}`]: () => add(`A new ${noun}`, model),
              "New, like this": () => add(`One like ${spaced(name)}`, name),
              Rename: isOwn(name) && rename,
              Delete: isOwn(name) && (() => deleteRow(table, name)),
            }}
          />
        </div>
        {ready && !isOwn(name) ? (
          <>
            <ul>
              {ready.effects.map((phrase) => (
                <li key={phrase}>{phrase}</li>
              ))}
            </ul>
            <p>
              <button onClick={() => void edit((document) => document.set([table, name], [["like", quoted(name)]]))}>
                Change this ready trait
              </button>
            </p>
          </>
        ) : (
          <TableForm path={[table, name]} first={first} omit={fixed} />
        )}
        {fixed.length > 0 && (
          <div onFocusIn={() => setEdited(fixed)} onFocusOut={() => setEdited(undefined)}>
            <p class="aside">The study's table of fixes has the last word on these:</p>
            <TableForm path={["fixes", table, name]} first={fixed} omit={["*"]} />
          </div>
        )}
        <button onClick={() => void tryInDuel()}>Try it in a duel</button>
      </section>
      <section aria-label="The verdict">
        <Verdict table={table} name={name} />
        <Fold title="What it is measured against">
          <TableForm path={["balance"]} />
          <div class="ask">
            <Trials name="workshop" />
          </div>
        </Fold>
      </section>
    </div>
  );
}

function WholeSetting() {
  const asker = useJob("workshop.all", requestOf("balance", effortFlags("workshop")));
  return (
    <>
      <p>
        <AskButton asker={asker}>Judge every ancestry</AskButton>
      </p>
      <FullOutcome asker={asker}>{({ answer }) => <Report answer={withTypedNames(answer)} />}</FullOutcome>
    </>
  );
}

export function Workshop() {
  const subject = keptChoice("workshop", [
    { value: "ancestries", label: "Ancestries" },
    { value: "qualities", label: "Traits" },
    { value: "all", label: "The whole setting" },
  ]);
  const table = subject.value;
  return (
    <>
      <Switch label="What to work on" {...subject} />
      {table === "all" || table === undefined ? <WholeSetting /> : <RowEditor key={table} table={table} />}
    </>
  );
}
