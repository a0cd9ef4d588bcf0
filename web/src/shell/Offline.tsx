// Having the app without a network: as a page that the browser keeps, or as a file.
import { signal } from "@preact/signals";
import { download } from "../study/saving";

/** The page as it arrived. This script is the last thing in it, and has drawn nothing yet. */
const original = document.documentElement.cloneNode(true) as HTMLElement;
const worksOffline = signal(location.protocol === "file:");

/** Throws where a page may have no service worker, or its host lacks that file. */
export async function keepForOffline(): Promise<void> {
  if (worksOffline.peek()) return;
  const { active, waiting, installing } = await navigator.serviceWorker.register("sandtable-offline.js", {
    scope: location.pathname,
  });
  // A worker is installed only once it has the page.
  worksOffline.value = (active ?? waiting) !== null;
  installing?.addEventListener("statechange", () => {
    if (installing.state === "activated") worksOffline.value = true;
  });
}

export function Offline() {
  const save = () =>
    download("sandtable.html", new Blob(["<!DOCTYPE html>\n", original.outerHTML], { type: "text/html" }));
  return (
    <>
      {worksOffline.value
        ? "It works offline, and sends nothing anywhere."
        : "It sends nothing anywhere. For use offline:"}{" "}
      <button class="link" onClick={save}>
        Save the app as a file
      </button>
    </>
  );
}
