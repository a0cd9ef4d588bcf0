// sandtable.html.
import { render } from "preact";
import { loadVocabulary } from "./engine/vocabulary";
import { isAtTheTable, playAgain, takeBack } from "./screens/game/playing";
import { watchAddress } from "./shell/address";
import { App } from "./shell/App";
import { actOnceOnDoubleClicks } from "./shell/clicks";
import { keepForOffline } from "./shell/Offline";
import { watchStudy } from "./study/inspection";
import { openDropped, openPasted } from "./study/opening";
import { watchTyping } from "./study/typing";
import { redo, undo, watchOtherTabs } from "./study/workspace";
import "./style/base.css";
import "./style/charts.css";
import "./style/report.css";
import "./style/app.css";
import "./style/game.css";
import "./style/outdated.css";

const root = document.getElementById("root") ?? document.body;
const isInText = ({ target }: Event) =>
  target instanceof Element && target.closest("input, textarea, [contenteditable]") !== null;

function listen() {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener(
    "drop",
    (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      void openDropped(event.dataTransfer.files);
    },
    { capture: true },
  );
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isInText(event) && text.trim() !== "") void openPasted(text);
  });
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if ((key !== "z" && key !== "y") || isInText(event)) return;
    event.preventDefault();
    const [back, forth] = isAtTheTable.peek() ? [takeBack, playAgain] : [undo, redo];
    (key === "y" || event.shiftKey ? forth : back)();
  });
}

async function start() {
  render(<App />, root);
  await loadVocabulary();
  await watchAddress();
  watchStudy();
  watchOtherTabs();
  watchTyping();
  listen();
  actOnceOnDoubleClicks();
  // Without it, the foot of the page points to the file instead.
  keepForOffline().catch(() => undefined);
}

start().catch((error: unknown) => {
  render(
    <main>
      <h1>sandtable cannot start</h1>
      <p>It needs a browser from 2024 or later, with WebAssembly turned on.</p>
      <pre>{String(error)}</pre>
    </main>,
    root,
  );
});
