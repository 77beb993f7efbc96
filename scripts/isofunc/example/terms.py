"""The example's invented ontology, and the programmes of co-expressed isoforms that carry its terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    name: str
    is_a: int | None = None
    part_of: int | None = None


# The hundreds give the aspect. Real GO ids do not reach GO:99xxxxx.
TERMS = {
    100: Term("toy process"),
    110: Term("regulation of toy cell death", 100),
    111: Term("positive regulation of toy cell death", 110),
    112: Term("negative regulation of toy cell death", 110),
    120: Term("toy metabolism", 100),
    121: Term("toy sugar breakdown", 120),
    122: Term("toy lipid synthesis", 120),
    123: Term("toy pigment synthesis", 120),
    130: Term("toy signalling", 100),
    131: Term("toy light response", 130),
    132: Term("toy heat response", 130),
    133: Term("toy hormone response", 130),
    140: Term("toy cell division", 100),
    141: Term("toy genome copying", 100, part_of=140),
    142: Term("toy cell splitting", 100, part_of=140),
    200: Term("toy function"),
    210: Term("toy binding", 200),
    211: Term("toy DNA binding", 210),
    212: Term("toy protein binding", 210),
    220: Term("toy catalysis", 200),
    221: Term("toy kinase activity", 220),
    222: Term("toy protease activity", 220),
    223: Term("toy synthase activity", 220),
    300: Term("toy component"),
    310: Term("toy organelle", 300),
    311: Term("toy nucleus", 310),
    312: Term("toy mitochondrion", 310),
    320: Term("toy cell surface", 300),
    321: Term("toy membrane", 320),
    322: Term("toy cell wall", 320),
}
NAMESPACES = {1: "biological_process", 2: "molecular_function", 3: "cellular_component"}
ASPECTS = {1: "P", 2: "F", 3: "C"}
# Each programme's process, function and component. The first two are the opposed pair.
PROGRAMMES = [
    (111, 222, 312),
    (112, 212, 321),
    (121, 221, 312),
    (122, 223, 322),
    (123, 223, 322),
    (131, 211, 311),
    (132, 212, 312),
    (133, 221, 321),
    (141, 211, 311),
    (142, 222, 322),
]


def go_id(number: int) -> str:
    return f"GO:9900{number}"


def obo() -> str:
    lines = ["format-version: 1.2", "data-version: simulated", "ontology: go"]
    for number, term in TERMS.items():
        lines += ["", "[Term]", f"id: {go_id(number)}", f"name: {term.name}"]
        lines.append(f"namespace: {NAMESPACES[number // 100]}")
        if term.is_a:
            lines.append(f"is_a: {go_id(term.is_a)}")
        if term.part_of:
            lines.append(f"relationship: part_of {go_id(term.part_of)}")
    lines += ["", "[Typedef]", "id: part_of", "name: part of", "is_transitive: true", ""]
    return "\n".join(lines)
