// Concept mode: the ranking, with whatever vectors each workspace has by now.
import { rankConcepts } from "../../search/concepts/ranking.ts";
import { meaningsOf } from "../../search/embedding/meanings.ts";
import type { Territory } from "./territory.ts";

export async function findByConcept({ collection, regions }: Territory, query: string) {
  const notes = [];
  let all: Float32Array | undefined;
  for (const region of regions) {
    const { similarities, note } = await meaningsOf(region.inquiry.target.workspace).compare(region.shards, query);
    if (note) notes.push(note);
    if (!similarities) continue;
    all ??= new Float32Array(collection.chunkSlots).fill(NaN);
    const shelves = collection.shelves.filter(({ part }) => part === region);
    shelves.forEach(({ chunkBase }, index) => all!.set(similarities[index]!, chunkBase));
  }
  return { ...rankConcepts(collection, query, all), notes };
}
