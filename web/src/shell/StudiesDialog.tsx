import { batch, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Field } from "../forms/inputs";
import { examples } from "../study/examples";
import { linkTo } from "../study/link";
import { openDropped, openPasted } from "../study/opening";
import { downloadStudy } from "../study/saving";
import type { Stored } from "../study/storage";
import { retitled, titleFrom, titleOf } from "../study/study";
import {
  allStudies,
  changeFiles,
  deleteStudy,
  isVisiting,
  keepVisited,
  openStudy,
  study,
  studyId,
  switchTo,
  titlesTaken,
  unsaved,
} from "../study/workspace";
import { Fold } from "../ui/controls";
import { number } from "../ui/format";
import { Dialog } from "./Dialog";
import { askForName } from "./prompts";
import { goTo, screen } from "./screen";

/** Chat programs cut a message that is longer. */
const longLink = 2000;

async function rename() {
  const title = titleOf(study.peek());
  const typed = await askForName("Rename the study", title, [title, ...titlesTaken(study.peek())]);
  if (typed !== undefined) changeFiles(retitled(study.peek(), titleFrom(typed)).files);
}

function Sharing() {
  const [link, setLink] = useState<{ text: string; isCopied: boolean }>();
  const share = async () => {
    const text = linkTo({ ...study.peek(), choices: { ...study.peek().choices, screen: screen.peek() } });
    try {
      await navigator.clipboard.writeText(text);
      setLink({ text, isCopied: true });
    } catch {
      setLink({ text, isCopied: false });
    }
  };
  const hints = link && [
    link.isCopied ? "Copied." : "Copy it from here.",
    "It holds the whole study.",
    location.protocol === "file:" && "It points at this file, so on another machine paste it into sandtable there.",
    link.text.length > longLink && `It has ${number(link.text.length)} letters, which some chat programs cut.`,
  ];
  return (
    <>
      <div class="actions">
        <button class="primary" onClick={() => void downloadStudy(study.peek())}>
          Download
        </button>
        <button onClick={() => void share()}>Copy a link</button>
        <button onClick={() => void rename()}>Rename</button>
        {isVisiting.value && <button onClick={keepVisited}>Keep it among my studies</button>}
      </div>
      {link && (
        <Field label="Link" hint={hints?.filter(Boolean).join(" ")}>
          {(labels) => (
            <input
              {...labels}
              type="text"
              readOnly
              value={link.text}
              onFocus={(event) => event.currentTarget.select()}
            />
          )}
        </Field>
      )}
    </>
  );
}

/** It outlasts the dialog, and is emptied only once it has been taken. */
const pasted = signal("");

function PasteBox({ onTaken }: { onTaken: () => void }) {
  const [problems, setProblems] = useState<string[]>([]);
  const read = async () => {
    const text = pasted.peek();
    setProblems([]);
    if (!(await openPasted(text, (why, details = []) => setProblems([why, ...details])))) return;
    if (pasted.peek() === text) pasted.value = "";
    onTaken();
  };
  const onInput = (event: { currentTarget: HTMLTextAreaElement }) => {
    pasted.value = event.currentTarget.value;
  };
  return (
    <Fold title="Paste cells, a study or a link" isOpen={pasted.value !== ""}>
      <Field
        label="What you have copied"
        problems={problems}
        hint="Cells need a row of headings, such as: name, ancestry, veterancy, armor."
      >
        {(labels) => <textarea {...labels} rows={4} value={pasted.value} onInput={onInput} />}
      </Field>
      <button disabled={pasted.value.trim() === ""} onClick={() => void read()}>
        Read it
      </button>
    </Fold>
  );
}

function stateOf({ id, isVisit, savedAt }: Stored): string {
  if (isVisit) return "from a link, and not kept";
  if (unsaved.value.some((entry) => entry.id === id)) return "not saved";
  return new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function StudiesDialog({ onClose }: { onClose: () => void }) {
  const [deleting, setDeleting] = useState<string>();
  const closing = (act: () => unknown) => () => {
    batch(act);
    onClose();
  };
  return (
    <Dialog title={titleOf(study.value)} onClose={onClose}>
      <p class="aside">Your studies are kept in this browser, and sent nowhere.</p>
      <Sharing />

      <h3>Open</h3>
      <Field
        label="A study, or a spreadsheet of units, armies or ancestries"
        hint=".toml, .zip, .csv or .xlsx. You can also drop files anywhere on the page."
      >
        {(labels) => (
          <input
            {...labels}
            type="file"
            multiple
            onChange={(event) => closing(() => openDropped(event.currentTarget.files))()}
          />
        )}
      </Field>
      <PasteBox onTaken={onClose} />

      <h3>Your studies</h3>
      <ul class="studies">
        {allStudies().map((entry) => (
          <li key={entry.id}>
            <button class="link" aria-current={entry.id === studyId.value} onClick={closing(() => switchTo(entry))}>
              {titleOf(entry.study)}
            </button>
            <span class="aside">{stateOf(entry)}</span>
            {deleting === entry.id && <button onClick={closing(() => deleteStudy(entry))}>Delete it for good</button>}
            {deleting === entry.id ? (
              <button key="ask" class="quiet" onClick={() => setDeleting(undefined)}>
                Keep
              </button>
            ) : (
              <button
                key="ask"
                class="quiet"
                aria-label={`Delete ${titleOf(entry.study)}`}
                onClick={() => setDeleting(entry.id)}
              >
                Delete
              </button>
            )}
          </li>
        ))}
      </ul>

      <h3>Start another</h3>
      <div class="actions">
        {examples.map((example) => (
          <button
            key={example.label}
            onClick={closing(() => {
              openStudy(example.study);
              goTo(example.screen);
            })}
          >
            {example.label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
