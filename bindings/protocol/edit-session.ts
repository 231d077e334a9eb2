// What the editor's page and its server say to each other.

/** The files that a server may write. */
export type Slot = 'effect' | 'offsets';

/** A digest of a file's bytes, or null when there is no such file. */
export type Version = string | null;

/** A file as it is now. It is also the body of a save, with the version that the save expects to replace. */
export interface Contents {
  /** A save does not choose its file by this. It only shows up a page that an earlier server on the port left open. */
  readonly path: string;
  readonly text: string;
  readonly version: Version;
}

export interface ServedFile extends Contents {
  readonly name: string;
}

/** What became of another tool's file. */
export interface Conversion {
  readonly name: string;
  readonly tool: string;
  readonly warnings: readonly string[];
}

export interface ServedModel {
  readonly name: string;
  readonly url: string;
  /** A page never learns the path of a file that it is given, so these tell this model from another of its name. */
  readonly size: number;
  readonly lastModified: number;
  readonly offsets: ServedFile;
}

export interface Session {
  readonly effect: ServedFile;
  readonly conversion?: Conversion;
  /** The URL of each plugin file. */
  readonly plugins: readonly string[];
  readonly model?: ServedModel;
}
