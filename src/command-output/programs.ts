// The lines that each program is known to print without news in them. Any line that is not listed here is kept.

export interface Rule {
  pattern: RegExp;
  /** What the answer calls the lines that it leaves out. */
  noun: "passing-test" | "progress" | "library stack" | "source excerpt" | "deprecation" | "file";
  /** It says what the next line is about, so it stays if that does. */
  isHeading?: boolean;
  /** This many stay. */
  keepFirst?: number;
  /** It counts only from a line that fits `from` (else the start) up to one that fits `until`. */
  section?: { from?: RegExp; until: RegExp };
}

export interface Program {
  /** Tested against each command's words, joined by spaces. */
  command?: RegExp;
  /** Output that gives the program away behind `npm test`, `make check` or a script. */
  signature?: RegExp;
  rules: Rule[];
}

const passing = (pattern: RegExp, more?: Partial<Rule>): Rule => ({ pattern, noun: "passing-test", ...more });
const progress = (pattern: RegExp, more?: Partial<Rule>): Rule => ({ pattern, noun: "progress", ...more });
const heading = (pattern: RegExp, more?: Partial<Rule>) => progress(pattern, { isHeading: true, ...more });

const javascriptTests: Program = {
  command: /^(?:(?:pnpm|yarn) )?(?:jest|vitest|mocha)\b|^node .*--test\b|^bun test\b/,
  signature: /^(?: ?PASS |Test Suites: | *Test Files | RUN +v\d| *\d+ passing \(|ℹ tests \d|TAP version \d)/m,
  rules: [
    passing(/^ *[✓✔√] |^\(pass\) |^ *ok \d+ - /),
    passing(/^ ?PASS +\S/),
    progress(/^ *(?:---|\.\.\.|duration_ms: .*|type: '\w+')$|^ *1\.\.\d+$/, {
      section: { from: /^ *ok \d+ - /, until: /^ *not ok / },
    }),
    heading(/^ +[^ ✕×○✎●]/, { section: { from: /^ ?(?:PASS|FAIL) +\S+(?: \(.*\))?$/, until: /^$|^\S/ } }),
    heading(/^ *▶ |^ *# Subtest: /),
    progress(/^Snapshots: +0 total|^Ran all test suites|^ +Start at |^ RUN +v\d|^ℹ (?:cancelled|skipped|todo) 0$/),
    {
      pattern: /^ +(?:at|❯) .*(?:node:internal\/|node_modules\/(?:jest-|@jest\/|@?vitest\/|mocha\/))/,
      noun: "library stack",
    },
  ],
};

const pythonTests: Program = {
  command: /^(?:py\.?test|unittest|tox|nox)\b|manage\.py test\b/,
  signature: /^=+ test session starts =+$|^\S+\.py::\S+ PASSED|^Ran \d+ tests? in /m,
  rules: [
    passing(/^\S+::.* PASSED(?: +\[ *\d+%\])?$|^(?:\[gw\d+\] (?:\[ *\d+%\] )?)?PASSED \S+::|^\S.* \.\.\. ok$/),
    passing(/^(?:\S+\.py )?[.s]+ *\[ *\d+%\]$/),
    heading(/^\S+\.py::\S+$/, { section: { until: /^=+ (?!test session)/ } }),
    progress(
      /^(?:platform \w+ -- |cachedir: |rootdir: |plugins: |configfile: |collect(?:ing|ed) .*\d+ items?$|=+ test session starts)/,
    ),
  ],
};

const goTests: Program = {
  command: /^(?:go test|gotestsum)\b/,
  signature: /^(?:=== RUN {3}|ok {2}\t\S+\t)/m,
  rules: [
    passing(/^ *--- PASS: /),
    heading(/^=== (?:RUN|NAME|CONT) /),
    progress(/^=== PAUSE |^PASS$|^\? +\t\S+\t\[no test files\]$/),
    passing(/^ok {2}\t\S+\t(?:\(cached\)|[\d.]+s)$/, { keepFirst: 10 }),
  ],
};

const cargo: Program = {
  command: /^cargo\b/,
  signature: /^ +Compiling \S+ v\d|^running \d+ tests?$/m,
  rules: [
    passing(/^test .* \.\.\. ok$|^ +PASS \[|^\.+(?: \d+\/\d+)?$/),
    progress(
      /^ +(?:Compiling|Checking|Fresh|Downloaded|Downloading|Documenting) \S+ (?:v\d|\.\.\.)|^ +(?:Blocking waiting|Updating crates|Building \[)/,
    ),
    progress(/^running \d+ tests?$|^test result: ok\. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered/),
    heading(/^ +(?:Running (?:unittests |tests\/|benches\/)|Doc-tests )/),
    { pattern: /^ +\d+: <?(?:__rustc|core|std|alloc|fn\(\) -> core)::|^ +at \/rustc\//, noun: "library stack" },
  ],
};

const beforeRspecSummary = { until: /^(?:Failures:|Pending:|Finished in |An error occurred)|^[.F*]+$/ };

const rubyTests: Program = {
  command: /^rspec\b/,
  signature: /^\d+ examples?, \d+ failures?/m,
  rules: [
    passing(/^\.+$/),
    // The documentation format marks only the examples that did not pass.
    passing(/^(?: {2})+(?!.*(?:\((?:FAILED|PENDING)\b|:\d+|Error\b|\berror:|\bexpected\b|\|))\S/, {
      section: beforeRspecSummary,
    }),
    heading(/^[A-Z][\w:#. ]*$/, { section: beforeRspecSummary }),
    { pattern: /^ +# \S*\/gems\/rspec-/, noun: "library stack" },
  ],
};

const builds: Program = {
  command: /^(?:g?make|cmake|ninja|meson|configure|mvnw?|gradlew?|node-gyp)\b/,
  signature: /^\[ *\d+%\] Building |^\[INFO\] Scanning for projects|^make(?:\[\d+\])?: Entering /m,
  rules: [
    heading(/^g?make(?:\[\d+\])?: Entering directory /),
    progress(/^g?make(?:\[\d+\])?: Leaving directory |^(?:Scanning|Consolidate compiler generated) dependencies of /),
    heading(/^\[ *\d+(?:%|\/\d+)\] (?:Building|Compiling|Generating|Linking) |^ +(?:CC|CXX|AR|LD)(?:\(\w+\))? +\S+$/),
    heading(/^(?:ccache |libtool: compile: +)?\S*(?:cc|[cg]\+\+|clang(?:\+\+)?)(?:-\d+)? +-/),
    progress(/^\[ *\d{1,2}%\] Built target |^checking .*\.\.\. (?:\(cached\) )?yes$/),
    progress(
      /^-- (?:Detecting|Check for working|Looking for|Performing Test|Configuring done|Generating done|Up-to-date:|The \w+ compiler identification)(?!.*(?:not found|[Ff]ailed))/,
    ),
    progress(
      /^(?:\[INFO\] )?(?:Download(?:ing|ed) from |Progress \()|^\[INFO\](?: -[- ].*-| Scanning .*| Finished at.*)?$/,
    ),
    progress(/^> Task \S+ (?:UP-TO-DATE|NO-SOURCE|FROM-CACHE|SKIPPED)$/),
    heading(/^> Task \S+$|^\[INFO\] Running [\w.$]+$/),
    passing(/^\[INFO\] Tests run: \d+, Failures: 0, Errors: 0, .* in [\w.$]+$|^ *\d+\/\d+ Test +#\d+: .* Passed /),
    progress(/^ +Start +\d+: \S+$/),
  ],
};

/** Compilers and linters. Every message and location stays; after the first few, the quoted source does not. */
const diagnostics: Program = {
  command:
    /^(?:\S*(?:cc|\+\+|clang)(?:-\d+)?|g?make|cmake|ninja|rustc|cargo (?:build|check|clippy|b|c))(?: |$)|^(?:tsc|eslint|ruff|mypy|pylint|biome|oxlint|rubocop|clang-tidy)\b/,
  signature: /^\S+:\d+:\d+: warning: |^ +--> \S+:\d+:\d+$|^✖ \d+ problems? \(/m,
  rules: [
    {
      pattern: /^ *\d+ \|(?: |$)|^ +\|[ |^~_/-]*$|^ *\d* [+-](?: |$)/,
      noun: "source excerpt",
      keepFirst: 20,
      section: { from: /^\S+:\d+:\d+: (?:warning|error|note)|^ +--> /, until: /^(?!help:)[^\s\d]/ },
    },
  ],
};

const packageManagers: Program = {
  command:
    /^(?:npm|pnpm|yarn|bun|bundle|gem|composer|poetry|uv|apt|apt-get|dnf|apk|conda|micromamba|brew)(?: -\S+)*(?: (?:i|ci|install|add|sync|update|upgrade|pip)\b|$)|^pip3? (?:install|download|wheel)\b|^go (?:get|mod|build|install)\b/,
  signature:
    /^(?:Collecting \S+|Requirement already satisfied: |Get:\d+ \w+:|npm (?:warn|WARN) deprecated |go: downloading )/m,
  rules: [
    { pattern: /^(?:npm (?:warn|WARN)| ?WARN {1,2}) ?deprecated /, noun: "deprecation", keepFirst: 2 },
    progress(
      /^npm (?:http (?:fetch \w+ [23]\d\d|cache) |timing |sill|notice)|packages? (?:are|is) looking for funding|^ +run `npm fund`/,
    ),
    progress(
      /^Progress: resolved |^\+{3,}-*$|^\[\d\/\d\] \w.*\.\.\.$|^go: downloading |^(?:Fetching|Installing|Using) \S+ v?\d\S*$|^ +- (?:Downloading|Installing) \S+ \(/,
    ),
    heading(/^Collecting \S/),
    progress(
      /^ *(?:Downloading \S+ \(|Using cached |Requirement already satisfied: |Installing collected packages: |[━╸╺]+ |Stored in directory: |Created wheel for )|^ {2}\w.*(?:: started|status 'done'|\.\.\. done)$/,
    ),
    progress(
      /^(?:(?:Get|Hit):\d+ |Selecting previously |\(Reading database |Preparing to unpack |Processing triggers for |Reading (?:package lists|state information)|Building dependency tree)/,
    ),
    heading(/^(?:Unpacking|Setting up) \S+ \(/),
  ],
};

const git: Program = {
  command: /^git /,
  rules: [
    progress(
      /^(?:remote: )?(?:(?:Enumerating|Counting|Compressing|Receiving|Unpacking|Writing) objects|Resolving deltas|Updating files): |^(?:remote: )?Total \d+ \(delta|^Delta compression /,
    ),
    progress(/^ {2}\(use "git (?:add|restore|checkout|rm|reset|push|pull)\b/),
    {
      pattern: /^ (?:create|delete) mode \d+ |^ \S.* \| +(?:\d+ ?[+-]*|Bin .*)$|^ \* \[new (?:branch|tag)\] /,
      noun: "file",
      keepFirst: 8,
    },
  ],
};

const docker: Program = {
  command: /^(?:docker|podman|docker-compose)\b.*\b(?:build|pull|push|up)\b/,
  signature: /^#\d+ \[internal\] load /m,
  rules: [
    progress(
      /^ ?[\da-f]{12}:? (?:Pulling fs layer|Waiting|Downloading|Verifying Checksum|Download complete|Extracting|Pull complete|Already exists|Preparing|Pushing|Pushed|Layer already exists)/,
    ),
    progress(
      /^#\d+ (?:DONE |CACHED|\.\.\.$|sha256:|resolve |extracting |transferring |exporting |building with )|^ ---> |^Removing intermediate container /,
    ),
    heading(/^#\d+ \[|^Step \d+\/\d+ : /),
  ],
};

export const PROGRAMS = [
  javascriptTests,
  pythonTests,
  goTests,
  cargo,
  rubyTests,
  builds,
  diagnostics,
  packageManagers,
  git,
  docker,
];

/** A finding as ESLint lists it: place and severity, message, rule. */
export const LINT_FINDING = /^( +\d+:\d+) +(error|warning) +(\S.*?) {2,}(\S+)$/;

/** BuildKit puts a step and a time before each line of the programs that it runs. */
export const STEP_PREFIX = /^#\d+ \d+\.\d+ /;
