// The search box: genes by symbol, id, synonym, isoform or transcript, and terms by id or words of the name.

const MATCHES_SHOWN = 12;
let entries;

function searchEntries() {
  const { genes, isoforms, terms } = index;
  const entry = (names, others, shown) => ({
    ...shown,
    names: names.map((name) => name.toLowerCase()),
    others: others.map((name) => name.toLowerCase()),
  });
  const geneEntries = genes.id.map((id, gene) => {
    const own = (column) => column.slice(genes.start[gene], genes.start[gene] + genes.size[gene]);
    const transcripts = own(isoforms.transcripts).flatMap((list) => list.split(","));
    const others = [...genes.synonyms[gene], ...own(isoforms.id), ...transcripts];
    const detail = `gene${id === geneName(gene) ? "" : ` ${id}`}, ${count(genes.size[gene], "isoform")}`;
    return entry([geneName(gene), id], others, { label: geneName(gene), detail, target: { gene: id } });
  });
  const termEntries = terms.id.map((id, term) =>
    entry([terms.name[term], id], [], { label: terms.name[term], detail: id, target: { term: id } }),
  );
  return [...geneEntries, ...termEntries];
}

/** The best matches: whole names first, then beginnings, then names that hold all the words. */
function search(text) {
  const query = text.trim().toLowerCase();
  if (!query) return [];
  const words = query.split(/\s+/);
  const unversioned = query.replace(/\.\d+$/, "");
  const tests = [
    ({ label }) => label === text.trim(),
    ({ names }) => names.includes(query),
    ({ others }) => others.includes(query),
    ({ names }) => names.some((name) => name.startsWith(query)),
    ({ names }) => names.some((name) => words.every((word) => name.includes(word))),
    ({ others }) => others.some((name) => name.startsWith(query)),
    ({ names, others }) => names.includes(unversioned) || others.includes(unversioned),
  ];
  return (entries ??= searchEntries())
    .map((entry) => ({ entry, rank: tests.findIndex((test) => test(entry)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.entry.label.length - b.entry.label.length)
    .slice(0, MATCHES_SHOWN)
    .map(({ entry }) => entry);
}

function startSearch() {
  const box = document.getElementById("search");
  const list = document.getElementById("matches");
  let matches = [];
  let active = 0;

  function show(open) {
    const options = matches.map((match, i) => {
      const attributes = { id: `match-${i}`, role: "option", "aria-selected": i === active };
      const content = [match.label, " ", element("small", match.detail)];
      return element("li", { ...attributes, onmousedown: () => choose(match) }, content);
    });
    const none = element("li.note", { role: "status" }, "No gene or modelled term of this run matches.");
    list.replaceChildren(...(options.length ? options : [none]));
    list.hidden = !open;
    box.setAttribute("aria-expanded", open);
    box.setAttribute("aria-activedescendant", open && options.length ? `match-${active}` : "");
  }

  function choose(match) {
    box.value = "";
    matches = [];
    show(false);
    location.hash = address(match.target);
  }

  box.oninput = box.onfocus = () => {
    matches = search(box.value);
    active = 0;
    show(box.value.trim() !== "");
  };
  box.onblur = () => show(false);
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!matches.length) return;
    if (event.key === "Enter") choose(matches[active]);
    if (step) {
      event.preventDefault();
      active = (active + step + matches.length) % matches.length;
      show(true);
    }
  };
  box.disabled = false;
}
