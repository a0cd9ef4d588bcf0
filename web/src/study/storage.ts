// The browser's storage has an entry for each study, so that no study's save can touch another's.
import { packed, type Study, unpacked } from "./study";

export interface Stored {
  id: string;
  study: Study;
  /** Changes with every save that changes the files. */
  revision: string;
  savedAt: number;
  /** A link's study, which the reader has not changed. Only the tab's own storage has it. */
  isVisit?: boolean;
}

const prefix = "sandtable:study:";
const tabKey = "sandtable:open";
const warnedKey = "sandtable:warned";
const probeKey = "sandtable:probe";

export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
export const idOfKey = (key: string | null): string | undefined =>
  key?.startsWith(prefix) ? key.slice(prefix.length) : undefined;

/** Storage may be full, or forbidden. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const load = (id: string): Stored | undefined =>
  attempt(() => {
    const kept = localStorage.getItem(prefix + id);
    const json = JSON.parse(kept ?? sessionStorage.getItem(prefix + id) ?? "") as Pick<Stored, "revision" | "savedAt">;
    return { id, study: unpacked(json), revision: json.revision, savedAt: json.savedAt, isVisit: kept === null };
  });

export const loadAll = (): Stored[] =>
  (attempt(() => Object.keys(localStorage)) ?? []).flatMap((key) => load(idOfKey(key) ?? "") ?? []);

/** False if it could not be. */
export const save = ({ id, study, revision, savedAt, isVisit }: Stored): boolean =>
  attempt(() => {
    sessionStorage.removeItem(prefix + id);
    (isVisit ? sessionStorage : localStorage).setItem(
      prefix + id,
      JSON.stringify({ ...packed(study), revision, savedAt }),
    );
    return true;
  }) ?? false;

export const discard = (id: string): void =>
  attempt(() => {
    for (const storage of [localStorage, sessionStorage]) storage.removeItem(prefix + id);
  });

/** For a small study. */
export const hasRoom = (): boolean =>
  attempt(() => {
    localStorage.setItem(probeKey, " ".repeat(4096));
    localStorage.removeItem(probeKey);
    return true;
  }) ?? false;

/** That the browser may forget. */
export const wasWarned = (): boolean => attempt(() => localStorage.getItem(warnedKey) !== null) ?? false;
export const setWarned = (): void => attempt(() => localStorage.setItem(warnedKey, ""));

/** Each tab comes back to its own study after a reload. */
export const idOfTab = (): string | undefined => attempt(() => sessionStorage.getItem(tabKey)) ?? undefined;
export const setIdOfTab = (id: string): void => attempt(() => sessionStorage.setItem(tabKey, id));
