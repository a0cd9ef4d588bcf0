/* global vega, vegaLite, element */
/* exported wholeTicks, rowsOf, colours, shareAxis, halfLine, chart, chartsDrawn, sideBySide, isNarrow, labelLimit */

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const colours = { blue: "#0072b2", orange: "#d55e00", green: "#009e73", pink: "#cc79a7", gold: "#e69f00", sky: "#56b4e9", black: "#1d2329" };

const chartConfig = {
  font: "system-ui, sans-serif",
  background: "transparent",
  view: { stroke: null },
  axis: { labelFontSize: 11, titleFontSize: 12, titleFontWeight: 500, gridColor: "#e9edf1", domainColor: "#aab3bc", tickColor: "#aab3bc" },
  legend: { orient: "top", title: null, labelFontSize: 12, labelLimit: 280 },
  title: { anchor: "start", fontSize: 14, limit: 330 },
  range: { category: Object.values(colours) },
  mark: { color: colours.blue },
};

const isNarrow = () => document.querySelector("main").clientWidth < 600;
const labelLimit = () => (isNarrow() ? 100 : 230);

// tickMinStep alone still lets Vega put ticks at halves on a short axis.
const wholeTicks = { tickMinStep: 1, labelExpr: "datum.value % 1 ? '' : format(datum.value, 'd')" };

function shareAxis(field, title, scale = { domain: [0, 1] }) {
  return { field, title, type: "quantitative", axis: { format: "%", tickCount: 5 }, scale };
}

/** The line at which a fight is even. */
function halfLine(channel) {
  return { data: { values: [{}] }, mark: { type: "rule", color: "#8b959f", strokeDash: [4, 3] }, encoding: { [channel]: { datum: 0.5 } } };
}

/** Shows a datum's `tip`. Vega's own tooltips appear late, and not at all on touch. */
function showTooltip(handler, event, item, text) {
  const tooltip = document.getElementById("tooltip");
  tooltip.hidden = !text;
  if (!text) return;
  tooltip.textContent = text;
  tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tooltip.offsetWidth - 20))}px`;
  tooltip.style.top = `${event.clientY + 14}px`;
}

/** A height with room for each of a category's values. */
const rowsOf = (values, step) => step * values.length;

const drawings = [];
const chartsDrawn = () => Promise.all(drawings);

/** An element that draws a Vega-Lite spec as wide as itself, once it is in the page. */
function chart(spec, { renderer = "svg", ready = () => {} } = {}) {
  const node = element("div", { className: "chart" });
  drawings.push(Promise.resolve().then(async () => {
    const sized = { width: node.clientWidth, autosize: { type: "fit-x", contains: "padding" }, config: chartConfig, ...spec };
    const view = new vega.View(vega.parse(vegaLite.compile(sized).spec), { renderer, container: node, hover: true, tooltip: showTooltip });
    await view.runAsync();
    ready(view);
  }));
  return node;
}

function sideBySide(nodes) {
  return element("div", { className: "side-by-side" }, ...nodes);
}
