// Draws what is visible of the tree.
import cytoscape, { type Core, type EventObjectNode, type StylesheetJson } from "cytoscape";
import fcose from "cytoscape-fcose";
import type { Item, Link, Tree } from "./tree.ts";

/** More only blacken the picture. The links of the selected item are drawn in any case. */
const LINKS_PER_ITEM = 2.5;
const MIN_LINKS = 60;
const CHARACTER_WIDTH = 7.3;
const MAX_FITTED_ZOOM = 1.3;

const STYLE: StylesheetJson = [
  {
    selector: "node",
    style: {
      label: "data(label)",
      shape: "round-rectangle",
      width: "data(width)",
      height: 26,
      "text-valign": "center",
      "font-family": "ui-monospace, monospace",
      "font-size": 12,
      "min-zoomed-font-size": 4,
      color: "#1d2733",
      "background-color": "#fff",
      "border-width": 1,
      "border-color": "#8a97a6",
    },
  },
  { selector: "node[kind = 'file']", style: { "background-color": "#dcebfb" } },
  { selector: "node[kind = 'folder']", style: { "background-color": "#fbe9c6", "font-weight": "bold" } },
  { selector: ":parent", style: { "text-valign": "top", "background-opacity": 0.25, padding: "12px" } },
  {
    selector: "edge",
    style: {
      width: "data(width)",
      "curve-style": "bezier",
      "target-arrow-shape": "triangle",
      "line-color": "#8a97a6",
      "target-arrow-color": "#8a97a6",
      opacity: 0.45,
    },
  },
  { selector: "edge[?isPossible]", style: { "line-style": "dashed" } },
  { selector: "edge.faded", style: { opacity: 0.1 } },
  { selector: "edge.outgoing", style: { "line-color": "#1565c0", "target-arrow-color": "#1565c0", opacity: 0.9 } },
  { selector: "edge.incoming", style: { "line-color": "#c2410c", "target-arrow-color": "#c2410c", opacity: 0.9 } },
  { selector: "node.chosen", style: { "border-width": 3, "border-color": "#111" } },
];

function nodeOf({ id, label, kind, weight, parent, isOpen, children }: Item) {
  const text = label + (kind === "folder" ? "/" : "") + (children.length > 0 && !isOpen ? ` (${weight})` : "");
  const width = text.length * CHARACTER_WIDTH + 14;
  return { data: { id, label: text, kind, width, parent: parent?.parent && parent.id } };
}

const edgeOf = ({ from, to, count, isPossible }: Link) => ({
  data: { source: from.id, target: to.id, width: 1 + Math.log2(count) / 2, isPossible },
});

export class Canvas {
  readonly core: Core;
  readonly #tree: Tree;
  #links: Link[] = [];
  #drawn = 0;

  constructor(container: HTMLElement, tree: Tree) {
    cytoscape.use(fcose);
    this.core = cytoscape({ container, style: STYLE, minZoom: 0.03, maxZoom: 4, autounselectify: true });
    this.#tree = tree;
  }

  on(event: "onetap" | "dbltap", handle: (item: Item | undefined) => void): void {
    this.core.on(event, ({ target }: EventObjectNode) => {
      const isNode = (target as unknown) !== this.core && target.isNode();
      handle(isNode ? this.#tree.items.find(({ id }) => id === target.id()) : undefined);
    });
  }

  /** Lays everything out anew, and says how many of the links it drew. */
  draw(): { drawn: number; total: number } {
    const items = this.#tree.visible();
    this.#links = this.#tree.visibleLinks();
    this.#drawn = Math.min(this.#links.length, Math.max(MIN_LINKS, Math.round(items.length * LINKS_PER_ITEM)));
    this.core.elements().remove();
    this.core.add([...items.map(nodeOf), ...this.#links.slice(0, this.#drawn).map(edgeOf)]);
    const layout = { name: "fcose", animate: false, idealEdgeLength: 90, nodeRepulsion: 9000, fit: false };
    this.core.layout(layout).run();
    this.fit();
    return { drawn: this.#drawn, total: this.#links.length };
  }

  highlight(item: Item | undefined): void {
    this.core.remove(".extra");
    this.core.elements().classes([]);
    if (!item) return;
    const own = this.#links.slice(this.#drawn).filter(({ from, to }) => from === item || to === item);
    this.core.add(own.map(edgeOf)).addClass("extra");
    const node = this.core.getElementById(item.id).addClass("chosen");
    node.outgoers("edge").addClass("outgoing");
    node.incomers("edge").addClass("incoming");
    this.core.edges().not(node.connectedEdges()).addClass("faded");
  }

  fit(): void {
    this.core.fit(undefined, 24);
    if (this.core.zoom() > MAX_FITTED_ZOOM) this.core.zoom(MAX_FITTED_ZOOM).center();
  }

  centre(item: Item): void {
    this.core.zoom(Math.max(this.core.zoom(), 0.9)).center(this.core.getElementById(item.id));
  }

  zoomBy(factor: number): void {
    const renderedPosition = { x: this.core.width() / 2, y: this.core.height() / 2 };
    this.core.zoom({ level: this.core.zoom() * factor, renderedPosition });
  }
}
