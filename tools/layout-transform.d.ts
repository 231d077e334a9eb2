import { Transform } from 'assemblyscript/asc';

export default class Layout extends Transform {
  /** After a compilation, the contents of generated/layout.ts. */
  text: string;
}
