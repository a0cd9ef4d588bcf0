import { Fold, Lines, Section } from "../ui/controls";
import { DataTable } from "../ui/DataTable";
import { distinct } from "../ui/lists";
import type { Answer, Line, Table } from "./answer";

export const isLine = (block: Line | Table): block is Line => "tone" in block;

export const linesOf = (answer: Answer, tone: Line["tone"]): string[] =>
  answer.summary.filter(isLine).filter((line) => line.tone === tone && line.text !== "").map((line) => line.text);

/** The findings from a heading to the next. */
export function linesUnder(answer: Answer, heading: string): Line[] {
  const lines = answer.summary.filter(isLine).filter((line) => line.tone !== "aside" && line.text !== "");
  const rest = lines.slice(lines.findIndex((line) => line.text === heading) + 1);
  const end = rest.findIndex((line) => line.tone === "heading");
  return end < 0 ? rest : rest.slice(0, end);
}

/** The summary in its own order, so that each table stands under the heading that says what it is of. */
export function Findings({ answer, only = () => true }: { answer: Answer; only?: (block: Line | Table) => boolean }) {
  const blocks = answer.summary.filter(only).filter((block) => !isLine(block) || (block.tone !== "aside" && block.text !== ""));
  const headingAbove = (place: number) => blocks.slice(0, place).filter(isLine).findLast((line) => line.tone === "heading")?.text ?? "findings";
  return (
    <div class="findings">
      {blocks.map((block, i) => (isLine(block)
        ? <p key={i} class={block.tone === "heading" ? "headline" : block.tone}>{block.text}</p>
        : <DataTable key={`${i} ${block.columns.join()}`} table={block} label={headingAbove(i)} />))}
    </div>
  );
}

export function Numbers({ answer }: { answer: Answer }) {
  const reports = Object.entries(answer.tables).filter(([name, table]) => name.endsWith(".csv") && table.total > 0);
  return (
    <Section title="The numbers" about="Choose a heading to sort by it.">
      {reports.map(([name, table]) => (
        <Fold key={name} title={table.rows.length < table.total ? `${name}, of which this page has only part` : name}><DataTable table={table} label={name} /></Fold>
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
