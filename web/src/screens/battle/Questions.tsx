// What can be asked about the battle on the table.
import type { Finished } from "../../engine/job";
import type { Listed } from "../../engine/protocol";
import { type Answer, records } from "../../report/answer";
import { MatchupDetails, OddsBar } from "../../report/run/MatchupCard";
import { linesByHeading } from "../../report/Summary";
import { AskButton, type Asker, type Flags, FullOutcome, requestOf, Status, useJob } from "../../shell/Jobs";
import { goTo } from "../../shell/screen";
import { Document } from "../../study/Document";
import { edit } from "../../study/editing";
import { matchupNames } from "../../study/inspection";
import { freeName } from "../../study/study";
import { quoted } from "../../study/toml";
import { keptChoice } from "../../study/workspace";
import { Section, Switch } from "../../ui/controls";
import { effortFlags, Trials, useSystems } from "../Effort";
import { Watch } from "../Watch";
import { FindEnemy } from "./FindEnemy";
import { adoptPlans } from "./plans";

const savedFile = "position.toml";

export const battleFlags = (battle: Listed, play: string | undefined): Flags => ({
  matchup: battle.name,
  play,
  ...effortFlags("battle"),
});

/** The summary has a heading for each system, in the order of the match-ups. */
function Outcomes({ answer, onAdopt }: { answer: Answer; onAdopt?: ((system: string) => void) | false }) {
  return (
    <>
      {records(answer, "matchups").map((matchup, place) => (
        <Section
          key={matchup.system}
          title={matchup.system === "3d6" ? "In 3d6, which plays no map" : `In ${matchup.system}`}
        >
          {onAdopt !== undefined && <OddsBar answer={answer} matchup={matchup} />}
          {onAdopt && (
            <p>
              <button class="primary" onClick={() => onAdopt(matchup.system)}>
                Adopt these plans for {matchup.system}
              </button>
            </p>
          )}
          {linesByHeading(answer)[place]?.map(({ tone, text }, i) => (
            <p key={i} class={tone}>
              {text}
            </p>
          ))}
          <MatchupDetails answer={answer} matchup={matchup} />
        </Section>
      ))}
    </>
  );
}

function BestPlans({ battle }: { battle: Listed }) {
  const asker = useJob("battle.best", requestOf("run", battleFlags(battle, "best")));
  return (
    <>
      <p>
        Each side tries stances and doctrines for its units, and keeps the plan that scores most against the other's
        best reply.
      </p>
      <p>
        <AskButton asker={asker}>Find both sides' best plans</AskButton>
      </p>
      <FullOutcome asker={asker}>
        {({ answer }, isCurrent) => (
          <Outcomes answer={answer} onAdopt={isCurrent && ((system) => void adoptPlans(battle, answer, system))} />
        )}
      </FullOutcome>
    </>
  );
}

/** The position becomes a battle of its own, and the one that it came from stays as it was. */
async function stopAt(saving: Asker, battle: Listed, watched: Finished, round: number): Promise<void> {
  const { request, files } = watched.question;
  const text = (
    await saving.job.start(
      {
        files,
        request: { ...request, flags: [...request.flags, ["stop-after", String(round)], ["save", savedFile]] },
      },
      () => stopAt(saving, battle, watched, round),
    )
  )?.written[savedFile];
  if (text === undefined) return;
  const saved = new Document(text);
  const name = freeName(`${battle.name.replace(/, round \d+( \d+)?$/, "")}, round ${round + 1}`, matchupNames());
  const terms = saved
    .entries(["matchups", "0"])
    .filter(([key]) => !["name", "a", "b", "play", "position"].includes(key));
  await edit(
    (document) => {
      document.append(
        ["matchups"],
        [["name", quoted(name)], ["a", quoted(battle.a)], ["b", quoted(battle.b)], ...terms],
        name,
      );
      document.setAll(["matchups", name, "position"], saved.entries(["matchups", "0", "position"]));
    },
    {
      choices: { battle: name, "battle.question": "odds" },
      refusal: "That position cannot be kept.",
      news: `The table now has “${name}”. Change what you like, and the odds follow.`,
    },
  );
  scrollTo(0, 0);
}

function WatchBattle({ battle }: { battle: Listed }) {
  const systems = useSystems();
  const saving = useJob("battle.stop", undefined);
  if (systems.length === 0) return null;
  return (
    <>
      <Status asker={saving} />
      <Watch
        key={battle.name}
        name="battle.watch"
        flags={battleFlags(battle, "as_written")}
        sides={battle}
        systems={systems}
        actions={(finished, round, isLast) =>
          !isLast && (
            <button class="primary" onClick={() => void stopAt(saving, battle, finished, round)}>
              Stop here and edit
            </button>
          )
        }
      />
    </>
  );
}

export function Questions({ battle, odds }: { battle: Listed; odds: Asker }) {
  const questions = keptChoice("battle.question", [
    { value: "odds", label: "Losses" },
    { value: "best", label: "Best plans" },
    { value: "watch", label: "Watch" },
    { value: "enemy", label: "Find an enemy" },
  ]);
  const question = questions.value;
  return (
    <div class="questions">
      <div class="ask">
        <Switch label="Question" {...questions} />
        <button onClick={() => goTo("game")}>Play it at the table</button>
        <Trials name="battle" />
      </div>
      {question === "odds" && (
        <FullOutcome asker={odds} isQuiet>
          {({ answer }) => <Outcomes answer={answer} />}
        </FullOutcome>
      )}
      {question === "best" && <BestPlans battle={battle} />}
      {question === "watch" && <WatchBattle battle={battle} />}
      {question === "enemy" && <FindEnemy battle={battle} />}
    </div>
  );
}
