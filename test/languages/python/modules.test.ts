import { test } from "@jest/globals";
import { checkCalls, checkImports } from "../../support/fixture.ts";

test("relative imports, submodules and stubs", () =>
  checkImports(`
    //- pk/__init__.py
    //- pk/tax.py
    //- pk/tax.pyi
    //- pk/native.pyi
    //- pk/sub/__init__.py
    //- pk/sub/use.py
    from .. import tax  # => pk/__init__.py, pk/tax.py
    from ..tax import rate  # => pk/tax.py
    import pk.native as native  # => pk/native.pyi
    import pk.gone  # => unresolved:pk.gone
    import tax  # => external:tax
  `));

test("a namespace package adds up over distributions", () =>
  checkImports(`
    //- one/pyproject.toml
    //- one/src/corp/one.py
    import corp.two  # => two/corp/two.py
    //- two/setup.py
    //- two/corp/two.py
  `));

test.each([
  ["pyproject.toml", '[tool.setuptools.packages.find]\n    where = ["code"]'],
  ["pyproject.toml", '[tool.setuptools.package-dir]\n    "" = "code"'],
  ["pyproject.toml", '[tool.poetry]\n    packages = [{ include = "shop", from = "code" }]'],
  ["pyproject.toml", '[tool.hatch.build.targets.wheel]\n    packages = ["code/shop"]'],
  ["setup.cfg", "[options]\n    package_dir =\n        =code"],
  ["setup.py", "setup(package_dir={'': 'code'})"],
])("%s declares a source root: %j", (manifest, text) =>
  checkImports(`
    //- ${manifest}
    ${text}
    //- code/shop/__init__.py
    //- tests/test_shop.py
    import shop  # => code/shop/__init__.py
  `),
);

test("a wildcard takes public names, or those that __all__ lists and adds", () =>
  checkCalls(`
    //- plain.py
    def shown(): pass
    def _kept(): pass
    //- listed.py
    __all__ = ["_first"]
    __all__ += ["second"]
    def _first(): pass
    def second(): pass
    //- use.py
    from plain import *
    from listed import *
    shown()  # => shown
    _kept()  # => none
    _first()  # => _first
    second()  # => second
  `));

test("a module that a package takes whole may itself import from the package", () =>
  checkCalls(`
    //- pk/__init__.py
    from pk.terms import *
    from pk.spans import *
    //- pk/terms.py
    def term(): pass
    //- pk/spans.py
    from pk import term, terms
    term()  # => term
    terms.term()  # => term
    //- use.py
    import pk
    pk.term()  # => term
  `));
