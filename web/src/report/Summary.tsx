import { Fold, Lines, Section } from "../ui/controls";
import { DataTable } from "../ui/DataTable";
import { distinct } from "../ui/lists";
import type { Answer, Line, Table } from "./answer";

export const isLine = (block: Line | Table): block is Line => "tone" in block;
const isFinding = (block: Line | Table) => !isLine(block) || (block.tone !== "aside" && block.text !== "");

export const linesOf = (answer: Answer, tone: Line["tone"]): string[] =>
  answer.summary
    .filter(isLine)
    .filter((line) => line.tone === tone && line.text !== "")
    .map((line) => line.text);

/** The findings under each heading, up to the next. */
export function linesByHeading(answer: Answer): Line[][] {
  const groups: Line[][] = [];
  for (const line of answer.summary.filter(isLine).filter(isFinding)) {
    if (line.tone === "heading") groups.push([]);
    else groups.at(-1)?.push(line);
  }
  return groups;
}

/** The summary in its own order, so that each table stands under the heading that says what it is of. */
export function Findings({ answer, only = () => true }: { answer: Answer; only?: (block: Line | Table) => boolean }) {
  const blocks = answer.summary.filter(only).filter(isFinding);
  const headingAbove = (place: number) =>
    blocks
      .slice(0, place)
      .filter(isLine)
      .findLast((line) => line.tone === "heading")?.text ?? "findings";
  return (
    <div class="findings">
      {blocks.map((block, i) =>
        isLine(block) ? (
          <p key={i} class={block.tone === "heading" ? "headline" : block.tone}>
            {block.text}
          </p>
        ) : (
          <DataTable key={`${i} ${block.columns.join()}`} table={block} label={headingAbove(i)} />
        ),
      )}
    </div>
  );
}

/** For the reports' columns whose names do not explain themselves. */
const meanings = new Map([
  ["worth", "“worth” is in tiers: the tier that an ancestry fights like, or what a trait adds."],
  [
    "points",
    "“points” counts steps of 1: in a fix, to the ancestry's numbers, and else of veterancy or gear for its peers.",
  ],
  ["regret", "“regret” is how much less the option's best build scores than the best build that is as cheap."],
]);

export function Numbers({ answer }: { answer: Answer }) {
  const reports = Object.entries(answer.tables).filter(([name, table]) => name.endsWith(".csv") && table.total > 0);
  return (
    <Section title="The numbers" about="Choose a heading to sort by it.">
      {reports.map(([name, table]) => (
        <Fold key={name} title={table.rows.length < table.total ? `${name}, of which this page has only part` : name}>
          <Lines tone="aside" texts={table.columns.flatMap((column) => meanings.get(column) ?? [])} />
          <DataTable table={table} label={name} />
        </Fold>
      ))}
    </Section>
  );
}

export function SmallPrint({ answer }: { answer: Answer }) {
  return (
    <div class="small-print">
      <Lines tone="aside" texts={distinct(linesOf(answer, "aside"))} />
      <p class="aside">The built-in ancestries and siege engines are sandtable's own, as the book's tables are lost.</p>
    </div>
  );
}
