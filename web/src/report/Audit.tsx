import { RowChart } from "../charts/RowChart";
import { colours, ink } from "../charts/series";
import { Section } from "../ui/controls";
import { number, percent } from "../ui/format";
import { type Answer, records } from "./answer";
import { BySystem } from "./BySystem";

const measured = { name: "measured, with its 95% interval", colour: colours.a };
const book = { name: "the book's weight", colour: ink, shape: "tick" as const };

export function Audit({ answer }: { answer: Answer }) {
  return (
    <>
      <Section title="What each part of a build adds" about="To add 1 is to help as much as one step of veterancy.">
        <BySystem
          rows={records(answer, "audit.csv")}
          draw={(system, terms) => (
            <RowChart
              title={system}
              axis={{ title: "steps of veterancy" }}
              legend={[measured, book]}
              rows={terms.map(({ term, book_weight, fitted_weight, low, high }) => ({
                label: term,
                tip: `measured ${number(fitted_weight, 2)} (${number(low, 2)} to ${number(high, 2)}), book ${book_weight}`,
                marks: [
                  { ...book, at: book_weight },
                  { ...measured, at: fitted_weight, span: [low, high] },
                ],
              }))}
            />
          )}
        />
      </Section>
      <Section title="Which formula predicts best" about="On builds left out of the fit. Shorter is better.">
        <BySystem
          rows={records(answer, "audit_formulas.csv")}
          draw={(system, formulas) => (
            <RowChart
              title={system}
              axis={{ title: "error of the predicted score", isShare: true, domain: [0, 0.5] }}
              rows={formulas.map(({ formula, error, picks_winner }) => ({
                label: formula,
                tip: `off by ${percent(error)}, and picks the winner in ${percent(picks_winner)}`,
                marks: [{ colour: colours.a, span: [0, error] }],
              }))}
            />
          )}
        />
      </Section>
    </>
  );
}
