// A term's page: its accuracy per method, its top isoforms and its new candidates.

function accuracySection(term, position) {
  const tests = { genes: "all genes", siblings: "sibling terms" };
  const heads = Object.values(tests).flatMap((test) =>
    ["AUC", "AUPRC"].map((metric) => numberHead(metric, element("br"), element("small", test))),
  );
  const verdict = (method) => {
    if (index.baselines.includes(method)) return "Baseline";
    if (Object.hasOwn(term.skipped, method)) return `Skipped: ${term.skipped[method]}`;
    return index.terms.beats[method][position] ? "Beats the baselines" : "Does not beat the baselines";
  };
  const rows = [...index.methods, ...index.baselines].map((method) => {
    const figures = Object.keys(tests).flatMap(
      (protocol) => term.accuracy[protocol]?.[method] ?? [null, null],
    );
    return element(
      index.baselines.includes(method) ? "tr.baseline" : "tr",
      rowHead(index.names[method]),
      figures.map((figure) => element("td.number", decimal(figure))),
      element("td", verdict(method)),
    );
  });
  return element(
    "section",
    element("h2", "Accuracy on held-out genes"),
    table([columnHead("Method"), heads, columnHead("Verdict")], rows),
    note(
      "Chance is AUC 0.5 and AUPRC 0.1; a dash means too few genes to test. The verdict is on all genes. ",
      "The sibling test sets the term's genes against those of related terms, among one-isoform genes.",
    ),
  );
}

function isoformList({ genes, top }, { title, meaning, none }, parts) {
  const chances = top.some(([, , percent]) => percent >= 0);
  const rows = top.map(([isoform, carriers, percent]) => {
    const gene = index.isoforms.gene[isoform];
    const size = index.genes.size[gene];
    const spread = carriers < size ? `${carriers} of ${size}` : `${size} of ${size}, not told apart`;
    return element(
      "tr",
      rowHead(link({ gene: index.genes.id[gene], ...parts }, geneName(gene))),
      element("td", index.isoforms.id[isoform]),
      element("td", size === 1 ? "the only one" : spread),
      chances && element("td.number", probability(percent)),
    );
  });
  const heads = [["Gene", "Best isoform", "Isoforms called"].map((name) => columnHead(name))];
  const rest = genes > top.length && ` These are the first ${top.length}; predictions.tsv.gz has them all.`;
  return element(
    "section",
    element("h2", title, " ", element("small", count(genes, "gene"))),
    note(genes ? [meaning, rest] : none),
    genes > 0 && table([heads, chances && numberHead("Probability")], rows),
  );
}

function whyNoCandidates(term, position, method) {
  if (Object.hasOwn(term.skipped, method)) return `${index.names[method]} skipped this term.`;
  if (index.terms.beats[method][position]) return "No gene that lacks the annotation passes the cut.";
  return `${index.names[method]} does not beat the baselines for this term, so it proposes no gene.`;
}

async function termPage(position, method) {
  const term = await record("terms", position);
  const id = index.terms.id[position];
  const parts = { term: id, method };
  const known = {
    title: "Top isoforms",
    meaning: `Genes annotated with the term, highest ${index.names[method]} score first.`,
    none: `${index.names[method]} calls no isoform of the annotated genes.`,
  };
  const candidates = {
    title: "New candidates",
    meaning: "Genes not annotated with the term, likeliest first.",
    none: whyNoCandidates(term, position, method),
  };
  const { inherited, novel } = term.calls[method];
  return [
    element("div.heading", element("h1", index.terms.name[position]), methodSwitch({ term: id }, method)),
    element(
      "p.lede",
      `${id} · ${index.aspects[index.terms.aspect[position]]} · `,
      count(term.genes.length, "annotated gene"),
    ),
    accuracySection(term, position),
    element("div.columns", isoformList(inherited, known, parts), isoformList(novel, candidates, parts)),
  ];
}
