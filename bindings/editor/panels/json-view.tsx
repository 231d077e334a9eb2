import { defaultKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, foldGutter, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, type EditorState } from '@codemirror/state';
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { effect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MotesError } from '../../index.js';
import { errors, setText, text, warnings } from '../model/document.js';
import { wantedPlace } from '../model/workspace.js';

const TOKEN = /^(?:"(?:\\.|[^"\\])*"|[\w.+-]+|.)/;

const fromOutside = Annotation.define<boolean>();

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--code-key)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-number)' },
]);

/** It has no history of its own: typing goes into the editor's, with every other edit. */
export function JsonView() {
  const parent = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: text.peek(),
      extensions: [
        lintGutter(),
        lineNumbers(),
        foldGutter(),
        drawSelection(),
        highlightActiveLine(),
        bracketMatching(),
        indentOnInput(),
        json(),
        syntaxHighlighting(COLORS),
        keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ 'aria-label': 'Effect JSON' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
            setText(state.doc.toString(), 'typing');
        }),
      ],
    });
    const stop = effect(() => {
      follow(view, text.value);
      const mark = (severity: Diagnostic['severity']) => (fault: MotesError) => ({
        ...rangeOf(view.state, fault),
        severity,
        message: fault.reason,
      });
      view.dispatch(
        setDiagnostics(view.state, [...errors.value.map(mark('error')), ...warnings.value.map(mark('warning'))]),
      );
      if (!wantedPlace.value) return;
      view.dispatch({ selection: { anchor: rangeOf(view.state, wantedPlace.value).from }, scrollIntoView: true });
      view.focus();
      wantedPlace.value = undefined;
    });
    return () => {
      stop();
      view.destroy();
    };
  }, []);

  return <div ref={parent} class="json-view" />;
}

/** Changes only what differs, so that the cursor and the scroll position stay. */
function follow(view: EditorView, next: string): void {
  const old = view.state.doc.toString();
  if (old === next) return;
  const shortest = Math.min(old.length, next.length);
  let from = 0;
  while (from < shortest && old[from] === next[from]) from++;
  let tail = 0;
  while (tail < shortest - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: next.slice(from, next.length - tail) },
    annotations: fromOutside.of(true),
  });
}

/** The token at a fault's place. */
function rangeOf(state: EditorState, { line = 1, column = 1 }: Pick<MotesError, 'line' | 'column'>) {
  const row = state.doc.line(Math.min(line, state.doc.lines));
  const from = Math.min(row.from + column - 1, row.to);
  return { from, to: from + (TOKEN.exec(state.sliceDoc(from, row.to))?.[0].length ?? 0) };
}
