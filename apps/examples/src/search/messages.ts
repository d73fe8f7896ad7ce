export interface Search {
  /** The address of Hugging Face's hub, or of a mirror of it. */
  readonly hub: string | null;
  readonly query: string;
  readonly passages: readonly string[];
}

export interface Match {
  readonly text: string;
  /** The cosine of the two embeddings. */
  readonly score: number;
}

/** Each search ends in matches or an error. The first is preceded by the download's progress. */
export type News =
  | { readonly loaded: number; readonly total: number }
  | { readonly matches: readonly Match[]; readonly milliseconds: number }
  | { readonly error: string };
