// Terraform, Protobuf and style sheets.
import { describe, expect, test } from "@jest/globals";
import { runTool } from "../../support/canopy.ts";
import { checkCalls, checkImports, filesOf } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

async function references(fixture: string, target: string) {
  const { answer } = await runTool(
    "code_refs",
    { relation: "references", targets: [target] },
    makeProject(filesOf(fixture)),
  );
  return answer.results.map(({ file, line }) => `${file}:${line}`);
}

describe("Terraform", () => {
  const MODULES = `
    //- variables.tf
    variable "region" {}
    locals {
      name = "a-\${var.region}" # => var.region
      ids  = [for var in aws_subnet.a : var.region] # => aws_subnet.a
    }
    //- main.tf
    data "aws_subnet" "a" {}
    resource "aws_subnet" "a" {
      ami  = data.aws_subnet.a.id # => data.aws_subnet.a
      vpc  = module.net[0].id # => module.net, output.id
      tags = { local = "var.region", name = !local.name } # => local.name
      all  = try(f(1).region, aws_vpc.b[*].id) # => aws_vpc.b
      cidr = var.cidr # => none
    }
    resource "aws_vpc" "b" {}
    module "net" {
      source = "./net"
      cidr   = var.region # => variables.tf:var.region
    }
    //- net/main.tf
    variable "cidr" {}
    variable "region" {}
    output "id" { value = var.region } # => net/main.tf:var.region
    `;

  test("blocks refer to those of their folder, and to a module's outputs", () => checkCalls(MODULES));

  test("a module's argument refers to its variable", async () => {
    expect(await references(MODULES, "var.cidr")).toEqual(["main.tf:12"]);
  });

  test("a module block imports the files of a local source", () =>
    checkImports(`
    //- net/a.tf
    //- net/b.tf
    //- net/README.md
    //- env/main.tf
    module "a" { source = "../net/" } # => net/a.tf, net/b.tf
    module "b" { source = "org/net/aws" } # => external:org/net/aws
    module "c" { source = "./gone" } # => unresolved:./gone
    `));
});

describe("Protobuf", () => {
  const SCHEMA = `
    //- api/shop/base.proto
    package shop.base;
    message Id {}
    //- api/shop/all.proto
    import public "shop/base.proto"; // => api/shop/base.proto
    import "google/protobuf/any.proto"; // => external:google/protobuf/any.proto
    //- api/shop/order.proto
    package shop.order;
    import "shop/all.proto"; // => api/shop/all.proto
    message Order {
      message Id {}
      Id own = 1;
      base.Id shared = 2;
      map<string, .shop.base.Id> all = 3;
    }
    service Orders { rpc Get(Order.Id) returns (stream Order); }
    //- api/shop/apart.proto
    package shop.base;
    message Apart { Id unseen = 1; }
    `;

  test("an import is found from a folder above the importer", () => checkImports(SCHEMA));

  test("a type is sought from the innermost scope outward, among the files imported", async () => {
    expect(await references(SCHEMA, "base.proto:Id")).toEqual(["api/shop/order.proto:6", "api/shop/order.proto:7"]);
    expect(await references(SCHEMA, "Order.Id")).toEqual(["api/shop/order.proto:5", "api/shop/order.proto:9"]);
  });
});

describe("style sheets", () => {
  const SHEETS = `
    //- css/_vars.scss
    @mixin round($by) { border-radius: $by }
    //- css/parts/_index.scss
    //- css/plain.css
    @import url(reset.css) screen; /* // => css/reset.css
    */
    //- css/reset.css
    //- css/main.scss
    @use "sass:math"; // => external:sass:math
    @use "vars" as v with ($a: 1); // => css/_vars.scss
    @forward "parts"; // => css/parts/_index.scss
    @import "plain", "./gone"; // => css/plain.css, unresolved:./gone
    @import "~bootstrap/scss/grid"; // => external:~bootstrap/scss/grid
    @use "bulma/sass"; // => external:bulma/sass
    @use "vendor/grid"; // => unresolved:vendor/grid
    //- package.json
    { "dependencies": { "bulma": "1" } }
    //- css/mixins.less
    //- css/theme.less
    @import (reference) "mixins"; // => css/mixins.less
    //- main.js
    import "./css/_vars.scss"; // => css/_vars.scss
    `;

  test("imports follow each language's rules", () => checkImports(SHEETS));

  test("a sheet's importers are sheets and scripts", async () => {
    const args = { relation: "importers", targets: ["css/_vars.scss"] };
    const { answer } = await runTool("code_refs", args, makeProject(filesOf(SHEETS)));
    expect(answer.results.map(({ file }) => file)).toEqual(["css/main.scss", "main.js"]);
  });

  test("the callers of a mixin are not known, and are not said to be none", async () => {
    const args = { relation: "callers", targets: ["round"] };
    const { text } = await runTool("code_refs", args, makeProject(filesOf(SHEETS)));
    expect(text).toContain("are not followed in scss");
    const ofFile = await runTool("code_refs", { ...args, targets: ["css/_vars.scss"] }, makeProject(filesOf(SHEETS)));
    expect(ofFile.text).toContain("only its importers and imports are known");
  });
});
