// Shows what the address asks for: #gene=TP53, #term=GO:0006915 (each with &method=), or a section's anchor.

const overview = document.getElementById("overview");
const detail = document.getElementById("detail");
const runTitle = document.title;
let overviewScroll = 0;

function requestedPage(parts) {
  const method = index.methods.includes(parts.get("method")) ? parts.get("method") : index.methods[0];
  const missing = (kind) => [
    element("h1", "Not found"),
    note(`This run has no ${kind} “${parts.get(kind)}”.`),
  ];
  if (parts.has("gene")) {
    const places = [index.genes.id, index.genes.symbol].map((names) => names.indexOf(parts.get("gene")));
    const gene = places.find((place) => place >= 0);
    return gene === undefined ? missing("gene") : genePage(gene, method, parts.get("term"));
  }
  if (parts.has("term")) {
    const term = index.terms.id.indexOf(parts.get("term"));
    return term < 0 ? missing("term") : termPage(term, method);
  }
  return null;
}

async function route() {
  const hash = location.hash;
  const content = await requestedPage(new URLSearchParams(hash.slice(1)));
  if (hash !== location.hash) return;
  const returning = overview.hidden && !content;
  if (!overview.hidden) overviewScroll = scrollY;
  overview.hidden = Boolean(content);
  detail.replaceChildren(...(content ?? []).filter(Boolean));
  document.title = content ? `${detail.querySelector("h1").firstChild.data} · ${runTitle}` : runTitle;
  if (content) {
    detail.focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (returning) {
    scrollTo(0, overviewScroll);
  }
}

// A link to a section works from a gene's page too; the back button returns to where the reader was.
for (const anchor of document.querySelectorAll("header a")) {
  anchor.onclick = () => {
    overview.hidden = false;
    detail.replaceChildren();
  };
}

document.getElementById("copy").onclick = async ({ target }) => {
  const text = document.getElementById("methods-text");
  getSelection().selectAllChildren(text);
  await navigator.clipboard.writeText(text.innerText);
  target.textContent = "Copied";
};

loadIndex().then(() => {
  addEventListener("hashchange", route);
  startSearch();
  return route();
});
