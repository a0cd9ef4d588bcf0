/* global wholeTicks, element, aside, percent, distinct, picker, colours, shareAxis, chart, isNarrow */
/* exported matchupExplorer */

const lossName = { d20: "health", "3d6": "Unit Strength", personal: "health" };

/** Reads "WIDTH VALUE:CHANCE ...". */
function barsChart(title, axisTitle, packed, colour, most) {
  const [width, ...pairs] = packed.split(" ");
  const values = pairs.map((pair) => {
    const [from, chance] = pair.split(":").map(Number);
    const span = width === "1" ? from : `${from} to ${from + Number(width) - 1}`;
    return { from: from - 0.5, to: from + Number(width) - 0.5, chance, tip: `${span}: ${percent(chance)}` };
  });
  const domain = [-0.5, Math.max(most, ...values.map((bar) => bar.to))];
  return chart({
    title, height: 110, data: { values }, mark: { type: "rect", color: colour, stroke: "white", strokeWidth: 0.5 },
    encoding: {
      x: { field: "from", type: "quantitative", title: axisTitle, scale: { domain, nice: false }, axis: { ...wholeTicks, grid: false } },
      x2: { field: "to" }, y: shareAxis("chance", null, {}), y2: { datum: 0 }, tooltip: { field: "tip" },
    },
  });
}

function outcomesChart(row, names) {
  const labels = { a_win: `${names[row.a]} (a)`, b_win: `${names[row.b]} (b)`, mutual: "both destroyed", stalemate: "stalemate" };
  const values = Object.entries(labels).map(([key, label], i) => {
    const [chance, low, high] = [row[key], row[`${key}_low`], row[`${key}_high`]];
    const interval = low === high ? "exact" : `95% interval ${(100 * low).toFixed(2)}% to ${(100 * high).toFixed(2)}%`;
    return { label, chance, low, high, colour: [colours.blue, colours.orange, "#8b959f", "#8b959f"][i], text: percent(chance), tip: `${label}: ${percent(chance)}\n${interval}` };
  });
  return chart({
    title: "Who wins", height: 110, data: { values },
    encoding: { y: { field: "label", title: null, sort: null, axis: { labelLimit: 130 } }, tooltip: { field: "tip" } },
    layer: [
      { mark: "bar", encoding: { x: shareAxis("chance", "chance, with its 95% interval"), color: { field: "colour", scale: null } } },
      { mark: { type: "errorbar", ticks: { color: colours.black, size: 8 } }, encoding: { x: shareAxis("low", "chance, with its 95% interval"), x2: { field: "high" } } },
      { mark: { type: "text", align: "left", dx: 6, color: colours.black }, encoding: { x: { field: "high", type: "quantitative" }, text: { field: "text" } } },
    ],
  });
}

function matchupCard(row, names) {
  const lost = (side) => `${names[row[side]]} loses ${row[`${side}_mean_lost`].toFixed(1)} of ${row[`${side}_full`]}`;
  const charts = [outcomesChart(row, names)];
  if (row.rounds) {
    charts.push(barsChart("How long it lasts", "rounds", row.rounds, colours.green, 1));
    for (const [side, colour] of [["a", colours.blue], ["b", colours.orange]]) {
      charts.push(barsChart(`Losses of ${names[row[side]]}`, `${lossName[row.system]} lost`, row[`${side}_lost`], colour, row[`${side}_full`] + 0.5));
    }
  }
  return [
    element("h3", {}, `${row.system}: ${row.matchup}`),
    element("p", {}, `On average it lasts ${row.mean_rounds.toFixed(1)} rounds. ${lost("a")} ${lossName[row.system]}, and ${lost("b")}.`),
    element("div", { className: "side-by-side pairs" }, ...charts),
    row.rounds ? "" : aside("To keep the page small, this match-up's distributions are left out. They are in casualties.csv and rounds.csv."),
  ];
}

