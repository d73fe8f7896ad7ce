import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { type Command, Option } from "commander";
import { count, number, numbers, refuse, repeated } from "../arguments.ts";
import { parseNumber } from "./numbers.ts";

function size(text: string): [height: number, width: number] {
  const [height, width = height, extra] = text.split(/[x,]/).map(count);
  return extra === undefined ? [height, width] : refuse("one number, or a height and a width");
}

function choice(flags: string, description: string, choices: readonly string[]): Option {
  const parse = (text: string): string =>
    choices.find((known) => known.toLowerCase() === text.toLowerCase()) ?? refuse(`one of ${choices.join(", ")}`);
  return new Option(flags, `${choices.join(", ")}: ${description}`).argParser(parse);
}

/** The options that ReadOptions describes. */
export function declareReadOptions(command: Command): void {
  command
    .optionsGroup("Pictures (each element is (byte * scale - mean) / std):")
    .option("--size <height[,width]>", "resize to this (default: the input's size, else the picture's)", size)
    .addOption(
      choice("--layout <axes>", "the order of the axes (default: by the input's dims)", ["NCHW", "NHWC", "CHW", "HWC"]),
    )
    .addOption(
      choice("--channels <order>", "the channels (default: by the input's dims)", [
        "RGB",
        "BGR",
        "RGBA",
        "BGRA",
        "GRAY",
      ]),
    )
    .option("--scale <number>", "(default: 1/255, or 1 for an input of integers)", number)
    .option("--mean <numbers>", "one, or one for each channel", numbers)
    .option("--std <numbers>", "one, or one for each channel", numbers)
    .optionsGroup("Sound:")
    .option("--sample-rate <hertz>", "resample to this rate", count)
    .option("--hop <samples>", "new samples in each frame (default: the input's length)", count)
    .optionsGroup("Tables and text:")
    .option(
      "--columns <names>",
      "the columns to feed, in the model's order",
      repeated((text) => text.split(",").map((name) => name.trim())),
    )
    .option("--header", "the first row names the columns (default: by its look)")
    .option("--no-header", "the first row is data")
    .option(
      "--missing <number>",
      "stands for an empty cell, NA or null, as in --missing NaN (default: refuse them)",
      (text) => parseNumber(text, ".") ?? refuse("a number, or NaN"),
    )
    .option("--skip-empty-rows", "rows of empty cells are gaps, not samples")
    .option("--delimiter <character>", "what parts the cells, or tab (default: by the file's look)", (text) =>
      ["tab", "\\t"].includes(text) ? "\t" : /^[^"\r\n]$/.test(text) ? text : refuse("one character, or tab"),
    )
    .addOption(choice("--decimal <mark>", "the decimal mark (default: by the numbers' look)", ["point", "comma"]))
    .option(
      "--encoding <name>",
      "of files with no byte-order mark (default: utf-8)",
      (text) => normalizeEncoding(text) ?? refuse("a name such as windows-1252"),
    );
}
