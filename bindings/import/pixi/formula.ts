// Reads the formula of a path. It is parsed into closures over a fixed set of operations, and never run as code.

type Formula = (x: number) => number;

const CONSTANTS = 'E LN2 LN10 LOG2E LOG10E PI SQRT1_2 SQRT2'.split(' ');
const FUNCTIONS = `abs acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp expm1 floor fround hypot log log10
  log1p log2 max min pow round sign sin sinh sqrt tan tanh`.split(/\s+/);
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|(?:Math\.)?\w+|\*\*|\S/g;

/** Bounds the depth of the recursion too. */
const MOST_TOKENS = 1000;

/** @throws SyntaxError, whose message can follow a colon. */
export function parseFormula(text: string): Formula {
  const tokens = [...(text.match(TOKEN) ?? [])].reverse();
  if (tokens.length > MOST_TOKENS) throw new SyntaxError(`it has over ${MOST_TOKENS} parts`);

  const take = (...wanted: string[]) => (wanted.includes(tokens.at(-1) as string) ? tokens.pop() : undefined);
  const unexpected = (token: string | undefined) =>
    new SyntaxError(token === undefined ? 'it ends too soon' : `"${token.slice(0, 40)}" is not understood there`);

  function expect(token: string): void {
    if (!take(token)) throw unexpected(tokens.at(-1));
  }

  function sum(): Formula {
    let result = product();
    for (let sign = take('+', '-'); sign; sign = take('+', '-')) {
      const [left, right] = [result, product()];
      result = sign === '+' ? (x) => left(x) + right(x) : (x) => left(x) - right(x);
    }
    return result;
  }

  function product(): Formula {
    let result = factor();
    for (let sign = take('*', '/'); sign; sign = take('*', '/')) {
      const [left, right] = [result, factor()];
      result = sign === '*' ? (x) => left(x) * right(x) : (x) => left(x) / right(x);
    }
    return result;
  }

  function factor(): Formula {
    const sign = take('+', '-');
    const base = sign ? factor() : atom();
    if (sign) return sign === '-' ? (x) => -base(x) : base;
    if (!take('**')) return base;
    const exponent = factor();
    return (x) => base(x) ** exponent(x);
  }

  function atom(): Formula {
    const token = tokens.pop();
    const name = token?.replace(/^Math\./, '') ?? '';
    if (name === 'x') return (x) => x;
    if (/^\.?\d/.test(name)) return () => Number(name);
    if (CONSTANTS.includes(name)) return () => Math[name as 'PI'];
    if (name === '(') {
      const inner = sum();
      expect(')');
      return inner;
    }
    if (!FUNCTIONS.includes(name)) throw unexpected(token);
    expect('(');
    const operands = [sum()];
    while (take(',')) operands.push(sum());
    expect(')');
    return (x) => Math[name as 'max'](...operands.map((operand) => operand(x)));
  }

  const formula = sum();
  if (tokens.length > 0) throw unexpected(tokens.at(-1));
  return formula;
}
