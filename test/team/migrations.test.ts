import { createHash } from "node:crypto";
import { connect, migrate } from "../../src/hosts/server/store/database.ts";
import { MIGRATIONS } from "../../src/hosts/server/store/migrations.ts";
import { describeWithPostgres, newDatabase, query } from "./support/postgres.ts";

const names = Object.keys(MIGRATIONS);

test("released migrations never change, since databases have already had them", () => {
  const digests = names.map(
    (name) => `${name} ${createHash("sha256").update(MIGRATIONS[name]).digest("hex").slice(0, 8)}`,
  );
  expect(digests).toEqual(["0001-access 9cc352a8", "0002-code a3b39e6c"]);
});

describeWithPostgres("the tests of canopy serve's migrations", () => {
  const migrateAt = (url, steps = MIGRATIONS) => {
    const db = connect(url);
    return migrate(db, steps).finally(() => db.destroy());
  };

  test("servers that start together apply each step once", async () => {
    const url = await newDatabase();
    expect((await Promise.all([1, 2, 3, 4].map(() => migrateAt(url)))).flat()).toEqual(names);
  });

  test("an older database keeps its data, a failed upgrade changes nothing, and a newer database is refused", async () => {
    const url = await newDatabase();
    await migrateAt(url, { [names[0]]: MIGRATIONS[names[0]] });
    await query(url, "insert into canopy.settings values ('signing key', 'kept')");
    const failing = { ...MIGRATIONS, "9999-next": "delete from canopy.settings; select 1 / 0" };
    await expect(migrateAt(url, failing)).rejects.toThrow("division by zero");
    expect(await migrateAt(url)).toEqual(names.slice(1));
    expect(await query(url, "select value from canopy.settings")).toEqual([{ value: "kept" }]);
    await migrateAt(url, { ...MIGRATIONS, "9999-next": "select" });
    await expect(migrateAt(url)).rejects.toThrow("A newer canopy has migrated this database (9999-next)");
  });
});
