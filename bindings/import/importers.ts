import { babylon } from './babylon/importer.js';
import { pixi } from './pixi/importer.js';
import { quarks } from './quarks/importer.js';
import { rbxmx, roblox } from './roblox/importer.js';
import type { Importer } from './toolkit/importer.js';
import { unity } from './unity/importer.js';

/** Every format that Motes converts. The first that recognises a file reads it. */
const TABLE = [quarks, babylon, pixi, roblox, rbxmx, unity] as const;

type Row = (typeof TABLE)[number];

export type ForeignFormat = Row['format'];

/** The options of all the rows together. */
export type ForeignOptions = Row['read'] extends (input: never, options: infer All) => unknown ? All : never;

export const IMPORTERS: readonly Importer<ForeignFormat>[] = TABLE;
