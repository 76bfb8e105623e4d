import { checkCalls, checkImports } from "../../support/fixture.ts";

const LIB = "//- lib/log.sh\n  log() { :; }";

test.each([
  '"$(dirname "$0")/../lib/log.sh"',
  '"$(dirname -- "${BASH_SOURCE[0]}")"/../lib/log.sh',
  "`dirname $0`/../lib/log.sh",
  '"${BASH_SOURCE%/*}/../lib/log.sh"',
  '"${0%/*}/../lib/log.sh"',
  '"$(dirname "$(readlink -f "$0")")/../lib/log.sh"',
  '"$(git rev-parse --show-toplevel)/lib/log.sh"',
  '"$HERE/../lib/log.sh"',
  '"${TOP}/lib/log.sh"',
  '"${LIBRARY:-$TOP/lib}/log.sh"',
  "../lib/log.sh",
  "lib/log.sh",
])("source %s", (path) =>
  checkImports(`
  ${LIB}
  //- bin/log.sh
  //- bin/run.sh
  HERE="$( cd -- "$( dirname -- "\${BASH_SOURCE[0]}" )" &> /dev/null && pwd -P )"
  readonly TOP=$(dirname "$HERE")
  source ${path} # => lib/log.sh
  `),
);

test("a computed path finds no file by its last name, unless a directive names it", () =>
  checkImports(`
  ${LIB}
  //- run.sh
  . "$1/lib/log.sh" # => unresolved:$1/lib/log.sh
  . /lib/log.sh # => external:/lib/log.sh
  . "$(dirname "$0")/../lib/log.sh" # => none
  if true; then
    DIR=lib
  else
    DIR=other
  fi
  . "$DIR/log.sh" # => none
  # shellcheck source=lib/log.sh
  . "$1" # => lib/log.sh
  `));

test("a path may rest on a variable of a sourced file, or of a function", () =>
  checkImports(`
  ${LIB}
  //- env/init.sh
  export TOP="$(cd "$(dirname "\${BASH_SOURCE[0]}")/.." && pwd)"
  //- run.sh
  . ./env/init.sh
  . "$TOP/lib/log.sh" # => lib/log.sh
  main() {
    local here
    here=$(dirname "$0")
    . "$here/lib/log.sh" # => lib/log.sh
  }
  //- test/test_helper.bash
  //- test/log.bats
  load test_helper # => test/test_helper.bash
  `));

test("a function is resolved only where sourcing proves it", () =>
  checkCalls(`
  ${LIB}
  //- lib/all.sh
  . "\${BASH_SOURCE%/*}/log.sh"
  . "\${BASH_SOURCE%/*}/../run.sh"
  //- run.sh
  log early # => ?log
  . ./lib/all.sh
  log late # => log
  echo "$(log a)" | tee # => log, external:echo, external:tee
  command log # => none
  echo log # => none
  missing # => external:missing
  //- other.sh
  log alone # => ?log
  ( . ./lib/log.sh; log ) # => log
  setup() { . ./lib/log.sh; log; } # => log
  later() { log; } # => ?log
  `));

test("the last definition counts, and branches leave it open", () =>
  checkCalls(`
  ${LIB}
  //- a.sh
  log() { :; }
  log # => a.sh:log
  . ./lib/log.sh
  log # => lib/log.sh:log
  first() { second; } # => second
  function second { :; }
  if true; then
    pick() { :; } # [one]
  else
    pick() { :; } # [two]
  fi
  pick # => ?pick[one], ?pick[two]
  `));

test("traps and completions call, and a variable is no function", () =>
  checkCalls(`
  //- a.sh
  db::close() { :; }
  _tab() { :; }
  trap db::close EXIT # => db::close
  complete -o default -F _tab tool # => _tab
  run() {
    local _tab=1
    echo "$_tab" # => none
    LANG=C _tab # => _tab
  }
  `));
