// A gene's isoforms side by side: share of expression, domains, and level in each study.

const DOMAIN_COLOURS = [
  "#8ecae6",
  "#ffc670",
  "#a9d8a0",
  "#dcb3e3",
  "#f5a9a0",
  "#e6df87",
  "#b5bef0",
  "#d5bda0",
];

// Within a gene each domain has a number and a colour, by its place in `domains`.
const domainColour = (domain, domains) => DOMAIN_COLOURS[domains.indexOf(domain) % DOMAIN_COLOURS.length];
const domainNumber = (domain, domains) => element("b", domains.indexOf(domain) + 1);
const reach = (isoform) => isoform.length ?? 1.2 * Math.max(1, ...isoform.domains.map(([, , end]) => end));

function domainChip(domain, domains) {
  const style = { background: domainColour(domain, domains) };
  return element("span.chip", { style }, domainNumber(domain, domains), " ", domain);
}

/** Domains to scale along the protein, or by name where their places are unknown. */
function domainCell(isoform, domains, span) {
  const names = [...domainsOf(isoform)];
  if (!names.length) return element("td.note", "none listed");
  if (isoform.domains.some(([, start, end]) => start === null || end === null)) {
    return element(
      "td",
      names.map((domain) => domainChip(domain, domains)),
    );
  }
  const scale = (residues) => `${(100 * residues) / span}%`;
  const words = isoform.domains.map(([domain, start, end]) => `${domain} ${start}–${end}`);
  const blocks = isoform.domains.map(([domain, start, end], i) => {
    const place = { left: scale(start - 1), width: scale(end - start + 1) };
    const style = { ...place, background: domainColour(domain, domains) };
    return element("span", { style, title: words[i] }, domainNumber(domain, domains));
  });
  const chain = element(isoform.length ? "i" : "i.unsized", {
    style: { width: scale(isoform.length ?? span) },
  });
  return element(
    "td",
    element("div.protein", { role: "img", "aria-label": words.join(", ") }, chain, blocks),
  );
}

function levelText(level) {
  if (level < 0.1) return level ? "<0.1" : "0";
  return level < 10 ? level.toFixed(1) : whole(Math.round(level));
}

function levelCell(level, highest) {
  if (level === null) return element("td.number.note", { title: "not measured" }, "–");
  const depth = (0.42 * Math.log1p(level)) / Math.log1p(highest);
  return element("td.number", { style: { background: `rgb(42 140 150 / ${depth})` } }, levelText(level));
}

function isoformHead(isoform) {
  const transcripts = index.isoforms.transcripts[isoform.position].split(",");
  if (transcripts.length === 1 && transcripts[0] === isoform.id) return rowHead(isoform.id);
  const summary = element("summary", { title: "Show its transcripts" }, isoform.id);
  return rowHead(element("details", summary, element("small", transcripts.join(", "))));
}

function isoformSection({ isoforms }) {
  const domains = [...new Set(isoforms.flatMap((isoform) => [...domainsOf(isoform)]))];
  const span = Math.max(...isoforms.map(reach));
  const highest = Math.max(10, ...isoforms.flatMap((isoform) => isoform.levels));
  const heads = [
    columnHead("Isoform"),
    numberHead("Share"),
    index.hasDomains &&
      columnHead(
        "Domains ",
        domains.map((domain) => domainChip(domain, domains)),
      ),
    index.studies.map((study) => numberHead(study.replaceAll("_", "_\u200b"))),
  ];
  const rows = isoforms.map((isoform) =>
    element(
      "tr",
      isoformHead(isoform),
      element("td.number", isoform.share === null ? "–" : percentage(isoform.share)),
      index.hasDomains && domainCell(isoform, domains, span),
      isoform.levels.map((level) => levelCell(level, highest)),
    ),
  );
  const unsized = domains.length > 0 && isoforms.some((isoform) => isoform.length === null);
  return element(
    "section.isoforms",
    element("h2", "Isoforms"),
    table(heads, rows),
    note(
      "Share is of the gene's expression. Studies show mean TPM or FPKM (– not measured).",
      unsized && " A dotted protein's length is unknown.",
    ),
  );
}
