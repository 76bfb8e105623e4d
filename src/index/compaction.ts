// Keeps the segments few, and free of facts that no file has any more.

interface Sized {
  readonly byteLength: number;
  byteLengthAt(place: number): number;
}

const MAX_SMALL_SEGMENTS = 8;
export const SMALL_SEGMENT_BYTES = 32 << 20;

/** The segments whose live entries should move to a new one: those that are mostly dead, and small ones if many. */
export function segmentsToMerge<Segment extends Sized>(
  segments: readonly Segment[],
  live: readonly ({ segment: Segment; place: number } | undefined)[],
): Set<Segment> {
  const liveBytes = new Map(segments.map((segment) => [segment, 0]));
  for (const entry of live) {
    if (entry) liveBytes.set(entry.segment, liveBytes.get(entry.segment)! + entry.segment.byteLengthAt(entry.place));
  }
  const mostlyDead = segments.filter((segment) => liveBytes.get(segment)! * 2 < segment.byteLength);
  const small = segments
    .filter((segment) => segment.byteLength < SMALL_SEGMENT_BYTES && !mostlyDead.includes(segment))
    .sort((a, b) => a.byteLength - b.byteLength);
  // The largest stay, so that each edit does not rewrite what the first index wrote.
  return new Set([...mostlyDead, ...(small.length > MAX_SMALL_SEGMENTS ? small.slice(0, -2) : [])]);
}
