// report.html and replay.html.
import { render } from "preact";
import type { Answer } from "./report/answer";
import { questionOf, Report } from "./report/Report";
import { SmallPrint } from "./report/Summary";
import { Lines, Section } from "./ui/controls";
import { Notices } from "./ui/Notices";
import "./style/base.css";
import "./style/charts.css";
import "./style/report.css";

const answer = JSON.parse(document.getElementById("answer")?.textContent ?? "") as Answer;
const question = questionOf(answer.command);
document.title = `${question} ${answer.subject}`;

render(
  <>
    <main>
      <h1>{question}</h1>
      <p class="aside">
        sandtable {answer.version}, {answer.command} {answer.subject}
      </p>
      <Lines tone="warning" texts={answer.notes} />
      <Report answer={answer} />
      <Section title="What these results rest on">
        <SmallPrint answer={answer} />
      </Section>
    </main>
    <footer>
      <Notices />
    </footer>
  </>,
  document.getElementById("root") ?? document.body,
);
