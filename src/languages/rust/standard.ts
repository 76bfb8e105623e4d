// Which outside names prelude.rs.txt describes.

/** What needs no import and is in prelude.rs.txt. The rest of that file is reached by its path. */
export const DESCRIBED_NAMES =
  /^(Option|Some|None|Result|Ok|Err|Box|Vec|String|Into|TryInto|AsRef|AsMut|(Into|DoubleEnded|ExactSize)?Iterator|bool|char|str|[iuf](\d+|size))$/;
export const OTHER_STANDARD_NAMES =
  /^(Clone|Copy|Send|Sync|Sized|Unpin|Drop|drop|(Async)?Fn(Mut|Once)?|(Partial)?(Eq|Ord)|Default|(Try)?From|FromIterator|Extend|To(Owned|String)|(size|align)_of\w*)$/;

const STANDARD_PATH =
  /^(?:std|core|alloc)\.(?:(?:option|result|boxed|vec|string|slice|rc|sync|cell|pin|ptr|mem|cmp|ops|iter|task|future|borrow|convert|collections|panic)\.(?:[a-z_]+\.)?)?(\w+)$/;

/** Types of widely used crates that hold and give what a standard type does. */
const EQUIVALENTS: readonly (readonly [RegExp, string])[] = [
  [/^((std|core)\.(io|fmt|thread)|anyhow|eyre|color_eyre(\.eyre)?|miette|syn(\.parse)?|serde_json)\.Result$/, "Result"],
  [/^(indexmap|hashbrown|rustc_hash|fxhash|ahash|fnv)\.(\w+\.)?\w*(Hash|Index)Map$/, "HashMap"],
  [/^(indexmap|hashbrown|rustc_hash|fxhash|ahash|fnv)\.(\w+\.)?\w*(Hash|Index)Set$/, "HashSet"],
  [/^(indexmap|hashbrown)\.\w*map\.Entry$/, "Entry"],
  [/^(indexmap|hashbrown)\.\w*map\.(Occupied|Vacant)Entry$/, "OccupiedEntry"],
  [/^(arrayvec\.ArrayVec|thin_vec\.ThinVec|slab\.Slab)$/, "Vec"],
  [/^(parking_lot|tokio\.sync|futures\.lock|spin)\.(Mutex|RwLock)$/, "Lock"],
  [/^((parking_lot|tokio\.sync)\.\w+Guard|once_cell\.\w+\.Lazy|crossbeam_utils\.CachePadded)$/, "Guard"],
  [/^once_cell\.\w+\.OnceCell$/, "OnceLock"],
];

export const preludeName = (path: string): string | undefined =>
  STANDARD_PATH.exec(path)?.[1] ?? EQUIVALENTS.find(([pattern]) => pattern.test(path))?.[1];
