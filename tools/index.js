// The compiler transforms, which asconfig.json names as "./tools". It cannot name their files: asc drops the "./" from
// a path with a folder in it, and then looks for a package.

import { SourceKind } from 'assemblyscript';
import { inlineTagged } from './inline-transform.js';
import { invertLoops } from './loop-transform.js';

export default class Transforms {
  /** @param {import('assemblyscript').Parser} parser */
  afterParse(parser) {
    for (const source of parser.sources) {
      if (source.sourceKind > SourceKind.UserEntry) continue;
      inlineTagged(source);
      invertLoops(source);
    }
  }
}
