// Reads, outside changes and edits in random order, against a model in which every line has an identity.
import { AnchoredFile } from "../../src/edit/anchors.ts";
import { revise } from "../../src/edit/commit.ts";
import { parseEdits } from "../../src/edit/edits.ts";
import { Plan } from "../../src/edit/plan.ts";
import { TextFile } from "../../src/edit/text-file.ts";
import { seededRandom } from "../support/random.ts";
import { anchorsIn, insertAfter, replaceLines, session, setLine } from "./session.ts";

const TWINS = ["}", "}", "", "  return;"];
const FORMS = [
  { encoding: "utf8", mark: "", endings: ["\n"] },
  { encoding: "utf8", mark: "\ufeff", endings: ["\r\n", "\n"] },
  { encoding: "latin1", mark: "", endings: ["\r\n"] },
  { encoding: "utf16le", mark: "\ufeff", endings: ["\r\n"] },
];

/** All but the disk: snapshots are still saved after each call and loaded for the next. */
function inMemory(bytes) {
  let stored;
  const store = { load: () => stored, save: (_, snapshot) => (stored = snapshot) };
  const open = () => new AnchoredFile(store, "reader", "file", new TextFile(bytes));
  return {
    bytes: () => bytes,
    changeOutside: (changed) => (bytes = changed),
    read({ offset, limit }) {
      const file = open();
      const lines = Array.from({ length: limit }, (_, index) => offset + index);
      const text = lines.map((line) => file.row(line)).join("\n");
      file.markShown(new Set(Object.values(anchorsIn(text))));
      file.save();
      return text;
    },
    edit(...edits) {
      const file = open();
      const plan = new Plan(file, parseEdits(edits));
      if (plan.faults.length === 0) {
        const { after, map } = revise(file, plan.splices, plan.claimed);
        file.recordEdit(after, map);
        bytes = after.bytes;
      }
      file.save();
      return { failed: plan.faults.length > 0, text: "" };
    },
  };
}

