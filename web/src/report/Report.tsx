import type { ComponentType } from "preact";
import { Section } from "../ui/controls";
import { distinct } from "../ui/lists";
import { type Answer, records } from "./answer";
import { Audit } from "./Audit";
import { Balance } from "./Balance";
import { Campaign } from "./Campaign";
import { Cards } from "./Cards";
import { Check } from "./Check";
import { Encounter } from "./Encounter";
import { Loadouts } from "./Loadouts";
import { Prices } from "./Prices";
import { Replay } from "./replay/Replay";
import { Review } from "./Review";
import { Calibration } from "./run/Calibration";
import { Explorer } from "./run/Explorer";
import { MatchupCard } from "./run/MatchupCard";
import { StatCard } from "./run/StatCard";
import { Findings, Numbers } from "./Summary";
import { Sweep } from "./Sweep";

interface Props {
  answer: Answer;
}

function Run({ answer }: Props) {
  return (
    <>
      <Explorer answer={answer} />
      <Calibration answer={answer} />
    </>
  );
}

function Duel({ answer }: Props) {
  const units = distinct(records(answer, "stats").map((row) => row.unit));
  return (
    <>
      <Section title="The units">
        <div class="side-by-side">
          {units.map((unit) => (
            <div key={unit}>
              <h3>{unit}</h3>
              <StatCard answer={answer} unit={unit} />
            </div>
          ))}
        </div>
      </Section>
      <Section title="The fight">
        {records(answer, "matchups").map((matchup) => (
          <MatchupCard key={matchup.system} answer={answer} matchup={matchup} />
        ))}
      </Section>
    </>
  );
}

function Watch({ answer }: Props) {
  return (
    <Section title="The field">
      <Replay answer={answer} />
    </Section>
  );
}

const pages = new Map<string, { question: string; Charts: ComponentType<Props> }>([
  ["run", { question: "Who wins?", Charts: Run }],
  ["duel", { question: "Who wins?", Charts: Duel }],
  ["balance", { question: "Is it fair?", Charts: Balance }],
  ["loadouts", { question: "What is worth its gold?", Charts: Loadouts }],
  ["prices", { question: "What should each unit cost?", Charts: Prices }],
  ["encounter", { question: "What should the party meet?", Charts: Encounter }],
  ["sweep", { question: "What if?", Charts: Sweep }],
  ["audit", { question: "What does the rating get wrong?", Charts: Audit }],
  ["campaign", { question: "What does the season cost?", Charts: Campaign }],
  ["replay", { question: "What happened?", Charts: Watch }],
  ["review", { question: "Where was it won?", Charts: Review }],
  ["cards", { question: "Unit cards", Charts: Cards }],
  ["check", { question: "Have the numbers moved?", Charts: Check }],
]);

export const questionOf = (command: string): string => pages.get(command)?.question ?? command;

/** The findings, their charts, and then the reports' tables. */
export function Report({ answer }: Props) {
  const Charts = pages.get(answer.command)?.Charts;
  return (
    <>
      {answer.command === "run" && records(answer, "matchups").length > 4 && (
        <p class="to-look-up">
          <button onClick={() => document.getElementById("matchup")?.scrollIntoView()}>Look up a fight</button>
        </p>
      )}
      <Findings answer={answer} />
      {Charts && <Charts answer={answer} />}
      {!["replay", "cards"].includes(answer.command) && <Numbers answer={answer} />}
    </>
  );
}
