// What stands behind one isoform's call. The supporting evidence is counted from the run's inputs, always
// without the gene itself. It is not read out of any model.

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const domainsOf = (isoform) => new Set(isoform.domains.map(([domain]) => domain));

/** Of the other annotated genes with a domain, how many have the term. */
function domainSupport(support, domain, termGenes, gene) {
  const genes = (support.domainGenes.get(domain) ?? []).filter((other) => other !== gene);
  return { domain, genes: genes.length, withTerm: genes.filter((other) => termGenes.has(other)).length };
}

/** The share of varying isoforms whose expression is less like that of the term's genes than this one's. */
function resemblance({ profiles, mainIsoforms }, termGenes, isoform) {
  const varies = (profile) => profile.some(Boolean);
  const centre = profiles[0].map(() => 0);
  for (const gene of termGenes) profiles[mainIsoforms[gene]].forEach((value, i) => (centre[i] += value));
  if (!varies(centre) || !varies(profiles[isoform])) return null;
  const own = dot(profiles[isoform], centre);
  const all = profiles.filter(varies);
  return all.filter((profile) => dot(profile, centre) < own).length / all.length;
}

function callText(gene, row, isoform) {
  const call = row.calls.get(isoform.offset);
  if (!call) return `Not called, unlike ${count(row.calls.size, "other isoform")} of ${gene.name}.`;
  const kind = call.novel
    ? `De novo: ${gene.name} is not annotated with this term, but has it with probability ${probability(call.percent)}.`
    : `Inherited: ${gene.name} is annotated with this term, and this isoform is predicted to carry it. ` +
      "Gene annotations cannot calibrate that choice, so it has no probability.";
  return [
    kind,
    call.implied && " It is implied by a call for a more specific term.",
    !row.differs &&
      gene.isoforms.length > 1 &&
      " All isoforms have the call: the data do not tell them apart.",
  ];
}

function accuracyText(term, position, method) {
  const [auc, auprc] = term.accuracy.genes?.[method] ?? [];
  if (auc == null) return `${index.names[method]} has no held-out accuracy for this term.`;
  const verdict = index.terms.beats[method][position] ? "better than" : "no better than";
  return `AUC ${decimal(auc)} and AUPRC ${decimal(auprc)} on held-out genes, ${verdict} the baselines.`;
}

function domainText(support, termGenes, gene, isoform) {
  const own = domainsOf(isoform);
  const siblings = new Set(gene.isoforms.flatMap((other) => [...domainsOf(other)]));
  const describe = (names, verb) =>
    names
      .map((domain) => domainSupport(support, domain, termGenes, gene.position))
      .sort((a, b) => b.withTerm / (b.genes + 1) - a.withTerm / (a.genes + 1))
      .map(({ domain, genes, withTerm }) => {
        const found = genes
          ? `${whole(withTerm)} of ${count(genes, "other annotated gene")} with it ` +
            `${withTerm === 1 ? "has" : "have"} the term (${percentage(withTerm / genes)}).`
          : "no other annotated gene has it.";
        return element("li", verb, " ", element("b", domain), `: ${found}`);
      });
  const lacking = [...siblings].filter((domain) => !own.has(domain));
  const items = [...describe([...own], "Has"), ...describe(lacking, "Unlike a sibling, lacks")];
  if (!items.length) return "No domain is listed for this gene.";
  const usual = percentage(termGenes.size / (support.labelled - gene.labelled));
  return [element("ul", items), `Among all other annotated genes, ${usual} have the term.`];
}

function expressionText(support, termGenes, gene, isoform) {
  if (isoform.levels.every((level) => level === null)) return "No study measured this isoform.";
  if (!isoform.levels.some(Boolean)) return "It is not expressed in any study.";
  const alike = resemblance(support, termGenes, isoform.position);
  const shared = gene.isoforms.length > 1 && isoform.share !== null;
  return [
    shared && `It makes up ${percentage(isoform.share)} of the gene's expression. `,
    alike === null
      ? "Its expression cannot be compared with that of the term's genes."
      : `It rises and falls with the term's ${count(termGenes.size, "annotated gene")} more closely than ` +
        `${Math.floor(100 * alike)}% of isoforms do (50% is ordinary).`,
  ];
}

function agreementText(gene, term, row, isoform, method) {
  const verdict = (other) => {
    if (Object.hasOwn(term.skipped, other)) return "skipped this term";
    const calls = callRows(gene, other).find((found) => found.term === row.term)?.calls;
    return calls?.has(isoform.offset) ? "calls it" : "does not call it";
  };
  const others = index.methods.filter((other) => other !== method);
  return others.map((other) => `${index.names[other]} ${verdict(other)}. `).join("");
}

async function evidencePanel(gene, row, isoform, method) {
  const [support, term] = await Promise.all([shard("evidence"), record("terms", row.term)]);
  support.domainGenes ??= new Map(support.domains);
  const termGenes = new Set(term.genes.filter((other) => other !== gene.position));
  const fact = (name, content) => content && [element("dt", name), element("dd", content)];
  return element(
    "div.evidence",
    { role: "status" },
    element("h4", `${isoform.id} and ${index.terms.name[row.term]}`),
    element(
      "dl",
      fact("Call", callText(gene, row, isoform)),
      fact("Term's accuracy", accuracyText(term, row.term, method)),
      fact("Other methods", agreementText(gene, term, row, isoform, method)),
      fact("Domains", index.hasDomains && domainText(support, termGenes, gene, isoform)),
      fact("Expression", expressionText(support, termGenes, gene, isoform)),
    ),
    note("Supporting evidence, counted from this run's inputs. It is not the model's own attribution."),
  );
}
