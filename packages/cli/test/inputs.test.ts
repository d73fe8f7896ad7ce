import { describe, expect, test } from "vitest";
import { echo, file, json, read, sardonyx } from "./support.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("a table", () => {
  const model = echo("float32", ["rows", 2]);

  test.each([
    ["clean", "length,width\n1.5,2\n3,-4.25\n"],
    ["without a header", "1.5,2\n3,-4.25"],
    ["with semicolons and decimal commas", "length;width\n1,5;2\n3;-4,25\n"],
    ["with a byte-order mark and CRLF", "\ufefflength,width\r\n1.5,2\r\n3,-4.25\r\n"],
    ["with a title and blank rows", "Flowers of 2024\n\nlength,width\n1.5,2\n\n3,-4.25\n,\n\n"],
    ["with the index of pandas", ",length,width\n7,1.5,2\n3,3,-4.25\n"],
    ["with that index, and numbered columns", ",0,1\n0,1.5,2\n1,3,-4.25\n"],
    ["under NumPy's header", "# length width\n1.5e+00 2.0e+00\n3.0e+00 -4.25e+00\n"],
    ["among comments", '# run 3, of "2024\n# 2 2\n1.5 2\n# 7 8\n3 -4.25\n# end; 5\n'],
    ["with tabs, in UTF-16", utf16("length\twidth\n1.5\t2\n3\t-4.25\n")],
    ["with quoted decimal commas", 'length,width\n"1,5",2\n3,"-4,25"\n'],
  ])("is read %s", async (_, content) => {
    expect(await read(model, file("table.csv", content))).toMatchObject({ dims: [2, 2], data: [1.5, 2, 3, -4.25] });
  });

  test("keeps or skips a row of empty cells, as it is told", async () => {
    const path = file("table.csv", "a,b\n1,NA\n,\n3,4\n,\n");
    expect((await read(model, path, "--missing", "NaN")).data).toEqual([1, "NaN", "NaN", "NaN", 3, 4, "NaN", "NaN"]);
    expect((await read(model, path, "--missing", "0", "--skip-empty-rows")).data).toEqual([1, 0, 3, 4]);
  });

  test("keeps a sample whose text starts like a comment", async () => {
    const path = file("table.csv", "name,a,b\n# 1,1,2\n# 2,3,4\n");
    expect((await read(model, path, "--columns", "a,b")).data).toEqual([1, 2, 3, 4]);
  });

  test("tells of the empty rows at its end", async () => {
    expect((await sardonyx("run", model, file("table.csv", "a,b\n1,2\n,\n"))).stderr).toMatch(/line 3.*left out/);
  });

  test("does not guess whether an input of open width takes only the column of its name", async () => {
    const [open, path] = [echo("float32", ["rows", "columns"]), file("table.txt", "# x y\n1 2\n3 4\n")];
    expect((await json("run", open, path)).error.message).toContain("--columns");
    expect((await read(open, path, "--columns", "y,x")).data).toEqual([2, 1, 4, 3]);
  });

  test("has its columns found in any case and order", async () => {
    const path = file("table.csv", "Name,PETAL WIDTH,Petal Length\nrose,2,1.5\n");
    expect((await read(model, path, "--columns", "petal_length,petal_width")).data).toEqual([1.5, 2]);
  });

  test.each([
    ["a,b\n1,2\n3,x\n", /[Ll]ine 3.*"x"/],
    ["a,b\n1,2\n3,\n", /[Ll]ine 3.*empty/],
    ["a,b\n1,2\n3,4,5\n6,7\n", /[Ll]ine 3/],
    ["a,b\n", /no row|No row/],
    ["a,b\n1,2\n,\n3,4\n", /Line 3 has only empty cells/],
    ["a,b\n,\n3,4\n", /Line 2 has only empty cells/],
    ['a\n1\n""\n3\n', /Line 3 has only empty cells/],
    ["a,b\nNA,NA\n3,4\n", /Line 2.*"NA".*--missing/],
    ["# note\n# a,b\n1,2\n# note\n#N/A,4\n", /Line 5, column 1 \("a"\)/],
  ])("such as %j is refused with the place", async (content, cause) => {
    expect((await json("run", model, file("table.csv", content))).error.message).toMatch(cause);
  });
});

test.each([
  "[[1.5, 2]]",
  '\ufeff{"x": [[1.5, 2]]}\r\n',
  '{"dims": [1, 2], "data": [1.5, 2]}',
  "// a comment\n[[1.5, 2,],]",
])("the JSON %j is read", async (content) => {
  expect((await read(echo("float32", ["rows", 2]), file("input.json", content))).data).toEqual([1.5, 2]);
});

test.each([
  ["labels.txt", "cat\ndog, small\nfox\n"],
  ["labels.txt", "\ufeffcat\r\ndog, small\r\nfox\r\n\r\n"],
  ["labels.csv", 'Index;Label\n1;cat\n2;"dog, small"\n3;fox\n'],
  ["labels.json", '["cat", "dog, small", "fox"]'],
  ["config.json", '{"id2label": {"0": "cat", "1": "dog, small", "2": "fox"}}'],
])("labels are read from %s as %j", async (name, content) => {
  const { top } = await json("run", echo("float32", [1, 3]), "x=0.1,0.7,0.2", "--labels", file(name, content));
  expect(top.y[0].map(({ label }) => label)).toEqual(["dog, small", "fox", "cat"]);
});
