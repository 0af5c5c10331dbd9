// Rates games with the openskill package. The file given has a list of games, each a list of
// [place, name, mu, sigma]. With no mu, a name's rating carries over from its last game.
"use strict";

const { readFileSync } = require("node:fs");
const { rate, rating } = require("openskill");

const known = new Map();
const outcomes = JSON.parse(readFileSync(process.argv[2], "utf8")).map((racers) => {
  const teams = racers.map(([, name, mu, sigma]) =>
    [mu === undefined ? known.get(name) ?? rating() : { mu, sigma }]);
  const after = rate(teams, { rank: racers.map(([place]) => place), tau: 25 / 300 }).flat();
  racers.forEach(([, name], index) => known.set(name, after[index]));
  return after.map(({ mu, sigma }) => [mu, sigma]);
});
console.log(JSON.stringify(outcomes));
