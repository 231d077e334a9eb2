// The page of error codes, from the comments on `MotesErrorCode`.
import { commentsIn, sourceOf } from './comments.js';
import { page, table } from './markdown.js';

const WARNING = /^Warning: (.)/;

export function errorsPage() {
  const rows = commentsIn(sourceOf('bindings/core/checks/errors.ts')).flatMap(({ text, code }) => {
    const name = code.match(/^\| '(.+)'/)?.[1];
    return name ? [[`\`${name}\``, text]] : [];
  });
  const errors = rows.filter(([, text]) => !WARNING.test(text));
  const warnings = rows
    .filter(([, text]) => WARNING.test(text))
    .map(([name, text]) => [name, text.replace(WARNING, (_, first) => first.toUpperCase())]);
  return page('the comments in bindings/core/checks/errors.ts', [
    '# Error codes',
    'Everything that Motes throws is a `MotesError`. Its `code` keeps its meaning in later releases, though its message may improve. Its `path` names the setting at fault, such as `emitters[0].lifetime.min`.',
    table(['Code', 'Cause'], errors),
    '## Warnings',
    "A warning is a `MotesError` too, but is not thrown. It goes to `onWarning`, or comes back in a report's `warnings`.",
    table(['Code', 'Cause'], warnings),
  ]);
}
