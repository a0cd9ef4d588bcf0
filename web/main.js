/* global element, aside, section, sortableTable, chartsDrawn, drawRun, drawBalance, drawLoadouts, drawEncounter, drawSweep, drawAudit, drawCheck, drawReplay, drawCampaign */

const pages = {
  run: ["Who wins?", drawRun],
  duel: ["Who wins?", drawRun],
  balance: ["Is it fair?", drawBalance],
  loadouts: ["What is worth its gold?", drawLoadouts],
  encounter: ["What should the party meet?", drawEncounter],
  sweep: ["What if?", drawSweep],
  audit: ["What does the rating get wrong?", drawAudit],
  campaign: ["What does the season cost?", drawCampaign],
  replay: ["What happened?", drawReplay],
  check: ["Have the numbers moved?", drawCheck],
};

function summaryBlock(block) {
  if (block.rows) return sortableTable(block);
  return element(block.tone === "heading" ? "h3" : "p", { className: block.tone }, block.text);
}

/** Its rows are made only when it is opened. */
function foldedTable(name, table) {
  const node = element("details", {}, element("summary", {}, name));
  node.addEventListener("toggle", () => node.append(sortableTable(table)), { once: true });
  return node;
}

async function drawPage() {
  const { command, subject, version, summary, tables } = JSON.parse(document.getElementById("answer").textContent);
  const [question, drawCharts] = pages[command];
  document.title = `${question} ${subject}`;

  // A run's tables are long, so there the sentences come first and the tables after the charts.
  const leading = summary.filter((block) => (block.rows ? command !== "run" : block.text && block.tone !== "aside"));
  const lead = leading.filter((block, i) => block.tone !== "heading" || leading[i + 1]?.tone !== "heading" || command !== "run");
  document.querySelector("main").replaceChildren(
    element("h1", {}, question),
    aside(`sandtable ${version}, ${command} ${subject}`),
    element("div", { className: "findings" }, ...lead.map(summaryBlock)));
  drawCharts(tables);
  if (command !== "replay") section("The numbers", "Choose a heading to sort by it.",
    ...summary.filter((block) => block.rows && command === "run").map(summaryBlock),
    ...Object.entries(tables).filter(([name, table]) => name.endsWith(".csv") && table.total > 0).map(([name, table]) => foldedTable(name, table)));
  section("What these results rest on", "The built-in ancestries and siege engines are sandtable's own, as the book's tables are lost.",
    ...summary.filter((block) => block.tone === "aside").map(summaryBlock));
  await chartsDrawn();
  document.body.dataset.drawn = "true";
}

drawPage();

// Charts are laid out for one width. A phone's address bar changes only the height.
let drawnWidth = innerWidth;
let redraw;
function redrawIfResized() {
  if (Math.abs(innerWidth - drawnWidth) < 30) return;
  drawnWidth = innerWidth;
  clearTimeout(redraw);
  redraw = setTimeout(drawPage, 200);
}
addEventListener("resize", redrawIfResized);
