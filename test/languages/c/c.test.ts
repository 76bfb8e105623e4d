import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

test("a prototype leads to its definition, whatever its shape", () =>
  checkCalls(`
    //- api.h
    int plain(void), *second(int);
    char **deep(int);
    int (wrapped)(int);
    int elsewhere(void);
    int old OF((int a));
    //- api.c
    #include "api.h"
    int plain(void) { return 0; }
    int *second(int a) { return 0; }
    char **deep(int a) { return 0; }
    int (wrapped)(int a) { return 0; }
    int old(a) int a; { return 0; }
    //- main.c
    #include "api.h"
    int main(void) {
      plain(); // => api.c:plain
      second(1); // => api.c:second
      deep(1); // => api.c:deep
      wrapped(1); // => api.c:wrapped
      elsewhere(); // => api.h:elsewhere
      old(1); // => api.c:old
    }
  `));

test("a static function belongs to its file and to those that include it", () =>
  checkCalls(`
    //- a.c
    static void helper(void);
    void a(void) { helper(); } // => a.c:helper
    static void helper(void) {}
    //- b.c
    static void helper(void) {}
    void b(void) { helper(); } // => b.c:helper
    //- c.c
    void c(void) { helper(); } // => external:helper
    //- all.c
    #include "b.c"
    void all(void) { helper(); } // => b.c:helper
  `));

test("a function that no include declares is only possible", () =>
  checkCalls(`
    //- wasm/stdlib.c
    void *malloc(int size) { return 0; }
    //- main.c
    #include <stdlib.h>
    void run(void) { malloc(1); } // => ?malloc
  `));

test("of several definitions the nearest is meant, and between equals the prototype", () =>
  checkCalls(`
    //- one/os.h
    void nap(void);
    void stop(void);
    //- one/unix/os.c
    #include "../os.h"
    void nap(void) {}
    //- one/win/os.c
    #include "../os.h"
    void nap(void) {}
    //- one/stop.c
    void stop(void) {}
    //- two/stop.c
    void stop(void) {}
    //- one/main.c
    #include "os.h"
    void run(void) {
      nap(); // => one/os.h:nap, ?one/unix/os.c:nap, ?one/win/os.c:nap
      stop(); // => one/stop.c:stop
    }
  `));

test("a header sees what its includer includes, and cycles of includes end", () =>
  checkCalls(`
    //- base.h
    #include "base2.h"
    static inline int base(void) { return 1; }
    //- base2.h
    #include "base.h"
    //- part.h
    static inline int part(void) { return base(); } // => base
    //- main.c
    #include "base2.h"
    #include "part.h"
  `));

test("macros are called, and call", () =>
  checkCalls(`
    //- main.c
    int grow(int n) { return n; }
    int step(int n) { return n; }
    #define PUSH(step) \\
      step(grow(1)) /* a parameter hides the function */ \\
      + 1
    #define TWICE(n) grow(grow(n))
    void run(void) {
      TWICE(step(1)); // => TWICE, step
    }
  `));

test("branches for other platforms are only possible", () =>
  checkCalls(`
    //- win.h
    #define close(fd) closesocket(fd)
    //- main.c
    #ifdef _WIN32
    #include "win.h"
    static int now(void) { return 1; } // [windows]
    #else
    static int now(void) { return 2; } // [unix]
    #endif
    #ifdef FAST
    static int mix(void) { return 1; } // [fast]
    static int fast(void) { return mix(); } // => mix[fast]
    #else
    static int mix(void) { return 2; } // [slow]
    #endif
    void run(void) {
      now(); // => now[unix], ?now[windows]
      mix(); // => ?mix[fast], ?mix[slow]
      close(1); // => ?close
    }
  `));

test("a call through a pointer is possible, and never a function of the same name", () =>
  checkCalls(`
    //- main.c
    typedef struct Lexer Lexer;
    typedef Lexer *(*Maker)(void);
    struct Lexer { union { void (*advance)(Lexer *); }; Maker make; };
    typedef struct { Lexer items[2]; } Pool, *PoolRef;
    void advance(Lexer *self) {}
    void run(PoolRef pool, Lexer *lexer) {
      lexer->advance(lexer); // => ?Lexer.advance
      pool->items[1].make()->advance(0); // => ?Lexer.make, ?Lexer.advance
    }
  `));

test("parameters and locals hide functions", () =>
  checkCalls(`
    //- main.c
    void wash(void) {}
    void day(void (*wash)(void)) { wash(); } // => none
    void night(void (*each)(int wash)) { wash(); } // => wash
  `));

test("C and C++ call each other", () =>
  checkCalls(`
    //- api.h
    #ifdef __cplusplus
    extern "C" {
    #endif
    void in_c(int a);
    void in_cpp(int a);
    #ifdef __cplusplus
    }
    #endif
    //- a.c
    #include "api.h"
    void in_c(int a) { in_cpp(a); } // => b.cc:in_cpp
    //- b.cc
    #include "api.h"
    extern "C" void in_cpp(int a) { in_c(a); } // => a.c:in_c
  `));

test("a long chain of includes and typedefs ends", () => {
  const headers = Array.from(
    { length: 300 },
    (_, n) => `//- h${n}.h\n#include "h${n + 1}.h"\ntypedef T${n + 1} T${n};\n`,
  );
  return checkCalls(`${headers.join("")}//- h300.h
void last(void);
//- main.c
#include "h0.h"
void run(T0 value) { value.go(); last(); } // => last
`);
});

test("a function that a macro heads does not take the name given to the macro", () =>
  checkCalls(`
    //- main.c
    #include <string.h>
    COMMAND(strlen) {
      strlen("x"); // => external:strlen
    }
  `));
