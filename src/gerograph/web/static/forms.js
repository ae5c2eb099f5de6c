// Conveniences for the forms. Every page works without them.

const search = document.querySelector("[data-suggestions]");
search.addEventListener("input", async () => {
  const address = new URL(search.dataset.suggestions, location);
  const text = search.value;
  address.searchParams.set("text", text);
  const response = await fetch(address);
  const genes = response.ok ? await response.json() : [];
  if (text === search.value) {
    search.list.replaceChildren(...genes.map((gene) => new Option(gene.name, gene.symbol)));
  }
});

for (const form of document.querySelectorAll("[data-submit-on-change]")) {
  form.addEventListener("change", ({ target }) => {
    // Another run may be of another species, whose sets differ.
    if ("alone" in target.dataset) location.search = new URLSearchParams({ [target.name]: target.value });
    else form.requestSubmit();
  });
}

for (const form of document.querySelectorAll("[data-busy]")) {
  form.addEventListener("submit", () => form.classList.add("busy"));
  addEventListener("pageshow", () => form.classList.remove("busy"));
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.querySelector("button").click();
  });
}