async function interleave(seed, start, tally) {
  const { below, pick } = seededRandom(seed);
  const { encoding, mark, endings } = FORMS[seed % FORMS.length];
  let serial = 0;
  const fresh = (word = "é") => ({ text: `${word} ${serial++}`, ending: pick(endings) });
  const any = () => (below(5) < 2 ? { text: pick(TWINS), ending: pick(endings) } : fresh());
  let lines = [fresh(), ...Array.from({ length: 3 + below(8) }, any)];
  const bytesOf = (some) => Buffer.from(mark + some.map(({ text, ending }) => text + ending).join(""), encoding);
  const subject = start(bytesOf(lines));

  const meanings = new Map();
  /** For each line, the one that the reader last knew to stand before it. */
  const knownBefore = new Map();
  lines.forEach((line, at) => knownBefore.set(line, lines[at - 1]));
  // If one twin goes and another comes between two calls, nothing in the bytes tells them apart.
  const [lost, gained] = [new Set(), new Set()];
  const isBeyondTelling = ({ text }) => lost.has(text) && gained.has(text);
  let isUndisturbed = true;
  const fail = (what) => {
    throw new Error(`Seed ${seed}: ${what}`);
  };

  function learn(text) {
    const shown = anchorsIn(text);
    for (const [number, anchor] of Object.entries(shown)) {
      const [line, earlier] = [lines[number - 1], meanings.get(anchor)];
      if (earlier && earlier !== line && !isBeyondTelling(line)) fail(`${anchor} was given for two lines`);
      meanings.set(anchor, line);
      if (shown[number - 1]) knownBefore.set(line, lines[number - 2]);
    }
  }

  async function read() {
    const offset = 1 + below(2) * below(lines.length);
    learn(
      await subject.read({
        offset,
        limit: 1 + Math.max(below(lines.length - offset + 1), offset === 1 ? lines.length - 1 : 0),
      }),
    );
  }

  function changeOutside() {
    const at = below(lines.length);
    const removed = lines.splice(at, Math.min(below(3), lines.length - 1));
    const added = below(4) === 0 ? removed : Array.from({ length: below(3) }, any);
    lines.splice(added === removed ? below(lines.length + 1) : at, 0, ...added);
    for (const { text } of removed) lost.add(text);
    for (const { text } of added) gained.add(text);
    isUndisturbed = false;
    subject.changeOutside(bytesOf(lines));
  }

  function randomEdit() {
    const anchors = [...meanings.keys()];
    const from = below(anchors.length);
    const kind = pick([setLine, replaceLines, insertAfter]);
    const ends = kind === replaceLines ? [anchors[from], anchors[from + below(4)] ?? anchors[from]] : [anchors[from]];
    const added = Array.from({ length: kind === insertAfter ? 1 + below(2) : below(3) }, () => fresh("new"));
    const [first, last] = [ends[0], ends.at(-1)].map((anchor) => lines.indexOf(meanings.get(anchor)));
    const span = kind === insertAfter ? { start: first + 1, end: first + 1 } : { start: first, end: last + 1 };
    const isSeen = lines.slice(first + 1, last + 1).every((line, at) => knownBefore.get(line) === lines[first + at]);
    const isSound = first >= 0 && last >= first && isSeen;
    const isDoubtful = [...ends.map((anchor) => meanings.get(anchor)), ...lines.slice(first, last + 1)].some(
      isBeyondTelling,
    );
    return { given: kind(...ends, added.map(({ text }) => text).join("\n")), added, ...span, isSound, isDoubtful };
  }

  /** False once the model can no longer know what is right. */
  async function edit() {
    const edits = Array.from({ length: 1 + below(4) / 3 }, randomEdit);
    const { failed, text } = await subject.edit(...edits.map(({ given }) => given));
    const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
    const isSound = sorted.every((each, at) => each.isSound && each.start >= (sorted[at - 1]?.end ?? 0));
    if (failed) {
      if (isSound && isUndisturbed) fail("a sound edit of an undisturbed file was refused");
      if (!subject.bytes().equals(bytesOf(lines))) fail("a refused edit changed the file");
      tally[isSound ? "refusedInDoubt" : "refused"]++;
      learn(text);
      return true;
    }
    if (edits.some(({ isDoubtful }) => isDoubtful)) return (tally.beyondTelling++, false);
    if (!isSound) fail("an edit of a changed or missing line was made");
    const own = new Set(edits.flatMap(({ added }) => added));
    const before = lines;
    for (const { start, end, added } of sorted.reverse()) lines = lines.toSpliced(start, end - start, ...added);
    for (const line of before) if (!lines.includes(line)) lost.add(line.text);
    // Only a new line's ending is the tool's to choose.
    const written = subject.bytes().toString(encoding).match(/\r?\n/g) ?? [];
    lines.forEach((line, at) => {
      if (own.has(line)) line.ending = written[at];
      if (own.has(line) || lines[at - 1] !== before[before.indexOf(line) - 1]) knownBefore.set(line, lines[at - 1]);
    });
    if (!subject.bytes().equals(bytesOf(lines))) fail("an edit went to a wrong line, or lost a byte");
    tally[isUndisturbed ? "made" : "madeAfterChange"]++;
    learn(text);
    return lines.length > 0;
  }

  await read();
  for (let step = 0; step < 7; step++) {
    if ((await pick([read, changeOutside, changeOutside, edit, edit])()) === false) return;
  }
}

test.each([
  [10_000, "in memory", inMemory],
  [120, "through the tools, on disk", session],
])(
  "%d interleavings %s put no edit on a wrong line and lose no byte",
  async (count, _, start) => {
    const tally = { made: 0, madeAfterChange: 0, refused: 0, refusedInDoubt: 0, beyondTelling: 0 };
    for (let seed = 0; seed < count; seed++) await interleave(seed, start, tally);
    // Refusing everything would be safe too.
    expect(tally.madeAfterChange).toBeGreaterThan(3 * tally.refusedInDoubt);
    expect(tally.refused).toBeGreaterThan(count / 4);
    expect(tally.beyondTelling).toBeLessThan(tally.madeAfterChange / 4);
  },
  120_000,
);
