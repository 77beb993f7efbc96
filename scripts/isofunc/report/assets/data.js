// The run's data: shards that report/shards.py packed into the page, inflated on first use.

const DE_NOVO = 1;
const IMPLIED = 2;
const inflated = new Map();
let index; // every gene, isoform and term; set once by loadIndex

function shard(name) {
  if (!inflated.has(name)) {
    const text = atob(document.getElementById(`shard-${name}`).textContent);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    inflated.set(name, new Response(stream).json());
  }
  return inflated.get(name);
}

async function loadIndex() {
  index = await shard("index");
  index.genes.start = [];
  index.isoforms.gene = [];
  index.genes.size.forEach((size, gene) => {
    index.genes.start.push(index.isoforms.gene.length);
    index.isoforms.gene.push(...Array(size).fill(gene));
  });
}

async function record(kind, position) {
  const records = await shard(`${kind}-${Math.floor(position / index.shardSize)}`);
  return records[position % index.shardSize];
}

const geneName = (gene) => index.genes.symbol[gene] || index.genes.id[gene];

/** A gene with its isoforms, the most expressed first. */
async function loadGene(position) {
  const stored = await record("genes", position);
  const isoforms = stored.isoforms.map((isoform, offset) => {
    const at = index.genes.start[position] + offset;
    return { ...isoform, offset, position: at, id: index.isoforms.id[at] };
  });
  isoforms.sort((a, b) => (b.share ?? -1) - (a.share ?? -1));
  return { ...stored, isoforms, position, name: geneName(position) };
}

/** One row per term that a method calls for a gene, with its calls by the isoform's offset. */
function callRows(gene, method) {
  const [steps, offsets, flags, percents] = gene.calls[method];
  const rows = new Map();
  let term = 0;
  steps.forEach((step, i) => {
    term += step;
    if (!rows.has(term)) rows.set(term, { term, calls: new Map() });
    const call = { novel: !!(flags[i] & DE_NOVO), implied: !!(flags[i] & IMPLIED), percent: percents[i] };
    rows.get(term).calls.set(offsets[i], call);
  });
  return [...rows.values()].map((row) => ({
    ...row,
    differs: row.calls.size < gene.isoforms.length,
    novel: [...row.calls.values()].some((call) => call.novel),
    implied: [...row.calls.values()].every((call) => call.implied),
  }));
}
