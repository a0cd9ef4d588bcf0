import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Finished } from "../engine/job";
import { records, type Side, sides } from "../report/answer";
import { Replay } from "../report/replay/Replay";
import { CommandLine, type Flags, Outcome, requestOf, useJob } from "../shell/Jobs";
import { Fold, Switch, useChoice } from "../ui/controls";

interface Props {
  name: string;
  /** Those that say which match-up. */
  flags: Flags;
  sides: Record<Side, string>;
  systems: string[];
  actions?: (finished: Finished, round: number, isLast: boolean) => ComponentChildren;
}

/** One trial. If the odds were sampled, it is among those that they were counted from. */
export function Watch({ name, flags, sides: names, systems, actions }: Props) {
  const [{ from, find }, setSearch] = useState<{ from: number; find?: string }>({ from: 0 });
  const system = useChoice(systems);
  const asker = useJob(name, requestOf("replay", { ...flags, system: system.value, trial: String(from), find }), 0);
  const shown = asker.job.finished.value;
  const trial = (shown && records(shown.answer, "ending.csv")[0]?.trial) ?? 0;
  return (
    <>
      <div class="actions">
        {systems.length > 1 && <Switch label="System" {...system} />}
        <button onClick={() => setSearch({ from: trial + 1 })}>Another</button>
        {sides.map((side) => (
          <button key={side} onClick={() => setSearch({ from: trial + 1, find: `${side}_win` })}>
            One that {names[side]}
            {names.a === names.b && ` (${side})`} wins
          </button>
        ))}
      </div>
      <Outcome asker={asker}>
        {(finished, isCurrent) => (
          <>
            <Replay
              key={finished.number}
              answer={finished.answer}
              actions={(round, isLast) => isCurrent && actions?.(finished, round, isLast)}
            />
            <Fold title={`Get this fight, trial ${trial}, from the command line`}>
              <CommandLine command={finished.command} why="The program rolls the same dice." />
            </Fold>
          </>
        )}
      </Outcome>
    </>
  );
}
