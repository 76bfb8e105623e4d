// What is known of Python's standard library by name.

const words = (text: string) => new Set(text.trim().split(/\s+/));

/** Top-level modules that a project's own file is likely to be named after. */
export const STANDARD_MODULES = words(`
  abc argparse array ast asyncio base64 builtins bz2 calendar cmd code codecs collections concurrent configparser
  contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib dis doctest email enum errno fnmatch
  fractions functools gc gettext glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json
  keyword locale logging math mimetypes multiprocessing numbers operator os pathlib pdb pickle platform pprint profile
  queue random re resource sched secrets select selectors shlex shutil signal site socket sqlite3 ssl stat statistics
  string struct subprocess sys tarfile tempfile test textwrap threading time token tokenize tomllib trace traceback
  types typing unittest urllib uuid venv warnings wave weakref xml zipfile zlib zoneinfo
`);

/** Modules whose capitalised names mean in the prelude what they mean there. */
const TYPE_MODULES = words("typing typing_extensions collections collections.abc contextlib weakref");

const IN_PRELUDE = words(`
  typing.cast typing_extensions.cast collections.deque collections.defaultdict contextlib.closing weakref.ref
  dataclasses.InitVar dataclasses.replace copy.copy copy.deepcopy functools.partial itertools.chain queue.Queue
  contextvars.ContextVar asyncio.Future asyncio.Task asyncio.create_task asyncio.wait_for asyncio.run
  concurrent.futures.Future importlib.import_module pickle.load pickle.loads threading.local types.SimpleNamespace
  sys.modules itertools.islice itertools.cycle itertools.takewhile itertools.dropwhile itertools.filterfalse
  itertools.zip_longest itertools.product itertools.pairwise itertools.groupby random.choice heapq.heappop
`);

export function preludeName(outsideName: string): string | undefined {
  const dot = outsideName.lastIndexOf(".");
  const name = outsideName.slice(dot + 1);
  const isType = /^[A-Z]/.test(name) && TYPE_MODULES.has(outsideName.slice(0, dot));
  return isType || IN_PRELUDE.has(outsideName) ? name : undefined;
}

/** Of the prelude's names, those that need no import. */
export const BUILTINS = words(`
  type property str tuple list set frozenset dict iter next reversed sorted min max enumerate zip filter map eval
  globals locals __import__
`);
