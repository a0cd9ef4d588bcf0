import { Fold } from "./controls";

/** The bundler writes them into the page, from what it has put there. */
export function Notices() {
  return (
    <Fold title="The software in this page, and its licences">
      <pre>{JSON.parse(document.getElementById("notices")?.textContent ?? '""') as string}</pre>
    </Fold>
  );
}
