import { useRef } from "preact/hooks";
import type { Listed } from "../../engine/protocol";
import { boardOf } from "../../field/board";
import { SideNames } from "../../forms/help";
import { askForNewName, askToRename, RowActions } from "../../forms/RowPicker";
import { Problems } from "../../forms/TableForm";
import { sides } from "../../report/answer";
import { requestOf, Scoreboard, Status, useJob } from "../../shell/Jobs";
import { deleteRow, edit, newErrorsIn } from "../../study/editing";
import {
  battlesIn,
  complaints,
  contenderNames,
  contents,
  matchupNames,
  useForm,
  written,
} from "../../study/inspection";
import { freeName } from "../../study/study";
import { countsText, mapText, quoted } from "../../study/toml";
import { choice, choose } from "../../study/workspace";
import { Select } from "../../ui/controls";
import { Army } from "./Armies";
import { MapEditor, Terms } from "./MapEditor";
import { blankMap } from "./maps";
import { boardJob, boardRequest, positionOf } from "./placing";
import { plansCaption } from "./plans";
import { battleFlags, Questions } from "./Questions";

/** It takes the study's first two armies, and makes what it lacks. An open field holds an army of any size. */
async function addBattle() {
  const name = await askForNewName("battle", matchupNames());
  if (name === undefined) return;
  await edit(
    async (document) => {
      const { units, armies } = contents.peek();
      const unit = units[0] ?? freeName("soldiers", contenderNames());
      if (units.length === 0) document.set(["units", unit], []);
      const [a = "", b = ""] = ["blue army", "orange army"].map((fresh, i) => {
        const army = armies[i] ?? freeName(fresh, contenderNames());
        if (!armies.includes(army)) document.set(["armies", army], [["units", countsText([[units[i] ?? unit, 3]])]]);
        return army;
      });
      document.append(
        ["matchups"],
        [
          ["name", quoted(name)],
          ["a", quoted(a)],
          ["b", quoted(b)],
          ["map", mapText(blankMap())],
        ],
        name,
      );
      if ((await newErrorsIn(document)).length > 0) document.remove(["matchups", name, "map"]);
    },
    { choices: { battle: name }, refusal: "There is no new battle." },
  );
}

function ChosenBattle({ battle }: { battle: Listed }) {
  const path = ["matchups", battle.name];
  const form = useForm(path);
  const position = useForm(positionOf(path));
  const preview = useJob(boardJob(path), boardRequest(path, position?.keys), 0);
  const board = preview.job.finished.value && boardOf(preview.job.finished.value.answer);
  const hasErrors = complaints.value.errors.length > 0;
  const odds = useJob("battle.odds", requestOf("run", battleFlags(battle, "as_written")), 200);
  return (
    <>
      <Scoreboard asker={odds} caption={plansCaption(battle)} />
      <Problems form={form} />
      {!board && <Status asker={preview} />}
      {board && form && (
        <div class={hasErrors ? "stale" : undefined}>
          <MapEditor key={battle.name} battle={path} form={form} board={board} />
        </div>
      )}
      {!board && form && hasErrors && <Terms battle={path} form={form} />}
      <div class="side-by-side">
        {sides.map((side) => (
          <Army key={side} battle={battle} side={side} />
        ))}
      </div>
      <Questions battle={battle} odds={odds} />
    </>
  );
}

export function Battle() {
  const battles = battlesIn(contents.value);
  // A match-up with no name of its own is called after its sides, so it is also known by its place.
  const place = useRef(0);
  const battle = battles.find(({ name }) => name === choice("battle")) ?? battles[place.current] ?? battles[0];
  place.current = battles.findIndex((other) => other === battle);
  if (!battle)
    return (
      <div class="card">
        <p>This study has no battle yet.</p>
        <button class="primary" onClick={() => void addBattle()}>
          Set up a battle
        </button>
      </div>
    );
  const isOwn = written.value.has(["matchups", battle.name]);
  return (
    <>
      <div class="row-picker inline">
        <Select
          label="Battle"
          value={battle.name}
          options={battles.map(({ name }) => name)}
          onChange={(chosen) => choose("battle", chosen)}
        />
        <RowActions
          actions={{
            "New battle": addBattle,
            Rename: isOwn && (() => askToRename("matchups", battle.name, matchupNames())),
            Delete: isOwn && (() => deleteRow("matchups", battle.name)),
          }}
        />
      </div>
      <SideNames.Provider value={battle}>
        <ChosenBattle key={place.current} battle={battle} />
      </SideNames.Provider>
    </>
  );
}
