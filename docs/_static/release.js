// Shows the notes of the reader's release, and remembers the choice for the other pages.
(() => {
  const KEY = "tdspec-release";
  const choice = document.querySelector(".spec-release select");
  const each = (selector, act) => document.querySelectorAll(selector).forEach(act);
  const activate = (release) => each(".spec-activation", (line) => (line.hidden = !release.startsWith("reference")));
  // The manual and the tutorials offer no choice, but their code follows it.
  if (!choice) return activate(localStorage.getItem(KEY) ?? "reference");

  function show(release) {
    // A release that was chosen earlier may have left the results since.
    const known = [...choice.options].map((option) => option.value);
    const chosen = (choice.value = known.includes(release) ? release : known[0]);
    each("[data-release]", (note) => (note.hidden = note.dataset.release !== chosen));
    each("[data-column]", (cell) => cell.classList.toggle("spec-chosen", cell.dataset.column === chosen));
    activate(chosen);
  }

  function choose(release) {
    show(release);
    localStorage.setItem(KEY, release);
  }

  choice.addEventListener("change", () => choose(choice.value));
  each("[data-column] a", (link) =>
    link.addEventListener("click", () => choose(link.parentElement.dataset.column)),
  );
  const restore = () => show(localStorage.getItem(KEY));
  addEventListener("pageshow", restore);
  addEventListener("storage", restore);
  restore();
})();
