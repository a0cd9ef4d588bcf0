// Puts a bad value in every text field of the screen, another choice in every menu and an item in every list, and takes each back.
// It runs in the page, since a call from outside for each of hundreds of fields would take minutes.
const done = arguments[0];
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const tick = () => new Promise((resolve) => { setTimeout(resolve); });
const until = async (condition) => { do await tick(); while (!condition()); };
const labelOf = (field) => field.labels[0]?.textContent ?? field.ariaLabel;
const study = () => JSON.parse(localStorage.getItem(`sandtable:study:${sessionStorage.getItem("sandtable:open")}`)).files[0].text;
const errorLeft = () => all("#errors").map((errors) => `does not mend the study: ${errors.textContent}`)[0];
const isRefused = () => !document.body.hasAttribute("data-busy") && all(".toast.trouble:not(#errors)").length > 0;

/** Rows of one table have the same fields, so the first stands for the others. Events and expectations differ. */
function isWorthOpening(fold) {
  const isRow = all(":scope > button", fold.parentElement).some((button) => button.textContent.startsWith("Add to"));
  const isFirst = fold === fold.parentElement.querySelector("details");
  return !fold.closest(".outcome") && (!isRow || isFirst || /^\d+ of/.test(fold.textContent));
}

async function setOpen(fold, isOpen) {
  fold.open = isOpen;
  await until(() => !fold.isConnected || fold.children.length > 1 === isOpen);
  await until(() => !document.body.hasAttribute("data-busy"));
}

async function enter(field, value) {
  field.value = value;
  field.dispatchEvent(field.matches("select") ? new Event("change") : new InputEvent("input", { inputType: "insertText" }));
  await until(() => !field.isConnected || field.dataset.draft !== "offered");
}

async function faultOf(field) {
  const { value } = field;
  const others = field.matches("select") ? [...field.options].filter((option) => !option.disabled).map((option) => option.value) : ["x"];
  // An action or a type decides its table's other fields, so each is tried.
  const tried = others.filter((other) => other !== "" && other !== value).slice(/^(Action|Type)$/.test(labelOf(field)) ? 0 : -1);
  field.focus();
  field.dispatchEvent(new FocusEvent("focus"));
  field.dispatchEvent(new KeyboardEvent("keydown"));
  for (const other of tried) {
    await enter(field, other);
    if (!field.isConnected) return `is gone after ${other}`;
    const stray = all("main .problem").find((problem) => /unknown key/.test(problem.textContent));
    if (stray) return `leaves a key behind after ${other}`;
  }
  if (tried.length > 0) await enter(field, value);
  field.blur();
  return errorLeft();
}

async function faultOfList(field) {
  const list = field.closest(".field");
  const removers = () => all(".remove, [aria-label$=fewer]", list);
  const count = removers().length;
  if (field.disabled) return undefined;
  field.value = field.matches("select") ? field.options[1].value : "x";
  field.dispatchEvent(new Event(field.matches("select") ? "change" : "input"));
  await tick();
  if (!field.matches("select")) field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  await until(() => !list.isConnected || removers().length > count || isRefused());
  if (!list.isConnected) return "is gone after an item is added";
  if (removers().length > count) removers().at(-1).click();
  await until(() => !list.isConnected || removers().length === count);
  return errorLeft();
}

async function walk() {
  const walked = [];
  // Every edit has the engine describe each open form again, so only one fold is open at a time.
  const walkAll = async (selector, check, scope = document.querySelector("main")) => {
    const own = (what) => all(what, scope).filter((node) => node.parentElement.closest("details, main") === scope);
    const fields = () => own(selector).filter((field) => !field.closest(".outcome, .builder, .contender.b"));
    for (let i = 0; i < fields().length; ++i) {
      walked.push(labelOf(fields()[i]));
      const fault = await check(fields()[i]);
      if (fault) throw new Error(`${walked.at(-1)} ${fault}`);
    }
    for (let i = 0; i < own("details").length; ++i) {
      const fold = own("details")[i];
      const wasOpen = fold.open;
      if (!wasOpen && !isWorthOpening(fold)) continue;
      await setOpen(fold, true);
      await walkAll(selector, check, fold);
      await setOpen(fold, wasOpen);
    }
  };
  await walkAll(":is(.fields, .size) > .field > :is(input, select)", faultOf);
  // A list that was left to its default is spelled out once it has been changed.
  const text = study();
  await walkAll(".field :is(.adder, .effects input[id])", faultOfList);
  return { walked, text, fault: null };
}

walk().then(done, (error) => { done({ fault: error.message }); });
