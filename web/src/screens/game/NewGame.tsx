import type { Listed } from "../../engine/protocol";
import { sides } from "../../report/answer";
import { type Asker, Status, useJob } from "../../shell/Jobs";
import { tell } from "../../shell/notice";
import { battlesIn, complaints, contents } from "../../study/inspection";
import { isGame, titleFrom, titleOf } from "../../study/study";
import { allStudies, files, keptChoice, openStudy, switchTo } from "../../study/workspace";
import { Section, Select } from "../../ui/controls";
import { useSystems } from "../Effort";
import { gameRequest, playerOf, roller } from "./playing";

const savedFile = "new game.toml";

async function start(asker: Asker, battle: Listed, system: string | undefined): Promise<void> {
  const seed = String((crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1e6);
  const request = gameRequest({ matchup: battle.name, system, seed, save: savedFile, roll: roller().value === "app" });
  const text = (await asker.job.start({ request, files: files.peek() }, () => start(asker, battle, system)))?.written[
    savedFile
  ];
  if (text === undefined) return;
  const choices = { "game.a": playerOf("a").value, "game.b": playerOf("b").value, "game.dice": roller().value };
  openStudy({ files: [{ name: `${titleFrom(battle.name)} game.toml`, text }], choices });
  tell("The game is kept as a study of its own, under Open and save.");
}

export function Seats({ names }: { names: Record<"a" | "b", string> }) {
  return (
    <>
      {sides.map((side) => (
        <Select
          key={side}
          label={`Who plays ${names[side]}${names.a === names.b ? ` (${side})` : ""}`}
          {...playerOf(side)}
        />
      ))}
      <Select label="Dice" {...roller()} />
    </>
  );
}

export function NewGame() {
  const battles = battlesIn(contents.value);
  const chosen = keptChoice(
    "battle",
    battles.map(({ name }) => name),
  );
  const battle = battles.find(({ name }) => name === chosen.value);
  const system = keptChoice("game.system", useSystems());
  const asker = useJob("game.start", undefined);
  const games = allStudies().filter((entry) => isGame(entry.study));
  return (
    <>
      <div class="card">
        <p>
          Play a battle one action at a time, against the engine or another person. The app is the referee, and shows
          the odds as you go.
        </p>
        {battle ? (
          <div class="ask">
            <Select label="Battle" {...chosen} />
            {system.options.length > 1 && <Select label="System" {...system} />}
            <Seats names={battle} />
            <button
              class="primary"
              disabled={complaints.value.errors.length > 0}
              onClick={() => void start(asker, battle, system.value)}
            >
              Start the game
            </button>
          </div>
        ) : (
          <p>
            This study has no battle yet. <a href="#battle">Set one up under Battle</a>.
          </p>
        )}
        <Status asker={asker} />
      </div>
      {games.length > 0 && (
        <Section title="Your games">
          <ul class="studies">
            {games.map((entry) => (
              <li key={entry.id}>
                <button class="link" onClick={() => switchTo(entry)}>
                  {titleOf(entry.study)}
                </button>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
