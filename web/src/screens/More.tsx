// The other commands, each as a small form and its report.
import type { ComponentChildren } from "preact";
import type { Request } from "../engine/protocol";
import { vocabulary } from "../engine/vocabulary";
import { RowPicker } from "../forms/RowPicker";
import { TableForm } from "../forms/TableForm";
import { Report } from "../report/Report";
import { AskButton, type Asker, type Flags, FullOutcome, Outcome, requestOf, useJob } from "../shell/Jobs";
import { tell } from "../shell/notice";
import { edit } from "../study/editing";
import { battlesIn, contents } from "../study/inspection";
import { baselineOf } from "../study/study";
import { countsText } from "../study/toml";
import { changeFiles, choice, choose, fileName, files, keptChoice, undoable, withFile } from "../study/workspace";
import { type Choice, Select, Switch } from "../ui/controls";
import { chosenAmong } from "../ui/lists";
import { effortFlags, Trials } from "./Effort";
import { PricesQuestion } from "./Prices";
import { Axes, axisCount, useAxis } from "./Sweep";

interface QuestionProps {
  name: string;
  request: Request | undefined;
  button: string;
  children?: ComponentChildren;
  beside?: (asker: Asker) => ComponentChildren;
}

function Question({ name, request, button, children, beside }: QuestionProps) {
  const asker = useJob(name, request);
  return (
    <>
      <div class="card">
        {children}
        <div class="ask">
          <Trials name={name} />
          <AskButton asker={asker}>{button}</AskButton>
          {beside?.(asker)}
        </div>
      </div>
      <FullOutcome asker={asker}>{({ answer }) => <Report answer={answer} />}</FullOutcome>
    </>
  );
}

const requestFor = (name: string, flags: Flags = {}, command = name) =>
  requestOf(command, { ...flags, ...effortFlags(name) });

function About({ command }: { command: string }) {
  return <p>{vocabulary.value?.commands[command]?.answers}</p>;
}

/** Whom the study can set fighting. The value is that of the flag all-pairs. */
function pairings() {
  const { units, armies, fighters, matchups } = contents.value;
  return [
    ...Object.entries({ units, armies, fighters })
      .filter(([, names]) => names.length > 1)
      .map(([value]) => ({ value, label: `Every pair of ${value}` })),
    ...(matchups.length > 0 ? [{ value: "", label: "The study's match-ups" }] : []),
  ];
}

function WhoFights({ pairing }: { pairing: Choice }) {
  if (pairing.value === undefined) return <p class="aside">This needs two units or more.</p>;
  return (
    <div class="ask">
      <Select label="Who fights" {...pairing} />
    </div>
  );
}

function RoundRobin() {
  const pairing = keptChoice("run.pairs", pairings());
  return (
    <Question
      name="run"
      button="Fight them all"
      request={pairing.value === undefined ? undefined : requestFor("run", { "all-pairs": pairing.value })}
    >
      <About command="run" />
      <WhoFights pairing={pairing} />
    </Question>
  );
}

function SweepQuestion() {
  const axes = [useAxis(0), useAxis(1)];
  const kind = keptChoice("sweep.kind", [
    { value: "key", label: "A number or choice" },
    { value: "rulings", label: "Every ruling" },
  ]);
  const isOfRulings = kind.value === "rulings";
  const vary = axes.slice(0, axisCount()).map((axis) => axis.vary ?? "");
  const [table] = axes[0]?.table ?? [];
  const pairing = keptChoice("sweep.pairs", pairings(), table === "matchups" || table === "armies" ? "" : table);
  const isWhole = pairing.value !== undefined && (isOfRulings || !vary.includes(""));
  return (
    <Question
      name="sweep"
      button="Sweep"
      request={
        isWhole
          ? requestFor("sweep", { ...(isOfRulings ? { rulings: true } : { vary }), "all-pairs": pairing.value })
          : undefined
      }
    >
      <About command="sweep" />
      <Switch label="What to sweep" {...kind} />
      {!isOfRulings && <Axes axes={axes} />}
      <WhoFights pairing={pairing} />
    </Question>
  );
}

function AuditQuestion() {
  return (
    <Question name="audit" button="Audit the rating" request={requestFor("audit")}>
      <About command="audit" />
      <TableForm path={["audit"]} />
    </Question>
  );
}

