// The run's data: shards that report/shards.py packed into the page, inflated on first use.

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
  const { steps, percents, cells } = gene.calls[method];
  const size = gene.isoforms.length;
  let term = 0;
  return steps.map((step, i) => {
    const percent = percents[i];
    const novel = percent >= 0;
    const letters = [...cells.slice(i * size, (i + 1) * size)];
    const entries = letters.map((letter, offset) => [offset, { novel, percent, implied: letter === "i" }]);
    const calls = new Map(entries.filter(([offset]) => letters[offset] !== "."));
    term += step;
    return { term, calls, novel, differs: calls.size < size, implied: !letters.includes("c") };
  });
}
