import { describe, expect, test } from "vitest";
import { echo, file, modelFile, read } from "./support.ts";

const open = echo("float32", ["rows", "columns"]);

// As pandas writes a table whose index is 10, 2: the order of the rows is not that of their numbers.
describe.each([
  ["records", "t.json", '[{"b":1.5,"a":2,"c":3},{"a":5,"b":4,"c":6}]'],
  ["columns", "t.json", '{"b":{"10":1.5,"2":4},"a":{"10":2,"2":5},"c":{"10":3,"2":6}}'],
  ["index", "t.json", '{"10":{"b":1.5,"a":2,"c":3},"2":{"b":4,"a":5,"c":6}}'],
  ["split", "t.json", '{"columns":["b","a","c"],"index":[10,2],"data":[[1.5,2,3],[4,5,6]]}'],
  [
    "table",
    "t.json",
    '{"schema":{"primaryKey":["index"]},"data":[{"index":10,"b":1.5,"a":2,"c":3},{"index":2,"b":4,"a":5,"c":6}]}',
  ],
  ["lines", "t.jsonl", '{"b":1.5,"a":2,"c":3}\r\n\r\n{"b":4,"a":5,"c":6}\r\n'],
  ["lines named .json", "t.json", '{"b":1.5,"a":2,"c":3}\n{"b":4,"a":5,"c":6}'],
])("a table as %s", (_, name, content) => {
  test("gives its rows", async () => {
    expect(await read(open, file(name, content))).toMatchObject({ dims: [2, 3], data: [1.5, 2, 3, 4, 5, 6] });
  });

  test("gives the columns that are asked for", async () => {
    expect((await read(open, file(name, content), "--columns", "A,b")).data).toEqual([2, 1.5, 5, 4]);
  });
});

test("numbered rows and columns are told apart by the input's width, or not at all", async () => {
  const path = file("t.json", '{"0":{"0":1,"1":4},"1":{"0":2,"1":5},"2":{"0":3,"1":6}}');
  expect((await read(echo("float32", ["rows", 3]), path)).data).toEqual([1, 2, 3, 4, 5, 6]);
  await expect(read(open, path)).rejects.toThrow('orient="records"');
});

test.each([
  ["cells", '{"b":1,"a":5}\n{"b":2,"a":9}', 1, [4, 7]],
  ["arrays", '{"b":[1,1],"a":[5,6]}\n{"b":[2,2],"a":[9,3]}', 2, [4, 5, 7, 1]],
])("records of %s feed the inputs that they name", async (_, content, width, differences) => {
  const type = ["float32", ["rows", width]];
  const model = modelFile("difference.onnx", { inputs: { a: type, b: type }, nodes: ["y = Sub(a, b)"] });
  expect((await read(model, file("t.jsonl", content))).data).toEqual(differences);
});

test.each(['[{"a":1,"b":2},{"a":null}]', "[[1,2],[null,null]]"])("%s needs --missing", async (content) => {
  const path = file("t.json", content);
  await expect(read(open, path)).rejects.toThrow("--missing NaN");
  expect((await read(open, path, "--missing", "-1")).data).toEqual([1, 2, -1, -1]);
});

test("integers past 2^53 stay exact", async () => {
  const [model, data] = [echo("int64", [1, 2]), ["9007199254740993", "-9223372036854775807"]];
  for (const content of [`[[${data}]]`, `[{"a":${data[0]},"b":${data[1]}}]`])
    expect((await read(model, file("t.json", content))).data).toEqual(data);
  expect((await read(model, `x=${data}`)).data).toEqual(data);
  expect((await read(open, file("t.json", "[[100000000000000000000, -Infinity]]"))).data).toEqual([1e20, "-Infinity"]);
});

test("text stays text", async () => {
  const path = file("t.json", String.raw`[{"x":" 007\/\ud83d\ude00\\n"},{"x":"NA"}]`);
  expect((await read(echo("string", ["rows"]), path)).data).toEqual([" 007/😀\\n", "NA"]);
});

test("a broken line is named", async () => {
  await expect(read(open, file("t.jsonl", "[1]\n\n[2 3]\n"))).rejects.toThrow(/not JSON.*line 3/);
});
