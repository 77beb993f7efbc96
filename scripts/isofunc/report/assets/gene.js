// A gene's page: its isoforms against the terms called for them.

const FIRST_ROWS = 20;
const UPRIGHT_COLUMNS = 5; // with more isoforms their names are turned on end

function mark(call) {
  if (!call) return element("span.mark.absent", "·");
  const text = call.novel ? probability(call.percent) : "✓";
  return element(`span.mark.${call.novel ? "novel" : "inherited"}${call.implied ? ".implied" : ""}`, text);
}

/** A term's line. Choosing one of its cells opens the evidence under it. */
function termLine(gene, row, method) {
  const { id, name, aspect, auc, beats } = index.terms;

  async function toggle(button, isoform) {
    const opening = button.ariaExpanded !== "true";
    const panel = opening && (await evidencePanel(gene, row, isoform, method));
    document.querySelector(".opened")?.remove();
    document.querySelector('.matrix [aria-expanded="true"]')?.setAttribute("aria-expanded", false);
    button.setAttribute("aria-expanded", opening);
    if (panel) line.after(element("tr.opened", element("td", { colspan: line.cells.length }, panel)));
  }

  const cells = gene.isoforms.map((isoform) => {
    const call = row.calls.get(isoform.offset);
    const state = call ? (call.novel ? "de novo" : "inherited") : "not called";
    const label = `${isoform.id}: ${state}`;
    const attributes = { title: label, "aria-label": label, "aria-expanded": false };
    const button = element("button", { ...attributes, onclick: () => toggle(button, isoform) }, mark(call));
    return element("td.call", button);
  });
  const weak = !beats[method][row.term] && element("small", "weak ");
  const line = element(
    "tr",
    rowHead(link({ term: id[row.term], method }, name[row.term]), " ", element("small", aspect[row.term])),
    element("td.number", weak, decimal(auc[method][row.term])),
    cells,
  );
  return line;
}

function matrix(gene, rows, method, title, shown = FIRST_ROWS) {
  if (!rows.length) return null;
  const turned = gene.isoforms.length > UPRIGHT_COLUMNS ? ".turned" : "";
  const heads = gene.isoforms.map(({ id }) =>
    element(`th.call${turned}`, { scope: "col" }, element("span", id)),
  );
  const lines = rows.slice(0, shown).map((row) => termLine(gene, row, method));
  const showAll = () => block.replaceWith(matrix(gene, rows, method, title, rows.length));
  const block = element(
    "div.matrix",
    element("h3", `${title} (${whole(rows.length)})`),
    table([columnHead("GO term"), numberHead("Held-out AUC"), heads], lines),
    rows.length > shown && element("button.more", { onclick: showAll }, `Show all ${whole(rows.length)}`),
  );
  return block;
}

function verdictText(gene, rows, method) {
  const name = index.names[method];
  const differing = rows.filter((row) => row.differs);
  if (!rows.length) return `${name} calls none of this run's terms for ${gene.name}.`;
  const called = `${name} calls ${count(rows.length, "term")} for ${gene.name}`;
  if (gene.isoforms.length === 1) return `${called}, which has one isoform.`;
  if (!differing.length) return `${called}, all for every isoform: the data do not tell its isoforms apart.`;
  const lacks = (a, b) => differing.some(({ calls }) => calls.has(b.offset) && !calls.has(a.offset));
  const divided = gene.isoforms.some((a) => gene.isoforms.some((b) => lacks(a, b) && lacks(b, a)));
  const pattern = divided
    ? "Two of them each get a term that the other does not."
    : "Some isoforms get fewer calls, not different ones.";
  return `${called}, and its isoforms differ in ${whole(differing.length)}. ${pattern}`;
}

function legend() {
  const keys = [
    [mark({}), "inherited from the gene"],
    [mark({ novel: true, percent: 80 }), "de novo, with its probability"],
    [mark({ implied: true }), "implied by a more specific term"],
    [mark(), "not called"],
  ];
  return element(
    "p.legend",
    keys.map((key) => element("span", key)),
    element("b", "Click a cell for its evidence."),
  );
}

function functionSection(gene, rows, method, chosenTerm) {
  const { id, name, auc } = index.terms;
  const accuracy = (row) => auc[method][row.term] ?? 0;
  const sorted = rows.toSorted(
    (a, b) => a.implied - b.implied || a.novel - b.novel || accuracy(b) - accuracy(a),
  );
  const matrices = element("div");
  const filter = element("input", {
    type: "search",
    placeholder: "Filter these terms",
    "aria-label": "Filter terms",
  });
  const alike =
    gene.isoforms.length > 1 ? "Called for every isoform: the data do not tell them apart" : "Called";
  filter.value = chosenTerm ?? "";
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const text = ({ term }) => `${name[term]} ${id[term]}`.toLowerCase();
    const kept = sorted.filter((row) => words.every((word) => text(row).includes(word)));
    const blocks = [
      matrix(
        gene,
        kept.filter((row) => row.differs),
        method,
        "The isoforms differ",
      ),
      matrix(
        gene,
        kept.filter((row) => !row.differs),
        method,
        alike,
      ),
    ];
    matrices.replaceChildren(element("div", blocks, !kept.length && note("No called term matches.")));
  };
  filter.oninput();
  return element(
    "section",
    element("div.heading", element("h2", "Functions"), filter),
    legend(),
    matrices,
    note(
      "AUC says how well the term is predicted for held-out genes (0.5 is chance); weak means no better than the ",
      "baselines. It does not say whether the right isoform was picked. An isoform without a call may still have the function.",
      method === "imilp" &&
        " iMILP cannot call an isoform that is too weakly expressed to enter its networks.",
    ),
  );
}

async function genePage(position, method, chosenTerm) {
  const gene = await loadGene(position);
  const id = index.genes.id[position];
  const rows = callRows(gene, method);
  const facts = [
    id !== gene.name && id,
    count(gene.isoforms.length, "isoform"),
    !gene.labelled && "no GO annotation",
  ];
  const title = element("h1", gene.name, " ", element("small", facts.filter(Boolean).join(" · ")));
  return [
    element("div.heading", title, methodSwitch({ gene: id }, method)),
    element("p.lede", verdictText(gene, rows, method)),
    isoformSection(gene),
    rows.length > 0 && functionSection(gene, rows, method, chosenTerm),
  ];
}
