// Where a spreadsheet's rows go: into a study of their own, or into the open one if the user says so.
import { batch } from "@preact/signals";
import type { Sheet } from "../engine/protocol";
import { tell } from "../shell/notice";
import { askWhich } from "../shell/prompts";
import { goTo } from "../shell/screen";
import { countOf } from "../ui/format";
import { edit } from "./editing";
import { examples } from "./examples";
import { type Clash, clashesOf, documentOf, type Known, known, merge, rowsIn } from "./merging";
import { haveSameTexts, titleFrom, titleOf } from "./study";
import { choose, files, openStudy, study, undoable } from "./workspace";

/** With the name of its file. */
export interface ReadSheet extends Sheet {
  name: string;
}

const mostNamed = 5;

const listed = (words: string[]) => new Intl.ListFormat("en-GB").format(words);

/** Such as "3 units and 2 armies". */
function summaryOf(sheet: Known): string {
  const { units, armies, ancestries } = rowsIn(sheet);
  const counts = [
    [units.size, "unit", "units"],
    [armies.size, "army", "armies"],
    [ancestries.size, "ancestry", "ancestries"],
  ] as const;
  return listed(counts.filter(([count]) => count > 0).map(([count, one, many]) => countOf(count, one, many)));
}

function namesOf(clashes: Clash[]): string {
  const names = clashes.slice(0, mostNamed).map(({ name }) => name);
  return listed(clashes.length > mostNamed ? [...names, `${clashes.length - mostNamed} more`] : names);
}

/** Several sheets, such as those of a workbook, as one study. */
async function combined(sheets: ReadSheet[], notes: string[]): Promise<Known> {
  const name = `${titleFrom(sheets[0]?.name.replace(/(\.xls[xm], sheet .*|\.\w+)$/i, "") ?? "")}.toml`;
  let whole = await known([{ name, text: sheets[0]?.study ?? "" }]);
  for (const sheet of sheets.slice(1)) {
    const document = documentOf(whole);
    await merge(document, whole, await known([{ name, text: sheet.study }]), [], notes);
    whole = await known([{ name, text: document.text }]);
  }
  return whole;
}

async function askWhere(
  sheet: Known,
  summary: string,
): Promise<{ where?: "apart" | "add" | "replace"; clashes: Clash[] }> {
  if (files.peek().every(({ text }) => text.trim() === "")) return { where: "add", clashes: [] };
  const isExample = examples.some((example) => haveSameTexts(example.study.files, files.peek()));
  // Nothing can be added to a text that cannot be parsed.
  const open = isExample ? undefined : await known(files.peek()).catch(() => undefined);
  if (!open) return { where: "apart", clashes: [] };
  const [title, clashes] = [titleOf(study.peek()), await clashesOf(sheet, open)];
  const lines = [
    `The sheet has ${summary}.`,
    ...(clashes.length > 0 ? [`${title} already has ${namesOf(clashes)}.`] : []),
  ];
  const where = await askWhich("Where should this go?", lines, {
    apart: "Into a new study",
    add: `Into ${title}${clashes.length > 0 ? ", keeping both" : ""}`,
    replace:
      clashes.length > 0 && clashes.every(({ isReplaceable }) => isReplaceable) && `Into ${title}, replacing those`,
  });
  // Back, or another tab, can change what the answer was about.
  return where !== undefined && files.peek() !== open.files ? askWhere(sheet, summary) : { where, clashes };
}

/** True once they are in a study. `trouble` is said with the news. Throws, with the reason, at what cannot be read. */
export async function placeSheets(sheets: ReadSheet[], trouble: string[]): Promise<boolean> {
  const details = [...trouble, ...sheets.flatMap(({ notes }) => notes)];
  const sheet = await combined(sheets, details);
  const summary = summaryOf(sheet);
  if (summary === "") throw new Error(["It has no rows under its headings.", ...details].join(" "));
  const { where, clashes } = await askWhere(sheet, summary);
  if (where === undefined) return false;

  const { units, armies } = sheet.inspection.contents;
  if (where === "apart") {
    batch(() => {
      openStudy({ files: sheet.files, choices: {} });
      goTo(armies.length > 1 ? "battle" : units.length > 0 ? "duel" : "workshop");
    });
    const news = `Read ${summary}, as the study ${titleOf(study.peek())}. Your other studies are kept.`;
    tell(news, { details, isTrouble: details.length > 0 });
    return true;
  }

  const [before, replacing] = [files.peek(), where === "replace" ? clashes : []];
  let battle: string | undefined;
  const isMade = await edit(async (document) => {
    battle = await merge(document, await known(files.peek()), sheet, replacing, details);
  });
  if (!isMade) return false;
  if (battle !== undefined)
    batch(() => {
      choose("battle", battle);
      goTo("battle");
    });
  const news = `Read ${summary}${replacing.length > 0 ? `, and replaced ${namesOf(replacing)}` : ""}.`;
  tell(news, { ...(files.peek() !== before && undoable), details, isTrouble: details.length > 0 });
  return true;
}
