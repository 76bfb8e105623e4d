/** For each programming language: a documented type `Door` with a public and a hidden method, a function, an import. */
export const SAMPLES = {
  python: `import os

@sealed
class Door(Base):
    """A dör 🙂."""

    def ring(self, times, loud=False):
        """Rings it."""
        self.count = times
        local = 1

    def _jam(self):
        self.count = 0

def make():
    return Door()
`,
  ruby: `require "os"

# A dör 🙂.
class Door < Base
  # Rings it.
  def ring(times, loud = false)
    local = 1
  end

  private

  def jam; end
end

def make
  Door.new
end
`,
  javascript: `import os from "os";

/** A dör 🙂. */
export class Door extends Base {
  /**
   * Rings it.
   */
  ring(times, loud = false) {
    const local = 1;
  }
  #jam() {}
}

function make() { return new Door(); }
`,
  typescript: `import os from "os";

/** A dör 🙂. */
@sealed
export class Door extends Base {
  /** Rings it. */
  @logged
  ring(times: number, loud = false): void {
    const local = 1;
  }
  private jam() {}
}

function make(): Door { return new Door(); }
`,
  go: `package shop

import "os"

// A dör 🙂.
type Door struct{ count int }

// Rings it.
//
//go:noinline
func (d *Door) Ring(times int, loud bool) {
	local := 1
}

func (d Door) jam() {}

func make() *Door { return &Door{} }
`,
  rust: `use os;

/// A dör 🙂.
#[derive(Debug)]
pub struct Door { count: u32 }

impl Door {
    /// Rings it.
    pub fn ring(&self, times: u32, loud: bool) {
        let local = 1;
    }
    fn jam(&self) {}
}

fn make() -> Door { Door { count: 0 } }
`,
  cpp: `#include <os>

/*! A dör 🙂. */
class Door : public Base {
  void jam() {}

 public:
  /// Rings it.
  void ring(int times, bool loud);
};

void Door::ring(int times, bool loud) {
  int local = 1;
}

static Door make() { return Door(); }
`,
  c: `#include <os>

/** A dör 🙂. */
struct Door { int count; };

static struct Door make(int count) {
  struct Door local = {count};
  return local;
}
`,
  dart: `import 'package:os/os.dart';

/// A dör 🙂.
@sealed
class Door extends Base {
  int count = 0;

  /// Rings it.
  @override
  void ring(int times, {bool loud = false}) {
    final local = 1;
  }

  void _jam() {}
}

Door make() => Door();
`,
  swift: `import os

/// A dör 🙂.
@objc
public class Door: Base {
  var count = 0

  /**
   Rings it.
   */
  public override func ring(_ times: Int, loud: Bool = false) {
    let local = 1
  }

  private func jam() {}
}

func make() -> Door { Door() }
`,
  java: `import os.Base;

/** A dör 🙂. */
@Sealed
public class Door extends Base {
  /**
   * Rings it.
   */
  @Override
  public void ring(int times, boolean loud) {
    int local = 1;
  }

  private void jam() {}
}
`,
};
