// Usage: node play.js STORY.ink [PLAYS.json]
// Compiles the story, and plays it from the top once for each list of choices in PLAYS.json.
// Prints, as JSON, the pages of each play. Any warning or error is a failure.
// Without PLAYS.json, it prints a page on one line, and reads a choice, until its input ends.
"use strict";

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { Compiler, CompilerOptions } = require("inkjs/full");

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

function readPage(story) {
  const lines = story.ContinueMaximally().split("\n").filter(Boolean);
  return { lines, choices: story.currentChoices.map((choice) => choice.text) };
}

function play(story, choices) {
  story.ResetState();
  const pages = [readPage(story)];
  for (const choice of choices) {
    const page = pages.at(-1);
    if (!page.choices.includes(choice)) {
      throw new Error(`page ${pages.length} has no "${choice}": ${JSON.stringify(page)}`);
    }
    story.ChooseChoiceIndex(page.choices.indexOf(choice));
    pages.push(readPage(story));
  }
  return pages;
}

const [source, plays] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const story = new Compiler(source, new CompilerOptions(null, [], false, complain)).Compile();
story.onError = complain;
if (plays) {
  console.log(JSON.stringify(JSON.parse(plays).map((choices) => play(story, choices))));
} else {
  console.log(JSON.stringify(readPage(story)));
  createInterface({ input: process.stdin }).on("line", (choice) => {
    story.ChooseChoiceIndex(story.currentChoices.findIndex(({ text }) => text === choice));
    console.log(JSON.stringify(readPage(story)));
  });
}
