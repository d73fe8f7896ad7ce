// Which of the files that were dropped are a model and its weights.
import { fromEvent } from "file-selector";

export interface Dropped {
  readonly file: File;
  /** With the folders that were dropped around it, such as `export/onnx/model.onnx`. */
  readonly path: string;
}

export interface ModelFiles {
  readonly model: Dropped;
  /** By the names that the model gives them. */
  readonly weights: ReadonlyMap<string, File>;
}

const segmentsOf = (path: string): string[] => path.split(/[\\/]/).filter((part) => part !== "" && part !== ".");

/** The files of a drop or of a file input's change, with those inside folders. */
export async function filesOf(event: Event): Promise<Dropped[]> {
  const files = (await fromEvent(event)).filter((entry) => entry instanceof File);
  const dropped = files.map((file) => ({ file, path: segmentsOf(file.path || file.name).join("/") }));
  // The shallowest come first, and so win where names are equal.
  return dropped.sort((a, b) => segmentsOf(a.path).length - segmentsOf(b.path).length || a.path.localeCompare(b.path));
}

export const isModel = ({ path }: Dropped): boolean => /\.onnx$/i.test(path);

function find(
  locations: readonly string[],
  dropped: readonly Dropped[],
  isAt: (path: string, location: string) => boolean,
): Map<string, File> {
  return new Map(
    locations.flatMap((location) => {
      const segments = segmentsOf(location);
      // A file that comes by itself has lost its folders.
      const found =
        dropped.find(({ path }) => isAt(path, segments.join("/"))) ??
        dropped.find(({ path }) => path === segments.at(-1));
      return found ? [[location, found.file] as const] : [];
    }),
  );
}

/** Among files that came with the model. Another folder's file of the same name may be another model's. */
export function weightsBeside(
  model: Dropped,
  locations: readonly string[],
  dropped: readonly Dropped[],
): Map<string, File> {
  const folder = model.path.replace(/[^/]*$/, "");
  return find(locations, dropped, (path, location) => path === folder + location);
}

/** Among files that came later, in any folder. */
export function weightsAmong(locations: readonly string[], dropped: readonly Dropped[]): Map<string, File> {
  return find(locations, dropped, (path, location) => `/${path}`.endsWith(`/${location}`));
}
