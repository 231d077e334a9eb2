// What a format has to say of itself. `importEffect`, `motes import` and the editor's Open know nothing else of it.
import type { Imported } from './result.js';
import type { Source } from './source.js';

/** One option of an importer, and how the command takes it. Importers that share a name share its flag. */
export interface ImporterOption {
  /**
   * `names` is a flag that may be repeated, and names files that the command must not overwrite. `table` is one number,
   * or one for each of several names.
   */
  readonly kind: 'flag' | 'number' | 'vector' | 'names' | 'table';
  /** What the help calls its value, such as `PIXELS`. */
  readonly value: string;
  readonly help: string;
  /** The flag's name, in camel case, where it is not the option's. */
  readonly flag?: string;
  /** Said in place of a warning about this option, in the editor, where the remedy is a companion file. */
  readonly withoutCompanion?: string;
}

/** A file that came with the one being imported: a texture, a material or a mesh. Nothing is read until it is asked for. */
export interface Companion {
  /** From the imported file's folder, with forward slashes. */
  readonly path: string;
  bytes(): Promise<Uint8Array>;
  /** What an effect should call it: a data URL in the editor, and a path from the written file in the command. */
  url(): Promise<string>;
  /** In pixels. Rejects if it is not an image that can be read here. */
  imageSize(): Promise<{ readonly width: number; readonly height: number }>;
}

/** Reading files takes time and importers are synchronous, so companions reach an importer as options. */
export interface Companions<Options> {
  /** Matches the names of the files that may be of use. */
  readonly names: RegExp;
  /**
   * Whether the command looks for them beside the file, or in all the folders below too. That suits a format that says
   * which files it needs. The editor always has just those that were opened with it.
   */
  readonly search: 'nowhere' | 'beside' | 'below';
  /** A search starts instead from the nearest folder of this name that holds the file. */
  readonly project?: string;
  /** Paths from the file's folder, which the command also tries. `typed` has the options that were given as flags. */
  named?(text: string, typed: object): readonly string[];
  /** Where a file may be either, and only such files are opened together: those to import. */
  mainAmong?(files: readonly Companion[]): Promise<Companion[]>;
  /** Called when there is at least one. The user's own options win over these. */
  toOptions(files: readonly Companion[], text: string): Promise<Options>;
}

interface Description<Format extends string, Options> {
  /** What `importEffect` reports. */
  readonly format: Format;
  /** The program that writes it, such as `Pixi`. */
  readonly tool: string;
  /** What a sentence calls such a file, such as `a Pixi config`. */
  readonly title: string;
  /** How to tell one, for someone whose file was not recognised. */
  readonly sign: string;
  /** `null` is an option with no flag, which only code and companions give. */
  readonly options: Readonly<Record<keyof Options, ImporterOption | null>> &
    Readonly<Record<string, ImporterOption | null>>;
  readonly companions?: Companions<Options>;
  /** A command line for the help, from the file's name on. */
  readonly example?: string;
}

/** A format that is JSON. Comments and trailing commas have been dealt with. */
export interface JsonImporter<Format extends string, Options> extends Description<Format, Options> {
  readonly syntax: 'json';
  recognises(json: Source): boolean;
  read(json: object, options: Options): Imported;
}

/** Any other format. These are asked first, so they should tell from how the text starts. */
export interface TextImporter<Format extends string, Options> extends Description<Format, Options> {
  readonly syntax: 'text';
  recognises(text: string): boolean;
  read(text: string, options: Options): Imported;
}

export type Importer<Format extends string = string, Options = object> =
  JsonImporter<Format, Options> | TextImporter<Format, Options>;
