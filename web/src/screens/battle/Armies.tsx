import { useState } from "preact/hooks";
import type { Listed } from "../../engine/protocol";
import { CountList, Field, Picker } from "../../forms/inputs";
import { type Counts, countsOf, keyIn } from "../../forms/keys";
import { askForNewName, askToRename, RowActions } from "../../forms/RowPicker";
import { TableForm } from "../../forms/TableForm";
import { UnitForm } from "../../forms/UnitForm";
import { type Side, sides } from "../../report/answer";
import { Dialog } from "../../shell/Dialog";
import { tell } from "../../shell/notice";
import type { Document } from "../../study/Document";
import { edit, keysNow, matchupsNow, put, requireOwn } from "../../study/editing";
import { contenderNames, contents, useForm, written } from "../../study/inspection";
import { freeName } from "../../study/study";
import { countsText, quoted } from "../../study/toml";
import { undoable } from "../../study/workspace";
import { Lines } from "../../ui/controls";
import { boardNow, clearSide, followUnits, isPlaced, namesOf, requireOwnPlaces } from "./placing";

/** Another army takes a side. The other side keeps its places and wounds. */
export async function takeSide(document: Document, battle: Listed, side: Side, army: string): Promise<void> {
  const path = ["matchups", battle.name];
  await requireOwnPlaces(path);
  put(document, [...path, side], quoted(army));
  clearSide(document, path, side);
}

/** An army that is also placed elsewhere is changed by way of a copy, or that place would lose track of its units. */
async function changeUnits(battle: Listed, side: Side, change: (now: Counts) => Counts) {
  const path = ["matchups", battle.name];
  let news: string | undefined;
  const isMade = await edit(
    async (document) => {
      const { matchups } = contents.peek();
      let army = matchups.find(({ name }) => name === battle.name)?.[side] ?? battle[side];
      const keys = await keysNow(["armies", army]);
      const placedIn = (other: Listed) =>
        sides.filter((either) => other[either] === army && isPlaced(document, ["matchups", other.name], either));
      const isPlacedHere = isPlaced(document, path, side);
      if (matchups.some((other) => placedIn(other).some((either) => other.name !== battle.name || either !== side))) {
        requireOwn(keys);
        const copy = freeName(army, contenderNames());
        news = `${army} is placed elsewhere too, so this side now has a copy of it, ${copy}.`;
        document.set(["armies", copy], document.entries(["armies", army]));
        put(document, [...path, side], quoted((army = copy)));
      }
      const counts = change(countsOf(keyIn(keys, "units")));
      document.set(["armies", army, "units"], countsText(counts));
      if (isPlacedHere) followUnits(document, path, await boardNow(path), side, namesOf(counts));
    },
    { refusal: "The army stays as it was." },
  );
  if (isMade && news !== undefined) tell(news, undoable);
}

export function Army({ battle, side }: { battle: Listed; side: Side }) {
  const name = battle[side];
  const { units, armies } = contents.value;
  const unitList = keyIn(useForm(["armies", name])?.keys, "units");
  const [opened, setOpened] = useState<string>();

  const addArmy = async () => {
    const added = await askForNewName("army");
    const counts = units.slice(0, 1).map((unit) => [unit, 1] as const);
    if (added === undefined) return;
    await edit((document) => {
      document.set(["armies", added], [["units", countsText(counts)]]);
      return takeSide(document, battle, side, added);
    });
  };
  // A match-up with no name of its own is called after its sides, so only its place lasts.
  const place = contents.value.matchups.findIndex((other) => other.name === battle.name);
  const swap = (army: string) =>
    edit(
      async (document) => {
        const before = matchupsNow()[place] ?? battle;
        if (army !== before[side]) await takeSide(document, before, side, army);
      },
      { control: `army ${side} of ${place}`, refusal: `${army} cannot take this side.` },
    );
  const addUnit = async () => {
    const added = await askForNewName("unit");
    if (added === undefined || !(await edit((document) => document.set(["units", added], [])))) return;
    await changeUnits(battle, side, (now) => [...now, [added, 1]]);
    setOpened(added);
  };
  return (
    <section class={`card contender ${side}`} aria-label={`Army ${side}`}>
      <div class="row-picker">
        <Field label={`Army ${side}`}>
          {(labels) => <Picker {...labels} value={name} options={armies} onPick={swap} />}
        </Field>
        <RowActions
          actions={{
            "New army": addArmy,
            "New unit": addUnit,
            Rename: written.value.has(["armies", name]) && (() => askToRename("armies", name)),
          }}
        />
      </div>
      <Lines tone="problem" texts={unitList?.problems} />
      {unitList && (
        <CountList
          counts={countsOf(unitList)}
          names={units}
          onOpen={setOpened}
          onChange={(change) => void changeUnits(battle, side, change)}
        />
      )}
      <TableForm path={["armies", name]} first={[]} omit={["units"]} />
      {opened !== undefined && (
        <Dialog title={opened} onClose={() => setOpened(undefined)}>
          <UnitForm name={opened} />
        </Dialog>
      )}
    </section>
  );
}
