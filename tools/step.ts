/** One file that the build makes. Every module in `tools/steps` exports one, or a list, as its default. */
export interface BuildStep {
  /** Globs from the project's root. The step runs when one of these files is newer than `output`. */
  readonly sources: readonly string[];
  readonly output: string;
  run(): Promise<void>;
}
