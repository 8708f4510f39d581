// A run's page: the server sends each changing part as HTML, and this puts it in place.

const RETRY_MS = 3000;
const { page, events: address } = document.getElementById("live").dataset;
const offline = document.getElementById("offline");
const shown = new Map();

/** Keeps what the user has opened, typed and focused in the part. */
function replace(part, html) {
  const fields = [...part.querySelectorAll("input[id]")];
  const open = [...part.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  const focused = part.contains(document.activeElement) ? document.activeElement.id : "";
  part.innerHTML = html;
  for (const { id, value, checked } of fields) Object.assign(document.getElementById(id) ?? {}, { value, checked });
  for (const summary of part.querySelectorAll("summary"))
    summary.parentElement.open ||= open.includes(summary.textContent);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function tick() {
  for (const clock of document.querySelectorAll("[data-since]")) {
    const seconds = Math.floor((Date.now() - Date.parse(clock.dataset.since)) / 1000);
    const time = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
    clock.textContent = seconds > 0 ? ` · ${time}` : "";
  }
}

let events;
let ended = !address;

function listen() {
  events?.close();
  // A browser opens only six connections to one server, so hidden tabs give theirs up.
  if (ended || document.hidden) return;
  events = new EventSource(address);
  events.onmessage = ({ data }) => {
    const change = JSON.parse(data);
    offline.hidden = true;
    for (const [id, html] of Object.entries(change.html)) {
      if (shown.get(id) !== html) replace(document.getElementById(id), html);
      shown.set(id, html);
    }
    tick();
    ended = change.ended;
    if (!ended) return;
    events.close();
    // What comes next is at the top of the page.
    if (!document.getElementById("pick").contains(document.activeElement)) scrollTo({ top: 0 });
  };
  events.onerror = async () => {
    events.close();
    const answer = await fetch(page, { method: "HEAD" }).catch(() => null);
    // Signed out, or the run was deleted: the page itself says which.
    if (answer?.status === 401 || answer?.status === 404) return location.assign(page);
    offline.hidden = false;
    setTimeout(listen, RETRY_MS);
  };
}

document.addEventListener("visibilitychange", listen);
setInterval(tick, 1000);
listen();
