// Reads Roblox's XML into a tree of instances, with properties in the forms that JSON would give them.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { MotesError } from '../../index.js';

export interface Instance {
  readonly className: string;
  readonly properties: Record<string, unknown>;
  readonly children: readonly Instance[];
}

const MOST_LEVELS = 256;

/** Studio writes control characters in strings like this, though XML forbids it. */
const CONTROL_CHARACTER = /&#(?:[0-8]|1[124-9]|2\d|3[01]);/g;

export function readInstances(text: string): Instance[] {
  if (text.startsWith('<roblox!'))
    throw new MotesError('syntax', 'this is a binary Roblox file. In Studio, save it as an XML model (.rbxmx).');
  const root = parse(text.trimStart().replace(CONTROL_CHARACTER, ' '));
  if (root?.name !== 'roblox')
    throw new MotesError('invalid-value', `expected a Roblox model, which starts with <roblox>, got <${root?.name}>.`);
  return itemsIn(root, 0);
}

/** Far quicker than reading them. */
export function countItems(text: string, className: string): number {
  const tags = text.matchAll(/<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|<Item\s[^<>]*?class=["'](\w+)/gs);
  return Array.from(tags).filter(([, name]) => name === className).length;
}

function parse(text: string): XmlElement | null {
  try {
    return parseXml(text).root;
  } catch (cause) {
    // The parser recurses, so the only other way for it to fail is a full stack.
    if (!(cause instanceof XmlError)) throw tooDeep();
    const reason = `not valid XML: ${cause.message.split(' (line ')[0]}.`;
    throw new MotesError('syntax', reason, { line: cause.line, column: cause.column, cause });
  }
}

function tooDeep(): MotesError {
  return new MotesError('limit', `over the limit of ${MOST_LEVELS} levels of XML.`);
}

function elementsIn(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (node): node is XmlElement => node instanceof XmlElement && (!name || node.name === name),
  );
}

function itemsIn(parent: XmlElement, level: number): Instance[] {
  if (level > MOST_LEVELS) throw tooDeep();
  return elementsIn(parent, 'Item').map((item) => {
    const properties = elementsIn(item, 'Properties').flatMap((list) => elementsIn(list));
    return {
      className: item.attributes.class ?? '',
      properties: Object.fromEntries(properties.map((property) => [property.attributes.name, decode(property)])),
      children: itemsIn(item, level + 1),
    };
  });
}

function decode(property: XmlElement): unknown {
  const { name: type } = property;
  const parts = elementsIn(property);
  if (type === 'Content' || type === 'ContentId')
    return parts.length > 0 ? ownText(parts.find(({ name }) => name === 'url' || name === 'uri')) : ownText(property);
  if (parts.length > 0) return Object.fromEntries(parts.map((part) => [part.name, float(ownText(part))]));
  const text = ownText(property);
  if (type === 'float') return float(text);
  if (type !== 'NumberRange' && type !== 'NumberSequence' && type !== 'ColorSequence') return text;
  const numbers = text.split(/\s+/).map(float);
  if (type === 'NumberRange') return numbers;
  // Sequences are runs of time, value and envelope, where a colour's value is three numbers.
  const width = type === 'ColorSequence' ? 5 : 3;
  return Array.from({ length: Math.ceil(numbers.length / width) }, (_, i) => {
    const [Time, ...rest] = numbers.slice(i * width, (i + 1) * width);
    return { Time, Value: width === 5 ? rest.slice(0, 3) : rest[0], Envelope: rest[width - 2] };
  });
}

function ownText(element: XmlElement | undefined): string {
  return element && elementsIn(element).length === 0 ? element.text.trim() : '';
}

/** The shortest decimal of the same float32, since Studio saves 0.1 as 0.100000001. What is no number stays text. */
function float(text: string): number | string {
  const number = Number(text);
  if (text === '' || !Number.isFinite(number)) return text;
  const short = [6, 7, 8].map((digits) => Number(number.toPrecision(digits)));
  return short.find((candidate) => Math.fround(candidate) === Math.fround(number)) ?? number;
}
