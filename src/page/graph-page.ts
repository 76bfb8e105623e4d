// The page's script. Names from the source enter the document only as text.
import { Canvas } from "./canvas.ts";
import type { PageData } from "./data.ts";
import { type Item, Tree, ancestorsOf } from "./tree.ts";

const MAX_LISTED = 50;
/** Laying out more takes many seconds, and shows nothing. */
const MAX_OPENED = 700;

const byId = (id: string) => document.getElementById(id)!;
const data = JSON.parse(byId("data").textContent) as PageData;
const tree = new Tree(data);
const canvas = new Canvas(byId("canvas"), tree);
const search = byId("search") as HTMLInputElement;

function element(tag: string, ...content: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

const button = (onclick: () => void, ...content: (Node | string)[]) =>
  Object.assign(element("button", ...content), { onclick });

function listOf(heading: string, items: Item[], className = ""): HTMLElement[] {
  const rows = items
    .slice(0, MAX_LISTED)
    .map((item) => button(() => reveal(item), item.label, element("small", item.place)));
  const count = items.length > MAX_LISTED ? `first ${MAX_LISTED} of ${items.length}` : items.length;
  return [Object.assign(element("h3", `${heading} (${count})`), { className }), element("nav", ...rows)];
}

function describe(item: Item): HTMLElement[] {
  const isInside = (each: Item) => each === item || ancestorsOf(each).includes(item);
  const across = (near: "from" | "to", far: "from" | "to") => {
    const ends = tree.links.filter((link) => isInside(link[near]) && !isInside(link[far])).map((link) => link[far]);
    return [...new Set(item.children.length > 0 ? ends.map((end) => tree.standIn(end)) : ends)];
  };
  const [outgoing, incoming] = data.directions;
  const tooLarge = element("p", `It holds ${item.children.length} items, too many to draw. Search finds each of them.`);
  const opener =
    item.children.length > MAX_OPENED ? tooLarge : button(() => toggle(item), item.isOpen ? "Collapse" : "Expand");
  return [
    element("h2", item.label),
    element("p", `${item.kind} at ${item.place}`),
    ...(item.children.length > 0 ? [opener] : []),
    ...listOf(outgoing, across("from", "to"), "outgoing"),
    ...listOf(incoming, across("to", "from"), "incoming"),
  ];
}

function select(item: Item | undefined): void {
  canvas.highlight(item && tree.standIn(item));
  const help =
    "Click an item for its links, and double-click a folder or file to expand or collapse it. Scroll to zoom.";
  byId("panel").replaceChildren(...(item ? describe(item) : [help, ...data.notes].map((text) => element("p", text))));
}

function redraw(): void {
  const { drawn, total } = canvas.draw();
  const links =
    drawn < total ? `${drawn} of ${total} links; an item shows all of its own when clicked` : `${total} links`;
  byId("status").textContent = `Showing ${tree.visible().length} items and ${links}`;
}

function toggle(item: Item | undefined): void {
  if (!item || item.children.length === 0 || item.children.length > MAX_OPENED) return;
  item.isOpen = !item.isOpen;
  redraw();
  select(item);
}

/** Starts again from the overview, so that following links does not open ever more. */
function reveal(item: Item): void {
  if (tree.standIn(item) !== item) {
    tree.reset();
    for (const ancestor of ancestorsOf(item)) ancestor.isOpen ||= ancestor.children.length <= MAX_OPENED;
    redraw();
  }
  select(item);
  canvas.centre(tree.standIn(item));
}

function showOverview(): void {
  tree.reset();
  redraw();
  select(undefined);
}

canvas.on("onetap", select);
canvas.on("dbltap", toggle);
search.oninput = () =>
  search.value.trim() ? byId("panel").replaceChildren(...listOf("Found", tree.find(search.value))) : select(undefined);
search.onkeydown = ({ key }) => {
  const best = key === "Enter" && tree.find(search.value)[0];
  if (best) reveal(best);
};
byId("zoom-in").onclick = () => canvas.zoomBy(1.4);
byId("zoom-out").onclick = () => canvas.zoomBy(1 / 1.4);
byId("fit").onclick = () => canvas.fit();
byId("overview").onclick = showOverview;
document.title = byId("title").textContent = data.title;
showOverview();
