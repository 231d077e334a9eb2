// What counts as a number, and as the same name, wherever people write them.

export const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export const fold = (text: string) => text.replace(/[\s_-]/g, '').toLowerCase();
