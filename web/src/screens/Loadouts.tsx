import { wordsInForce } from "../forms/keys";
import { TableForm } from "../forms/TableForm";
import { Loadouts } from "../report/Loadouts";
import type { Rows } from "../report/rows.generated";
import { Findings, Numbers } from "../report/Summary";
import { AskButton, FullOutcome, requestOf, useJob } from "../shell/Jobs";
import { entriesOf } from "../study/Document";
import { edit } from "../study/editing";
import { contenderNames, contents, useForm } from "../study/inspection";
import { freeName } from "../study/study";
import { keptChoice } from "../study/workspace";
import { Select } from "../ui/controls";
import { spaced } from "../ui/format";
import { effortFlags, Trials } from "./Effort";

function take({ build, keys }: Rows["frontier"]) {
  const name = freeName(spaced(build), contenderNames());
  void edit((document) => document.set(["units", name], entriesOf(keys)), {
    choices: { "duel.a": name },
    news: `Added the unit “${name}”. It is now in the duel.`,
  });
}

export function LoadoutsScreen() {
  const hasBudget = wordsInForce(useForm(["loadouts"])?.keys, "budget").length > 0;
  const find = keptChoice("loadouts", [
    { value: "armies", label: hasBudget ? "The best army" : "The best army (needs a budget)", disabled: !hasBudget },
    { value: "duels", label: "The best single unit" },
    ...contents.value.units.map((unit) => ({ value: `from ${unit}`, label: `The next purchase for ${unit}` })),
  ]);
  const question = find.value ?? "";
  // A trial of armies takes far longer than one of a duel.
  const effort = question === "armies" ? "armies" : "loadouts";
  const asker = useJob(
    "loadouts",
    requestOf("loadouts", {
      ...effortFlags(effort),
      duels: hasBudget && question === "duels",
      from: question.startsWith("from ") ? question.slice("from ".length) : undefined,
    }),
  );
  return (
    <>
      <div class="card">
        <TableForm path={["loadouts"]} first={["budget", "cycles", "veterancy", "ancestries", "opponents"]} />
        <div class="ask">
          <Select label="Find" {...find} />
          <Trials name={effort} />
          <AskButton asker={asker}>Compare</AskButton>
        </div>
      </div>
      <FullOutcome asker={asker}>
        {({ answer }) => (
          <>
            <Findings answer={answer} />
            <Loadouts answer={answer} onTake={take} />
            <Numbers answer={answer} />
          </>
        )}
      </FullOutcome>
    </>
  );
}
