import { type CancelFlag, throwIfCancelled } from "../cancel.ts";
import { type Exclusions, exclusionOf, isBuildFolder } from "./exclusions.ts";
import { type IgnoreRules, areSameRules, isIgnored, rulesInside } from "./ignore-rules.ts";
import { type Listing, listFolder } from "./listing.ts";
import { isProvablyUnchanged } from "./stamp.ts";

export interface PendingFolder {
  folder: string;
  inherited: IgnoreRules;
}

/** A share of a walk, which any thread can do. */
export interface Descent {
  root: string;
  exclusions: Exclusions;
  pending: PendingFolder[];
  /** Stop after reading about this many entries from disk. */
  quota: number;
  /** Spares the stamps by which a later walk could reuse the listings. */
  isForOneUse?: boolean;
  cancel?: CancelFlag;
}

export interface DescentResult {
  listings: Listing[];
  /** What the quota left undone. */
  pending: PendingFolder[];
}

export const sizeOf = (listing: Listing) => 1 + listing.entries.length + listing.skipped.length;

export function stillHolds(listing: Listing | undefined, inherited: IgnoreRules): listing is Listing {
  return !!listing && areSameRules(listing.inherited, inherited) && listing.stamps.every(isProvablyUnchanged);
}

/** Lists the pending folders and those below them, breadth first, taking from `known` what still holds. */
export function descend(descent: Descent, known?: ReadonlyMap<string, Listing>): DescentResult {
  const { root, exclusions, cancel } = descent;
  const queue = [...descent.pending];
  const listings: Listing[] = [];
  for (let read = 0; listings.length < queue.length && read < descent.quota;) {
    throwIfCancelled(cancel);
    const { folder, inherited } = queue[listings.length]!;
    const earlier = known?.get(folder);
    const listing = stillHolds(earlier, inherited) ? earlier : listFolder(root, folder, inherited, descent.isForOneUse);
    if (listing !== earlier) read += sizeOf(listing);
    listings.push(listing);
    for (const child of listing.folders) {
      if (isBuildFolder(child) && (!exclusions.noDefaults || isIgnored(listing.rules.files, child))) continue;
      if (exclusionOf(exclusions, child)) continue;
      queue.push({ folder: child, inherited: rulesInside(listing.rules, child) });
    }
  }
  return { listings, pending: queue.slice(listings.length) };
}
