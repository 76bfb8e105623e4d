// The graph's nodes inside their files and folders, and which of those are open.
import type { PageData } from "./data.ts";

export interface Item {
  id: string;
  label: string;
  /** `folder`, `file`, or the kind of a definition. */
  kind: string;
  /** The path, and for a definition its line too. */
  place: string;
  parent: Item | undefined;
  children: Item[];
  /** How many of the graph's nodes it stands for. */
  weight: number;
  isOpen: boolean;
}

export interface Link {
  from: Item;
  to: Item;
  count: number;
  isPossible: boolean;
}

/** As many as can be read without zooming in. */
const SHOWN_AT_FIRST = 45;

export const ancestorsOf = ({ parent }: Item): Item[] => (parent ? [...ancestorsOf(parent), parent] : []);

export class Tree {
  readonly items: Item[] = [];
  readonly root = this.#add(undefined, "", "folder", "");
  /** One for each edge of the graph. */
  readonly links: Link[];

  constructor({ files, nodes, edges }: PageData) {
    const byPath = new Map<string, Item>();
    const containerAt = (path: string, kind: string): Item => {
      const slash = path.lastIndexOf("/");
      const parent = () => (slash <= 0 ? this.root : containerAt(path.slice(0, slash), "folder"));
      if (!byPath.has(path)) byPath.set(path, this.#add(parent(), path.slice(slash + 1), kind, path));
      return byPath.get(path)!;
    };
    const leaves = nodes.map(([index, name, kind, line]) => {
      const file = containerAt(files[index]!, "file");
      const leaf = name === undefined ? file : this.#add(file, name, kind!, `${file.place}:${line}`);
      for (const item of [...ancestorsOf(leaf), leaf]) item.weight++;
      return leaf;
    });
    this.links = edges.map(([from, to, isPossible]) => ({
      from: leaves[from]!,
      to: leaves[to]!,
      count: 1,
      isPossible: isPossible === 1,
    }));
    this.reset();
  }

  #add(parent: Item | undefined, label: string, kind: string, place: string): Item {
    const item = { id: `n${this.items.length}`, label, kind, place, parent, children: [], weight: 0, isOpen: false };
    this.items.push(item);
    parent?.children.push(item);
    return item;
  }

  /** Opens the heaviest folders and files for as long as the picture stays readable. */
  reset(): void {
    for (const item of this.items) item.isOpen = item === this.root;
    let shown = this.root.children.length;
    for (const item of this.items.toSorted((a, b) => b.weight - a.weight)) {
      if (item.isOpen || !item.parent?.isOpen || item.children.length === 0) continue;
      const wouldShow = shown + item.children.length - 1;
      if (wouldShow > SHOWN_AT_FIRST && shown > 1) break;
      [item.isOpen, shown] = [true, wouldShow];
    }
  }

  /** Parents come before their children. */
  visible(within = this.root): Item[] {
    return within.children.flatMap((item) => (item.isOpen ? [item, ...this.visible(item)] : item));
  }

  /** The item itself, or the closed one that hides it. */
  standIn(item: Item): Item {
    const outer = item.parent && this.standIn(item.parent);
    return outer && !outer.isOpen ? outer : item;
  }

  /** The links between what is visible: first each item's heaviest, so that none looks unconnected, then by weight. */
  visibleLinks(): Link[] {
    const merged = new Map<string, Link>();
    for (const link of this.links) {
      const [from, to] = [this.standIn(link.from), this.standIn(link.to)];
      if (from === to || from === to.parent || to === from.parent) continue;
      const key = from.id + to.id;
      const { count = 0, isPossible = true } = merged.get(key) ?? {};
      merged.set(key, { from, to, count: count + 1, isPossible: isPossible && link.isPossible });
    }
    const byWeight = [...merged.values()].sort((a, b) => b.count - a.count);
    const heaviestOf = new Map<Item, Link>();
    for (const link of byWeight.toReversed()) heaviestOf.set(link.from, link).set(link.to, link);
    return [...new Set([...heaviestOf.values(), ...byWeight])];
  }

  /** Whole names first, then beginnings, then the rest; among those the shorter. */
  find(text: string): Item[] {
    const wanted = text.trim().toLowerCase();
    const rank = ({ label }: Item) => {
      const name = label.toLowerCase();
      return name === wanted || name.endsWith(`.${wanted}`) ? 0 : name.startsWith(wanted) ? 1 : 2;
    };
    const fits = (item: Item) =>
      (wanted.includes("/") && item.children.length > 0 ? item.place : item.label).toLowerCase().includes(wanted) ||
      item.place.toLowerCase() === wanted;
    const found = wanted ? this.items.filter(fits) : [];
    return found.sort((a, b) => rank(a) - rank(b) || a.label.length - b.label.length);
  }
}
