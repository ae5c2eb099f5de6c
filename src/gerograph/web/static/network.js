// Draws a gene's neighbourhood. Names only ever become text nodes.

const card = document.querySelector("#network");
const MARGIN = 45;
const isNarrow = matchMedia("(max-width: 40rem)").matches;
let drawn;

function element(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

async function load(form, svg, note) {
  const asked = String(new URLSearchParams(new FormData(form)));
  const found = await fetch(`${card.dataset.address}&${asked}${isNarrow ? "&narrow" : ""}`)
    .then((response) => response.json())
    .catch(() => ({ error: "The explorer did not answer. Is `gerograph serve` still running?" }));
  if (asked !== String(new URLSearchParams(new FormData(form)))) return;
  if (found.error) {
    svg.replaceChildren();
    note.textContent = found.error;
    for (const id of ["#age", "#age-key"]) card.querySelector(id).hidden = true;
    return;
  }
  drawn = found;
  draw(svg);
  note.textContent = [describe(), ...drawn.doubts].join(" ");
  for (const id of ["#age", "#age-key"]) card.querySelector(id).hidden = !drawn.ages;
  card.querySelector("#by-age")?.toggleAttribute("hidden", Boolean(drawn.ages));
  if (drawn.ages) card.querySelector("#age input").max = drawn.ages.length - 1;
  showAge();
}

function describe() {
  const [centre] = drawn.genes;
  if (drawn.genes.length === 1) return "It has no partner here.";
  const isScored = drawn.genes.some((gene) => gene.score != null);
  const order = drawn.ages ? "steadiest trends" : isScored ? "best scores" : "most evidence";
  const cut = drawn.leftOut ? `The partners with the ${order}; ${drawn.leftOut.toLocaleString("en")} more are not drawn. ` : "";
  if (centre.expression === "not measured") return `${centre.symbol} was not measured, so its interactions have no weights. ${cut}`;
  if (!drawn.ages) return `${cut}Click a gene to open it, or drag it.`;
  const clear = drawn.links.filter((link) => link.trend_fdr !== null && link.trend_fdr < drawn.notableRate);
  return `${cut}${clear.length} of these interactions have a trend with age at FDR < ${drawn.notableRate}. Weights derive from expression: they do not show rewiring.`;
}

function draw(svg) {
  const { genes, links } = drawn;
  const [xs, ys] = ["x", "y"].map((axis) => genes.map((gene) => gene[axis]));
  const [width, height] = [xs, ys].map((v, axis) => Math.max(Math.max(...v) - Math.min(...v) + 2 * MARGIN, isNarrow ? 320 : axis ? 400 : 600));
  const [x, y] = [xs, ys].map((v) => (Math.max(...v) + Math.min(...v)) / 2);
  svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  svg.classList.remove("focused");
  for (const link of links) link.line = element("line", {}, element("title", {}));
  genes.forEach((gene, number) => (gene.node = node(svg, gene, number)));
  svg.replaceChildren(...links.map((link) => link.line), ...genes.map((gene) => gene.node));
  position();
}

function node(svg, gene, number) {
  const radius = number ? 9 : 13;
  const fill = gene.score == null ? "white" : `color-mix(in oklab, #0068a5 ${8 + 92 * Math.sqrt(gene.score)}%, white)`;
  const facts = [gene.symbol, gene.name, gene.rank && `rank ${gene.rank}`, gene.expression];
  const made = element(
    "a",
    { href: gene.address },
    element("title", {}, facts.filter(Boolean).join("\n")),
    element("circle", { r: radius, fill }),
    element("text", { y: radius + 14 }, gene.label),
  );
  made.classList.toggle("centre", !number);
  made.classList.toggle("known", Boolean(gene.known));
  made.classList.toggle("unmeasured", gene.expression === "not measured");
  made.addEventListener("pointerenter", () => focusOn(svg, number));
  made.addEventListener("pointerleave", () => svg.classList.remove("focused"));
  makeDraggable(svg, made, gene);
  return made;
}

function focusOn(svg, number) {
  const near = new Set([number]);
  for (const link of drawn.links) {
    const isNear = link.gene === number || link.partner === number;
    link.line.classList.toggle("near", isNear);
    if (isNear) near.add(link.gene).add(link.partner);
  }
  drawn.genes.forEach((gene, other) => gene.node.classList.toggle("near", near.has(other)));
  svg.classList.add("focused");
}

function makeDraggable(svg, made, gene) {
  let start, hasMoved;
  made.addEventListener("dragstart", (event) => event.preventDefault());
  made.addEventListener("pointerdown", (event) => {
    [start, hasMoved] = [event, false];
    made.setPointerCapture(event.pointerId);
  });
  made.addEventListener("pointermove", (event) => {
    if (!made.hasPointerCapture(event.pointerId)) return;
    hasMoved ||= Math.hypot(event.x - start.x, event.y - start.y) > 4;
    if (!hasMoved) return;
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(svg.getScreenCTM().inverse());
    Object.assign(gene, { x, y });
    position();
  });
  made.addEventListener("click", (event) => hasMoved && event.preventDefault());
}

function position() {
  for (const gene of drawn.genes) gene.node.setAttribute("transform", `translate(${gene.x} ${gene.y})`);
  for (const { line, gene, partner } of drawn.links) {
    const [from, to] = [drawn.genes[gene], drawn.genes[partner]];
    for (const [key, value] of Object.entries({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })) line.setAttribute(key, value);
  }
}

function showAge() {
  const place = card.querySelector("#age input").valueAsNumber;
  const { unit } = card.querySelector("[name=links]").selectedOptions[0].dataset;
  if (drawn.ages) card.querySelector("#age output").value = `${Number(drawn.ages[place].toPrecision(4))} ${unit ?? ""}`.trim();
  for (const link of drawn.links) {
    const weight = link.weights?.[place];
    // Interactions differ far more from each other than from age to age, so each is its own yardstick.
    const change = weight - link.weights?.reduce((sum, other) => sum + other) / link.weights?.length;
    const kind = !drawn.ages ? "" : weight === undefined ? "unmeasured" : change > 0 ? "up" : "down";
    link.line.setAttribute("class", `${kind} ${link.gene && link.partner ? "" : "own"}`);
    link.line.setAttribute("stroke-width", weight === undefined ? 0.4 + 0.6 * link.networks.length : 0.6 + Math.min(7, 4 * Math.abs(change)));
    const trend = link.trend == null ? "" : `; trend ${link.trend.toFixed(2)}, FDR ${link.trend_fdr.toPrecision(2)}`;
    const byAge = weight === undefined ? (drawn.ages ? ": not measured" : "") : `: weight ${weight.toFixed(2)}${trend}`;
    link.line.firstChild.textContent = `${link.networks.join(", ")}${byAge}`;
  }
}

if (card) {
  const form = card.querySelector("form");
  const reload = () => load(form, card.querySelector(":scope > svg"), card.querySelector("#network-note"));
  if (isNarrow) form.partners.selectedIndex = 0;
  for (const select of form.querySelectorAll("select")) select.addEventListener("change", reload);
  card.querySelector("#age input").addEventListener("input", showAge);
  card.querySelector("#by-age")?.addEventListener("click", () => {
    form.links.value = [...form.links.options].find((option) => option.value.startsWith("weights:")).value;
    reload();
  });
  reload();
}