function CampaignQuestion() {
  const { hasCampaign, units } = contents.value;
  const begin = () =>
    edit((document) =>
      document.set(
        ["campaign"],
        [
          ["cycles", "10"],
          ["treasury", "50_000"],
          ["force", countsText(units.slice(0, 1).map((unit) => [unit, 1]))],
        ],
      ),
    );
  return (
    <Question name="campaign" button="Play the campaign" request={hasCampaign ? requestFor("campaign") : undefined}>
      <About command="campaign" />
      {hasCampaign ? (
        <TableForm
          path={["campaign"]}
          first={["cycles", "treasury", "income", "recovery", "force", "events", "plans"]}
        />
      ) : (
        <p>
          <button disabled={units.length === 0} onClick={() => void begin()}>
            Add a campaign to the study
          </button>
        </p>
      )}
    </Question>
  );
}

function PersonalCombat() {
  const { fighters } = contents.value;
  const name = chosenAmong(fighters, choice("fighter"));
  return (
    <Question
      name="personal"
      button="Fight them all"
      request={fighters.length > 1 ? requestFor("personal", { "all-pairs": "fighters" }, "run") : undefined}
    >
      <p>
        Who wins between single fighters, and where should each aim?
        {fighters.length < 2 && " This needs two fighters or more."}
      </p>
      <RowPicker table="fighters" noun="fighter" label="Fighter" choiceKey="fighter" name={name} />
      {name !== undefined && <TableForm path={["fighters", name]} />}
    </Question>
  );
}

function CheckQuestion() {
  const baseline = baselineOf(fileName.value);
  const hasBaseline = files.value.some(({ name }) => name === baseline);
  const accept = async (asker: Asker): Promise<void> => {
    const { job } = asker;
    const question = { request: requestFor("check", { baseline, update: true }), files: files.peek() };
    const text = (await job.start(question, () => accept(asker)))?.written[baseline];
    if (text === undefined) return;
    changeFiles(withFile(files.peek(), { name: baseline, text }));
    job.clear();
    tell(`Today's numbers are now the baseline, which is kept with the study as ${baseline}.`, undoable);
  };
  return (
    <Question
      name="check"
      button="Check"
      request={requestFor("check", { baseline: hasBaseline ? baseline : undefined })}
      beside={(asker) => <button onClick={() => void accept(asker)}>Keep today's numbers as the baseline</button>}
    >
      <p>
        Have the odds of the study's match-ups moved?{" "}
        {hasBaseline
          ? `They are compared with ${baseline}.`
          : "Keep today's numbers first, make your changes, and then check."}
      </p>
      <TableForm path={["check"]} />
      <TableForm path={[]} first={["expect"]} omit={["*"]} />
    </Question>
  );
}

function CardsQuestion() {
  const { armies } = contents.value;
  const subject = keptChoice("cards", [
    { value: "", label: "Every unit" },
    ...armies.map((army) => ({ value: `army ${army}`, label: `The army ${army}` })),
    ...battlesIn(contents.value).map(({ name }) => ({ value: `matchup ${name}`, label: `Both sides of ${name}` })),
  ]);
  const [, flag, name] = /^(\w+) (.*)$/s.exec(subject.value ?? "") ?? [];
  const asker = useJob("cards", requestOf("cards", flag === undefined ? {} : { [flag]: name }), 0);
  return (
    <>
      <div class="ask">
        <Select label="Cards for" {...subject} />
      </div>
      <Outcome asker={asker}>{({ answer }) => <Report answer={answer} />}</Outcome>
    </>
  );
}

const questions = [
  { value: "run", label: "Round robin", Form: RoundRobin },
  { value: "prices", label: "Prices", Form: PricesQuestion },
  { value: "sweep", label: "Sweep", Form: SweepQuestion },
  { value: "audit", label: "Audit", Form: AuditQuestion },
  { value: "campaign", label: "Campaign", Form: CampaignQuestion },
  { value: "personal", label: "Personal combat", Form: PersonalCombat },
  { value: "check", label: "Check", Form: CheckQuestion },
  { value: "cards", label: "Unit cards", Form: CardsQuestion },
] as const;

export function More() {
  const { value, Form } = questions.find((question) => question.value === choice("more")) ?? questions[0];
  return (
    <>
      <Switch label="Question" value={value} options={questions} onChange={(chosen) => choose("more", chosen)} />
      <Form />
    </>
  );
}
