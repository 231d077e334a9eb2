import ts from 'typescript';

/** How far to follow an argument into its options, and a result into its members. */
const DEPTH = 2;

/**
 * What the declarations promise of each exported name, as facts that a later build may add to but not take from: its
 * members, its arguments and their options, which of them may be left out or written to, and the words of a union.
 * @param {import('./build.js').Build} build
 */
export function declarationsOf(build) {
  const entries = Object.entries(build.manifest.exports).flatMap(([entry, target]) =>
    typeof target === 'string' ? [] : [[entry, build.path(target.types)]],
  );
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ESNext, strict: true, types: [] },
  );
  const checker = program.getTypeChecker();

  /** @param {ts.Declaration | undefined} node */
  const isOwn = (node) => node !== undefined && !node.getSourceFile().fileName.includes('/node_modules/');
  /** @type {Record<string, string[]>} */
  const found = {};
  /** Classes and `Field` have entries of their own, and are mentioned too often to list again each time. */
  const listedOnce = new Set();

  /** @type {(type: ts.Type, path: string, depth: number) => string[]} */
  const factsOf = (type, path, depth) => {
    if (type.isUnion()) return type.types.flatMap((form) => factsOf(form, path, depth));
    if (type.isStringLiteral()) return [`${path} = "${type.value}"`];
    if (depth > DEPTH || (depth > 0 && listedOnce.has(type.symbol))) return [];
    const calls = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    return [
      ...calls.flatMap((call) => callFacts(call, path, depth)),
      ...type.getProperties().flatMap((member) => memberFacts(member, path, depth)),
    ];
  };

  /** @type {(call: ts.Signature, path: string, depth: number) => string[]} */
  const callFacts = (call, path, depth) => {
    if (!isOwn(call.declaration)) return [];
    const given = call.parameters.flatMap((parameter, index) => {
      const [node, place] = [parameter.valueDeclaration, `${path}(${index})`];
      const isOptional = node && ts.isParameter(node) && checker.isOptionalParameter(node);
      return [
        place,
        ...(isOptional ? [`${place}?`] : []),
        ...factsOf(checker.getTypeOfSymbol(parameter), place, DEPTH),
      ];
    });
    const result = checker.getAwaitedType(call.getReturnType());
    return [`${path}()`, ...given, ...(result ? factsOf(result, `${path}()`, depth + 1) : [])];
  };

  /** @type {(member: ts.Symbol, path: string, depth: number) => string[]} */
  const memberFacts = (member, path, depth) => {
    const [node] = member.declarations ?? [];
    if (!isOwn(node) || member.name.startsWith('#')) return [];
    const modifiers = ts.getCombinedModifierFlags(node);
    if (modifiers & ts.ModifierFlags.NonPublicAccessibilityModifier) return [];
    const place = `${path}.${member.name.replace(/^__(@\w+)@\d+$/, '$1')}`;
    const isWritable =
      member.flags & ts.SymbolFlags.SetAccessor ||
      (ts.isPropertyDeclaration(node) && !(modifiers & ts.ModifierFlags.Readonly));
    return [
      place,
      ...(member.flags & ts.SymbolFlags.Optional ? [`${place}?`] : []),
      ...(isWritable ? [`${place} is writable`] : []),
      ...factsOf(checker.getTypeOfSymbol(member), place, depth + 1),
    ];
  };

  const exported = entries.flatMap(([entry, file]) => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`${file} is missing. Run \`npm run build\`.`);
    return checker.getExportsOfModule(module).map((alias) => ({
      key: `${entry} ${alias.name}`,
      symbol: alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
    }));
  });
  for (const { symbol } of exported)
    if (symbol.flags & ts.SymbolFlags.Class || symbol.name === 'Field') listedOnce.add(symbol);
  for (const { key, symbol } of exported) {
    const type = symbol.flags & ts.SymbolFlags.Type ? factsOf(checker.getDeclaredTypeOfSymbol(symbol), 'type', 0) : [];
    const value = symbol.flags & ts.SymbolFlags.Value ? factsOf(checker.getTypeOfSymbol(symbol), 'value', 0) : [];
    found[key] = [...new Set([...type, ...value])];
  }
  return found;
}
