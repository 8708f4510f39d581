// The decision form: rows of options, a list of documents, a draft, and sending without leaving the page.

const byId = (id) => document.getElementById(id);
const form = byId("compose");
const [options, addOption, picker, next] = ["options", "add-option", "field-documents", "next"].map(byId);
const draftKey = `draft ${document.querySelector(".account bdi").textContent} ${location.pathname}`;
const blankRow = options.firstElementChild.cloneNode(true);

/** By name. A browser does not keep files over a reload, so a draft's come back as null until attached again. */
const documents = new Map();
let edits = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showOptions(values) {
  const rows = values.map((value, index) => {
    const row = blankRow.cloneNode(true);
    const [input, remove] = row.children;
    Object.assign(input, { value, ariaLabel: `Option ${index + 1}` });
    Object.assign(remove, { hidden: false, ariaLabel: `Remove option ${index + 1}` });
    remove.onclick = () => editOptions((all) => all.toSpliced(index, 1), index);
    return row;
  });
  options.replaceChildren(...rows);
  addOption.hidden = values.length >= Number(options.dataset.most);
}

function editOptions(change, focusAt) {
  showOptions(change(new FormData(form).getAll("option")));
  (options.querySelectorAll("input")[focusAt] ?? addOption).focus();
  edited();
}

function showDocuments() {
  const rows = [...documents].map(([name, file]) => {
    const remove = element("button", { type: "button", className: "quiet", ariaLabel: `Remove ${name}` }, "Remove");
    remove.onclick = () => {
      documents.delete(name);
      showDocuments();
      picker.focus();
      edited();
    };
    const size = file && `${Math.ceil(file.size / 1024).toLocaleString("en")} KB`;
    const note = element("span", { className: file ? "soft" : "tag warn" }, size ?? "Attach it again");
    return element("li", {}, element("span", {}, element("bdi", {}, name), " ", note), remove);
  });
  byId("files").replaceChildren(...rows);
  const held = new DataTransfer();
  for (const file of documents.values()) if (file) held.items.add(file);
  picker.files = held.files;
}

function showNext(...nodes) {
  next.replaceChildren(...nodes);
  byId("ask-estimate").hidden = byId("estimate") !== null;
  next.firstElementChild?.focus({ preventScroll: true });
  next.firstElementChild?.scrollIntoView({ block: "nearest" });
}

function refuse(message) {
  showNext(element("p", { className: "notice prose", role: "alert", tabIndex: -1 }, message));
}

/** An estimate holds only for what it was made from. */
function edited() {
  edits++;
  if (byId("estimate")) showNext();
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  localStorage.setItem(draftKey, JSON.stringify({ fields, documents: [...documents.keys()] }));
}

function restore(draft) {
  const saved = new URLSearchParams(draft.fields);
  showOptions(saved.getAll("option"));
  for (const field of form.querySelectorAll("[name]:not(button, [type=file], [name=option])")) {
    const value = saved.get(field.name);
    if (["radio", "checkbox"].includes(field.type)) field.checked = field.value === value;
    else field.value = value ?? "";
    if (value && field.value === value) field.closest("details")?.setAttribute("open", "");
  }
  for (const name of draft.documents) documents.set(name, null);
  showDocuments();
}

function faultInDocuments() {
  const lost = [...documents].filter(([, file]) => !file).map(([name]) => name);
  if (lost.length > 0)
    return `Attach ${lost.join(", ")} again, or remove ${lost.length > 1 ? "them" : "it"} from the list.`;
  const most = Number(picker.dataset.mostBytes);
  const bytes = [...documents.values()].reduce((sum, { size }) => sum + size, 0);
  return bytes > most ? `The documents may hold ${most / 2 ** 20} MB in all. Remove some.` : null;
}

async function send(submitter) {
  const editsAtStart = edits;
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, submitter) });
  if (response.redirected) {
    location.assign(response.url);
    // The Back button should find a blank form.
    addEventListener("pageshow", () => location.reload());
    return localStorage.removeItem(draftKey);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const answer = page.getElementById("next");
  if (!answer)
    refuse(page.getElementById("refusal")?.textContent ?? `The server answered ${response.status}. Try again.`);
  else if (edits === editsAtStart || !response.ok) showNext(...answer.children);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const fault = faultInDocuments();
  if (fault) return refuse(fault);
  form.ariaBusy = "true";
  await send(event.submitter).catch(() =>
    refuse("It could not be sent. Check the connection, attach any document that has changed since, and try again."),
  );
  form.ariaBusy = null;
});

form.addEventListener("input", ({ target }) => {
  if (target === picker) {
    for (const file of picker.files) documents.set(file.name, file);
    showDocuments();
  }
  edited();
});
addOption.onclick = () => editOptions((all) => [...all, ""], options.children.length);

showOptions(new FormData(form).getAll("option"));
const draft = JSON.parse(localStorage.getItem(draftKey));
if (draft) restore(draft);
