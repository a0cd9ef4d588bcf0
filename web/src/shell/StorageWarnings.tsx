// What may become of the user's work, said before any is lost.
import { useState } from "preact/hooks";
import { downloadStudy } from "../study/saving";
import { hasRoom, setWarned, wasWarned } from "../study/storage";
import { titleOf } from "../study/study";
import { unsaved } from "../study/workspace";

/** No page can tell that its window is private. But such a window forgets that this was read, and so says it each time. */
function MayBeForgotten() {
  const [isRead, setRead] = useState(wasWarned);
  if (isRead) return null;
  return (
    <p class="warning aside caveat">
      Your studies are kept only by this browser, and not at all in a private window.
      {location.protocol === "file:" && " It may also lose them if this file is moved or replaced."} Download what
      matters.{" "}
      <button
        class="link"
        onClick={() => {
          setWarned();
          setRead(true);
        }}
      >
        Got it
      </button>
    </p>
  );
}

export function StorageWarnings() {
  const entries = unsaved.value;
  const isRefused = entries.length > 0 || !hasRoom();
  return (
    <>
      <div role="alert">
        {isRefused && entries.length === 0 && (
          <p class="warning">
            This browser's storage is full or turned off, so your changes will last only while this tab is open.
          </p>
        )}
        {entries.map((entry) => (
          <p key={entry.id} class="warning">
            {titleOf(entry.study)} is not saved, as this browser's storage is full or turned off. It lasts only while
            this tab is open.{" "}
            <button class="link" onClick={() => void downloadStudy(entry.study)}>
              Download it
            </button>
            , or delete another study.
          </p>
        ))}
      </div>
      {!isRefused && <MayBeForgotten />}
    </>
  );
}
