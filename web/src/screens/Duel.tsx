import { useState } from "preact/hooks";
import { SideNames, useNamedSides } from "../forms/help";
import { KeyField } from "../forms/KeyField";
import { RowPicker } from "../forms/RowPicker";
import { UnitForm } from "../forms/UnitForm";
import { enemyOf, records, type Side, sides } from "../report/answer";
import { MatchupDetails } from "../report/run/MatchupCard";
import { contenderOf } from "../report/run/matchups";
import { StatCard } from "../report/run/StatCard";
import { linesOf } from "../report/Summary";
import {
  type Asker,
  type Flags,
  MethodAndDownloads,
  Notes,
  Outcome,
  requestOf,
  Scoreboard,
  useHeadStart,
  useJob,
} from "../shell/Jobs";
import { plainText } from "../study/Document";
import { complaints, contents, inspection } from "../study/inspection";
import { choice, choose, fileName } from "../study/workspace";
import { Fold, Lines, Section } from "../ui/controls";
import { spaced } from "../ui/format";
import { chosenAmong } from "../ui/lists";
import { Watch } from "./Watch";

const termKeys = () => inspection.value?.terms.keys ?? [];
const givenTerms = (): Flags => Object.fromEntries(termKeys().map(({ key }) => [key, choice(`duel.${key}`)]));

/** They are flags of the command, so they stay out of the study's text. */
function Terms({ asker }: { asker: Asker }) {
  const failure = asker.job.failed.value?.failure;
  const errors = failure && "errors" in failure ? failure.errors : [];
  const named = useNamedSides();
  const given = Object.entries(givenTerms()).flatMap(([key, value]) =>
    value ? [named(spaced(`${key} ${String(value)}`).replace(/\b[ab]\b/, "side $&"))] : [],
  );
  return (
    <Fold title={`How they meet${given.length > 0 ? `: ${given.join(", ")}` : ""}`}>
      <div class="fields">
        {termKeys().map((formKey) => {
          const typed = choice(`duel.${formKey.key}`);
          const value = formKey.kind === "choices" ? typed?.split(",") : typed;
          const problems = errors
            .filter(({ file }) => file === formKey.key)
            .map(({ message }) => message.replace(/^[^:]*: /, ""));
          const shown = { ...formKey, given: value, inForce: value ?? formKey.inForce, problems };
          return (
            <KeyField
              key={formKey.key}
              table={["matchups"]}
              formKey={shown}
              onSet={(change) => {
                const toml = typeof change === "function" ? change(shown) : change;
                choose(`duel.${formKey.key}`, (toml !== undefined && plainText(toml)) || undefined);
              }}
            />
          );
        })}
      </div>
    </Fold>
  );
}

function Contender({ side, name, enemy, asker }: { side: Side; name: string; enemy: string; asker: Asker }) {
  // An enemy that nobody has chosen would change with this side.
  const keepEnemy = () => choose(`duel.${enemyOf(side)}`, enemy);
  return (
    <section class={`card contender ${side}`} aria-label={`Side ${side}`}>
      <RowPicker
        table="units"
        noun="unit"
        label={`Side ${side}`}
        choiceKey={`duel.${side}`}
        name={name}
        onLeave={keepEnemy}
      />
      <Outcome asker={asker} isQuiet keepsPlace>
        {({ answer }) => {
          const unit = contenderOf(answer, records(answer, "matchups")[0]?.[side] ?? 0).name;
          // The last unit's card keeps the place for a moment, but not while the answers wait.
          return (unit === name || complaints.value.errors.length === 0) && <StatCard answer={answer} unit={unit} />;
        }}
      </Outcome>
      <UnitForm name={name} />
    </section>
  );
}

export function Duel() {
  const { units } = contents.value;
  const a = chosenAmong(units, choice("duel.a"));
  const b = chosenAmong([...units.filter((unit) => unit !== a), ...units], choice("duel.b"));
  const asker = useJob(
    "duel",
    a === undefined || b === undefined
      ? undefined
      : requestOf("duel", { study: fileName.value, ...givenTerms() }, [a, b]),
    0,
  );
  useHeadStart(asker);
  const finished = asker.job.finished.value;
  const matchups = finished ? records(finished.answer, "matchups") : [];
  const [isWatching, setWatching] = useState(false);

  if (a === undefined || b === undefined) {
    return (
      <div class="card">
        <p>This study has no units yet. Make one, or drop a spreadsheet of them on this page.</p>
        <RowPicker table="units" noun="unit" label="Side a" choiceKey="duel.a" name={undefined} />
      </div>
    );
  }
  const names = { a, b };
  return (
    <>
      <Scoreboard asker={asker} />
      <div class="side-by-side">
        {sides.map((side) => (
          <Contender key={side} side={side} name={names[side]} enemy={names[enemyOf(side)]} asker={asker} />
        ))}
      </div>
      {matchups.length > 1 && (
        <p class="hint">
          d20 and 3d6 are two sets of rules for mass combat, and they can disagree. Go by the one that your table plays.
        </p>
      )}
      <SideNames.Provider value={names}>
        <Terms asker={asker} />
      </SideNames.Provider>
      <Outcome asker={asker} isQuiet keepsPlace>
        {(shown) => (
          <>
            <Notes finished={shown} />
            <Lines tone="warning" texts={linesOf(shown.answer, "warning")} />
          </>
        )}
      </Outcome>
      <Section title="One fight, roll by roll">
        {isWatching ? (
          <Watch
            name="duel.watch"
            flags={{ a, b, ...givenTerms() }}
            sides={names}
            systems={matchups.map(({ system }) => system)}
          />
        ) : (
          <button onClick={() => setWatching(true)}>Watch a fight</button>
        )}
      </Section>
      <Outcome asker={asker} isQuiet keepsPlace>
        {(shown) => (
          <>
            {matchups.map((matchup) => (
              <Section key={matchup.system} title={`What it costs them, in ${matchup.system}`}>
                <MatchupDetails answer={shown.answer} matchup={matchup} />
              </Section>
            ))}
            <MethodAndDownloads finished={shown} />
          </>
        )}
      </Outcome>
    </>
  );
}
