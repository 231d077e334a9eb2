// Shader functions, and how GLSL and WGSL spell them. The GLSL keeps to ES 1.00, which WebGL 1 and PixiJS compile.

export type Language = 'glsl' | 'wgsl';
export type ValueType = 'float' | 'vec2' | 'vec3' | 'vec4' | 'mat4';

/** The same code in each language. */
export type Code = Readonly<Record<Language, string>>;

/** A plain function: it reads no attribute, uniform or texture, so that any engine can call it. */
export interface ShaderFunction {
  readonly name: string;
  readonly parameters: Readonly<Record<string, ValueType>>;
  readonly returns: ValueType;
  readonly body: Code;
}

const WGSL_TYPES = { float: 'f32', vec2: 'vec2f', vec3: 'vec3f', vec4: 'vec4f', mat4: 'mat4x4f' } as const;

export function typeName(type: ValueType, language: Language): string {
  return language === 'glsl' ? type : WGSL_TYPES[type];
}

export function typeOfSize(size: number): ValueType {
  return size > 1 ? (`vec${size}` as ValueType) : 'float';
}

export function identityMatrix(language: Language): string {
  return language === 'glsl' ? 'mat4(1.0)' : 'mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)';
}

/** Code that differs between the languages only in its names of types. */
export function inBoth(write: (language: Language) => string): Code {
  return { glsl: write('glsl'), wgsl: write('wgsl') };
}

/** A name and its type, as in a list of parameters. */
export function declare(name: string, type: ValueType, language: Language): string {
  return language === 'glsl' ? `${type} ${name}` : `${name}: ${WGSL_TYPES[type]}`;
}

/** The start of a statement that makes a variable. */
export function local(name: string, type: ValueType, language: Language): string {
  return `${language === 'wgsl' ? 'var ' : ''}${declare(name, type, language)}`;
}

export function define(functions: readonly ShaderFunction[], language: Language): string {
  const definitions = functions.map(({ name, parameters, returns, body }) => {
    const list = Object.entries(parameters).map(([input, type]) => declare(input, type, language));
    const head = `${name}(${list.join(', ')})`;
    return `${language === 'glsl' ? `${returns} ${head}` : `fn ${head} -> ${WGSL_TYPES[returns]}`} {\n${body[language]}\n}`;
  });
  return definitions.join('\n');
}

/** A call, in either language. A parameter that is not in `inputs` is passed the variable of its own name. */
export function call({ name, parameters }: ShaderFunction, inputs: Readonly<Record<string, string>> = {}): string {
  const list = Object.keys(parameters).map((input) => inputs[input] ?? input);
  return `${name}(${list.join(', ')})`;
}
