import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { ASTRAGAL, astragal, serve } from "./support.js";

const { server, address } = await serve();

test("the API answers with the bytes that the command line prints", async () => {
  const body = JSON.stringify({ game: "rotla", games: 1000, seed: 1 });
  const answer = await fetch(`${address}api/simulate`, { method: "POST", body });
  assert.equal(await answer.text(), astragal("simulate rotla --games 1000 --seed 1 --format json"));
});

test("a port that is taken gets a clear message", () => {
  const { port } = new URL(address);
  const second = spawnSync(ASTRAGAL, ["serve", "--port", port], { encoding: "utf8" });
  assert.deepEqual([second.status, second.stdout], [1, ""]);
  assert.match(second.stderr, new RegExp(`port ${port} is already in use`));
});

test("Ctrl-C ends the server with 130, even in the middle of a job", async () => {
  const body = JSON.stringify({ game: "rotla", games: "1000M" });
  const answer = await fetch(`${address}api/simulate?format=ndjson`, { method: "POST", body });
  const exit = once(server, "exit");
  server.kill("SIGINT");
  await assert.rejects(answer.text());
  assert.equal((await exit)[0], 130);
});
