// A price list at which equal gold is an even battle, and the way to put it in the study.
import { keyIn, wordsInForce } from "../forms/keys";
import { TableForm } from "../forms/TableForm";
import { type Answer, records } from "../report/answer";
import { Report } from "../report/Report";
import type { Rows } from "../report/rows.generated";
import { AskButton, FullOutcome, requestOf, useJob } from "../shell/Jobs";
import { edit, putInForce } from "../study/editing";
import { contents, useForm } from "../study/inspection";
import { keptChoice } from "../study/workspace";
import { Section, Select } from "../ui/controls";
import { countOf, number } from "../ui/format";
import { groupBy } from "../ui/lists";

const efforts = Object.entries({ Rough: 1000, Quick: 4000, Careful: 24_000, Thorough: 100_000 });
/** The engine's own number would keep a browser waiting for a minute or more. */
const usualBattles = "4000";

/** Trials do nothing here, so the effort is a number of battles. No value stands for the study's own. */
function useEffort() {
  const keys = useForm(["prices"])?.keys;
  const [own] = keyIn(keys, "battles")?.given === undefined ? [] : wordsInForce(keys, "battles");
  const options = [
    ...(own === undefined ? [] : [{ value: "", label: `The study's: ${number(Number(own))} battles a unit` }]),
    ...efforts.map(([name, count]) => ({ value: String(count), label: `${name}: ${number(count)} battles a unit` })),
  ];
  return keptChoice("prices.battles", options, own === undefined ? usualBattles : "");
}

function apply(system: string, list: Rows["prices.csv"][]) {
  void edit(
    (document) =>
      putInForce(
        document,
        list.map(({ unit, price }) => ({ table: "units", name: unit, key: "cost", value: String(price) })),
      ),
    { news: `Applied: the ${system} ${list.length === 1 ? "price" : "prices"} of ${countOf(list.length, "unit")}.` },
  );
}

function Lists({ answer, isCurrent }: { answer: Answer; isCurrent: boolean }) {
  const lists = [...groupBy(records(answer, "prices.csv"), (row) => row.system)];
  return (
    <Section
      title="Use these prices"
      about={lists.length > 1 && "A unit has one cost, so choose the system that you play."}
    >
      <ul class="offers">
        {lists.map(([system, list]) => {
          const priced = list.filter(({ price }) => price !== null);
          const left = list.length - priced.length;
          return (
            <li key={system}>
              <span>
                The {system} list{" "}
                <span class="aside">
                  sets the cost of {countOf(priced.length, "unit")}
                  {left > 0 && `, and leaves ${number(left)} with no price alone`}
                </span>
              </span>
              <button
                disabled={!isCurrent || priced.length === 0}
                aria-label={`Apply the ${system} prices`}
                onClick={() => apply(system, priced)}
              >
                Apply
              </button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function PricesQuestion() {
  const effort = useEffort();
  const hasUnits = contents.value.units.length > 1;
  const asker = useJob(
    "prices",
    hasUnits ? requestOf("prices", { set: effort.value && `prices.battles=${effort.value}` }) : undefined,
  );
  return (
    <>
      <div class="card">
        <p>
          What should each unit cost, so that equal gold is an even battle?
          {!hasUnits && " This needs two units or more."}
        </p>
        <TableForm path={["prices"]} first={["size", "step", "pin", "exclude"]} />
        <div class="ask">
          <Select label="Effort" {...effort} />
          <AskButton asker={asker}>Find prices</AskButton>
        </div>
      </div>
      <FullOutcome asker={asker}>
        {({ answer }, isCurrent) => (
          <>
            <Lists answer={answer} isCurrent={isCurrent} />
            <Report answer={answer} />
          </>
        )}
      </FullOutcome>
    </>
  );
}
