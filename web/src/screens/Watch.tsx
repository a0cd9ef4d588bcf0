import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Finished } from "../engine/job";
import { records, type Side, sides } from "../report/answer";
import { Replay } from "../report/replay/Replay";
import { CommandLine, type Flags, Outcome, requestOf, Status, useJob } from "../shell/Jobs";
import { files } from "../study/workspace";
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
  const [trial, setTrial] = useState(0);
  const system = useChoice(systems);
  const requestFor = (from: number, find?: string) =>
    requestOf("replay", { ...flags, system: system.value, trial: String(from), find });
  const asker = useJob(name, requestFor(trial), 0);
  const search = useJob(`${name}.search`, undefined);
  // Its failure was about that fight and that study.
  const { job } = search;
  const [asked, texts] = [JSON.stringify(asker.question?.request), files.value];
  useLayoutEffect(() => () => job.clear(), [job, asked, texts]);
  const find = async (side: Side): Promise<void> => {
    const found = await job.start({ request: requestFor(trial + 1, `${side}_win`), files: files.peek() }, () =>
      find(side),
    );
    if (found) setTrial(records(found.answer, "ending.csv")[0]?.trial ?? trial);
  };
  return (
    <>
      <div class="actions">
        {systems.length > 1 && <Switch label="System" {...system} />}
        <button onClick={() => setTrial(trial + 1)}>Another</button>
        {sides.map((side) => (
          <button key={side} onClick={() => void find(side)}>
            One that {names[side]}
            {names.a === names.b && ` (${side})`} wins
          </button>
        ))}
      </div>
      <Status asker={search} />
      <Outcome asker={asker} keepsPlace>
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
