// Every page: a form is sent once, and signing out leaves no draft behind.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  for (const note of form.querySelectorAll("[data-while-busy]")) note.textContent = note.dataset.whileBusy;
  if (form.id === "sign-out") localStorage.clear();
});

// The Back button can restore a page just as it was left.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
