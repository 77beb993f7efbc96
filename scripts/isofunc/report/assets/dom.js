// Building elements and words. Text only ever enters the page as text nodes, never as markup.

/** element("td.number", {title: "..."}, child, "text"); empty children are left out. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style") Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const columnHead = (...content) => element("th", { scope: "col" }, content);
const numberHead = (...content) => element("th.number", { scope: "col" }, content);
const rowHead = (...content) => element("th", { scope: "row" }, content);
const note = (...content) => element("p.note", content);

function table(heads, rows) {
  const content = element("table", element("thead", element("tr", heads)), element("tbody", rows));
  return element("div.scroll", { tabindex: 0 }, content);
}

const address = (parts) => `#${new URLSearchParams(parts)}`;
const link = (parts, ...content) => element("a", { href: address(parts) }, content);

function methodSwitch(parts, current) {
  if (index.methods.length === 1) return null;
  const choices = index.methods.map((method) => {
    const attributes = { href: address({ ...parts, method }), "aria-current": method === current };
    return element("a", attributes, index.names[method]);
  });
  return element("nav.switch", { "aria-label": "Method" }, choices);
}

const whole = (number) => number.toLocaleString("en");
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const decimal = (number) => number?.toFixed(2) ?? "–";
const probability = (percent) => (percent > 99 ? ">0.99" : decimal(percent / 100));

function percentage(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
}
