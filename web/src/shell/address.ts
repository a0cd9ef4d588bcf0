// The browser's own history. Each of its entries has a screen, after the #, and a study, so that Back returns to both.
import { batch, effect } from "@preact/signals";
import { isLink } from "../study/link";
import { openLink } from "../study/opening";
import { loadAll } from "../study/storage";
import { returnTo, studyId } from "../study/workspace";
import { screen } from "./screen";

/** Undefined in an entry that the browser has just made, for a link. */
const studyOfEntry = () => (history.state as { study?: string } | null)?.study;

function record(how: "pushState" | "replaceState") {
  history[how](
    { study: studyId.peek() },
    "",
    location.hash.slice(1) === screen.peek() ? undefined : `#${screen.peek()}`,
  );
}

/** A link leaves the address once it is open, or a reload would open it over the changes made since. */
async function followAddress() {
  if (isLink(location.href)) {
    await openLink(location.href);
    record("replaceState");
    return;
  }
  batch(() => {
    screen.value = location.hash.slice(1);
    returnTo(studyOfEntry() ?? studyId.peek());
    record("replaceState");
  });
}

export async function watchAddress(): Promise<void> {
  const { href } = location;
  if (isLink(href) && loadAll().length > 0) {
    // A link in a new tab has no entry behind it for the reader's own study.
    record("replaceState");
    history.pushState(null, "", href);
  }
  await followAddress();
  addEventListener("popstate", () => void followAddress());
  effect(() => {
    const [name, id] = [screen.value, studyId.value];
    if (name !== location.hash.slice(1) || id !== studyOfEntry())
      record(studyOfEntry() === undefined ? "replaceState" : "pushState");
  });
}
