// Generates the API reference from the TSDoc of every entry point in package.json.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Application, Converter, ReflectionFlag, ReflectionKind } from 'typedoc';

/** @type {Record<string, { types?: string }>} */
const exported = JSON.parse(readFileSync('package.json', 'utf8')).exports;

/** The name that users import, and its source. */
export const ENTRY_POINTS = Object.entries(exported).flatMap(([path, { types }]) =>
  types
    ? { name: `motes${path.slice(1)}`, source: types.replace(/^\.\/dist\/types(.*)\.d\.ts$/, 'bindings$1.ts') }
    : [],
);

const MARKDOWN = {
  plugin: ['typedoc-plugin-markdown'],
  entryFileName: 'index',
  hidePageHeader: true,
  useCodeBlocks: true,
  expandParameters: true,
  sanitizeComments: true,
  indexFormat: 'table',
  parametersFormat: 'table',
  propertiesFormat: 'table',
  enumMembersFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideSources: true },
};

/** @param {'html' | 'markdown'} format @param {string} folder */
export async function writeReference(format, folder) {
  const app = await Application.bootstrapWithPlugins({
    name: 'API reference',
    entryPoints: ENTRY_POINTS.map(({ source }) => source),
    outputs: [{ name: format, path: folder }],
    readme: 'none',
    sortEntryPoints: false,
    sort: ['source-order'],
    disableSources: true,
    // What a view inherits from its engine would bury its own members.
    excludeExternals: true,
    // `npm run typecheck` does that.
    skipErrorChecking: true,
    validation: { notExported: false },
    logLevel: 'Warn',
    ...(format === 'markdown' && MARKDOWN),
  });
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.parent?.isProject()) return;
    const file = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName ?? '';
    reflection.name = ENTRY_POINTS.find(({ source }) => resolve(source) === resolve(file))?.name ?? reflection.name;
  });
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    listAccessorsAsProperties(project);
    linkToCore(project);
  });
  const project = await app.convert();
  if (project) {
    app.validate(project);
    await app.generateOutputs(project);
  }
  if (!project || app.logger.hasErrors()) throw new Error('The API reference could not be generated.');
}

/**
 * A comment may link to a name of the core, such as MotesError, that its file does not import.
 * @param {import('typedoc').ProjectReflection} project
 */
function linkToCore(project) {
  for (const { comment } of Object.values(project.reflections)) {
    const parts = comment ? [...comment.summary, ...comment.blockTags.flatMap(({ content }) => content)] : [];
    for (const part of parts)
      if (part.kind === 'inline-tag') part.target ??= project.getChildByName(['motes', part.text]);
  }
}

/**
 * To a user they are properties, and one row says as much as two signatures. A setter with more to say keeps its own.
 * @param {import('typedoc').ProjectReflection} project
 */
function listAccessorsAsProperties(project) {
  for (const member of project.getReflectionsByKind(ReflectionKind.Accessor)) {
    if (!member.isDeclaration()) continue;
    const { getSignature: getter, setSignature: setter } = member;
    if (!getter || (setter && (setter.comment || `${setter.parameters?.[0].type}` !== `${getter.type}`))) continue;
    Object.assign(member, { kind: ReflectionKind.Property, type: getter.type, comment: getter.comment });
    member.setFlag(ReflectionFlag.Readonly, !setter);
    member.getSignature = member.setSignature = undefined;
  }
}
