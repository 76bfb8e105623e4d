import { check } from "../support/rename.ts";

describe("JavaScript and TypeScript", () => {
  test("imports, re-exports, aliases and shorthands", () =>
    check(
      "a.ts:mix",
      "blend",
      `
      //- a.ts
      export function «mix»(a: string): void;
      export function «mix»(a) { return \`mix \${«mix»(a)} é\`; } // mix
      export default «mix»;
      //- index.ts
      export { «mix», «mix» as stir } from "./a";
      export * as all from "./a";
      //- b.ts
      import { «mix», stir, all } from "./index";
      import other from "./a";
      const tools = { «mix|mix: blend», stir };
      tools.mix(all.«mix»(), stir(), other());
      { const { «mix|blend: mix» } = all; mix(); }
      const f = (mix) => mix;
      //- c.ts
      function mix() {}
      mix();
      //- d.vue
      <script>import { «mix» } from "./a";</script>
      //- e.astro
      import { mix } from "./a"; ?other file type
    `,
    ));

  test("members, through interfaces, literals and shapes that are passed", () =>
    check(
      "Loud.ring",
      "chime",
      `
      //- a.ts
      export interface Horn { «ring»(): void }
      export class Loud implements Horn { «ring»() {} }
      class Louder extends Loud { override «ring»() { super.«ring»(); } }
      class Duck { «ring»() {} }
      class Phone { ring() {} } ?same shape
      function use(h: Horn, list: Horn[], x: any) {
        h["«ring»"]();
        x.ring(); ?unknown receiver
        return Reflect.get(h, "ring"); ?string
      }
      const ring = () => {};
      use(new Duck(), [{ «ring|chime: ring» }], new Phone().ring());
      const made = (): Horn => ({ «ring»() {} });
      class Goose { «ring»() {} }
      class Swan { «ring»() {} horn() { return this as Horn; } }
      function hatch(): Horn { return new Goose(); }
      const cast = { «ring»() {} } as Horn;
      function take({ «ring|chime: ring» = f }: Horn) { ring(); }
    `,
    ));

  test("a parameter property", () =>
    check(
      "A.size",
      "count",
      `
      //- a.ts
      class A { constructor(private «size»: number) { use(«size»); } f() { this.«size» = this.«size» + 1; } }
    `,
    ));

  test("CommonJS, prototypes and JSDoc", async () => {
    const fixture = `
      //- a.js
      function (Door)() { this.[open] = this.[open].bind(this); }
      (Door).prototype.[open] = function () {};
      module.exports = { (Door) };
      //- b.js
      const { (Door) } = require("./a");
      /** @param {(Door)} door a Door */
      function f(door) { door.[open](); return new (Door)().[open](); }
    `;
    await check("Door", "Gate", fixture.replaceAll("(Door)", "«Door»").replaceAll("[open]", "open"));
    await check("Door.open", "swing", fixture.replaceAll("(Door)", "Door").replaceAll("[open]", "«open»"));
  });

  test("a member that a JSDoc type requires", () =>
    check(
      "A.run",
      "go",
      `
      //- a.js
      /**
       * @typedef {object} Job
       * @property {() => void} «run» what to run
       */
      class A { «run»() {} }
      /** @param {Job} job */
      function start(job) { job.«run»(); }
      start(new A());
    `,
    ));

  test("components and private names", async () => {
    await check("Box", "Crate", "//- a.tsx\nconst «Box» = () => null;\nconst x = <«Box» a={1}>A Box</«Box»>;\n");
    await check(
      "Props.size",
      "width",
      `
      //- a.tsx
      interface Props { «size»: number }
      function Box({ «size|width: size» }: Props) { return <input size={size} />; }
      const x = <Box «size»={1} />;
    `,
    );
    await check("A.#n", "#m", "//- a.js\nclass A { «#n» = 1; n = 2; f() { return this.«#n» + this.n; } }\n");
  });
});
