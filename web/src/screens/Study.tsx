import { useEffect, useMemo, useState } from "preact/hooks";
import { TableForm } from "../forms/TableForm";
import { tell } from "../shell/notice";
import { lineToShow, pointAt } from "../shell/screen";
import { problemText } from "../study/editing";
import { complaints, inspection } from "../study/inspection";
import { mainFile } from "../study/study";
import { changeFiles, files, study, undoable, withFile } from "../study/workspace";
import { Section, Switch } from "../ui/controls";
import { TextEditor } from "./TextEditor";

const mostErrorsListed = 50;

export function StudyScreen() {
  const [wanted, setWanted] = useState<string>();
  const place = lineToShow.value;
  useEffect(() => {
    if (place) setWanted(place.file);
  }, [place]);
  useEffect(
    () => () => {
      lineToShow.value = undefined;
    },
    [],
  );

  const file = files.value.find(({ name }) => name === wanted) ?? mainFile(study.value);
  const { errors } = complaints.value;
  const own = useMemo(() => errors.filter((error) => error.file === file.name), [errors, file.name]);
  const detach = () => {
    changeFiles(files.peek().filter((other) => other.name !== file.name));
    tell(`Took ${file.name} out of the study.`, undoable);
  };
  return (
    <div class="beside">
      <div>
        <p class="aside">The forms edit this text, and it is the file that the command line reads.</p>
        {files.value.length > 1 && (
          <div class="actions">
            <Switch label="File" value={file.name} options={files.value.map(({ name }) => name)} onChange={setWanted} />
            {file !== files.value[0] && (
              <button class="quiet" onClick={detach}>
                Take this file out
              </button>
            )}
          </div>
        )}
        <TextEditor
          key={file.name}
          file={file}
          errors={own}
          place={place?.file === file.name ? place : undefined}
          onText={(text) => changeFiles(withFile(files.peek(), { name: file.name, text }), {}, `text of ${file.name}`)}
        />
      </div>
      <div>
        {errors.length > 0 && (
          <Section
            title="Errors"
            about={
              errors.some(({ message }) => message.startsWith("cannot read")) &&
              "To give the study a file that it includes, drop that on this page, or open it."
            }
          >
            {errors.slice(0, mostErrorsListed).map((error, i) => (
              <p key={i} class="problem">
                <button class="link" onClick={() => pointAt(error)}>
                  {problemText(error)}
                </button>
              </p>
            ))}
            {errors.length > mostErrorsListed && (
              <p class="aside">
                These are the first {mostErrorsListed} of {errors.length}.
              </p>
            )}
          </Section>
        )}
        {inspection.value && (
          <>
            <Section title="For every fight">
              <TableForm path={[]} first={["seed", "trials", "play", "systems", "settings"]} omit={["*"]} />
            </Section>
            <Section title="House rules" about="A grey number is the rule in force. Type over it to make your own.">
              <TableForm path={["rules"]} />
            </Section>
          </>
        )}
      </div>
    </div>
  );
}