/** Axes hold units' numbers, not their names, so that no name can collide with anything. */
function winMatrix(rows, names, order, choose, ready) {
  const cells = new Map();
  rows.forEach((row, index) => {
    for (const [unit, enemy, score] of [[row.a, row.b, row.score], [row.b, row.a, 1 - row.score]]) {
      const key = unit * names.length + enemy;
      if (!cells.has(key) || unit === row.a) cells.set(key, { unit, enemy, score, index, tip: `${names[unit]} scores ${percent(score)} against ${names[enemy]}` });
    }
  });
  const room = document.querySelector("main").clientWidth - (isNarrow() ? 140 : 200);
  const side = Math.min(room, 44 * order.length, 680);
  const isLabelled = side / order.length >= 9;
  const axis = (field, more) => ({
    field, type: "ordinal", title: null, scale: { domain: order },
    axis: isLabelled ? { labelExpr: "names[datum.value]", labelLimit: isNarrow() ? 90 : 150, labelFontSize: Math.min(11, side / order.length), ticks: false, domain: false, labelPadding: 4, ...more } : null,
  });
  const node = chart({
    width: side, height: side, autosize: "pad", data: { values: [...cells.values()] },
    params: [{ name: "names", value: names }, { name: "chosen", value: -1 }],
    encoding: { x: axis("enemy", { orient: "top", labelAngle: -90 }), y: axis("unit") },
    layer: [
      {
        mark: { type: "rect", cursor: "pointer", stroke: isLabelled ? "white" : null },
        encoding: {
          color: { ...shareAxis("score", "row's score", { domain: [0, 0.5, 1], range: [colours.orange, "#f3f3f3", colours.blue], interpolate: "lab" }), legend: { format: "%", orient: "bottom", title: "the row's score", gradientLength: Math.min(200, side) } },
          tooltip: { field: "tip" },
        },
      },
      { transform: [{ filter: "datum.index == chosen" }], mark: { type: "rect", fill: null, stroke: colours.black, strokeWidth: 2 } },
    ],
  }, {
    renderer: order.length > 40 ? "canvas" : "svg",
    ready: (view) => {
      view.addEventListener("click", (event, item) => item?.datum?.index !== undefined && choose(item.datum.index));
      ready(view);
    },
  });
  node.id = "matrix";
  return isLabelled ? [node] : [node, aside("There is no room for names here. Point at a cell, or use the menu.")];
}

/** The win matrix of one system at a time, and the card of the chosen match-up. */
function matchupExplorer(matchups, names, orderIn) {
  const systems = distinct(matchups, "system");
  const matrix = element("div");
  const card = element("div", { id: "matchup" });
  // It opens on the closest fight that has its distributions.
  const closeness = (row) => (row.rounds ? Math.abs(row.a_win - row.b_win) + row.stalemate + row.mutual : Infinity);
  const menuHolder = element("span");
  let menu;
  let chosen;
  let rows;
  let view;

  const choose = (index) => {
    chosen = menu.selectedIndex = index;
    view?.signal("chosen", index).runAsync();
    card.replaceChildren(...matchupCard(rows[index], names));
  };
  const showSystem = (index) => {
    const name = rows?.[chosen].matchup;
    rows = matchups.filter((row) => row.system === systems[index]);
    chosen = rows.findIndex((row) => row.matchup === name);
    if (chosen < 0) chosen = rows.reduce((best, row, i) => (closeness(row) < closeness(rows[best]) ? i : best), 0);
    menuHolder.replaceChildren(menu = picker("Match-up", rows.map((row) => row.matchup), choose));
    view?.finalize();
    view = undefined;
    matrix.replaceChildren(...winMatrix(rows, names, orderIn(systems[index], rows), choose, (drawn) => {
      view = drawn;
      view.signal("chosen", chosen).runAsync();
    }));
    choose(chosen);
  };
  showSystem(0);
  return [systems.length > 1 ? picker("System", systems, showSystem) : "", menuHolder, matrix, card];
}
